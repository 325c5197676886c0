#pragma once

#include "core/bytes/parallel.h"
#include "core/table/table.h"

#include <unordered_map>

namespace rowsmith {

/// The strings of a file as Save would write them, and the entry that each string cell points at.
///
/// An entry is a whole string, or the tail of one where a cell points into its middle. String cells are numbered row
/// by row, then in the order of the layout's string columns.
struct PoolPlan {
    static constexpr std::uint32_t none = ~std::uint32_t{0};
    static constexpr std::uint8_t carriedUses = 128;

    /// The pool's bytes from `offset` on are those at `address` in `strings`, up to the next run.
    struct Run {
        std::size_t offset;
        std::size_t address;
    };

    StringStore strings;
    std::vector<Run> runs;
    std::size_t size = 0;

    /// Whether the original bytes stay and new strings follow them, rather than all being laid out afresh.
    bool kept = false;
    /// If every string that the file had and still has keeps its offset: the address at which the pool started.
    std::optional<std::size_t> unmovedAt;
    /// The rule that applies and why, in sentences for the user.
    std::string explanation;

    // For each entry, in pool order:
    /// Implicitly shared, so that the plan of a pool in which nothing has moved can use the index's.
    QList<std::uint32_t> starts;
    /// Less what was carried. See `usesOf`.
    std::vector<std::uint8_t> fewUses;
    std::vector<std::uint32_t> firstCells;

    /// For each string cell; `none` if it is null. Implicitly shared too.
    QList<std::uint32_t> cellEntries;
    /// For the few entries that have too many uses for a byte, how often `carriedUses` were taken from it.
    std::unordered_map<std::uint32_t, std::uint32_t> carries;

    /// Completes a plan that has its `cellEntries`, and in `starts` any number for each entry. `addressesOf` takes that
    /// number and the entry's offset, and says where its bytes are. Throws Error past the size limit.
    template <typename AddressesOf>
    void layOut(AddressesOf addressesOf)
    {
        const std::span entries(starts.data(), static_cast<std::size_t>(starts.size()));
        doBoth(
            entries.size() > 65'536, [&] { countUses(entries.size()); },
            [&] {
                std::size_t offset = 0;
                std::size_t runEnd = ~std::size_t{0};
                for (std::uint32_t& start : entries) {
                    const Range addresses = addressesOf(start, offset);
                    if (std::exchange(runEnd, addresses.end()) != addresses.start) {
                        runs.push_back({offset, addresses.start});
                    }
                    start = static_cast<std::uint32_t>(std::exchange(offset, offset + addresses.size));
                }
                size = offset;
            });
        requireSizeWithinLimit();
    }

    std::uint32_t entryOfCell(std::size_t number) const { return cellEntries.constData()[number]; }
    std::size_t cellCount() const { return static_cast<std::size_t>(cellEntries.size()); }
    std::size_t entryCount() const { return fewUses.size(); }
    std::size_t startOf(std::size_t entry) const { return entry < entryCount() ? starts.constData()[entry] : size; }
    std::size_t usesOf(std::size_t entry) const;
    /// Where an entry's bytes lie, its NUL included, up to the next entry.
    Range rangeOf(std::size_t entry) const;
    std::size_t entryAt(std::size_t offset) const;
    /// An entry's string as stored, without its NUL.
    Bytes stored(std::size_t entry) const;
    bool isTail(std::size_t entry) const;

    /// Some of the front of `range`, at least a byte.
    Bytes read(Range range) const;
    bool holds(Bytes bytes) const;

    /// The first `most` of the cells that point at an entry, in row order.
    std::vector<Cell> usersOf(const Table& table, std::size_t entry, std::size_t most = none) const;
    /// Nothing if the cell is null or holds no string.
    std::optional<std::size_t> entryOf(const Table& table, Cell cell) const;
    static Cell cellNumbered(const Table& table, std::size_t number);

private:
    void countUses(std::size_t count);
    void requireSizeWithinLimit() const;
};

} // namespace rowsmith
