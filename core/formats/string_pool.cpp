#include "core/formats/string_pool.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "core/formats/string_set.h"
#include "core/formats/text_limits.h"

#include <fmt/format.h>

namespace rowsmith {
namespace {

class Planner {
public:
    Planner(const Table& table, const PoolIndex& index, Sharing sharing)
        : table_(table), index_(index), placed_(index.entryCount(), PoolPlan::none),
          shares_(sharing == Sharing::EqualStringsShared || index.disorder())
    {
        plan_.strings = table.strings();
        plan_.kept = index.disorder().has_value();
        plan_.unmovedAt = index.addressesOf(0).start;
    }

    PoolPlan plan()
    {
        const std::size_t room = index_.entryCount() + 1024;
        plan_.starts.reserve(static_cast<qsizetype>(room));
        plan_.fewUses.reserve(room);
        plan_.firstCells.reserve(room);
        for (std::uint32_t entry = 0; plan_.kept && entry < index_.entryCount(); ++entry) {
            placeOriginal(entry);
        }
        plan_.cellEntries = index_.entriesOf(table_);
        findAddedStrings();
        if (shares_) {
            matchAddedStrings();
        }
        constexpr std::size_t ahead = 64;
        std::size_t nextAdded = 0;
        for (std::size_t number = 0; number < plan_.cellEntries.size(); ++number) {
            // A shared string's entry may be any earlier one.
            if (number + ahead < plan_.cellEntries.size() && plan_.cellEntries[number + ahead] < placed_.size()) {
                system::prefetch(&placed_[plan_.cellEntries[number + ahead]]);
            }
            if (const std::uint32_t entry = plan_.cellEntries[number]; entry != PoolPlan::none) {
                plan_.use(number, entry == PoolIndex::added ? placeAdded(nextAdded++) : placeOriginal(entry));
            }
        }
        if (std::ranges::equal(std::as_const(plan_.starts), index_.starts())) {
            plan_.starts = index_.starts();
        }
        return std::move(plan_);
    }

private:
    /// The string of a cell that an edit wrote.
    struct Added {
        std::uint32_t address;
        std::uint32_t size;
        /// The one among the added strings that stands for all that equal this.
        std::uint32_t member;
        /// For such a one: the first original entry that equals it, and its new entry. Either may be `none`.
        std::uint32_t original = PoolPlan::none;
        std::uint32_t placed = PoolPlan::none;
    };

    void findAddedStrings()
    {
        const std::vector<std::uint32_t> cells = numbersWhere(plan_.cellEntries.size(), [&](std::size_t number) {
            return plan_.cellEntries[number] == PoolIndex::added;
        });
        added_.resize(cells.size());
        forEachPiece(cells.size(), 32'768, [&](Range piece) {
            for (auto index = static_cast<std::uint32_t>(piece.start); index < piece.end(); ++index) {
                const Cell cell = PoolPlan::cellNumbered(table_, cells[index]);
                const std::size_t address =
                    plan_.strings.addressOf(table_.column(cell.column).bitsIn(table_.row(cell.row)));
                added_[index] = {static_cast<std::uint32_t>(address),
                                 static_cast<std::uint32_t>(plan_.strings.at(address).size()), index};
            }
        });
    }

    void matchAddedStrings()
    {
        const StringSet distinct(
            added_.size(),
            [&](std::uint32_t index) {
                return plan_.strings.from(added_[index].address).substr(0, added_[index].size);
            },
            [&](std::uint32_t index, std::uint32_t member) { added_[index].member = member; });
        std::mutex mutex;
        distinct.findEach(
            index_.wholeCount(), [&](std::uint32_t whole) { return index_.wholeString(whole); },
            [&](std::uint32_t whole, std::uint32_t member) {
                const std::uint32_t entry = index_.entryOfWhole(whole);
                const std::scoped_lock lock(mutex);
                added_[member].original = std::min(added_[member].original, entry);
            });
    }

    std::uint32_t placeAdded(std::size_t index)
    {
        const Added& string = added_[index];
        Added& member = added_[string.member];
        if (member.placed == PoolPlan::none) {
            member.placed = member.original == PoolPlan::none
                                ? plan_.append({string.address, string.size + plan_.strings.encoding().unit()})
                                : placeOriginal(member.original);
        }
        return member.placed;
    }

    std::uint32_t placeOriginal(std::uint32_t entry)
    {
        if (!shares_ || placed_[entry] == PoolPlan::none) {
            const Range addresses = index_.addressesOf(entry);
            if (plan_.unmovedAt != addresses.start - plan_.size) {
                plan_.unmovedAt.reset();
            }
            placed_[entry] = plan_.append(addresses);
        }
        return placed_[entry];
    }

    const Table& table_;
    const PoolIndex& index_;
    PoolPlan plan_;
    /// The new entry of each original one.
    std::vector<std::uint32_t> placed_;
    /// In the order of their cells.
    std::vector<Added> added_;
    bool shares_;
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
