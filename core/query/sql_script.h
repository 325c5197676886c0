#pragma once

#include "core/exchange/database.h"

namespace rowsmith {

/// A user's statements, with what must be known of them and SQLite does not tell.
struct SqlScript {
    /// With each number that SQLite would read inexactly written so that it is exact.
    std::string text;
    /// It has arithmetic, a cast, or a number that does not compare exactly with a large u64.
    bool calculates = false;
    /// It has a join whose columns SQLite does not report to an authorizer.
    bool joinsByName = false;
    /// It may have `(a, b) IN`, which SQLite does not tell from `=` when it plans.
    bool hasRowValueIn = false;
};

/// Also adds to the database the functions that scripts may call.
SqlScript readSqlScript(Database& database, std::string_view sql);

/// Lets a further connection run a script's text.
void addScriptFunctions(Database& database);

} // namespace rowsmith
