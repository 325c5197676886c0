#pragma once

#include "core/table/table.h"

namespace rowsmith {

/// How a null string is written everywhere but in JSON.
constexpr std::string_view nullText = "{null}";

inline bool meansNull(const Column& column, std::string_view text)
{
    return column.nullable && text == nullText;
}

/// The one text form of a value, for editors, the clipboard, the command line and exports.
std::string toText(const Table& table, const Column& column, const Value& value);

/// As `parseNumber`, and also the names of flags as the grid shows them: `wet | dry`.
std::uint64_t parseNumberOrFlags(const Column& column, std::string_view text);

/// The inverse of `toText`, which also takes the other spellings that people type. Throws Error.
Value fromText(const Table& table, const Column& column, std::string_view text);
/// The same for a string column, in bulk work: the bytes that it adds to `buffer`, or nothing for null.
std::optional<Bytes> appendStored(const Table& table, const Column& column, std::string_view text, std::string& buffer);

inline std::string cellText(const Table& table, Cell cell)
{
    return toText(table, table.column(cell.column), table.value(cell));
}

/// What the grid shows: the text form, or the enum name or display form that a schema asks for.
std::string displayText(const Table& table, const Column& column, const Value& value);

} // namespace rowsmith
