#include "core/compare/table_diff.h"

#include "core/bytes/parallel.h"
#include "core/compare/row_writing.h"
#include "core/table/keys.h"

#include <fmt/format.h>

#include <mutex>

namespace rowsmith {
namespace {

PairBy naturalPairing(const Table& before, const Table& after)
{
    return before.sharesOriginWith(after) ? PairBy::Identity : pairingOf(before, after);
}

/// Puts rows of the old table back, each after the nearest one before it that is in its place.
class RowRestorer {
public:
    explicit RowRestorer(const RowPairing& pairing) : pairing_(pairing) {}

    /// Old rows must come in ascending order.
    Rearrangement::Placing place(std::uint32_t oldRow, std::uint32_t row)
    {
        for (; passed_ < oldRow; ++passed_) {
            const std::uint32_t partner = pairing_.newRows[passed_];
            anchor_ = partner == noRow || pairing_.moved[partner] ? anchor_ : partner;
        }
        return {row, std::exchange(anchor_, row)};
    }

private:
    const RowPairing& pairing_;
    std::uint32_t passed_ = 0;
    std::uint32_t anchor_ = Rearrangement::first;
};

} // namespace

std::string rowLabel(const Table& table, std::size_t row)
{
    return table.layout().key() ? keyText(table, row) : std::to_string(row);
}

std::string rowText(const Table& table, const RowSlots& rowSlots, std::size_t row)
{
    std::vector<std::string> cells;
    for (const Slot& slot : rowSlots.all()) {
        if (slot.part == Slot::Part::Column && slot.valueIn(table, table.row(row)) != slot.blank()) {
            cells.push_back(slot.name() + '=' + slot.textIn(table, table.row(row)));
        }
    }
    return fmt::format("{}", fmt::join(cells, ", "));
}

TableDiff::TableDiff(Table before, Table after, const std::stop_token& stop, std::optional<PairBy> by)
    : tables_(std::move(before), std::move(after)),
      pairing_(std::make_shared<const RowPairing>(tables_,
                                                  by.value_or(naturalPairing(tables_.before(), tables_.after())), stop))
{
    std::vector<std::uint32_t> changedCells(tables_.after().rowCount());
    std::mutex mutex;
    forEachPiece(changedCells.size(), 4'096, [&](Range piece) {
        throwIfCancelled(stop);
        std::vector<const SlotPair*> found;
        std::vector<bool> changed(tables_.after().columns().size());
        for (std::size_t row = piece.start; row < piece.end(); ++row) {
            if (pairing_->oldRows[row] == noRow || !pairing_->unsettled.contains(row)) {
                continue;
            }
            tables_.findDifferences(pairing_->oldRows[row], row, found);
            changedCells[row] = static_cast<std::uint32_t>(found.size());
            for (const SlotPair* pair : found) {
                if (pair->after->part == Slot::Part::Column) {
                    changed[pair->after->owner] = true;
                }
            }
        }
        const std::scoped_lock lock(mutex);
        for (std::size_t column = 0; column < changed.size(); ++column) {
            if (changed[column]) {
                changedColumns_.push_back(column);
            }
        }
    });
    std::ranges::sort(changedColumns_);
    changedColumns_.erase(std::ranges::unique(changedColumns_).begin(), changedColumns_.end());
    listRows(changedCells);
}

void TableDiff::listRows(std::span<const std::uint32_t> changedCells)
{
    const auto add = [&](std::uint32_t before, std::uint32_t after, std::size_t lines) {
        rows_.push_back({before, after, std::exchange(lineCount_, lineCount_ + lines)});
    };
    std::uint32_t passed = 0;
    const auto addRemovedBefore = [&](std::size_t end) {
        for (; passed < end; ++passed) {
            if (pairing_->newRows[passed] == noRow) {
                add(passed, noRow, 1);
            }
        }
    };
    for (std::uint32_t row = 0; row < changedCells.size(); ++row) {
        const std::uint32_t old = pairing_->oldRows[row];
        const bool stays = old != noRow && !pairing_->moved[row];
        addRemovedBefore(stays ? old : 0);
        if (!stays || changedCells[row] != 0) {
            add(old, row, changedCells[row] + (stays ? 0 : 1));
            changedCells_ += changedCells[row];
            changedRows_ += changedCells[row] != 0 ? 1U : 0U;
        }
    }
    addRemovedBefore(pairing_->newRows.size());
}

const TableDiff::Row& TableDiff::rowAt(std::size_t line) const
{
    return *std::prev(std::ranges::upper_bound(rows_, line, {}, &Row::firstLine));
}

DiffLine TableDiff::line(std::size_t index) const
{
    const Row& row = rowAt(index);
    const std::size_t part = index - row.firstLine;
    if (row.before == noRow || row.after == noRow || (isMoved(row) && part == 0)) {
        return word(row, nullptr);
    }
    return word(row, tables_.differences(row.before, row.after).at(part - (isMoved(row) ? 1 : 0)));
}

