#include "core/query/statistics.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "core/table/number_text.h"

#include <fmt/format.h>

#include <cmath>

namespace rowsmith {
namespace {

/// Where long double has 64 bits of precision, it holds every integer cell exactly.
struct Tally {
    std::size_t count = 0;
    long double sum = 0;
    long double lowest = std::numeric_limits<long double>::infinity();
    long double highest = -std::numeric_limits<long double>::infinity();

    void add(const Tally& other)
    {
        count += other.count;
        sum += other.sum;
        lowest = std::min(lowest, other.lowest);
        highest = std::max(highest, other.highest);
    }
};

template <typename NumberOf>
Tally tallyColumn(const Table& table, std::span<const RowId> ids, const Column& column, NumberOf numberOf)
{
    using Number = decltype(numberOf(0));
    Tally tally;
    std::optional<std::pair<Number, Number>> ends;
    for (const RowId id : ids) {
        if (const Number number = numberOf(column.bitsIn(table.rowWithId(id))); !std::isnan(number)) {
            ++tally.count;
            tally.sum += number;
            ends = ends ? std::pair(std::min(ends->first, number), std::max(ends->second, number))
                        : std::pair(number, number);
        }
    }
    if (ends) {
        std::tie(tally.lowest, tally.highest) = *ends;
    }
    return tally;
}

Tally tallyRows(const Table& table, std::span<const RowId> ids, std::span<const Column> columns)
{
    ShownFloats floats;
    Tally tally;
    for (const Column& column : columns) {
        if (column.kind == Kind::Float) {
            tally.add(tallyColumn(table, ids, column, [&](std::uint64_t bits) { return floats.of(column, bits); }));
        } else if (column.kind == Kind::Signed || column.show == Show::Signed) {
            tally.add(tallyColumn(table, ids, column, [&](std::uint64_t bits) { return column.signExtend(bits); }));
        } else if (column.kind == Kind::Unsigned) {
            tally.add(tallyColumn(table, ids, column, [](std::uint64_t bits) { return bits; }));
        }
    }
    return tally;
}

bool isExactInteger(long double number)
{
    return number == std::trunc(number) &&
           std::abs(number) < std::ldexp(1.0L, std::numeric_limits<long double>::digits);
}

std::string tallyText(long double number)
{
    return isExactInteger(number) ? fmt::format("{:.0f}", number) : doubleText(static_cast<double>(number));
}

} // namespace

Statistics statisticsOf(const Sheet& sheet, const Areas& areas, const std::stop_token& stop)
{
    // So few rows stay in the cache while each column is read in turn.
    constexpr std::size_t grain = 512;
    Statistics statistics;
    Tally total;
    for (const Area& area : areas) {
        std::vector<Column> columns;
        for (const std::size_t column : std::span(sheet.columns).subspan(area.columns.start, area.columns.size)) {
            columns.push_back(shownColumn(sheet.table, column, sheet.forms));
        }
        std::vector<Tally> pieces(area.rows.size / grain + 1);
        forEachPiece(area.rows.size, grain, [&](Range rows) {
            throwIfCancelled(stop);
            pieces[rows.start / grain] =
                tallyRows(sheet.table, sheet.ids().subspan(area.rows.start + rows.start, rows.size), columns);
        });
        for (const Tally& piece : pieces) {
            total.add(piece);
        }
        statistics.cells += area.rows.size * area.columns.size;
    }
    statistics.numbers = total.count;
    if (total.count != 0) {
        statistics.sum = isExactInteger(total.sum) ? tallyText(total.sum) : fmt::format("{:.15g}", total.sum);
        statistics.minimum = tallyText(total.lowest);
        statistics.maximum = tallyText(total.highest);
    }
    return statistics;
}

std::vector<bool> blankColumns(const Table& table, const std::stop_token& stop)
{
    std::string anySet(table.stride(), '\0');
    for (const RowId id : table.order()) {
        throwIfCancelled(stop);
        std::ranges::transform(anySet, Bytes(table.rowWithId(id), anySet.size()), anySet.begin(), std::bit_or());
    }
    std::vector<bool> blank;
    for (const Column& column : table.columns()) {
        const auto isEmpty = [&](RowId id) { return table.stringIn(table.rowWithId(id), column).value_or("").empty(); };
        if (column.kind == Kind::String) {
            blank.push_back(std::ranges::all_of(table.order(), isEmpty));
        } else {
            blank.push_back(column.kind == Kind::Raw ? allZero(Bytes(anySet).substr(column.offset, column.size))
                                                     : column.bitsIn(anySet.data()) == 0);
        }
    }
    return blank;
}

} // namespace rowsmith
