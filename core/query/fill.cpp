#include "core/query/fill.h"

#include "core/table/number_text.h"

#include <fmt/format.h>

#include <cmath>

namespace rowsmith {
namespace {

/// Gives a column's values from the top of an area down, by their place in it.
using ColumnFill = std::function<Value(std::size_t)>;

/// `fillFor` is given each column of each area, as the area and the sheet's column.
void fillAreas(EditBuilder& edit, const Sheet& sheet, const Areas& areas, const std::stop_token& stop,
               const std::function<ColumnFill(const Area&, std::size_t)>& fillFor)
{
    const TableCells cells(sheet);
    Cell cell;
    try {
        for (const Area& area : areas) {
            std::vector<std::pair<std::size_t, ColumnFill>> fills;
            for (std::size_t column = area.columns.start; column < area.columns.end(); ++column) {
                cell = cells.at(area.rows.start, column);
                if (!sheet.table.column(cell.column).derived) {
                    fills.emplace_back(column, fillFor(area, column));
                }
            }
            for (std::size_t down = 0; down < area.rows.size; ++down) {
                throwIfCancelled(stop);
                for (const auto& [column, fill] : fills) {
                    cell = cells.at(area.rows.start + down, column);
                    edit.set(cell, fill(down));
                }
            }
        }
    } catch (const Error& error) {
        throw error.at(sheet.table.nameOf(cell));
    }
}

Value sheetValue(const Sheet& sheet, std::size_t row, std::size_t column)
{
    return sheet.table.valueIn(sheet.table.rowWithId(sheet.ids()[row]), sheet.table.column(sheet.columns[column]));
}

ColumnFill integerSeries(const Column& column, std::uint64_t first, std::optional<std::uint64_t> second)
{
    const std::uint64_t start = column.rankOf(first);
    const bool descends = second && column.rankOf(*second) < start;
    std::uint64_t step = 1;
    if (second) {
        step = descends ? start - column.rankOf(*second) : column.rankOf(*second) - start;
    }
    const std::uint64_t room = descends ? start : column.mask() - start;
    return [=](std::size_t place) {
        if (step != 0 && place > room / step) {
            throw Error("the series runs out of the range of " + column.typeName());
        }
        return column.bitsOfRank(descends ? start - place * step : start + place * step);
    };
}

/// How many decimals the text of a number has.
int decimalsOf(double number)
{
    const std::string text = doubleText(number);
    const std::size_t exponent = std::min(text.find('e'), text.size());
    const int written = static_cast<int>(exponent - std::min(text.find('.'), exponent - 1) - 1);
    return std::max(0, written - (exponent == text.size() ? 0 : std::stoi(text.substr(exponent + 1))));
}

ColumnFill floatSeries(const Column& column, std::uint64_t first, std::optional<std::uint64_t> second)
{
    if (!isFinite(column, first) || !isFinite(column, second.value_or(0))) {
        throw Error("a series must start from finite numbers");
    }
    ShownFloats floats;
    const double start = floats.of(column, first);
    const double next = second ? floats.of(column, *second) : 0;
    const double step = second ? next - start : 1;
    // Keeping to the decimals of the first two makes 0.3 of 3 × 0.1.
    const int decimals = std::max(decimalsOf(start), decimalsOf(next));
    return [=](std::size_t place) {
        std::string text = fmt::format("{:.{}f}", start + static_cast<double>(place) * step, decimals);
        return place == 0 ? first : parseNumber(column, parseDouble(text) == 0 ? "0" : text);
    };
}

} // namespace

Value blankValue(const Column& column)
{
    if (column.isNumeric()) {
        return std::uint64_t{0};
    }
    return std::string(column.kind == Kind::Raw ? column.size : 0, '\0');
}

void clearCells(EditBuilder& edit, const Sheet& sheet, const Areas& areas, const std::stop_token& stop)
{
    fillAreas(edit, sheet, areas, stop, [&](const Area& /*area*/, std::size_t column) {
        return [value = blankValue(sheet.table.column(sheet.columns[column]))](std::size_t) { return value; };
    });
}

void revertCells(EditBuilder& edit, const Sheet& sheet, const Areas& areas, const std::stop_token& stop)
{
    const TableCells cells(sheet);
    for (const auto& [rows, columns] : areas) {
        for (std::size_t row = rows.start; row < rows.end(); ++row) {
            throwIfCancelled(stop);
            const RowId id = sheet.ids()[row];
            for (std::size_t column = columns.start; column < columns.end() && sheet.table.mayBeEdited(id); ++column) {
                edit.revert(cells.at(row, column));
            }
        }
    }
}

void fillDown(EditBuilder& edit, const Sheet& sheet, const Areas& areas, const std::stop_token& stop)
{
    fillAreas(edit, sheet, areas, stop, [&](const Area& area, std::size_t column) {
        const std::size_t source = area.rows.start - (area.rows.size == 1 && area.rows.start != 0 ? 1 : 0);
        return [value = sheetValue(sheet, source, column)](std::size_t) { return value; };
    });
}

void fillSeries(EditBuilder& edit, const Sheet& sheet, const Areas& areas, SeriesStep step, const std::stop_token& stop)
{
    fillAreas(edit, sheet, areas, stop, [&](const Area& area, std::size_t place) {
        const Column column = shownColumn(sheet.table, sheet.columns[place], sheet.forms);
        if (!column.isInteger() && column.kind != Kind::Float) {
            throw Error("a series needs a column of numbers");
        }
        const auto bitsAt = [&](std::size_t row) { return std::get<std::uint64_t>(sheetValue(sheet, row, place)); };
        const bool hasSecond = step == SeriesStep::AsFirstTwoCells && area.rows.size > 1;
        return (column.isInteger() ? integerSeries : floatSeries)(
            column, bitsAt(area.rows.start), hasSecond ? std::optional(bitsAt(area.rows.start + 1)) : std::nullopt);
    });
}

} // namespace rowsmith
