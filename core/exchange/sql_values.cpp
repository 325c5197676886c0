#include "core/exchange/sql_values.h"

#include "core/bytes/error.h"
#include "core/bytes/limits.h"
#include "core/exchange/distinct_names.h"
#include "core/formats/codec.h"
#include "core/schema/schema.h"
#include "core/table/value_text.h"

#include <QFileInfo>

#include <fmt/format.h>

#include <cmath>

namespace rowsmith {
namespace {

std::int64_t exactInteger(double number)
{
    if (std::abs(number) >= 0x1p53) {
        throw Error(fmt::format("the result, about {}, is too large to be exact", doubleText(number)));
    }
    if (number != std::trunc(number)) {
        throw Error(fmt::format("the result {} is not a whole number; use round()", doubleText(number)));
    }
    return static_cast<std::int64_t>(number);
}

/// SQLite ends a name at a NUL.
std::string withoutNuls(std::string name)
{
    std::ranges::replace(name, '\0', '_');
    return name;
}

} // namespace

std::string_view sqlTypeOf(const Column& column)
{
    if (!column.isNumeric()) {
        return column.nullable ? sql_types::nullableText : "TEXT";
    }
    if (!column.isInteger()) {
        return column.kind == Kind::Float ? "REAL" : sql_types::boolean;
    }
    return column.kind == Kind::Unsigned && column.width() == 64 ? sql_types::u64 : "INTEGER";
}

std::string unreservedSqlName(const std::string& name)
{
    return QString::fromStdString(name).startsWith("sqlite_", Qt::CaseInsensitive) ? '_' + name : name;
}

std::string sqlTableName(const QString& path)
{
    return unreservedSqlName(QFileInfo(path).completeBaseName().toStdString());
}

std::string sqlTableName(const Source& source)
{
    if (source.entry.empty()) {
        return sqlTableName(QString::fromStdString(source.name));
    }
    return sqlEntryName(source.entry, source.schema ? source.schema->name : "");
}

std::string sqlEntryName(std::string entry, const std::string& schemaName)
{
    std::ranges::replace(entry, '/', '_');
    return schemaName.empty() ? "entry_" + entry : unreservedSqlName(withoutNuls(schemaName));
}

std::vector<std::string> sqlColumnNames(const Table& table)
{
    std::vector<std::string> names;
    DistinctNames distinct;
    for (const Column& column : table.columns()) {
        names.push_back(distinct.take(column.name.empty() ? "_" : withoutNuls(column.name)));
    }
    return names;
}

std::string quotedSqlName(std::string_view name)
{
    return '"' + QByteArray(name.data(), std::ssize(name)).replace('"', "\"\"").toStdString() + '"';
}

void requireSqlWidth(const Table& table)
{
    if (table.columns().empty() || table.columns().size() > limits::sqlColumns) {
        throw Error(fmt::format("the table has {}, and SQLite takes 1 to {}", counted(table.columns().size(), "column"),
                                withThousands(limits::sqlColumns)));
    }
}

SqlValue SqlValueReader::text(const Table& table, const Column& column, const char* row)
{
    if (column.kind == Kind::Raw) {
        return text_ = toHex({row + column.offset, column.size});
    }
    const std::optional<Bytes> stored = table.stringIn(row, column);
    if (!stored) {
        return {};
    }
    return table.strings().encoding().textIn(text_, *stored);
}

Value fromSqlValue(const Table& table, const Column& column, const SqlValue& value)
{
    if (const auto* real = std::get_if<double>(&value)) {
        const bool whole = column.isNumeric() && column.kind != Kind::Float;
        return whole ? fromSqlValue(table, column, exactInteger(*real)) : fromText(table, column, doubleText(*real));
    }
    if (const auto* integer = std::get_if<std::int64_t>(&value)) {
        return fromText(table, column, fmt::format_int(*integer).c_str());
    }
    if (const auto* text = std::get_if<std::string_view>(&value)) {
        return fromText(table, column, *text);
    }
    if (!column.nullable) {
        throw Error("the result is NULL, which this column cannot hold");
    }
    return {};
}

} // namespace rowsmith
