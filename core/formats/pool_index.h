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

    std::size_t entryCount() const { return static_cast<std::size_t>(starts_.size()); }
    /// Pool offsets, ascending.
    const QList<std::uint32_t>& starts() const { return starts_; }
    /// Addresses in the StringStore, up to the next entry.
    Range addressesOf(std::size_t entry) const
    {
        return {addresses_.start + startOf(entry), startOf(entry + 1) - startOf(entry)};
    }
    /// For each string cell, by PoolPlan's numbering, the entry that it points at; else `PoolPlan::none` for null, or
    /// `added` for a string that an edit added.
    QList<std::uint32_t> entriesOf(const Table& table) const;
    const QList<std::uint32_t>& originalEntries() const { return entries_; }
    static constexpr std::uint32_t added = ~std::uint32_t{1};
    /// Whole strings, unlike entries, leave out the tails that cells point at.
    std::size_t wholeCount() const { return static_cast<std::size_t>(wholeStarts_.size()); }
    Bytes wholeString(std::size_t whole) const
    {
        const std::uint32_t* const start = wholeStarts_.constData() + whole;
        const std::size_t end = whole + 1 < wholeCount() ? start[1] : addresses_.size;
        return {pool_.data() + *start, end - *start - unit_};
    }
    std::uint32_t entryOfWhole(std::size_t whole) const { return search(wholeStarts_.constData()[whole]); }
    /// The first thing that the format's own writer would not have done, if any.
    const std::optional<std::string>& disorder() const { return disorder_; }

private:
    /// The pool is searched by way of the entry that holds the first byte of each stretch this long.
    static constexpr std::size_t stretch = 512;

    std::size_t startOf(std::size_t entry) const
    {
        return entry < entryCount() ? starts_.constData()[entry] : addresses_.size;
    }
    std::uint32_t search(std::size_t offset) const;
    void findWholeStrings();
    void noteStretches();
    /// Returns the tails: the pool offsets at which cells point into the middle of an entry.
    std::vector<std::uint32_t> followOriginalCells(const Table& original);
    void followCells(const Table& table, Range rows, std::uint32_t* entries, std::vector<std::uint32_t>& tails) const;
    std::optional<std::string> findMisplacedString(const Table& original, Sharing sharing) const;
    void addTails(std::vector<std::uint32_t> tails);
    std::optional<std::uint32_t> findRepeatedString() const;

    StringStore strings_;
    Range addresses_;
    Bytes pool_;
    std::size_t unit_;
    QList<std::uint32_t> starts_;
    /// The same without tails; shared with it if there are none.
    QList<std::uint32_t> wholeStarts_;
    std::vector<std::uint32_t> stretchEntries_;
    QList<std::uint32_t> entries_;
    std::optional<std::string> disorder_;
};

} // namespace rowsmith
