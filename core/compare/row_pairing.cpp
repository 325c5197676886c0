#include "core/compare/row_pairing.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "core/compare/landmarks.h"
#include "core/compare/sequence_alignment.h"
#include "core/table/keys.h"

#include <atomic>
#include <mutex>

namespace rowsmith {
namespace {

/// Rows of one table as (hash, row), in row order.
using HashedRows = std::vector<Ranked>;

std::vector<std::uint64_t> hashesOf(std::span<const Ranked> rows)
{
    std::vector<std::uint64_t> hashes(rows.size());
    std::ranges::transform(rows, hashes.begin(), &Ranked::key);
    return hashes;
}

class RowPairer {
public:
    RowPairer(const SlotPairs& tables, RowPairing& pairing, const std::stop_token& stop)
        : tables_(tables), before_(tables.before()), after_(tables.after()), pairing_(pairing), stop_(stop)
    {
    }

    void byIdentity()
    {
        const std::vector<std::uint32_t> oldRows = before_.rowsById();
        for (std::size_t row = 0; row < after_.rowCount(); ++row) {
            if (after_.idAt(row) < oldRows.size() && oldRows[after_.idAt(row)] != noRow) {
                link(oldRows[after_.idAt(row)], row);
            }
        }
        // A row that was deleted and then put back has a new id.
        if (hasUnpairedOnBothSides()) {
            if (after_.layout().key() != nullptr) {
                linkRestByKey();
            } else {
                findColumns();
                linkRestByContent();
            }
        }
    }

    void byPosition()
    {
        for (std::size_t row = 0; row < std::min(before_.rowCount(), after_.rowCount()); ++row) {
            link(row, row);
        }
    }

    void byKey()
    {
        const auto keyAt = [](const Table& table, std::size_t row) {
            return keyHash(table, *table.layout().key(), table.row(row));
        };
        const std::size_t front = countWhile(std::min(before_.rowCount(), after_.rowCount()), [&](std::size_t row) {
            return keyAt(before_, row) == keyAt(after_, row);
        });
        for (std::size_t row = 0; row < front; ++row) {
            link(row, row);
        }
        linkRestByKey();
    }

    void linkRestByKey()
    {
        const auto keysOf = [&](const Table& table, std::span<const std::uint32_t> partners) {
            const Column& key = *table.layout().key();
            return hashUnpaired(table, partners, [&](const char* row) { return keyHash(table, key, row); });
        };
        linkEqual(keysOf(before_, pairing_.newRows), keysOf(after_, pairing_.oldRows));
    }

    void byContent()
    {
        findColumns();
        linkEqualEnds();
        linkRestByContent();
    }

    void findColumns()
    {
        for (const SlotPair& pair : tables_.all()) {
            if (pair.sameType && pair.after->part == Slot::Part::Column) {
                columns_.push_back(&pair);
            }
        }
    }

    void linkRestByContent()
    {
        auto [oldRows, newRows] = hashBoth(columns_);
        linkAligned(oldRows, newRows);
        std::erase_if(oldRows, [&](const Ranked& row) { return pairing_.newRows[row.index] != noRow; });
        std::erase_if(newRows, [&](const Ranked& row) { return pairing_.oldRows[row.index] != noRow; });
        if (oldRows.empty() || newRows.empty()) {
            return;
        }
        linkEqual(std::move(oldRows), std::move(newRows));
        linkEdited();
    }

    /// Rows that are left over on both sides suggest that the landmarks themselves were edited, so others are tried.
    void linkEdited()
    {
        const RowPairing start = pairing_;
        std::vector<const SlotPair*> candidates = columns_;
        linkByLandmarks(candidates);
        if (hasUnpairedOnBothSides() && !candidates.empty()) {
            const std::size_t agreement = agreementSince(start);
            RowPairing first = std::exchange(pairing_, start);
            linkByLandmarks(candidates);
            if (agreementSince(start) <= agreement) {
                pairing_ = std::move(first);
            }
        }
    }

    void findMoves()
    {
        std::vector<std::uint64_t> arrived;
        const auto isPaired = [](std::uint32_t row) { return row != noRow; };
        std::uint32_t last = 0;
        const auto descends = [&](std::uint32_t row) { return isPaired(row) && std::exchange(last, row) > row; };
        pairing_.moved.assign(after_.rowCount(), false);
        if (std::ranges::none_of(pairing_.oldRows, descends)) {
            return;
        }
        std::ranges::copy_if(pairing_.newRows, std::back_inserter(arrived), isPaired);
        std::vector<std::uint64_t> inOrder = arrived;
        std::ranges::sort(inOrder);
        for (const std::uint64_t row : arrived) {
            pairing_.moved[row] = true;
        }
        for (const Match& match : alignSequences(arrived, inOrder)) {
            for (const std::uint64_t row : std::span(arrived).subspan(match.left, match.count)) {
                pairing_.moved[row] = false;
            }
        }
    }

private:
    void link(std::size_t oldRow, std::size_t newRow)
    {
        pairing_.newRows[oldRow] = static_cast<std::uint32_t>(newRow);
        pairing_.oldRows[newRow] = static_cast<std::uint32_t>(oldRow);
    }

