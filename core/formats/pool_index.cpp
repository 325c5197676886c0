#include "core/formats/pool_index.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "core/formats/pool_plan.h"
#include "core/formats/string_set.h"

#include <fmt/format.h>

#include <atomic>
#include <mutex>

namespace rowsmith {

PoolIndex::PoolIndex(const Table& original, Range addresses, Sharing sharing)
    : strings_(original.strings()), addresses_(addresses),
      pool_(addresses.size == 0 ? Bytes() : strings_.from(addresses.start).substr(0, addresses.size)),
      unit_(strings_.encoding().unit())
{
    findWholeStrings();
    noteStretches();
    if (original.layout().stringColumns().empty() && addresses.size != 0) {
        disorder_ = "no column is known to point into it";
        return;
    }
    std::vector<std::uint32_t> tails;
    disorder_ = findMisplacedString(original, followCells(original, tails), sharing);
    if (!tails.empty()) {
        addTails(std::move(tails));
    } else if (const auto entry =
                   disorder_ || sharing == Sharing::OneCopyPerCell ? std::nullopt : findRepeatedString()) {
        disorder_ = fmt::format("it holds {} more than once", inQuotes(strings_.encoding().text(wholeString(*entry))));
    }
}

std::vector<std::uint32_t> PoolIndex::entriesOf(const Table& table) const
{
    std::vector<std::uint32_t> tails;
    return followCells(table, tails);
}

std::uint32_t PoolIndex::search(std::size_t offset) const
{
    // Counted, since a search by halves would mispredict at every step.
    const std::uint32_t first = stretchEntries_[offset / stretch];
    const std::span later(starts_.constData() + first + 1, stretchEntries_[offset / stretch + 1] - first);
    return first + static_cast<std::uint32_t>(
                       std::ranges::count_if(later, [&](std::uint32_t start) { return start <= offset; }));
}

void PoolIndex::findWholeStrings()
{
    constexpr std::size_t grain = std::size_t{1} << 20;
    constexpr std::size_t lookAhead = 2'048;
    // Each piece takes the strings that start in it.
    std::vector<QList<std::uint32_t>> pieces(alignUp(pool_.size(), grain) / grain);
    std::atomic<qsizetype> count = 0;
    forEachPiece(pool_.size(), grain, [&](Range piece) {
        std::size_t at = piece.start;
        if (at != 0) {
            at += beforeNul(pool_.substr(at - unit_, piece.size + unit_), unit_).size();
        }
        std::vector<std::uint32_t> found;
        for (; at < piece.end(); at += beforeNul(pool_.substr(at), unit_).size() + unit_) {
            system::prefetch(pool_.data() + std::min(at + lookAhead, pool_.size()));
            found.push_back(static_cast<std::uint32_t>(at));
        }
        pieces[piece.start / grain] = {found.begin(), found.end()};
        count += std::ssize(found);
    });
    starts_.reserve(count);
    for (QList<std::uint32_t>& piece : pieces) {
        starts_.append(std::exchange(piece, {}));
    }
    wholeStarts_ = starts_;
}

void PoolIndex::noteStretches()
{
    stretchEntries_.resize(addresses_.size / stretch + 2);
    std::uint32_t entry = 0;
    for (std::size_t index = 0; index < stretchEntries_.size(); ++index) {
        while (entry + 1 < entryCount() && startOf(entry + 1) <= index * stretch) {
            ++entry;
        }
        stretchEntries_[index] = entry;
    }
}

std::vector<std::uint32_t> PoolIndex::followCells(const Table& table, std::vector<std::uint32_t>& tails) const
{
    const std::vector<std::size_t>& columns = table.layout().stringColumns();
    std::vector<std::uint32_t> entries(table.rowCount() * columns.size());
    std::mutex mutex;
    forEachPiece(columns.empty() ? 0 : table.rowCount(), 16'384, [&](Range rows) {
        // Most cells point at the string after the furthest so far. The rest are searched for in a loop of their own,
        // in which the cache misses overlap.
        std::vector<std::size_t> unexpected;
        std::uint32_t expected = 0;
        std::size_t number = rows.start * columns.size();
        for (const RowId id : table.order().subspan(rows.start, rows.size)) {
            for (const std::size_t index : columns) {
                const std::uint64_t handle = table.column(index).bitsIn(table.rowWithId(id));
                const std::size_t offset = strings_.addressOf(handle) - addresses_.start;
                if (offset >= addresses_.size) {
                    entries[number] = handle == 0 && table.column(index).nullable ? PoolPlan::none : added;
                } else if (offset == startOf(expected)) {
                    entries[number] = expected++;
                } else {
                    expected = offset > startOf(expected) ? search(offset) + 1 : expected;
                    entries[number] = static_cast<std::uint32_t>(offset);
                    unexpected.push_back(number);
                }
                ++number;
            }
        }
        for (const std::size_t cell : unexpected) {
            system::prefetch(starts_.constData() + stretchEntries_[entries[cell] / stretch]);
        }
        for (const std::size_t cell : unexpected) {
            if (const std::uint32_t offset = std::exchange(entries[cell], search(entries[cell]));
                startOf(entries[cell]) != offset) {
                const std::scoped_lock lock(mutex);
                tails.push_back(offset);
            }
        }
    });
    return entries;
}

std::optional<std::string> PoolIndex::findMisplacedString(const Table& original, std::span<const std::uint32_t> entries,
                                                          Sharing sharing) const
{
    const auto text = [&](std::size_t entry) { return inQuotes(strings_.encoding().text(wholeString(entry))); };
    const auto cell = [&](std::size_t number) { return original.nameOf(PoolPlan::cellNumbered(original, number)); };
    std::uint32_t next = 0;
    for (std::size_t number = 0; number < entries.size(); ++number) {
        const std::uint32_t entry = entries[number];
        if (sharing == Sharing::OneCopyPerCell && entry < next) {
            return fmt::format("{} shares {} with an earlier cell", cell(number), text(entry));
        }
        if (entry > next && entry != PoolPlan::none) {
            if (std::ranges::find(entries, next) == entries.end()) {
                break;
            }
            return fmt::format("the string of {} is not in row order", cell(number));
        }
        next += entry == next ? 1 : 0;
    }
    return next < entryCount() ? std::optional(fmt::format("no cell uses {}", text(next))) : std::nullopt;
}

void PoolIndex::addTails(std::vector<std::uint32_t> tails)
{
    std::ranges::sort(tails);
    tails.erase(std::ranges::unique(tails).begin(), tails.end());
    const Bytes whole = wholeString(search(tails.front()));
    disorder_ = fmt::format("a cell points into the middle of {}", inQuotes(strings_.encoding().text(whole)));
    starts_ = QList<std::uint32_t>(wholeStarts_.size() + std::ssize(tails));
    std::ranges::merge(std::as_const(wholeStarts_), tails, starts_.begin());
    noteStretches();
}

/// The earliest entry that a later one equals.
std::optional<std::uint32_t> PoolIndex::findRepeatedString() const
{
    std::mutex mutex;
    std::optional<std::uint32_t> earliest;
    const StringSet distinct(
        entryCount(), [this](std::uint32_t entry) { return wholeString(entry); },
        [&](std::uint32_t entry, std::uint32_t equal) {
            const std::scoped_lock lock(mutex);
            earliest = std::min({earliest.value_or(entry), entry, equal});
        });
    return earliest;
}

} // namespace rowsmith
