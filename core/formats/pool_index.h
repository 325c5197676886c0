#pragma once

#include "core/table/table.h"

namespace rowsmith {

/// Whether a format's own writer stores equal strings once.
enum class Sharing : std::uint8_t { EqualStringsShared, OneCopyPerCell };

/// What is known of a pool as opened: its entries, a way to find them, and whether it is in canonical order.
class PoolIndex {
public:
    /// `addresses` is the pool's place in the table's StringStore. It ends in a NUL and holds every cell's string.
    PoolIndex(const Table& original, Range addresses, Sharing sharing);

    std::size_t entryCount() const { return starts_.size() - 1; }
    /// Addresses in the StringStore, up to the next entry.
    Range addressesOf(std::size_t entry) const
    {
        return {addresses_.start + starts_[entry], starts_[entry + 1] - starts_[entry]};
    }
    /// The entry that a cell of the original points at, by PoolPlan's numbering; `PoolPlan::none` for null.
    std::uint32_t entryOfCell(std::size_t number) const { return cellEntries_[number]; }
    /// The entry that starts at an address, or else the one that holds it.
    std::uint32_t entryAt(std::size_t address) const;
    /// The first whole string that equals `stored`.
    std::optional<std::uint32_t> find(Bytes stored) const;

    /// The first thing that the format's own writer would not have done, if any.
    const std::optional<std::string>& disorder() const { return disorder_; }

private:
    Bytes stored(std::size_t entry) const { return strings_.at(addresses_.start + starts_[entry]); }
    void findWholeStrings();
    /// Returns the pool offsets at which cells point into the middle of a string.
    std::vector<std::uint32_t> matchCells(const Table& original);
    void addTails(const Table& original, std::vector<std::uint32_t> tails);
    std::optional<std::string> findMisplacedString(const Table& original, Sharing sharing) const;
    std::optional<std::string> findRepeatedString() const;

    StringStore strings_;
    Range addresses_;
    /// Pool offsets, ascending, then the pool's size.
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> cellEntries_;
    /// For each whole string, its hash above its pool offset, sorted.
    std::vector<std::uint64_t> byHash_;
    std::optional<std::string> disorder_;
};

} // namespace rowsmith