    /// How many numbers from 0 on, and below `limit`, pass the test.
    template <typename Test>
    std::size_t countWhile(std::size_t limit, Test passes) const
    {
        std::atomic<std::size_t> count = limit;
        std::mutex mutex;
        forEachPiece(limit, 4'096, [&](Range piece) {
            throwIfCancelled(stop_);
            for (std::size_t at = piece.start; at < std::min(piece.end(), count.load()); ++at) {
                if (!passes(at)) {
                    const std::scoped_lock lock(mutex);
                    count = std::min(count.load(), at);
                }
            }
        });
        return count;
    }

    void linkEqualEnds()
    {
        const std::size_t oldEnd = before_.rowCount();
        const std::size_t newEnd = after_.rowCount();
        const std::size_t shorter = std::min(oldEnd, newEnd);
        const std::size_t front =
            countWhile(shorter, [&](std::size_t row) { return tables_.differences(row, row).empty(); });
        const std::size_t back = countWhile(shorter - front, [&](std::size_t step) {
            return tables_.differences(oldEnd - 1 - step, newEnd - 1 - step).empty();
        });
        for (std::size_t row = 0; row < front; ++row) {
            link(row, row);
        }
        for (std::size_t step = 1; step <= back; ++step) {
            link(oldEnd - step, newEnd - step);
        }
        pairing_.unsettled = {front, newEnd - front - back};
    }

    template <typename Hash>
    HashedRows hashUnpaired(const Table& table, std::span<const std::uint32_t> partners, Hash hash) const
    {
        HashedRows rows;
        rows.reserve(static_cast<std::size_t>(std::ranges::count(partners, noRow)));
        for (std::uint32_t row = 0; row < partners.size(); ++row) {
            if (partners[row] == noRow) {
                rows.push_back({0, row});
            }
        }
        forEachPiece(rows.size(), 4'096, [&](Range piece) {
            throwIfCancelled(stop_);
            for (Ranked& row : std::span(rows).subspan(piece.start, piece.size)) {
                row.key = hash(table.row(row.index));
            }
        });
        return rows;
    }

    /// The rows of the old and the new table that have no partner yet.
    std::pair<HashedRows, HashedRows> hashBoth(const std::vector<const SlotPair*>& columns) const
    {
        const auto hashed = [&](const Table& table, std::span<const std::uint32_t> partners, auto side) {
            return hashUnpaired(table, partners, [&](const char* row) {
                std::uint64_t hash = 0;
                for (const SlotPair* pair : columns) {
                    hash = mixHash(hash, keyHash(table, (pair->*side)->type, row));
                }
                return hash;
            });
        };
        return {hashed(before_, pairing_.newRows, &SlotPair::before),
                hashed(after_, pairing_.oldRows, &SlotPair::after)};
    }

    bool hasUnpairedOnBothSides() const
    {
        return std::ranges::count(pairing_.newRows, noRow) != 0 && std::ranges::count(pairing_.oldRows, noRow) != 0;
    }

    /// Takes the landmarks out of `candidates`.
    void linkByLandmarks(std::vector<const SlotPair*>& candidates)
    {
        std::vector<const Slot*> oldSlots(candidates.size());
        std::ranges::transform(candidates, oldSlots.begin(), &SlotPair::before);
        std::vector<const SlotPair*> chosen;
        for (const Slot* slot : chooseLandmarks(before_, oldSlots)) {
            chosen.push_back(*std::ranges::find(columns_, slot, &SlotPair::before));
            std::erase(candidates, chosen.back());
        }
        const auto [oldMarks, newMarks] = hashBoth(chosen);
        linkAligned(oldMarks, newMarks);
        linkSimilar();
    }

