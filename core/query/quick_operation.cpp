#include "core/query/quick_operation.h"

#include "core/query/virtual_table.h"

#include <fmt/format.h>

#include <cmath>

namespace rowsmith {
namespace {

struct Operation {
    char sign;
    SqlValue operand;
};

Operation parseOperation(std::string_view text)
{
    text = trimmed(text);
    if (text.find_first_of("+-*/") != 0) {
        throw Error(fmt::format("{} is not one of + - * / and a number, such as * 1.1", inQuotes(text)));
    }
    const std::string_view digits = trimmed(text.substr(1));
    const double number = parseDouble(digits);
    if (!std::isfinite(number) || (text.front() == '/' && number == 0)) {
        throw Error(fmt::format("{} gives no finite number", inQuotes(text)));
    }
    // Integers stay exact, but SQL's division of them would drop the fraction.
    bool isInteger = false;
    const std::int64_t integer = QByteArrayView(digits).toLongLong(&isInteger);
    return {text.front(), isInteger && text.front() != '/' ? SqlValue(integer) : SqlValue(number)};
}

/// The last few bits of a result are noise: 100 × 1.1 is 110, and 45 × 0.7 is 31.5. Returns whether more was lost.
bool roundToInteger(double& number)
{
    const double noise = std::min(std::abs(number) * 0x1p-50, 0.125);
    const double exact = std::exchange(number, std::round(number + std::copysign(noise, number)));
    return std::abs(exact - number) > noise;
}

} // namespace

std::size_t applyQuickOperation(EditBuilder& edit, const Sheet& sheet, const Areas& areas, std::string_view operation,
                                const std::stop_token& stop)
{
    const Operation parsed = parseOperation(operation);
    const TableCells cells(sheet);
    VirtualTable source{.table = sheet.table, .calculates = true};
    Database database(stop);
    std::size_t rounded = 0;

    const auto applyToColumn = [&](Range rows, std::size_t place) {
        const Column column = shownColumn(sheet.table, sheet.columns[place], sheet.forms);
        if (!column.isInteger() && column.kind != Kind::Float) {
            throw Error("this column does not hold numbers").at(column.name);
        }
        source.rows = sheet.ids().subspan(rows.start, rows.size);
        source.fields = {{sheet.columns[place], "c", column}};
        addVirtualTable(database, "t", [&]() -> VirtualTable& { return source; });
        Statement statement(database, fmt::format("SELECT c {} ? FROM t", parsed.sign));
        statement.bind(0, parsed.operand);
        std::string buffer;
        for (std::size_t row = rows.start; statement.step(); ++row) {
            SqlValue result = sqlValueOf(statement.column(0), buffer);
            if (auto* const real = std::get_if<double>(&result); real && column.isInteger()) {
                rounded += roundToInteger(*real) ? 1U : 0U;
            }
            try {
                if (!std::holds_alternative<std::monostate>(result)) {
                    edit.set(cells.at(row, place), fromSqlValue(sheet.table, column, result));
                }
            } catch (const Error& error) {
                throw error.at(sheet.table.nameOf(cells.at(row, place)));
            }
        }
    };
    for (const Area& area : areas) {
        for (std::size_t place = area.columns.start; place < area.columns.end(); ++place) {
            applyToColumn(area.rows, place);
        }
    }
    return rounded;
}

} // namespace rowsmith
