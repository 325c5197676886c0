#include "core/exchange/database.h"

#include "core/bytes/error.h"

namespace rowsmith {

Database::Database(std::stop_token stop) : stop_(std::move(stop))
{
    // Counting its memory would make SQLite take a lock for every allocation.
    [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(":memory:", &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_.reset(opened);
    check(status);
    sqlite3_limit(opened, SQLITE_LIMIT_ATTACHED, 0);
    sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 0, nullptr);
    // Otherwise a misspelt "name" is a string.
    sqlite3_db_config(opened, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
    execute("PRAGMA temp_store = MEMORY");
    sqlite3_progress_handler(
        opened, 4'096, [](void* token) { return static_cast<std::stop_token*>(token)->stop_requested() ? 1 : 0; },
        &stop_);
}

void Database::execute(const std::string& sql)
{
    check(sqlite3_exec(handle(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::check(int status)
{
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) {
        return;
    }
    throwIfCancelled(stop_);
    if (failure_) {
        std::rethrow_exception(std::exchange(failure_, nullptr));
    }
    throw Error(sqlite3_errmsg(handle()));
}

Statement::Statement(Database& database, std::string_view sql) : database_(&database)
{
    sqlite3_stmt* prepared = nullptr;
    const char* tail = nullptr;
    database.check(sqlite3_prepare_v2(database.handle(), sql.data(), static_cast<int>(sql.size()), &prepared, &tail));
    handle_.reset(prepared);
    rest_ = {tail, sql.data() + sql.size()};
}

void Statement::bind(std::size_t parameter, const SqlValue& value)
{
    const int number = static_cast<int>(parameter) + 1;
    if (const auto* integer = std::get_if<std::int64_t>(&value)) {
        database_->check(sqlite3_bind_int64(handle(), number, *integer));
    } else if (const auto* real = std::get_if<double>(&value)) {
        database_->check(sqlite3_bind_double(handle(), number, *real));
    } else if (const auto* text = std::get_if<std::string_view>(&value)) {
        database_->check(
            sqlite3_bind_text64(handle(), number, text->data(), text->size(), SQLITE_TRANSIENT, SQLITE_UTF8));
    } else {
        database_->check(sqlite3_bind_null(handle(), number));
    }
}

bool Statement::step()
{
    const int status = sqlite3_step(handle());
    if (status == SQLITE_ROW) {
        return true;
    }
    database_->check(status);
    sqlite3_reset(handle());
    return false;
}

SqlValue sqlValueOf(sqlite3_value* value, std::string& buffer)
{
    switch (sqlite3_value_type(value)) {
    case SQLITE_INTEGER:
        return std::int64_t{sqlite3_value_int64(value)};
    case SQLITE_FLOAT:
        return sqlite3_value_double(value);
    case SQLITE_TEXT:
        return sqlTextOf(value);
    case SQLITE_BLOB:
        return buffer = toHex(sqlTextOf(value));
    default:
        return {};
    }
}

std::string_view sqlTextOf(sqlite3_value* value)
{
    const auto* const text = reinterpret_cast<const char*>(sqlite3_value_text(value));
    return {text == nullptr ? "" : text, static_cast<std::size_t>(sqlite3_value_bytes(value))};
}

} // namespace rowsmith
