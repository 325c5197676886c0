#pragma once

#include "core/table/number_text.h"
#include "core/table/table.h"

namespace rowsmith {

struct Source;

/// NULL, an integer, a real, or text that someone else owns.
using SqlValue = std::variant<std::monostate, std::int64_t, double, std::string_view>;

/// Declared types from which a query's result learns how to write a value. Their names also set SQLite's affinity.
namespace sql_types {
constexpr std::string_view boolean = "BOOLEAN";
constexpr std::string_view nullableText = "NULLABLE TEXT";
/// Without affinity, so that the digits of a number past 2^63 - 1 are not turned into a real.
constexpr std::string_view u64 = "U64 BLOB";
} // namespace sql_types

std::string_view sqlTypeOf(const Column& column);

/// SQLite keeps the names that start with `sqlite_` for its own tables, so such a name gains a leading `_`.
std::string unreservedSqlName(const std::string& name);
/// A file's stem.
std::string sqlTableName(const QString& path);
/// For an entry of a pack, its schema's name, or else `entry_0_1`.
std::string sqlTableName(const Source& source);
std::string sqlEntryName(std::string entry, const std::string& schemaName);
/// The columns' names. One that SQL would take for an earlier one gains `_2`, `_3`…
std::vector<std::string> sqlColumnNames(const Table& table);
/// A name in double quotes, which no text can break out of.
std::string quotedSqlName(std::string_view name);
/// Throws Error if SQLite cannot have a table with this many columns.
void requireSqlWidth(const Table& table);

/// Reads cells as SQL values. Each thread needs its own.
class SqlValueReader {
public:
    /// What real a float is.
    enum class Floats : std::uint8_t {
        /// The one that its text means.
        AsShown,
        /// The one that it holds, which is quicker to tell. Both are in the same order.
        AsStored,
    };

    explicit SqlValueReader(Floats floats = Floats::AsShown) : floats_(floats) {}

    /// A column shown as signed is signed. A u64 past 2^63 - 1 and a raw field are their text. Text lasts until the
    /// next call.
    SqlValue read(const Table& table, const Column& column, const char* row)
    {
        return column.isNumeric() ? number(column, column.bitsIn(row)) : text(table, column, row);
    }

    SqlValue number(const Column& column, std::uint64_t bits)
    {
        if (column.kind == Kind::Float) {
            return floats_ == Floats::AsShown ? shown_.of(column, bits) : storedFloat(column, bits);
        }
        if (column.kind == Kind::Signed || column.show == Show::Signed) {
            return column.signExtend(bits);
        }
        if (std::in_range<std::int64_t>(bits)) {
            return static_cast<std::int64_t>(bits);
        }
        return text_ = numberText(column, bits);
    }

private:
    SqlValue text(const Table& table, const Column& column, const char* row);

    Floats floats_;
    ShownFloats shown_;
    std::string text_;
};

/// What a cell stores for the result of SQL. Throws Error rather than round to a whole number, wrap or clamp.
Value fromSqlValue(const Table& table, const Column& column, const SqlValue& value);

} // namespace rowsmith
