#include "core/formats/string_pool.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "core/formats/string_set.h"
#include "core/formats/text_limits.h"

#include <fmt/format.h>

#include <numeric>

namespace rowsmith {
namespace {

/// A source is where an entry's bytes come from: an entry of the original pool, or after those a cell's added string.
class Planner {
public:
    Planner(const Table& table, const PoolIndex& index, Sharing sharing)
        : table_(table), index_(index), originals_(static_cast<std::uint32_t>(index.entryCount())),
          shares_(sharing == Sharing::EqualStringsShared || index.disorder())
    {
        plan_.strings = table.strings();
        plan_.kept = index.disorder().has_value();
        plan_.cellEntries = index.entriesOf(table);
    }

    PoolPlan plan()
    {
        findAddedStrings();
        if (shares_) {
            matchAddedStrings();
        }
        numberEntries();
        const std::size_t poolAddress = index_.addressesOf(0).start;
        bool unmoved = true;
        plan_.layOut([&](std::uint32_t source, std::size_t offset) {
            if (source >= originals_) {
                return Range{added_[source - originals_].address, added_[source - originals_].size};
            }
            const Range addresses = index_.addressesOf(source);
            unmoved &= addresses.start == poolAddress + offset;
            return addresses;
        });
        plan_.unmovedAt = unmoved ? std::optional(poolAddress) : std::nullopt;
        if (plan_.starts == index_.starts()) {
            plan_.starts = index_.starts();
        }
        if (plan_.cellEntries == index_.originalEntries()) {
            plan_.cellEntries = index_.originalEntries();
        }
        return std::move(plan_);
    }

private:
    /// With its NUL.
    struct Added {
        std::uint32_t address;
        std::uint32_t size;
    };

    void findAddedStrings()
    {
        addedCells_ = numbersWhere(plan_.cellCount(),
                                   [&](std::size_t number) { return plan_.entryOfCell(number) == PoolIndex::added; });
        added_.resize(addedCells_.size());
        forEachPiece(added_.size(), 32'768, [&, sources = plan_.cellEntries.data()](Range piece) {
            const std::size_t unit = plan_.strings.encoding().unit();
            // A loop of loads alone, so that the cache misses of wide rows overlap.
            for (auto index = static_cast<std::uint32_t>(piece.start); index < piece.end(); ++index) {
                const Cell cell = PoolPlan::cellNumbered(table_, addedCells_[index]);
                added_[index].address = static_cast<std::uint32_t>(
                    plan_.strings.addressOf(table_.column(cell.column).bitsIn(table_.row(cell.row))));
                sources[addedCells_[index]] = originals_ + index;
            }
            for (Added& added : std::span(added_).subspan(piece.start, piece.size)) {
                const Bytes rest = plan_.strings.from(added.address);
                system::prefetchAhead(rest.data(), 192);
                added.size = static_cast<std::uint32_t>(beforeNul(rest, unit).size() + unit);
            }
        });
    }

    /// Gives equal strings one source: the first original entry that has the string, or else any of the added ones.
    void matchAddedStrings()
    {
        std::uint32_t* const sources = plan_.cellEntries.data();
        const StringSet distinct(
            added_.size(),
            [&, unit = plan_.strings.encoding().unit()](std::uint32_t index) {
                return plan_.strings.from(added_[index].address).substr(0, added_[index].size - unit);
            },
            [&](std::uint32_t index, std::uint32_t member) { sources[addedCells_[index]] = originals_ + member; });
        std::vector<std::uint32_t> originalOf;
        std::mutex mutex;
        distinct.findEach(
            index_.wholeCount(), [&](std::uint32_t whole) { return index_.wholeString(whole); },
            [&](std::uint32_t whole, std::uint32_t member) {
                const std::uint32_t entry = index_.entryOfWhole(whole);
                const std::scoped_lock lock(mutex);
                originalOf.resize(added_.size(), PoolPlan::none);
                originalOf[member] = std::min(originalOf[member], entry);
            });
        for (std::size_t index = 0; index < originalOf.size(); ++index) {
            std::uint32_t& source = sources[addedCells_[index]];
            source = std::min(source, originalOf[source - originals_]);
        }
    }

