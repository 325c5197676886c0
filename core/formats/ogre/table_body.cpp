#include "core/formats/ogre/table_body.h"

#include "core/formats/ogre/tagged_text.h"
#include "core/formats/pool_section.h"
#include "core/formats/row_section.h"
#include "core/formats/text_limits.h"
#include "core/schema/schema_layout.h"

#include <fmt/format.h>

#include <algorithm>

namespace rowsmith::ogre {
namespace {

Layout layoutFor(const Source& source, std::size_t stride)
{
    const Schema none;
    return layOut(source.schema ? *source.schema : none, stride, {.referencedByPosition = true});
}

std::vector<Range> unnamedStretches(const Layout& layout)
{
    std::vector<Range> stretches;
    for (const Column& column : layout.columns()) {
        if (column.unnamed && !stretches.empty() && stretches.back().end() == column.offset) {
            ++stretches.back().size;
        } else if (column.unnamed) {
            stretches.push_back(column.range());
        }
    }
    return stretches;
}

/// Calls `visit(row, offset in the row, value)` for each 8 unnamed bytes whose value lies in `targets`, until it
/// returns false. Fields are packed with no alignment, so every offset counts.
template <typename Visit>
void forEachPossibleOffset(const Table& table, Range targets, Visit visit)
{
    const std::vector<Range> unnamed = unnamedStretches(table.layout());
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        for (const Range& range : unnamed) {
            for (std::size_t at = range.start; at + 8 <= range.end(); ++at) {
                const auto value = load<std::uint64_t>(table.row(row) + at);
                if (targets.contains(value) && !visit(row, at, value)) {
                    return;
                }
            }
        }
    }
}

/// A pool of nothing but empty strings looks like padding. Offsets of its first two bytes give it away.
bool hasUnnamedEmptyStrings(const Table& table, std::size_t rowsEnd)
{
    std::size_t found = 0;
    forEachPossibleOffset(table, {rowsEnd, 2}, [&](std::size_t /*row*/, std::size_t /*offset*/, std::uint64_t address) {
        found += address == rowsEnd + found ? 1 : 0;
        return found < 2;
    });
    return found == 2;
}

/// From the rows' end through every string that something points at, and on through unused ones until the padding.
Range findPool(Bytes file, Range rows, const Table& table, Padding padding)
{
    const Bytes terminated = file.substr(0, rows.end() + throughLastNul(file.substr(rows.end()), 1).size());
    const Range after{rows.end(), terminated.size() - rows.end()};
    std::size_t furthest = 0;
    const auto reach = [&](std::size_t /*row*/, std::size_t /*offset*/, std::uint64_t address) {
        furthest = after.contains(address) ? std::max<std::size_t>(furthest, address) : furthest;
        return true;
    };
    for (const std::size_t index : table.layout().stringColumns()) {
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            reach(row, 0, table.column(index).bitsIn(table.row(row)));
        }
    }
    const std::size_t lastText = terminated.find_last_not_of('\0');
    if (furthest != 0 || after.contains(lastText) || hasUnnamedEmptyStrings(table, rows.end())) {
        forEachPossibleOffset(table, after, reach);
    }
    std::size_t end = furthest != 0 ? terminated.find('\0', furthest) + 1 : rows.end();
    std::size_t nextText = 0;
    const auto isPaddingAt = [&](std::size_t at) {
        nextText = at < nextText ? nextText : file.find_first_not_of('\0', at);
        return nextText - at >= std::max<std::size_t>(padding.after(at), 1);
    };
    while (after.contains(lastText) && end <= lastText && !isPaddingAt(end)) {
        end = terminated.find('\0', end) + 1;
    }
    return {rows.end(), end - rows.end()};
}

bool isBattleData(const Source& source)
{
    const auto named = [](const std::string& name) {
        return QString::fromStdString(name).startsWith("battle_data_release", Qt::CaseInsensitive);
    };
    return named(source.name) || (source.schema && named(source.schema->match.value_or(Schema::Match()).file));
}

std::optional<Problem> findStaleHeader(Cell cell, Bytes stored)
{
    const std::optional<std::size_t> length = lengthForStaleHeader(stored);
    if (!length) {
        return std::nullopt;
    }
    Problem problem{.severity = Problem::Severity::Warning,
                    .cell = cell,
                    .cause = "the text is too long for the length byte of its f8fc header"};
    if (*length <= 0xff) {
        problem.cause = fmt::format("the length in the f8fc header is stale: the text needs {:02x}", *length);
        problem.fixLabel = "Set the length";
        problem.fix = [cell, fixed = withHeaderLength(stored, static_cast<std::uint8_t>(*length))](EditBuilder& edit) {
            edit.set(cell, fixed);
        };
    }
    return problem;
}

} // namespace

