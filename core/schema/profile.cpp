#include "core/schema/profile.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "core/bytes/radix_sort.h"
#include "core/schema/evidence.h"
#include "core/table/number_text.h"

#include <fmt/format.h>

#include <cmath>
#include <mutex>

namespace rowsmith {
namespace {

constexpr std::size_t rowsInPiece = 65'536;

using Ranks = std::span<const std::uint64_t>;

/// The type of the numbers that a column's histogram is over.
Column scaleOf(const Column& column)
{
    return column.isNumeric() ? column : Column{.size = 4};
}

/// Nothing for a null string.
std::optional<Bytes> bytesOfCell(const Table& table, const Column& column, const char* row)
{
    return column.kind == Kind::Raw ? Bytes(row + column.offset, column.size) : table.stringIn(row, column);
}

std::uint64_t lengthOf(const Table& table, const std::optional<Bytes>& stored)
{
    return stored.value_or("").size() / table.strings().encoding().unit();
}

void sortRanks(std::span<std::uint64_t> ranks)
{
    radixSort(ranks, [](std::uint64_t rank) { return rank; });
}

/// Those from `lowest` to `highest`, of sorted ranks.
Ranks ranksWithin(Ranks ranks, std::uint64_t lowest, std::uint64_t highest)
{
    return {std::ranges::lower_bound(ranks, lowest), std::ranges::upper_bound(ranks, highest)};
}

std::uint64_t floatBits(const Column& column, double value)
{
    if (column.size == 2) {
        return halfBits(value);
    }
    return column.size == 4 ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                            : std::bit_cast<std::uint64_t>(value);
}

/// The rank at which each bin starts, strictly ascending.
std::vector<std::uint64_t> binStarts(const Column& scale, std::uint64_t lowest, std::uint64_t highest)
{
    std::vector<std::uint64_t> starts{lowest};
    const std::uint64_t step = (highest - lowest) / Profile::mostBins + 1;
    const double least = numberOf(scale, scale.bitsOfRank(lowest));
    const double most = numberOf(scale, scale.bitsOfRank(highest));
    for (std::size_t bin = 1; bin < Profile::mostBins; ++bin) {
        const double share = static_cast<double>(bin) / Profile::mostBins;
        const std::uint64_t start = scale.kind == Kind::Float
                                        ? scale.rankOf(floatBits(scale, std::lerp(least, most, share)))
                                        : lowest + std::min(bin * step, highest - lowest + 1);
        if (start > starts.back() && start <= highest) {
            starts.push_back(start);
        }
    }
    return starts;
}

std::vector<Profile::Bin> histogramOf(const Column& scale, Ranks ranks)
{
    if (ranks.empty()) {
        return {};
    }
    const auto text = [&](std::uint64_t bits) {
        return scale.show == Show::Signed ? std::to_string(scale.signExtend(bits)) : numberText(scale, bits);
    };
    const std::vector<std::uint64_t> starts = binStarts(scale, ranks.front(), ranks.back());
    std::vector<Profile::Bin> bins;
    for (std::size_t index = 0; index < starts.size(); ++index) {
        const bool isLast = index + 1 == starts.size();
        const std::uint64_t last = isLast ? ranks.back() : starts[index + 1] - 1;
        Profile::Bin bin{scale.bitsOfRank(starts[index]), scale.bitsOfRank(last),
                         ranksWithin(ranks, starts[index], last).size()};
        if (bin.lowest == bin.highest) {
            bin.label = text(bin.lowest);
        } else if (scale.kind == Kind::Float && !isLast) {
            bin.label = fmt::format("{} to under {}", text(bin.lowest), text(scale.bitsOfRank(last + 1)));
        } else {
            bin.label = fmt::format("{} to {}", text(bin.lowest), text(bin.highest));
        }
        bins.push_back(std::move(bin));
    }
    return bins;
}

/// Counts one more distinct value, and makes it only if it is among the commonest so far.
template <typename MakeValue>
void tally(Profile& profile, std::size_t count, MakeValue makeValue)
{
    ++profile.distinct;
    std::vector<Profile::Frequency>& best = profile.commonest;
    if (best.size() == Profile::mostCommonest && count <= best.back().count) {
        return;
    }
    best.insert(std::ranges::upper_bound(best, count, std::greater(), &Profile::Frequency::count),
                {makeValue(), count});
    best.resize(std::min(best.size(), Profile::mostCommonest));
}

Profile profileNumbers(const Table& table, const Column& column, const std::stop_token& stop)
{
    const Scratch<std::uint64_t> room(table.rowCount());
    const std::span<std::uint64_t> ranks = room.items();
    forEachPiece(ranks.size(), rowsInPiece, [&](Range rows) {
        throwIfCancelled(stop);
        for (std::size_t row = rows.start; row < rows.end(); ++row) {
            ranks[row] = column.rankOf(column.bitsIn(table.row(row)));
        }
    });
    sortRanks(ranks);
    throwIfCancelled(stop);

    Profile profile{.rows = ranks.size(), .alwaysSetBits = column.mask()};
    std::uint64_t everSet = 0;
    for (std::size_t start = 0, end = 0; start < ranks.size(); start = end) {
        while (end < ranks.size() && ranks[end] == ranks[start]) {
            ++end;
        }
        const std::uint64_t bits = column.bitsOfRank(ranks[start]);
        everSet |= bits;
        profile.alwaysSetBits &= bits;
        tally(profile, end - start, [&] { return Value(bits); });
    }
    profile.varyingBits = everSet ^ profile.alwaysSetBits;

    const bool isFloat = column.kind == Kind::Float;
    profile.zeros = ranksWithin(ranks, column.rankOf(isFloat ? column.orderBit() : 0), column.rankOf(0)).size();
    Ranks ordered = ranks;
    Ranks finite = ranks;
    if (isFloat) {
        const std::uint64_t below = column.rankOf(floatBits(column, -HUGE_VAL));
        const std::uint64_t above = column.rankOf(floatBits(column, HUGE_VAL));
        ordered = ranksWithin(ranks, below, above);
        finite = ranksWithin(ranks, below + 1, above - 1);
    }
    if (!ordered.empty()) {
        profile.minimum = column.bitsOfRank(ordered.front());
        profile.maximum = column.bitsOfRank(ordered.back());
    }
    profile.histogram = histogramOf(column, finite);
    return profile;
}

/// The first and the last of some strings, by code unit.
struct Extremes {
    std::size_t unit;
    std::optional<Bytes> least;
    std::optional<Bytes> most;