    /// The equal cells of the similar rows that have been paired since.
    std::size_t agreementSince(const RowPairing& start) const
    {
        std::atomic<std::size_t> total = 0;
        forEachPiece(after_.rowCount(), 1'024, [&](Range rows) {
            for (std::size_t row = rows.start; row < rows.end(); ++row) {
                if (pairing_.oldRows[row] != start.oldRows[row]) {
                    const std::size_t equal = equalCells(pairing_.oldRows[row], row);
                    total += isSimilar(equal) ? equal : 0;
                }
            }
        });
        return total;
    }

    bool isSimilar(std::size_t equalCount) const { return equalCount >= columns_.size() / 2; }

    void linkEqual(HashedRows oldRows, HashedRows newRows)
    {
        for (HashedRows* rows : {&oldRows, &newRows}) {
            if (!std::ranges::is_sorted(*rows, {}, &Ranked::key)) {
                sortByKey(*rows);
            }
        }
        auto old = oldRows.begin();
        for (const Ranked& row : newRows) {
            old = std::find_if(old, oldRows.end(), [&](const Ranked& other) { return other.key >= row.key; });
            if (old != oldRows.end() && old->key == row.key) {
                link(old++->index, row.index);
            }
        }
    }

    void linkAligned(const HashedRows& oldRows, const HashedRows& newRows)
    {
        for (const Match& match : alignSequences(hashesOf(oldRows), hashesOf(newRows))) {
            for (std::size_t step = 0; step < match.count; ++step) {
                link(oldRows[match.left + step].index, newRows[match.right + step].index);
            }
        }
    }

    /// Pairs what is left between two rows that have stayed.
    void linkSimilar()
    {
        findMoves();
        std::vector<std::size_t> oldGap;
        std::vector<std::size_t> newGap;
        std::size_t old = 0;
        for (std::size_t row = 0; row <= after_.rowCount(); ++row) {
            const std::size_t partner = row == after_.rowCount() ? before_.rowCount() : pairing_.oldRows[row];
            if (partner == noRow) {
                newGap.push_back(row);
            } else if (row == after_.rowCount() || !pairing_.moved[row]) {
                for (; old < partner; ++old) {
                    if (pairing_.newRows[old] == noRow) {
                        oldGap.push_back(old);
                    }
                }
                linkGap(oldGap, newGap);
                oldGap.clear();
                newGap.clear();
            }
        }
    }

    /// Each row of the shorter side takes the likest of the next few, if about half of their cells agree.
    void linkGap(std::span<const std::size_t> oldGap, std::span<const std::size_t> newGap)
    {
        constexpr std::size_t reach = 32;
        const bool grew = oldGap.size() <= newGap.size();
        std::span<const std::size_t> shorter = grew ? oldGap : newGap;
        std::span<const std::size_t> longer = grew ? newGap : oldGap;
        for (; !shorter.empty(); shorter = shorter.subspan(1)) {
            throwIfCancelled(stop_);
            const auto rowsAt = [&](std::size_t at) {
                return grew ? std::pair(shorter.front(), longer[at]) : std::pair(longer[at], shorter.front());
            };
            std::vector<std::size_t> likeness(std::min(reach, longer.size() - shorter.size() + 1));
            for (std::size_t at = 0; at < likeness.size(); ++at) {
                likeness[at] = equalCells(rowsAt(at).first, rowsAt(at).second);
            }
            const auto best = static_cast<std::size_t>(std::ranges::max_element(likeness) - likeness.begin());
            if (isSimilar(likeness[best])) {
                link(rowsAt(best).first, rowsAt(best).second);
            }
            longer = longer.subspan(isSimilar(likeness[best]) ? best + 1 : 1);
        }
    }

    std::size_t equalCells(std::size_t oldRow, std::size_t newRow) const
    {
        return static_cast<std::size_t>(std::ranges::count_if(columns_, [&](const SlotPair* pair) {
            return !pair->differs(before_, before_.row(oldRow), after_, after_.row(newRow));
        }));
    }

    const SlotPairs& tables_;
    const Table& before_;
    const Table& after_;
    RowPairing& pairing_;
    const std::stop_token& stop_;
    std::vector<const SlotPair*> columns_;
};

} // namespace

PairBy pairingOf(const Table& before, const Table& after)
{
    const Column* const oldKey = before.layout().key();
    const Column* const newKey = after.layout().key();
    if (oldKey && newKey && oldKey->name == newKey->name && oldKey->isNumeric() == newKey->isNumeric()) {
        return PairBy::Key;
    }
    return before.layout().traits().referencedByPosition ? PairBy::Position : PairBy::Content;
}

RowPairing::RowPairing(const SlotPairs& tables, PairBy by, const std::stop_token& stop)
    : by(by), oldRows(tables.after().rowCount(), noRow), newRows(tables.before().rowCount(), noRow),
      unsettled{0, oldRows.size()}
{
    RowPairer pairer(tables, *this, stop);
    switch (by) {
    case PairBy::Identity:
        pairer.byIdentity();
        break;
    case PairBy::Key:
        pairer.byKey();
        break;
    case PairBy::Position:
        pairer.byPosition();
        break;
    case PairBy::Content:
        pairer.byContent();
    }
    pairer.findMoves();
}

std::size_t RowPairing::appendedFrom() const
{
    std::size_t row = oldRows.size();
    while (row > 0 && oldRows[row - 1] == noRow) {
        --row;
    }
    return row;
}

} // namespace rowsmith
