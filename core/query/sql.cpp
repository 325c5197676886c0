#include "core/query/sql.h"

#include "core/query/sql_draft.h"
#include "core/query/sql_script.h"

#include <QRegularExpression>

namespace rowsmith {
namespace {

/// Whether a function gives a right answer for a large u64, which SQL holds as its digits.
bool isExactOnDigits(std::string_view function)
{
    static const std::set<std::string_view> exact{
        "coalesce", "count", "exact_real", "glob",   "group_concat", "ifnull",     "iif",    "length", "like",
        "lower",    "max",   "min",        "nullif", "regexp",       "row_number", "typeof", "upper"};
    return exact.contains(function);
}

/// Whether a function's answer may depend on the connection, or on when the statement started.
bool readsClockOrCounter(std::string_view function)
{
    static const std::set<std::string_view> readers{"changes",  "current_date", "current_time", "current_timestamp",
                                                    "date",     "datetime",     "julianday",    "last_insert_rowid",
                                                    "strftime", "time",         "timediff",     "total_changes",
                                                    "unixepoch"};
    return readers.contains(function);
}

class SqlSession {
public:
    SqlSession(const SqlCatalog& catalog, std::string_view sql, const std::stop_token& stop)
        : catalog_(catalog), stop_(stop), database_(stop), script_(readSqlScript(database_, sql))
    {
        std::array<const char*, 3> kept{"json_each", "json_tree", nullptr};
        database_.check(sqlite3_drop_modules(database_.handle(), kept.data()));
        for (const std::string& name : catalog.names) {
            declare(name);
        }
        const auto authorizer = [](void* data, int action, const char* first, const char* second, const char*,
                                   const char*) {
            SqlSession& session = *static_cast<SqlSession*>(data);
            return session.database_.guard(
                       [&] { session.authorize(action, first ? first : "", second ? second : ""); }) == SQLITE_OK
                       ? SQLITE_OK
                       : SQLITE_DENY;
        };
        database_.check(sqlite3_set_authorizer(database_.handle(), authorizer, this));
    }

    SqlOutcome run()
    {
        SqlOutcome outcome;
        for (std::string_view rest = script_.text; !rest.empty();) {
            rest = runStatement(rest, outcome);
        }
        for (auto& [name, draft] : drafts_) {
            if (draft.isWritten()) {
                outcome.changes.emplace(name, draft.finish());
            }
        }
        if (!outcome.rows && outcome.changes.empty()) {
            throw Error("there is no SELECT, UPDATE, INSERT or DELETE to run");
        }
        return outcome;
    }

private:
    void declare(const std::string& name)
    {
        addVirtualTable(database_, name, [this, name]() -> VirtualTable& {
            auto draft = drafts_.find(name);
            if (draft == drafts_.end()) {
                SqlTable table = catalog_.open(name);
                draft = drafts_.try_emplace(name, std::move(table.file), table.forms).first;
                draft->second.virtualTable().hasRowValueIn = script_.hasRowValueIn;
            }
            return draft->second.virtualTable();
        });
    }

    /// Throws Error for anything but reading and writing rows.
    void authorize(int action, const std::string& first, const std::string& second)
    {
        const bool writes = action == SQLITE_UPDATE || action == SQLITE_INSERT || action == SQLITE_DELETE;
        if (writes || action == SQLITE_READ) {
            if (const auto draft = drafts_.find(first); draft != drafts_.end()) {
                note(draft->second, action, second);
            }
        } else if (action == SQLITE_FUNCTION && second != "load_extension" && second != "fts3_tokenizer") {
            callsInexactFunction_ |= !isExactOnDigits(second);
            looksBeyondRow_ |= readsClockOrCounter(second);
        } else if (action == SQLITE_SELECT || action == SQLITE_RECURSIVE) {
            looksBeyondRow_ = true;
        } else {
            throw Error("only SELECT, UPDATE, INSERT and DELETE are allowed, and they cannot reach any other file");
        }
    }

    static void note(SqlDraft& draft, int action, const std::string& column)
    {
        if (action == SQLITE_READ) {
            draft.noteRead(column);
            return;
        }
        draft.noteWriting();
        if (action == SQLITE_UPDATE) {
            draft.noteSet(column);
        }
    }

    /// Returns the text after the statement.
    std::string_view runStatement(std::string_view sql, SqlOutcome& outcome)
    {
        callsInexactFunction_ = false;
        looksBeyondRow_ = false;
        std::optional<Statement> statement(std::in_place, database_, sql);
        const std::string_view rest = statement->rest();
        if (statement->handle() == nullptr) {
            return rest;
        }
        for (auto& [name, draft] : drafts_) {
            if (!script_.joinsByName && draft.narrowToUsedColumns()) {
                statement.reset();
                declare(name);
            }
            draft.startStatement(script_.calculates || callsInexactFunction_, [this] { return hasReadNan(); });
        }
        Statement& prepared = statement ? *statement : statement.emplace(database_, sql);
        const auto longUpdate =
            std::ranges::find_if(drafts_, [](const auto& entry) { return entry.second.isWorthSlicing(); });
        if (sqlite3_column_count(prepared.handle()) != 0) {
            outcome.rows.emplace(prepared);
        } else if (longUpdate == drafts_.end() || looksBeyondRow_ || !trimmed(rest).empty()) {
            prepared.step();
        } else {
            // Only the last statement, as another might ask this connection how many rows it changed.
            longUpdate->second.updateInSlices([&](VirtualTable& slice) {
                Database database(stop_);
                addScriptFunctions(database);
                addVirtualTable(database, longUpdate->first, [&]() -> VirtualTable& { return slice; });
                Statement(database, sql).step();
            });
        }
        statement.reset();
        for (auto& [name, draft] : drafts_) {
            if (draft.finishStatement()) {
                declare(name);
            }
        }
        return rest;
    }

    bool hasReadNan()
    {
        return std::ranges::any_of(drafts_, [](auto& entry) { return entry.second.virtualTable().hasReadNan; });
    }

    const SqlCatalog& catalog_;
    std::stop_token stop_;
    std::map<std::string, SqlDraft> drafts_;
    Database database_;
    SqlScript script_;
    bool callsInexactFunction_ = false;
    /// The statement has a subquery, a join or a LIMIT, or reads a clock or a counter.
    bool looksBeyondRow_ = false;
};

} // namespace

SqlOutcome runSql(const SqlCatalog& catalog, std::string_view sql, const std::stop_token& stop)
{
    return SqlSession(catalog, sql, stop).run();
}

std::string nameForTyping(const std::string& name)
{
    static const QRegularExpression plain(R"(\A[A-Za-z_]\w*\z)");
    const bool isPlain = plain.match(QString::fromStdString(name)).hasMatch() &&
                         sqlite3_keyword_check(name.data(), static_cast<int>(name.size())) == 0;
    return isPlain ? name : quotedSqlName(name);
}

} // namespace rowsmith
