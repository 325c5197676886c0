#include "core/formats/string_pool.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"

#include <fmt/format.h>

#include <unordered_map>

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
        if (shares_) {
            matchAddedStrings();
        }
        for (std::size_t number = 0; number < plan_.cellEntries.size(); ++number) {
            if (const std::uint32_t entry = plan_.cellEntries[number]; entry != PoolPlan::none) {
                plan_.use(number, entry == PoolIndex::added ? placeAdded(number) : placeOriginal(entry));
            }
        }
        if (plan_.starts == index_.starts()) {
            plan_.starts = index_.starts();
        }
        return std::move(plan_);
    }

private:
    std::size_t addressIn(std::size_t number) const
    {
        const Cell cell = PoolPlan::cellNumbered(table_, number);
        return plan_.strings.addressOf(table_.column(cell.column).bitsIn(table_.row(cell.row)));
    }

    void matchAddedStrings()
    {
        for (std::size_t number = 0; number < plan_.cellEntries.size(); ++number) {
            if (plan_.cellEntries[number] == PoolIndex::added) {
                equalOriginals_.try_emplace(plan_.strings.at(addressIn(number)));
            }
        }
        index_.findEqual(equalOriginals_);
    }

    std::uint32_t placeAdded(std::size_t number)
    {
        const std::size_t address = addressIn(number);
        const Bytes stored = plan_.strings.at(address);
        const Range addresses{address, stored.size() + plan_.strings.encoding().unit()};
        if (!shares_) {
            return plan_.append(addresses);
        }
        if (const std::optional<std::uint32_t> original = equalOriginals_.at(stored)) {
            return placeOriginal(*original);
        }
        const auto [known, isNew] = added_.try_emplace(stored);
        if (isNew) {
            known->second = plan_.append(addresses);
        }
        return known->second;
    }

    std::uint32_t placeOriginal(std::uint32_t entry)
    {

        if (!shares_ || placed_[entry] == PoolPlan::none) {
            placed_[entry] = plan_.append(index_.addressesOf(entry));
        }
        return placed_[entry];
    }

    const Table& table_;
    const PoolIndex& index_;
    PoolPlan plan_;
    /// The new entry of each original one, and of each string that edits added.
    std::vector<std::uint32_t> placed_;
    std::unordered_map<Bytes, std::uint32_t> added_;
    std::unordered_map<Bytes, std::optional<std::uint32_t>> equalOriginals_;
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
}

PoolPlan StringPool::plan(const Table& table) const
{
    const PoolIndex& index = index_.get([this] { return PoolIndex(original_, addresses_, sharing_); });
    PoolPlan plan = Planner(table, index, sharing_).plan();
    plan.explanation = explain(index, sharing_);
    return plan;
}

} // namespace rowsmith