TableBody::TableBody(const Source& source, Range rows, std::size_t stride, Padding padding)
    : TableBody(source, rows, padding,
                Table(layoutFor(source, stride), source.content.slice(rows.start, rows.size),
                      StringStore(source.content, taggedTextEncoding())))
{
}

TableBody::TableBody(const Source& source, Range rows, Padding padding, const Table& table)
    : file_(source.content), rows_(rows), padding_(padding), poolRange_(findPool(file_.bytes, rows, table, padding)),
      pool_(table, poolRange_, Sharing::OneCopyPerCell, rows.start), nullReadsAsMagic_(isBattleData(source))
{
    requireShortKeys(table);
}

std::vector<Fact> TableBody::facts() const
{
    return {{"String pool", counted(poolRange_.size, "byte")},
            {tailIsPadding() ? "Padding" : "Trailing bytes", withThousands(tail().size())}};
}

Image TableBody::finish(const Table& table, ImageBuilder& out) const
{
    const auto pool = std::make_shared<PoolPlan>(pool_.plan(table));
    if (const std::optional<std::string> anchor = findAnchor(original())) {
        pool->explanation += fmt::format(" It cannot move while {}.", *anchor);
    }
    if (pool->kept && !tailIsPadding()) {
        pool->explanation += " New strings are refused, because the bytes after it are not the usual padding.";
    }
    out.add(std::make_shared<RowSection>(table, pool, rows_.start + table.rowCount() * table.stride()));
    out.add(std::make_shared<PoolSection>(pool));
    if (tailIsPadding()) {
        out.addZeros("padding", padding_.after(out.offset()));
    } else {
        out.addBytes(Part::Unknown, "trailing bytes", file_.slice(poolRange_.end()));
    }
    const bool hasStrings = pool->size != 0 || !table.layout().stringColumns().empty();
    return out.finish(table, hasStrings ? pool : nullptr);
}

void TableBody::checkEdit(const Table& before, const Table& after) const
{
    requireShortKeys(after);
    const PoolPlan pool = pool_.plan(after);
    if (pool.kept && pool.size != poolRange_.size && !tailIsPadding()) {
        throw Error::atOffset(poolRange_.end(),
                              "a new string cannot be added: this pool is not in row order, so it is "
                              "kept and appended to, but the bytes after it are not the usual padding");
    }
    const bool shifted = after.rowCount() != original().rowCount();
    if (!shifted && (pool.kept || pool.holds(file_.bytes.substr(poolRange_.start, poolRange_.size)))) {
        return;
    }
    for (const Table* table : {&before, &after}) {
        if (const std::optional<std::string> anchor = findAnchor(*table)) {
            throw Error(
                fmt::format("{} would move the string pool, but {}; name it with a str_ofs64 field in a schema first",
                            shifted ? "adding or removing rows" : "changing a string", *anchor));
        }
    }
}

std::vector<Problem> TableBody::findProblems(const Table& table) const
{
    std::vector<Problem> problems;
    if (table.stride() == 0) {
        problems.push_back({.offset = 0, .cause = "the row size is 0, so this table can hold nothing"});
    }
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        for (const std::size_t column : table.layout().stringColumns()) {
            if (const std::optional<Bytes> stored = table.stringIn(table.row(row), table.column(column))) {
                if (std::optional<Problem> stale = findStaleHeader({row, column}, *stored)) {
                    problems.push_back(std::move(*stale));
                }
            } else if (nullReadsAsMagic_) {
                problems.push_back({.severity = Problem::Severity::Warning,
                                    .cell = Cell{row, column},
                                    .cause = "in battle_data_release the game reads a null string as the table's magic",
                                    .fixLabel = "Make it empty",
                                    .fix = [=](EditBuilder& edit) { edit.set({row, column}, std::string()); }});
            }
        }
    }
    return problems;
}

bool TableBody::tailIsPadding() const
{
    return tail().size() == padding_.after(poolRange_.end()) && allZero(tail());
}

std::optional<std::string> TableBody::findAnchor(const Table& table) const
{
    std::optional<std::string> anchor;
    const Range targets{poolRange_.start, poolRange_.size + (allZero(tail()) ? 0 : tail().size())};
    if (targets.size != 0) {
        forEachPossibleOffset(table, targets, [&](std::size_t row, std::size_t offset, std::uint64_t value) {
            anchor = fmt::format("row {} holds what may be an offset into it ({:#x}) at offset {:#04x} of the row", row,
                                 value, offset);
            return false;
        });
    }
    return anchor;
}

} // namespace rowsmith::ogre
