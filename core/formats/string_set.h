#pragma once

#include "core/bytes/parallel.h"
#include "core/bytes/scratch.h"

#include <array>
#include <atomic>
#include <bitset>
#include <mutex>
#include <optional>

namespace rowsmith {

/// The distinct ones among numbered strings, which `StringAt` gives. Of those that are equal, any one is the member.
///
/// Every core calls the functions that it is given.
template <typename StringAt>
class StringSet {
public:
    /// Calls `repeats(number, member)` for each string that is not itself a member.
    template <typename Repeats>
    StringSet(std::size_t count, StringAt stringAt, Repeats repeats)
        : stringAt_(stringAt), room_(count * 7 / 4 + 1), buckets_(room_.items()),
          numberMask_(static_cast<std::uint32_t>(std::bit_ceil(count + 1) - 1))
    {
        std::ranges::fill(buckets_, 0);
        std::mutex mutex;
        forEachPiece(count, grain, [&](Range numbers) {
            Lengths lengths;
            const auto noteLength = [&](Bytes stored) {
                lengths.set(stored.size() % lengths.size());
                return true;
            };
            forEachHashed(numbers, stringAt_, noteLength, [&](const Hashed& string) {
                if (const std::optional<std::uint32_t> member = find(string, true)) {
                    repeats(string.number, *member);
                }
            });
            const std::scoped_lock lock(mutex);
            lengths_ |= lengths;
        });
    }

    /// Calls `found(number, member)` for each of `count` other strings that equals a member. Most are passed over for
    /// their length alone if the set is small.
    template <typename OtherAt, typename Found>
    void findEach(std::size_t count, OtherAt otherAt, Found found) const
    {
        const auto hasKnownLength = [&](Bytes stored) { return lengths_[stored.size() % lengths_.size()]; };
        forEachPiece(lengths_.none() ? 0 : count, grain, [&](Range numbers) {
            forEachHashed(numbers, otherAt, hasKnownLength, [&](const Hashed& string) {
                if (const std::optional<std::uint32_t> member = find(string, false)) {
                    found(string.number, *member);
                }
            });
        });
    }

private:
    using Lengths = std::bitset<4'096>;
    static constexpr std::size_t grain = 32'768;

    struct Hashed {
        Bytes stored;
        std::uint64_t hash = 0;
        std::uint32_t number = 0;
    };

    std::size_t homeOf(std::uint64_t hash) const { return (hash >> 32) * buckets_.size() >> 32; }

    /// Visits each wanted string some time after asking for its bucket, so that the cache misses overlap.
    template <typename At, typename Wanted, typename Visit>
    void forEachHashed(Range numbers, const At& at, Wanted wanted, Visit visit) const
    {
        std::array<Hashed, 64> waiting;
        for (auto number = static_cast<std::uint32_t>(numbers.start); number < numbers.end();) {
            std::size_t count = 0;
            for (; number < numbers.end() && count < waiting.size(); ++number) {
                if (const Bytes stored = at(number); wanted(stored)) {
                    system::prefetchAhead(stored.data(), 192);
                    waiting[count++] = {stored, hashBytes(stored), number};
                }
            }
            const std::span batch(waiting.data(), count);
            for (const Hashed& string : batch) {
                system::prefetch(&buckets_[homeOf(string.hash)]);
            }
            std::ranges::for_each(batch, visit);
        }
    }

    /// The member that equals a string. If there is none and it `joins`, it becomes one.
    std::optional<std::uint32_t> find(const Hashed& string, bool joins) const
    {
        const std::uint32_t tag = static_cast<std::uint32_t>(string.hash) & ~numberMask_;
        for (std::size_t bucket = homeOf(string.hash);; bucket = bucket + 1 == buckets_.size() ? 0 : bucket + 1) {
            const std::atomic_ref<std::uint32_t> place(buckets_[bucket]);
            std::uint32_t held = place.load(std::memory_order_relaxed);
            if (held == 0 &&
                (!joins || place.compare_exchange_strong(held, tag | (string.number + 1), std::memory_order_relaxed))) {
                return std::nullopt;
            }
            if ((held & ~numberMask_) == tag && stringAt_((held & numberMask_) - 1) == string.stored) {
                return (held & numberMask_) - 1;
            }
        }
    }

    StringAt stringAt_;
    Scratch<std::uint32_t> room_;
    /// Each holds a member's number + 1, under as much of its hash as fits.
    std::span<std::uint32_t> buckets_;
    std::uint32_t numberMask_;
    Lengths lengths_;
};

} // namespace rowsmith
