#pragma once

#include "core/exchange/database.h"
#include "core/table/keys.h"

#include <functional>

namespace rowsmith {

/// Rows and columns of a snapshot, which SQLite reads in place.
struct VirtualTable {
    struct Field {
        /// Of the column in the table.
        std::size_t index;
        std::string name;
        Column column;
    };

    Table table;
    /// A row's rowid is its place in these.
    std::span<const RowId> rows;
    std::vector<Field> fields;
    /// Takes SQLite's xUpdate arguments. Without it, no statement may write.
    std::function<void(std::span<sqlite3_value*>)> write;
    /// SQLite would calculate wrongly with a u64 past 2^63 - 1, so while this is set, reading one is an Error.
    bool calculates = false;

    SqlValueReader::Floats floats = SqlValueReader::Floats::AsShown;
    /// A scan of every row gives only these places.
    Range scanned{0, std::numeric_limits<std::size_t>::max()};

    /// See SqlScript.
    bool hasRowValueIn = false;

    bool hasReadNan = false;
    /// Whether a statement could find its rows with no scan.
    bool offeredLookup = false;
    /// Made when a statement first looks up a key.
    std::optional<KeyIndex> keys;
    /// By column, for those that a statement has joined on.
    std::map<std::size_t, KeyIndex> joinIndexes;
};

/// Lets statements use `name`, in the place of any table that had it. `open` is called only if one does, and what it
/// returns must last as long as the statements.
void addVirtualTable(Database& database, const std::string& name, std::function<VirtualTable&()> open);

/// SQL sees a NaN as NULL. This is its text if it came straight from a cell, else null.
const char* nanTextOf(sqlite3_value* value);

} // namespace rowsmith
