#include "core/formats/pool_index.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "core/bytes/radix_sort.h"
#include "core/formats/pool_plan.h"

#include <fmt/format.h>

#include <mutex>

namespace rowsmith {
namespace {

constexpr std::uint64_t offsetMask = 0xffff'ffff;

std::uint64_t hashKey(Bytes stored)
{
    return hashBytes(stored) & ~offsetMask;
}

} // namespace

PoolIndex::PoolIndex(const Table& original, Range addresses, Sharing sharing)
    : strings_(original.strings()), addresses_(addresses)
{
    findWholeStrings();
    if (original.layout().stringColumns().empty() && addresses.size != 0) {
        disorder_ = "no column is known to point into it";
        return;
    }
    if (std::vector<std::uint32_t> tails = matchCells(original); !tails.empty()) {
        addTails(original, std::move(tails));
        return;
    }
    disorder_ = findMisplacedString(original, sharing);
    if (!disorder_ && sharing == Sharing::EqualStringsShared) {
        disorder_ = findRepeatedString();
    }
}

std::uint32_t PoolIndex::entryAt(std::size_t address) const
{
    return static_cast<std::uint32_t>(std::ranges::upper_bound(starts_, address - addresses_.start) - starts_.begin() -
                                      1);
}

std::optional<std::uint32_t> PoolIndex::find(Bytes stored) const
{
    const std::uint64_t key = hashKey(stored);
    for (auto at = std::ranges::lower_bound(byHash_, key); at != byHash_.end() && (*at & ~offsetMask) == key; ++at) {
        if (const std::size_t address = addresses_.start + (*at & offsetMask); strings_.at(address) == stored) {
            return entryAt(address);
        }
    }
    return std::nullopt;
}

void PoolIndex::findWholeStrings()
{
    constexpr std::size_t grain = std::size_t{1} << 20;
    const std::size_t unit = strings_.encoding().unit();
    const Bytes pool = addresses_.size == 0 ? Bytes() : strings_.from(addresses_.start).substr(0, addresses_.size);

    // Each piece takes the strings that start in it.
    std::vector<std::vector<std::uint64_t>> pieces(alignUp(pool.size(), grain) / grain);
    forEachPiece(pool.size(), grain, [&](Range piece) {
        std::size_t at = piece.start;
        if (at != 0) {
            at += beforeNul(pool.substr(at - unit, piece.size + unit), unit).size();
        }
        std::vector<std::uint64_t> found;
        while (at < piece.end()) {
            const Bytes stored = beforeNul(pool.substr(at), unit);
            found.push_back(hashKey(stored) | at);
            at += stored.size() + unit;
        }
        pieces[piece.start / grain] = std::move(found);
    });

    std::size_t count = 0;
    for (const std::vector<std::uint64_t>& piece : pieces) {
        count += piece.size();
    }
    byHash_.reserve(count);
    for (std::vector<std::uint64_t>& piece : pieces) {
        byHash_.insert(byHash_.end(), piece.begin(), piece.end());
        piece = std::vector<std::uint64_t>();
    }
    starts_.resize(count + 1, static_cast<std::uint32_t>(pool.size()));
    std::ranges::transform(byHash_, starts_.begin(),
                           [](std::uint64_t entry) { return static_cast<std::uint32_t>(entry); });
    radixSort(std::span(byHash_), [](std::uint64_t entry) { return entry >> 32; });
}

std::vector<std::uint32_t> PoolIndex::matchCells(const Table& original)
{
    const std::vector<std::size_t>& columns = original.layout().stringColumns();
    cellEntries_.assign(original.rowCount() * columns.size(), PoolPlan::none);
    std::vector<std::uint32_t> tails;
    std::mutex mutex;
    forEachPiece(columns.empty() ? 0 : original.rowCount(), 32'768, [&](Range rows) {
        // In a canonical pool, a cell points at the string after the furthest so far, unless it shares one.
        std::uint32_t expected = 0;
        std::size_t number = rows.start * columns.size();
        for (std::size_t row = rows.start; row < rows.end(); ++row) {
            for (const std::size_t index : columns) {
                std::uint32_t& entry = cellEntries_[number++];
                const std::uint64_t handle = original.column(index).bitsIn(original.row(row));
                if (handle == 0 && original.column(index).nullable) {
                    continue;
                }
                const std::size_t offset = strings_.addressOf(handle) - addresses_.start;
                entry = starts_[expected] == offset ? expected : entryAt(strings_.addressOf(handle));
                expected = std::max(expected, entry + 1);
                if (starts_[entry] != offset) {
                    const std::scoped_lock lock(mutex);
                    tails.push_back(static_cast<std::uint32_t>(offset));
                }
            }
        }
    });
    return tails;
}

void PoolIndex::addTails(const Table& original, std::vector<std::uint32_t> tails)
{
    std::ranges::sort(tails);
    const Bytes whole = stored(entryAt(addresses_.start + tails.front()));
    disorder_ = fmt::format("a cell points into the middle of {}", inQuotes(strings_.encoding().text(whole)));

    const auto added = starts_.insert(starts_.end(), tails.begin(), std::ranges::unique(tails).begin());
    std::ranges::inplace_merge(starts_, added);
    matchCells(original);
}

std::optional<std::string> PoolIndex::findMisplacedString(const Table& original, Sharing sharing) const
{
    const auto text = [&](std::size_t entry) { return inQuotes(strings_.encoding().text(stored(entry))); };
    const auto cell = [&](std::size_t number) { return original.nameOf(PoolPlan::cellNumbered(original, number)); };
    std::uint32_t next = 0;
    for (std::size_t number = 0; number < cellEntries_.size(); ++number) {
        const std::uint32_t entry = cellEntries_[number];
        if (entry == next) {
            ++next;
        } else if (entry < next && sharing == Sharing::OneCopyPerCell) {
            return fmt::format("{} shares {} with an earlier cell", cell(number), text(entry));
        } else if (entry > next && entry != PoolPlan::none) {
            if (std::ranges::find(cellEntries_, next) == cellEntries_.end()) {
                break;
            }
            return fmt::format("the string of {} is not in row order", cell(number));
        }
    }
    return next < entryCount() ? std::optional(fmt::format("no cell uses {}", text(next))) : std::nullopt;
}

std::optional<std::string> PoolIndex::findRepeatedString() const
{
    const auto stringOf = [&](std::size_t at) { return strings_.at(addresses_.start + (byHash_[at] & offsetMask)); };
    for (std::size_t at = 0; at < byHash_.size(); ++at) {
        for (std::size_t other = at + 1; other < byHash_.size() && (byHash_[at] ^ byHash_[other]) <= offsetMask;
             ++other) {
            if (stringOf(at) == stringOf(other)) {
                return fmt::format("it holds {} more than once", inQuotes(strings_.encoding().text(stringOf(at))));
            }
        }
    }
    return std::nullopt;
}

} // namespace rowsmith
