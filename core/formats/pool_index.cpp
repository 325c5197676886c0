#include "core/formats/pool_index.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "core/bytes/scratch.h"

#include <fmt/format.h>

#include <atomic>
#include <bitset>
#include <future>
#include <mutex>

namespace rowsmith {

PoolIndex::PoolIndex(const Table& original, Range addresses, Sharing sharing)
    : strings_(original.strings()), addresses_(addresses)
{
    findWholeStrings();
    noteStretches();
    if (original.layout().stringColumns().empty() && addresses.size != 0) {
        disorder_ = "no column is known to point into it";
        return;
    }
    std::future<std::optional<std::uint32_t>> repeat =
        std::async(entryCount() > 65'536 ? std::launch::async : std::launch::deferred,
                   [&] { return sharing == Sharing::EqualStringsShared ? findRepeatedString() : std::nullopt; });
    std::vector<std::uint32_t> tails = followCells(original, sharing);
    if (const std::optional<std::uint32_t> entry = repeat.get(); entry && !disorder_) {
        disorder_ = fmt::format("it holds {} more than once", inQuotes(strings_.encoding().text(wholeString(*entry))));
    }
    if (!tails.empty()) {
        addTails(std::move(tails));
    }
}

std::uint32_t PoolIndex::search(std::size_t offset) const
{
    const std::uint32_t first = stretchEntries_[offset / stretch];
    const std::span candidates(starts_.constData() + first, stretchEntries_[offset / stretch + 1] + 1 - first);
    return first + static_cast<std::uint32_t>(pieceAt(candidates, offset));
}

Bytes PoolIndex::wholeString(std::size_t entry) const
{
    const std::uint32_t* const start = wholeStarts_.constData() + entry;
    const std::size_t end = std::cmp_less(entry + 1, wholeStarts_.size()) ? start[1] : addresses_.size;
    return strings_.from(addresses_.start + *start).substr(0, end - *start - strings_.encoding().unit());
}

/// Most entries are passed over for their length alone, so a few strings cost little and no table need be kept.
void PoolIndex::findEqual(std::unordered_map<Bytes, std::optional<std::uint32_t>>& strings) const
{
    std::bitset<4'096> lengths;
    for (const auto& [stored, entry] : strings) {
        lengths.set(stored.size() % lengths.size());
    }
    std::mutex mutex;
    forEachPiece(strings.empty() ? 0 : static_cast<std::size_t>(wholeStarts_.size()), 65'536, [&](Range entries) {
        for (std::size_t whole = entries.start; whole < entries.end(); ++whole) {
            const Bytes stored = wholeString(whole);
            const auto found = lengths[stored.size() % lengths.size()] ? strings.find(stored) : strings.end();
            if (found != strings.end()) {
                const std::uint32_t entry = search(wholeStarts_.constData()[whole]);
                const std::scoped_lock lock(mutex);
                found->second = std::min(found->second.value_or(entry), entry);
            }
        }
    });
}

void PoolIndex::findWholeStrings()
{
    constexpr std::size_t grain = std::size_t{1} << 20;
    const std::size_t unit = strings_.encoding().unit();
    const Bytes pool = addresses_.size == 0 ? Bytes() : strings_.from(addresses_.start).substr(0, addresses_.size);
    // Each piece takes the strings that start in it.
    std::vector<QList<std::uint32_t>> pieces(alignUp(pool.size(), grain) / grain);
    std::atomic<qsizetype> count = 0;
    forEachPiece(pool.size(), grain, [&](Range piece) {
        std::size_t at = piece.start;
        if (at != 0) {
            at += beforeNul(pool.substr(at - unit, piece.size + unit), unit).size();
        }
        std::vector<std::uint32_t> found;
        for (; at < piece.end(); at += beforeNul(pool.substr(at), unit).size() + unit) {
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

std::vector<std::uint32_t> PoolIndex::followCells(const Table& original, Sharing sharing)
{
    const auto text = [&](std::size_t entry) { return inQuotes(strings_.encoding().text(wholeString(entry))); };
    std::vector<std::uint32_t> tails;
    // In a canonical pool, a cell points at the string after the furthest so far, unless it shares one.
    std::uint32_t next = 0;
    // The first cell that points further than that.
    std::optional<Cell> early;
    for (std::size_t row = 0; row < original.rowCount(); ++row) {
        for (const std::size_t index : original.layout().stringColumns()) {
            const std::uint64_t handle = original.column(index).bitsIn(original.row(row));
            if (handle == 0 && original.column(index).nullable) {
                continue;
            }
            const std::uint32_t entry = entryAt(strings_.addressOf(handle), next);
            if (const std::size_t offset = strings_.addressOf(handle) - addresses_.start; startOf(entry) != offset) {
                tails.push_back(static_cast<std::uint32_t>(offset));
            } else if (disorder_) {
                continue;
            } else if (early && entry == next) {
                disorder_ = fmt::format("the string of {} is not in row order", original.nameOf(*early));
            } else if (entry == next) {
                ++next;
            } else if (!early && entry > next) {
                early = Cell{row, index};
            } else if (!early && sharing == Sharing::OneCopyPerCell) {
                disorder_ =
                    fmt::format("{} shares {} with an earlier cell", original.nameOf({row, index}), text(entry));
            }
        }
    }
    if (!disorder_ && next < entryCount()) {
        disorder_ = fmt::format("no cell uses {}", text(next));
    }
    return tails;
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

/// The earliest entry that a later one equals. A bucket holds an entry + 1, under as much of its hash as fits.
std::optional<std::uint32_t> PoolIndex::findRepeatedString() const
{
    const Scratch<std::uint32_t> room(entryCount() * 7 / 4 + 1);
    const std::span<std::uint32_t> buckets = room.items();
    std::ranges::fill(buckets, 0);
    const auto entryMask = static_cast<std::uint32_t>(std::bit_ceil(entryCount() + 1) - 1);
    const auto homeOf = [&](std::uint64_t hash) { return (hash >> 32) * buckets.size() >> 32; };
    std::mutex mutex;
    std::optional<std::uint32_t> earliest;

    const auto insert = [&](std::uint32_t entry, std::uint64_t hash) {
        const std::uint32_t tag = static_cast<std::uint32_t>(hash) & ~entryMask;
        for (std::size_t bucket = homeOf(hash);; bucket = bucket + 1 == buckets.size() ? 0 : bucket + 1) {
            const std::atomic_ref<std::uint32_t> place(buckets[bucket]);
            std::uint32_t held = place.load(std::memory_order_relaxed);
            if (held == 0 && place.compare_exchange_strong(held, tag | (entry + 1), std::memory_order_relaxed)) {
                return;
            }
            if ((held & ~entryMask) == tag && wholeString((held & entryMask) - 1) == wholeString(entry)) {
                const std::scoped_lock lock(mutex);
                earliest = std::min({earliest.value_or(entry), entry, (held & entryMask) - 1});
                return;
            }
        }
    };
    forEachPiece(entryCount(), 32'768, [&](Range entries) {
        std::array<std::uint64_t, 16> hashes{};
        for (std::size_t entry = entries.start; entry < entries.end() + hashes.size(); ++entry) {
            std::uint64_t& hash = hashes[entry % hashes.size()];
            if (entry >= entries.start + hashes.size()) {
                insert(static_cast<std::uint32_t>(entry - hashes.size()), hash);
            }
            if (entry < entries.end()) {
                hash = hashBytes(wholeString(entry));
                system::prefetch(&buckets[homeOf(hash)]);
            }
        }
    });
    return earliest;
}

} // namespace rowsmith
