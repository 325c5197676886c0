#pragma once

#include "core/exchange/sql_values.h"

#include <sqlite3.h>

#include <exception>
#include <stop_token>

namespace rowsmith {

/// A private SQLite connection that touches no file. Its calls throw Error, or Cancelled once `stop` is requested.
class Database {
public:
    explicit Database(std::stop_token stop);
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    sqlite3* handle() const { return handle_.get(); }
    void execute(const std::string& sql);
    /// Throws unless `status` is a success.
    void check(int status);

    /// Runs the body of a callback and gives SQLite's status. What it throws is thrown again by `check`.
    template <typename Body>
    int guard(Body body) noexcept
    {
        try {
            body();
            return SQLITE_OK;
        } catch (...) {
            failure_ = std::current_exception();
            return SQLITE_ERROR;
        }
    }

    /// The same, for a callback that gives a value.
    template <typename Body>
    void guard(sqlite3_context* context, Body body) noexcept
    {
        if (guard(body) != SQLITE_OK) {
            sqlite3_result_error_code(context, SQLITE_ERROR);
        }
    }

private:
    std::stop_token stop_;
    std::exception_ptr failure_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_{nullptr, sqlite3_close};
};

class Statement {
public:
    /// Prepares the first statement of `sql`.
    Statement(Database& database, std::string_view sql);

    /// Null if the text was only white space or comments.
    sqlite3_stmt* handle() const { return handle_.get(); }
    /// The text after the statement.
    std::string_view rest() const { return rest_; }

    /// Parameters and columns count from 0.
    void bind(std::size_t parameter, const SqlValue& value);
    /// Whether there is another row. After the last, the statement is ready to run again.
    bool step();
    sqlite3_value* column(std::size_t index) const { return sqlite3_column_value(handle(), static_cast<int>(index)); }

private:
    Database* database_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_{nullptr, sqlite3_finalize};
    std::string_view rest_;
};

/// A blob becomes its hex, in `buffer`.
SqlValue sqlValueOf(sqlite3_value* value, std::string& buffer);
/// Any value as text, which lasts as long as the value.
std::string_view sqlTextOf(sqlite3_value* value);

inline void setSqlResult(sqlite3_context* context, const SqlValue& value)
{
    if (const auto* integer = std::get_if<std::int64_t>(&value)) {
        sqlite3_result_int64(context, *integer);
    } else if (const auto* real = std::get_if<double>(&value)) {
        sqlite3_result_double(context, *real);
    } else if (const auto* text = std::get_if<std::string_view>(&value)) {
        sqlite3_result_text64(context, text->data(), text->size(), SQLITE_TRANSIENT, SQLITE_UTF8);
    }
}

} // namespace rowsmith
