#pragma once

#include "core/compare/slot_pairs.h"
#include "core/table/edit_builder.h"

namespace rowsmith {

struct SlotValue {
    const Slot* slot;
    Value value;
};

/// Throws an Error that names the cell.
void writeSlots(EditBuilder& edit, std::size_t row, std::span<const SlotValue> values);

/// What a row of the new table holds, as a value for the old one. Throws Error if it has another type and does not fit.
SlotValue carryBack(const SlotPairs& tables, const SlotPair& pair, std::size_t newRow);

/// Makes a row of the draft, whose layout is the old table's, hold all that it can of a row of the new table.
void copyRowBack(EditBuilder& edit, std::size_t row, const SlotPairs& tables, std::size_t newRow);

/// Rows to be moved and removed, all numbered as they are before any of it happens.
struct Rearrangement {
    static constexpr std::uint32_t first = noRow - 1;
    static constexpr std::uint32_t last = noRow;
    struct Placing {
        std::uint32_t row;
        /// A row, `first` or `last`.
        std::uint32_t after;
    };

    /// Carried out in turn, before the removals.
    std::vector<Placing> placings;
    std::vector<std::uint32_t> removed;

    /// Of `count` rows, with the removed ones still among them.
    std::vector<std::uint32_t> order(std::size_t count) const;
    void make(EditBuilder& edit) const;
};

} // namespace rowsmith
