#include "core/workspace/uses.h"

#include "core/bytes/parallel.h"
#include "core/table/value_text.h"
#include "core/workspace/references.h"

#include <QFileInfo>

#include <fmt/format.h>

#include <numeric>

namespace rowsmith {
namespace {

std::vector<Reference> referencesTo(const Workspace& workspace, const HeldTable& source, const HeldTable& target)
{
    std::vector<Reference> references = referencesOf(workspace, source);
    // A text id refers to every language, not only to the one that is shown.
    const bool isItsTexts = target.file().format().holdsTexts &&
                            workspace.textsFor(source.id(), QString::fromStdString(target.name())) == target.id();
    std::erase_if(references, [&](const Reference& reference) {
        return reference.isText ? !isItsTexts : reference.target != target.id();
    });
    return references;
}

/// `numbers` ascend.
std::vector<Cell> cellsReferringTo(const Table& table, std::span<const Reference> references,
                                   std::span<const std::uint64_t> numbers)
{
    std::vector<Cell> cells;
    for (std::size_t row = 0; !references.empty() && row < table.rowCount(); ++row) {
        for (const Reference& reference : references) {
            const Column& column = table.column(reference.column);
            const std::optional<std::uint64_t> number = reference.numberIn(column, column.bitsIn(table.row(row)));
            if (number && std::ranges::binary_search(numbers, *number)) {
                cells.push_back({row, reference.column});
            }
        }
    }
    return cells;
}

void pointAt(EditBuilder& edit, Cell cell, std::uint64_t number, bool blankIsNone)
{
    const Column& column = edit.draft().column(cell.column);
    const std::optional<std::uint64_t> bits = bitsOfInteger(column, number);
    if (!bits || (blankIsNone && Reference::isBlank(column, *bits))) {
        throw Error(bits ? "the new key would mean no row here" : "the new key does not fit in " + column.typeName())
            .at(edit.draft().nameOf(cell));
    }
    edit.set(cell, *bits);
}

/// The key cells that hold a row's number: its own, and for a text those of the other languages.
std::vector<Hits> keyCellsOf(const Workspace& workspace, const TablePtr& table, Cell own)
{
    std::vector<Hits> keys{{table, {own}}};
    for (const QString& language : table->file().format().holdsTexts ? workspace.languages() : QStringList()) {
        const std::optional<TableId> id = workspace.textsFor(table->id(), language);
        if (!id || *id == table->id()) {
            continue;
        }
        const TablePtr other = workspace.table(*id);
        if (const auto row = other->rows()->find(numberOfRow(table->table(), own.row))) {
            keys.push_back({other, {{*row, own.column}}});
        }
    }
    return keys;
}

} // namespace

std::size_t Uses::count() const
{
    return std::accumulate(tables.begin(), tables.end(), std::size_t{0},
                           [](std::size_t sum, const Hits& hits) { return sum + hits.cells.size(); });
}

Uses findUses(const Workspace& workspace, const TableId& table, std::span<const RowId> rows,
              const std::stop_token& stop)
{
    const TablePtr target = workspace.table(table);
    Uses uses;
    if (!takesReferences(target->table())) {
        return uses;
    }
    std::vector<std::uint64_t> numbers;
    const std::vector<std::uint32_t> rowsById = target->table().rowsById();
    for (const RowId id : rows) {
        if (id < rowsById.size() && rowsById[id] != noRow) {
            numbers.push_back(numberOfRow(target->table(), rowsById[id]));
        }
    }
    std::ranges::sort(numbers);

    const Workspace::Contents contents = workspace.loadAll(stop);
    uses.tables.resize(contents.tables.size());
    forEachPiece(contents.tables.size(), 1, [&](Range index) {
        throwIfCancelled(stop);
        const TablePtr& source = contents.tables[index.start];
        uses.tables[index.start] = {
            source, cellsReferringTo(source->table(), referencesTo(workspace, *source, *target), numbers)};
    });
    std::erase_if(uses.tables, [](const Hits& hits) { return hits.cells.empty(); });
    uses.unread = contents.unread();
    return uses;
}

FolderChange changeKeyAndUses(const Workspace& workspace, const TableId& table, RowId row, std::string_view text,
                              const std::stop_token& stop)
{
    const TablePtr target = workspace.table(table);
    const std::optional<std::size_t> key = target->table().layout().traits().key;
    const std::optional<std::size_t> position = target->table().rowOf(row);
    if (!key || !position || !takesReferences(target->table())) {
        throw errorIn(table,
                      Error(position ? "this table has no key that others can refer to" : "the row has been deleted"));
    }
    const Cell keyCell{*position, *key};
    if (rowsWithKey(target->table(), keyText(target->table(), *position)).size() > 1) {
        throw errorIn(
            table,
            Error("another row has the same key, so its uses may mean either").at(target->table().nameOf(keyCell)));
    }
    const TableChange alone = prepareChange(target, [&](EditBuilder& edit) { edit.setText(keyCell, text); });
    const Column& keyColumn = target->table().column(*key);
    const std::uint64_t number = integerOf(keyColumn, keyColumn.bitsIn(alone.change.after().table().rowWithId(row)));

    std::vector<Hits> tables = keyCellsOf(workspace, target, keyCell);
    for (Hits& hits : findUses(workspace, table, {&row, 1}, stop).tables) {
        if (hits.table == target) {
            std::ranges::copy(hits.cells, std::back_inserter(tables.front().cells));
        } else {
            tables.push_back(std::move(hits));
        }
    }
    FolderChange changes;
    for (const Hits& hits : tables) {
        throwIfCancelled(stop);
        changes.push_back(prepareChange(hits.table, [&](EditBuilder& edit) {
            for (const Cell& cell : hits.cells) {
                const bool isOwnKey = hits.table == target && cell == keyCell;
                pointAt(edit, cell, number, !isOwnKey && hits.table->file().format().refersByName);
            }
        }));
    }
    return changes;
}

} // namespace rowsmith
