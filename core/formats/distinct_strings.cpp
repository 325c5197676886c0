#include "core/formats/distinct_strings.h"

#include "core/bytes/parallel.h"
#include "core/bytes/radix_sort.h"

namespace rowsmith {

PoolPlan distinctStrings(const Table& table)
{
    constexpr std::uint64_t numberMask = 0xffff'ffff;
    const std::vector<std::size_t>& columns = table.layout().stringColumns();
    const StringStore& strings = table.strings();

    // Each string cell's address, and its hash above its number.
    std::vector<std::uint32_t> addresses(table.rowCount() * columns.size());
    std::vector<std::uint64_t> byHash(addresses.size());
    forEachPiece(table.rowCount(), 2'048, [&](Range rows) {
        std::size_t number = rows.start * columns.size();
        for (std::size_t row = rows.start; row < rows.end(); ++row) {
            for (const std::size_t column : columns) {
                addresses[number] =
                    static_cast<std::uint32_t>(strings.addressOf(table.column(column).bitsIn(table.row(row))));
                byHash[number] = (hashBytes(strings.at(addresses[number])) & ~numberMask) | number;
                ++number;
            }
        }
    });
    radixSort(std::span(byHash), [](std::uint64_t item) { return item >> 32; });

    std::vector<std::uint32_t> firstEqual(addresses.size());
    for (std::size_t at = 0, tieStart = 0; at < byHash.size(); ++at) {
        tieStart = (byHash[at] ^ byHash[tieStart]) > numberMask ? at : tieStart;
        std::size_t first = tieStart;
        while (first != at &&
               strings.at(addresses[byHash[first] & numberMask]) != strings.at(addresses[byHash[at] & numberMask])) {
            ++first;
        }
        firstEqual[byHash[at] & numberMask] = static_cast<std::uint32_t>(byHash[first]);
    }
    byHash = std::vector<std::uint64_t>();

    PoolPlan plan{.strings = strings,
                  .explanation =
                      "This format has no pool: each cell holds its own string. These are the distinct ones."};
    plan.cellEntries.resize(std::ssize(addresses));
    std::uint32_t* const entries = plan.cellEntries.data();
    for (std::size_t number = 0; number < addresses.size(); ++number) {
        if (firstEqual[number] == number) {
            entries[number] = static_cast<std::uint32_t>(plan.starts.size());
            plan.starts.append(addresses[number]);
        } else {
            entries[number] = entries[firstEqual[number]];
        }
    }
    // An entry needs only its address here, which one byte is enough to record.
    plan.layOut([](std::uint32_t address, std::size_t /*offset*/) { return Range{address, 1}; });
    return plan;
}

} // namespace rowsmith
