#include "core/compare/row_writing.h"

#include "core/table/value_text.h"

#include <fmt/format.h>

namespace rowsmith {
namespace {

void writeColumn(EditBuilder& edit, Cell cell, const Value& value)
{
    const Table& draft = edit.draft();
    if (draft.column(cell.column).kind != Kind::String || !draft.strings().isPrefixed()) {
        edit.set(cell, value);
        return;
    }
    const bool finalNul = draft.strings().hasFinalNul(draft.column(cell.column).bitsIn(draft.row(cell.row)));
    edit.set(cell, value);
    edit.setFinalNul(cell, finalNul);
}

void writeUnnamed(EditBuilder& edit, std::size_t row, Column bits, std::uint64_t value)
{
    const std::size_t offset = std::exchange(bits.offset, 0);
    std::string byte(1, edit.draft().row(row)[offset]);
    storeBits(byte.data(), bits, value);
    edit.setBytes(row, offset, byte);
}

void writeBlock(EditBuilder& edit, std::size_t row, std::size_t index, std::span<const SlotValue> values)
{
    const Block& block = edit.draft().layout().blocks()[index];
    std::string bytes(edit.draft().blockIn(edit.draft().row(row), block));
    for (const auto& [slot, value] : values) {
        if (slot->part == Slot::Part::Block && slot->owner == index) {
            bytes.resize(value == slot->blank() ? 0 : block.range().size);
        }
    }
    for (const auto& [slot, value] : values) {
        if (slot->part != Slot::Part::Sample || slot->owner != index) {
            continue;
        }
        if (!bytes.empty()) {
            storeBits(bytes.data(), slot->type, std::get<std::uint64_t>(value));
        } else if (value != slot->blank()) {
            throw Error(fmt::format("this row has no {} block", block.name))
                .at(fmt::format("row {}, {}", row, slot->name()));
        }
    }
    edit.setBlock(row, block, bytes);
}

} // namespace

void writeSlots(EditBuilder& edit, std::size_t row, std::span<const SlotValue> values)
{
    // Text that ends in a NUL needs a final one, so that comes before the text and goes after it.
    const auto writeFinalNuls = [&](bool wanted) {
        for (const auto& [slot, value] : values) {
            if (slot->part == Slot::Part::FinalNul && (value != slot->blank()) == wanted) {
                edit.setFinalNul({row, slot->owner}, wanted);
            }
        }
    };
    writeFinalNuls(true);
    for (const auto& [slot, value] : values) {
        if (slot->part == Slot::Part::Column) {
            writeColumn(edit, {row, slot->owner}, value);
        } else if (slot->part == Slot::Part::Unnamed) {
            writeUnnamed(edit, row, slot->type, std::get<std::uint64_t>(value));
        }
    }
    writeFinalNuls(false);
    for (std::size_t block = 0; block < edit.draft().layout().blocks().size(); ++block) {
        writeBlock(edit, row, block, values);
    }
}

SlotValue carryBack(const SlotPairs& tables, const SlotPair& pair, std::size_t newRow)
{
    const char* const row = tables.after().row(newRow);
    try {
        return {pair.before,
                pair.sameType ? pair.after->valueIn(tables.after(), row)
                              : fromText(tables.before(), pair.before->type, pair.after->textIn(tables.after(), row))};
    } catch (const Error& error) {
        throw error.at(fmt::format("row {}, {}", newRow, pair.after->name()));
    }
}

void copyRowBack(EditBuilder& edit, std::size_t row, const SlotPairs& tables, std::size_t newRow)
{
    std::vector<SlotValue> values;
    for (const SlotPair& pair : tables.all()) {
        if (pair.differs(edit.draft(), edit.draft().row(row), tables.after(), tables.after().row(newRow))) {
            values.push_back(carryBack(tables, pair, newRow));
        }
    }
    writeSlots(edit, row, values);
}

std::vector<std::uint32_t> Rearrangement::order(std::size_t count) const
{
    // A ring, closed by one more node.
    const auto end = static_cast<std::uint32_t>(count);
    std::vector<std::uint32_t> next(count + 1);
    std::vector<std::uint32_t> previous(count + 1);
    const auto join = [&](std::uint32_t one, std::uint32_t other) {
        next[one] = other;
        previous[other] = one;
    };
    for (std::uint32_t row = 0; row <= end; ++row) {
        join(row, row == end ? 0 : row + 1);
    }
    for (auto [row, after] : placings) {
        after = after == last ? previous[end] : std::min(after, end);
        if (after != row) {
            join(previous[row], next[row]);
            join(row, next[after]);
            join(after, row);
        }
    }
    std::vector<std::uint32_t> rows;
    rows.reserve(count);
    for (std::uint32_t row = next[end]; row != end; row = next[row]) {
        rows.push_back(row);
    }
    return rows;
}

void Rearrangement::make(EditBuilder& edit) const
{
    std::vector<RowId> leaving(removed.size());
    std::ranges::transform(removed, leaving.begin(), [&](std::uint32_t row) { return edit.draft().idAt(row); });
    if (!placings.empty()) {
        std::vector<std::uint32_t> movers(placings.size());
        std::ranges::transform(placings, movers.begin(), &Placing::row);
        edit.moveRows(order(edit.draft().rowCount()), movers);
    }
    if (!leaving.empty()) {
        const std::vector<std::uint32_t> rowsById = edit.draft().rowsById();
        std::vector<std::size_t> rows(leaving.size());
        std::ranges::transform(leaving, rows.begin(), [&](RowId id) { return rowsById[id]; });
        edit.removeRows(rows);
    }
}

} // namespace rowsmith