    bool precedes(Bytes one, Bytes other) const
    {
        const std::size_t at =
            static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin()) & ~(unit - 1);
        if (at == one.size() || at == other.size()) {
            return one.size() < other.size();
        }
        return loadNumber(one.data() + at, unit) < loadNumber(other.data() + at, unit);
    }

    void take(const std::optional<Bytes>& stored)
    {
        if (stored && (!least || precedes(*stored, *least))) {
            least = stored;
        }
        if (stored && (!most || precedes(*most, *stored))) {
            most = stored;
        }
    }
};

/// Strings and raw bytes are told apart by a 64-bit hash.
Profile profileBytes(const Table& table, const Column& column, const std::stop_token& stop)
{
    const bool isText = column.kind == Kind::String;
    const Scratch<Ranked> hashes(table.rowCount());
    const Scratch<std::uint64_t> lengths(table.rowCount());
    Profile profile{.rows = table.rowCount()};
    const std::size_t unit = isText ? table.strings().encoding().unit() : 1;
    Extremes extremes{unit};
    std::mutex mutex;
    forEachPiece(profile.rows, rowsInPiece, [&](Range rows) {
        throwIfCancelled(stop);
        Extremes own{unit};
        std::size_t zeros = 0;
        for (std::size_t row = rows.start; row < rows.end(); ++row) {
            const std::optional<Bytes> stored = bytesOfCell(table, column, table.row(row));
            hashes.items()[row] = {stored ? hashBytes(*stored) : 0, static_cast<std::uint32_t>(row)};
            lengths.items()[row] = lengthOf(table, stored);
            zeros += allZero(stored.value_or("")) ? 1U : 0U;
            own.take(stored);
        }
        const std::scoped_lock lock(mutex);
        profile.zeros += zeros;
        extremes.take(own.least);
        extremes.take(own.most);
    });
    if (extremes.least && extremes.most) {
        profile.minimum = std::string(*extremes.least);
        profile.maximum = std::string(*extremes.most);
    }
    sortByKey(hashes.items());
    throwIfCancelled(stop);
    forEachTie(hashes.items(), [&](std::span<Ranked> same) {
        tally(profile, same.size(), [&] { return table.valueIn(table.row(same.front().index), column); });
    });
    if (isText) {
        sortRanks(lengths.items());
        profile.histogram = histogramOf(scaleOf(column), lengths.items());
    }
    return profile;
}

template <typename Test>
std::vector<RowId> rowsWhere(const Table& table, Test test)
{
    std::vector<RowId> ids;
    std::ranges::copy_if(table.order(), std::back_inserter(ids), [&](RowId id) { return test(table.rowWithId(id)); });
    return ids;
}

} // namespace

Profile profileColumn(const Table& table, std::size_t column, const std::stop_token& stop)
{
    if (table.rowCount() == 0) {
        return {};
    }
    const Column& profiled = table.column(column);
    return profiled.isNumeric() ? profileNumbers(table, profiled, stop) : profileBytes(table, profiled, stop);
}

std::vector<RowId> rowsHolding(const Table& table, std::size_t column, const Value& value)
{
    const Column& searched = table.column(column);
    if (const auto* const bits = std::get_if<std::uint64_t>(&value)) {
        return rowsWhere(table, [&](const char* row) { return searched.bitsIn(row) == *bits; });
    }
    const auto* const stored = std::get_if<std::string>(&value);
    const std::optional<Bytes> wanted = stored != nullptr ? std::optional<Bytes>(*stored) : std::nullopt;
    return rowsWhere(table, [&](const char* row) { return bytesOfCell(table, searched, row) == wanted; });
}

std::vector<RowId> rowsInBin(const Table& table, std::size_t column, const Profile::Bin& bin)
{
    const Column& searched = table.column(column);
    const Column scale = scaleOf(searched);
    return rowsWhere(table, [&](const char* row) {
        const std::uint64_t rank = scale.rankOf(
            searched.isNumeric() ? searched.bitsIn(row) : lengthOf(table, bytesOfCell(table, searched, row)));
        return rank >= scale.rankOf(bin.lowest) && rank <= scale.rankOf(bin.highest);
    });
}

} // namespace rowsmith
