#pragma once

#include "core/compare/row_slots.h"
#include "core/table/row_comparer.h"

namespace rowsmith {

/// A slot of each of two tables, under one name.
struct SlotPair {
    const Slot* before;
    const Slot* after;
    /// Otherwise their values are compared as text.
    bool sameType;

    bool differs(const Table& oldTable, const char* oldRow, const Table& newTable, const char* newRow) const;
};

/// Two versions of a table with their slots matched by name. Copies are cheap, and threads may share one.
class SlotPairs {
public:
    SlotPairs(Table before, Table after);

    const Table& before() const { return before_; }
    const Table& after() const { return after_; }
    const RowSlots& slotsBefore() const { return shared_->before; }
    const RowSlots& slotsAfter() const { return shared_->after; }
    /// In the new table's order.
    const std::vector<SlotPair>& all() const { return shared_->pairs; }

    /// The names of the columns that the other table lacks.
    const std::vector<std::string>& onlyBefore() const { return shared_->onlyBefore; }
    const std::vector<std::string>& onlyAfter() const { return shared_->onlyAfter; }

    /// Replaces `found` with the pairs that differ between two rows. A block that goes takes its samples with it.
    void findDifferences(std::size_t oldRow, std::size_t newRow, std::vector<const SlotPair*>& found) const;
    std::vector<const SlotPair*> differences(std::size_t oldRow, std::size_t newRow) const
    {
        std::vector<const SlotPair*> found;
        findDifferences(oldRow, newRow, found);
        return found;
    }

private:
    struct Shared {
        RowSlots before;
        RowSlots after;
        std::vector<SlotPair> pairs;
        std::vector<std::string> onlyBefore;
        std::vector<std::string> onlyAfter;
        /// If each slot lies in the same place in both.
        std::optional<RowComparer> wholeRows;
    };

    bool isSameWhole(const char* was, const char* now) const;

    Table before_;
    Table after_;
    std::shared_ptr<const Shared> shared_;
};

} // namespace rowsmith
