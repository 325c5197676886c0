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
    std::vector<std::uint32_t> tails = followOriginalCells(original);
    disorder_ = findMisplacedString(original, sharing);
    if (!tails.empty()) {
        addTails(std::move(tails));
        followOriginalCells(original);
    } else if (const auto entry =
                   disorder_ || sharing == Sharing::OneCopyPerCell ? std::nullopt : findRepeatedString()) {
        disorder_ = fmt::format("it holds {} more than once", inQuotes(strings_.encoding().text(wholeString(*entry))));
    }
}

QList<std::uint32_t> PoolIndex::entriesOf(const Table& table) const
{
    const std::size_t width = table.layout().stringColumns().size();
    QList<std::uint32_t> entries(static_cast<qsizetype>(table.rowCount() * width));
    forEachPiece(width == 0 ? 0 : table.rowCount(), 16'384, [&, all = entries.data()](Range piece) {
        std::vector<std::uint32_t> tails;
        for (std::size_t row = piece.start; row < piece.end(); ++row) {
            const std::size_t first = row;
            while (row < piece.end() && table.mayBeEdited(table.idAt(row))) {
                ++row;
            }
            if (row != first) {
                followCells(table, {first, row - first}, all + first * width, tails);
            }
            for (std::size_t cell = 0; row < piece.end() && cell < width; ++cell) {
                all[row * width + cell] = entries_.constData()[table.idAt(row) * width + cell];
            }
        }
    });
    return entries;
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
    starts_.append(0);
    forEachPieceInTurn(pool_.size(), std::size_t{1} << 20, [&](Range piece) {
        thread_local std::vector<std::uint32_t> ends;
        ends.clear();
        appendStringEnds(pool_, piece, unit_, ends);
        return [&] {
            const qsizetype count = starts_.size();
            starts_.resize(count + std::ssize(ends));
            std::ranges::copy(ends, starts_.begin() + count);
        };
    });
    starts_.removeLast();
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

std::vector<std::uint32_t> PoolIndex::followOriginalCells(const Table& original)
{
    const std::size_t width = original.layout().stringColumns().size();
    entries_.resize(std::ssize(original.order()) * static_cast<qsizetype>(width));
    std::vector<std::uint32_t> allTails;
    std::mutex mutex;
    forEachPiece(width == 0 ? 0 : original.rowCount(), 8'192, [&, all = entries_.data()](Range rows) {
        std::vector<std::uint32_t> tails;
        followCells(original, rows, all + rows.start * width, tails);
        const std::scoped_lock lock(mutex);
        allTails.insert(allTails.end(), tails.begin(), tails.end());
    });
    return allTails;
}

void PoolIndex::followCells(const Table& table, Range rows, std::uint32_t* entries,
                            std::vector<std::uint32_t>& tails) const
{
    // Most cells point at the string after the furthest so far. The rest are searched for in a loop of their own, in
    // which the cache misses overlap. The two kinds alternate at random, so no branch tells them apart.
    const std::vector<std::size_t>& columns = table.layout().stringColumns();
    const Scratch<std::uint32_t> room(rows.size * columns.size());
    const std::span<std::uint32_t> unexpected = room.items();
    std::size_t unexpectedCount = 0;
    std::uint32_t expected = 0;
    std::uint32_t number = 0;
    for (const RowId id : table.order().subspan(rows.start, rows.size)) {
        const char* const row = table.rowWithId(id);
        for (const std::size_t index : columns) {
            const std::uint64_t handle = table.column(index).bitsIn(row);
            if (const std::size_t offset = strings_.addressOf(handle) - addresses_.start; offset >= addresses_.size) {
                entries[number] = handle == 0 && table.column(index).nullable ? PoolPlan::none : added;
            } else {
                expected = offset > startOf(expected) ? search(offset) : expected;
                const std::uint32_t isExpected = offset == startOf(expected) ? 1 : 0;
                entries[number] =
                    (expected & (0 - isExpected)) | (static_cast<std::uint32_t>(offset) & (isExpected - 1));
                unexpected[unexpectedCount] = number;
                unexpectedCount += 1 - isExpected;
                expected += isExpected;
            }
            ++number;
        }
    }
    for (const std::uint32_t cell : unexpected.first(unexpectedCount)) {
        system::prefetch(starts_.constData() + stretchEntries_[entries[cell] / stretch]);
    }
    for (const std::uint32_t cell : unexpected.first(unexpectedCount)) {
        if (const std::uint32_t offset = std::exchange(entries[cell], search(entries[cell]));
            startOf(entries[cell]) != offset) {
            tails.push_back(offset);
        }
    }
}

std::optional<std::string> PoolIndex::findMisplacedString(const Table& original, Sharing sharing) const
{
    const auto text = [&](std::size_t entry) { return inQuotes(strings_.encoding().text(wholeString(entry))); };
    const auto cell = [&](std::size_t number) { return original.nameOf(PoolPlan::cellNumbered(original, number)); };
    const std::span entries(entries_);
    // With sharing, no entry is too early.
    const std::uint32_t earliestMask = sharing == Sharing::OneCopyPerCell ? ~std::uint32_t{0} : 0;
    std::uint32_t next = 0;
    for (std::size_t number = 0; number < entries.size(); ++number) {
        const std::uint32_t entry = entries[number];
        if (entry < (next & earliestMask)) {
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
