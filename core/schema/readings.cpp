#include "core/schema/readings.h"

#include "core/bytes/error.h"
#include "core/schema/evidence.h"
#include "core/table/number_text.h"
#include "core/table/value_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace rowsmith {
namespace {

using Values = std::span<const std::uint64_t>;

bool isPlausible(const Column& column, Values values)
{
    switch (column.kind) {
    case Kind::Boolean:
        return !values.empty() && std::ranges::max(values) == 1;
    case Kind::Float:
        return arePlausibleFloats(column, values);
    case Kind::Signed:
        return arePlausiblySigned(column, values);
    default:
        return true;
    }
}

std::string summaryOf(const Table& table, const Column& column, Values values)
{
    if (table.rowCount() == 0) {
        return "no rows";
    }
    std::vector<std::string> first;
    for (std::size_t row = 0; row < std::min<std::size_t>(table.rowCount(), 4); ++row) {
        const Value value = table.valueIn(table.row(row), column);
        const std::string text = toText(table, column, value);
        first.push_back(std::holds_alternative<std::string>(value) ? inQuotes(text) : text);
    }
    std::string range;
    if (column.isNumeric()) {
        std::vector<std::uint64_t> finite;
        std::ranges::copy_if(values, std::back_inserter(finite),
                             [&](std::uint64_t bits) { return column.kind != Kind::Float || isFinite(column, bits); });
        const auto [least, most] =
            std::ranges::minmax(finite.empty() ? std::span(values) : std::span(std::as_const(finite)), {},
                                [&](std::uint64_t bits) { return column.rankOf(bits); });
        if (least == most && (finite.size() == values.size() || finite.empty())) {
            return "always " + first.front();
        }
        range = fmt::format("{} to {}; ", numberText(column, least), numberText(column, most));
    }
    return fmt::format("{}starts {}", range, fmt::join(first, ", "));
}

} // namespace

std::vector<Reading> readingsOf(const Table& table, Range bytesInRow)
{
    if (bytesInRow.size == 0 || bytesInRow.start > table.stride() ||
        bytesInRow.size > table.stride() - bytesInRow.start) {
        throw Error(fmt::format("a field is at least a byte, and lies within the {}-byte row", table.stride()));
    }
    std::vector<std::uint64_t> values(bytesInRow.size <= 8 ? table.rowCount() : 0);
    for (std::size_t row = 0; row < values.size(); ++row) {
        values[row] = loadNumber(table.row(row) + bytesInRow.start, bytesInRow.size);
    }
    const auto valueAt = [&](std::size_t row) { return values[row]; };
    // The fewer the bytes that a type finds plausible, the more it says when it does.
    const std::size_t bits = 8 * bytesInRow.size;
    const std::vector<std::string> types{"str_ofs64",
                                         fmt::format("bool{}", bits),
                                         "f32",
                                         "f64",
                                         fmt::format("i{}", bits),
                                         fmt::format("u{}", bits),
                                         "f16",
                                         fmt::format("raw[{}]", bytesInRow.size)};
    std::vector<Reading> readings;
    for (const std::string& type : types) {
        std::optional<Column> column = columnOfType(type);
        if (!column || column->size != bytesInRow.size ||
            (column->kind == Kind::String && !areStringOffsets(PoolView::of(table), values.size(), valueAt))) {
            continue;
        }
        column->offset = bytesInRow.start;
        readings.push_back({*column, isPlausible(*column, values), summaryOf(table, *column, values)});
    }
    std::ranges::stable_partition(readings, &Reading::plausible);
    return readings;
}

} // namespace rowsmith