    /// By first use, after those that are kept. It leaves each entry's source in the plan's `starts`.
    void numberEntries()
    {
        constexpr std::size_t ahead = 64;
        const std::span cells(plan_.cellEntries.data(), plan_.cellCount());
        const Scratch<std::uint32_t> room(originals_ + added_.size());
        const std::span<std::uint32_t> placed = room.items();
        plan_.starts.resize(static_cast<qsizetype>(shares_ ? placed.size() : cells.size()) + 1);
        std::uint32_t* const sources = plan_.starts.data();
        std::uint32_t count = plan_.kept ? originals_ : 0;
        std::iota(sources, sources + count, 0U);
        std::ranges::fill(std::copy_n(sources, count, placed.begin()), placed.end(), PoolPlan::none);
        const std::uint32_t neverPlaced = shares_ ? 0 : PoolPlan::none;
        for (std::size_t number = 0; number < cells.size(); ++number) {
            // A shared string's entry may be any earlier one.
            if (number + ahead < cells.size() && cells[number + ahead] != PoolPlan::none) {
                system::prefetch(&placed[cells[number + ahead]]);
            }
            // First uses and later ones alternate at random, so no branch tells them apart.
            if (const std::uint32_t source = cells[number]; source != PoolPlan::none) {
                const std::uint32_t known = placed[source] | neverPlaced;
                cells[number] = placed[source] = std::min(known, count);
                sources[count] = source;
                count += known == PoolPlan::none ? 1 : 0;
            }
        }
        plan_.starts.resize(count);
    }

    const Table& table_;
    const PoolIndex& index_;
    std::uint32_t originals_;
    bool shares_;
    /// Until the entries are numbered, its `cellEntries` are sources.
    PoolPlan plan_;
    std::vector<std::uint32_t> addedCells_;
    std::vector<Added> added_;
};

std::string explain(const PoolIndex& index, Sharing sharing)
{
    if (const std::optional<std::string>& disorder = index.disorder()) {
        return fmt::format("Kept on save, with new strings appended, because {}.", *disorder);
    }
    return fmt::format("Rebuilt on save, because it holds just the strings in use, in row order, {}.",
                       sharing == Sharing::EqualStringsShared ? "each once" : "a copy for each cell");
}

} // namespace

StringPool::StringPool(Table original, Range addresses, Sharing sharing, std::size_t rowsOffset)
    : original_(std::move(original)), addresses_(addresses), sharing_(sharing)
{
    const std::vector<std::size_t>& columns = original_.layout().stringColumns();
    const std::size_t unitMask = original_.strings().encoding().unit() - 1;
    forEachPiece(columns.empty() ? 0 : original_.rowCount(), 32'768, [&](Range rows) {
        for (std::size_t row = rows.start; row < rows.end(); ++row) {
            for (const std::size_t index : columns) {
                const Column& column = original_.column(index);
                const std::uint64_t handle = column.bitsIn(original_.row(row));
                const std::size_t address = original_.strings().addressOf(handle);
                const bool inPool = addresses.contains(address);
                if (!(inPool && ((address - addresses.start) & unitMask) == 0) && !(handle == 0 && column.nullable)) {
                    throw Error::atOffset(rowsOffset + row * original_.stride() + column.offset,
                                          fmt::format("the string offset {:#x} of {} points {}", handle,
                                                      original_.nameOf({row, index}),
                                                      inPool ? "into the middle of a character"
                                                             : "at no NUL-terminated string in the pool"));
                }
            }
        }
    });
    requireTextWithinLimits(original_, addresses, rowsOffset);
}

PoolPlan StringPool::plan(const Table& table) const
{
    const PoolIndex& index = index_.get([this] { return PoolIndex(original_, addresses_, sharing_); });
    PoolPlan plan = Planner(table, index, sharing_).plan();
    plan.explanation = explain(index, sharing_);
    return plan;
}

} // namespace rowsmith
