#pragma once

#include "core/bytes/limits.h"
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

    /// For each string cell; `none` if it is null.
    std::vector<std::uint32_t> cellEntries;
    /// For the few entries that have too many uses for a byte, how often `carriedUses` were taken from it.
    std::unordered_map<std::uint32_t, std::uint32_t> carries;

    /// Makes the bytes at these addresses the next entry, and returns it. Throws Error past the size limit.
    std::uint32_t append(Range addresses)
    {
        if (runs.empty() || addresses.start != runs.back().address + size - runs.back().offset ||
            addresses.size > limits::fileSize - size) {
            startRun(addresses);
        }
        starts.push_back(static_cast<std::uint32_t>(std::exchange(size, size + addresses.size)));
        fewUses.push_back(0);
        firstCells.push_back(none);
        return static_cast<std::uint32_t>(entryCount() - 1);
    }
    /// Points a string cell at an entry. Cells come in order.
    void use(std::size_t number, std::uint32_t entry)
    {
        cellEntries[number] = entry;
        if (fewUses[entry]++ == 0) {
            firstCells[entry] = static_cast<std::uint32_t>(number);
        } else if (fewUses[entry] == 0) {
            fewUses[entry] = carriedUses;
            ++carries[entry];
        }
    }
    void startRun(Range addresses);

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
};

} // namespace rowsmith