std::vector<DiffLine> TableDiff::linesOf(const Row& row) const
{
    if (row.before == noRow || row.after == noRow) {
        return {word(row, nullptr)};
    }
    std::vector<DiffLine> lines;
    if (isMoved(row)) {
        lines.push_back(word(row, nullptr));
    }
    for (const SlotPair* cell : tables_.differences(row.before, row.after)) {
        lines.push_back(word(row, cell));
    }
    return lines;
}

DiffLine TableDiff::word(const Row& row, const SlotPair* cell) const
{
    const Table& before = tables_.before();
    const Table& after = tables_.after();
    if (row.after == noRow) {
        return {.what = DiffLine::What::RowRemoved,
                .key = rowLabel(before, row.before),
                .oldText = rowText(before, tables_.slotsBefore(), row.before)};
    }
    DiffLine line{.key = rowLabel(after, row.after), .id = after.idAt(row.after)};
    if (row.before == noRow) {
        line.what = DiffLine::What::RowAdded;
        line.newText = rowText(after, tables_.slotsAfter(), row.after);
    } else if (cell == nullptr) {
        line.what = DiffLine::What::RowMoved;
        line.oldText = fmt::format("row {}", row.before);
        line.newText = fmt::format("row {}", row.after);
    } else {
        line.name = cell->after->name();
        line.oldText = cell->before->textIn(before, before.row(row.before));
        line.newText = cell->after->textIn(after, after.row(row.after));
        line.column = cell->after->part == Slot::Part::Column ? std::optional(cell->after->owner) : std::nullopt;
    }
    return line;
}

std::string TableDiff::summary() const
{
    std::vector<std::string> parts;
    if (changedCells_ != 0) {
        parts.push_back(fmt::format("{} changed in {}", counted(changedCells_, "cell"), counted(changedRows_, "row")));
    }
    const auto mention = [&](auto count, std::string_view noun, std::string_view fate) {
        if (count != 0) {
            parts.push_back(fmt::format("{} {}", counted(static_cast<std::size_t>(count), noun), fate));
        }
    };
    mention(std::ranges::count(rows_, noRow, &Row::before), "row", "added");
    mention(std::ranges::count(rows_, noRow, &Row::after), "row", "removed");
    mention(std::ranges::count_if(rows_, [&](const Row& row) { return isMoved(row); }), "row", "moved");
    mention(tables_.onlyAfter().size(), "column", "added");
    mention(tables_.onlyBefore().size(), "column", "removed");
    return parts.empty() ? "no cell differs" : fmt::format("{}", fmt::join(parts, ", "));
}

Change TableDiff::revertLines(std::span<const std::size_t> lines) const
{
    std::vector<Reversal> reversals;
    for (const std::size_t line : lines) {
        reversals.push_back({rowAt(line), static_cast<std::uint32_t>(line - rowAt(line).firstLine)});
    }
    return revert(std::move(reversals), false);
}

Change TableDiff::revertRowsOf(std::span<const std::size_t> lines) const
{
    std::vector<Reversal> reversals;
    for (const std::size_t line : lines) {
        reversals.push_back({rowAt(line)});
    }
    return revert(std::move(reversals), false);
}

Change TableDiff::revertAll() const
{
    std::vector<Reversal> reversals(rows_.size());
    std::ranges::transform(rows_, reversals.begin(), [](const Row& row) { return Reversal{row}; });
    return revert(std::move(reversals), true);
}

Change TableDiff::revert(std::vector<Reversal> reversals, bool literally) const
{
    const auto oldOrder = [](const Reversal& one) { return std::tuple(one.row.before, one.row.after, one.part); };
    std::ranges::sort(reversals, {}, oldOrder);
    reversals.erase(std::ranges::unique(reversals, {}, oldOrder).begin(), reversals.end());
    return [reversals = std::move(reversals), literally, tables = tables_, pairing = pairing_](EditBuilder& edit) {
        if (literally) {
            edit.takeLiterally();
        }
        const SlotPairs backwards(tables.after(), tables.before());
        Rearrangement rearrangement;
        RowRestorer restorer(*pairing);
        for (const auto& [row, part] : reversals) {
            if (row.before == noRow) {
                rearrangement.removed.push_back(row.after);
                continue;
            }
            const auto target = row.after == noRow ? static_cast<std::uint32_t>(edit.draft().rowCount()) : row.after;
            const bool displaced = row.after == noRow || pairing->moved[row.after];
            if (row.after == noRow) {
                edit.appendRows(1);
            }
            if (displaced && part.value_or(0) == 0) {
                rearrangement.placings.push_back(restorer.place(row.before, target));
            }
            if (row.after == noRow || !part) {
                copyRowBack(edit, target, backwards, row.before);
            } else if (!displaced || *part != 0) {
                const SlotPair& cell = *tables.differences(row.before, row.after).at(*part - (displaced ? 1 : 0));
                const SlotValue value = carryBack(backwards, {cell.after, cell.before, cell.sameType}, row.before);
                writeSlots(edit, target, {&value, 1});
            }
        }
        rearrangement.make(edit);
    };
}

} // namespace rowsmith
