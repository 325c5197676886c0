#include "core/query/virtual_table.h"

#include "core/query/lookup.h"

#include <fmt/format.h>

#include <cmath>

namespace rowsmith {
namespace {

constexpr const char* nanPointerType = "rowsmith-nan";

struct Registration {
    Database& database;
    std::function<VirtualTable&()> open;
};

struct Connection : sqlite3_vtab {
    Database& database;
    VirtualTable& source;
};

Connection& connectionOf(sqlite3_vtab* table)
{
    return *static_cast<Connection*>(table);
}

class Cursor : public sqlite3_vtab_cursor {
public:
    explicit Cursor(VirtualTable& source) : sqlite3_vtab_cursor{}, source_(source), reader_(source.floats) {}

    void start(int lookup, const char* fields, std::span<sqlite3_value*> values)
    {
        scans_ = !lookUp(source_, lookup, fields, values, found_);
        at_ = scans_ ? source_.scanned.start : 0;
        end_ = scans_ ? std::min(source_.scanned.end(), source_.rows.size()) : found_.size();
    }

    void next() { ++at_; }
    bool isAtEnd() const { return at_ >= end_; }
    std::size_t rowid() const { return scans_ ? at_ : found_[at_]; }

    void give(sqlite3_context* context, const Column& column)
    {
        constexpr std::size_t ahead = 12;
        const Table& table = source_.table;
        if (scans_ && at_ + ahead < end_) {
            system::prefetch(table.rowWithId(source_.rows[at_ + ahead]) + column.offset);
        }
        if (scans_ && column.kind == Kind::String) {
            table.prefetchStrings(source_.rows.first(end_), at_);
        }
        const char* const row = table.rowWithId(source_.rows[rowid()]);
        const SqlValue value = reader_.read(table, column, row);
        if (const auto* real = std::get_if<double>(&value); real && std::isnan(*real)) {
            source_.hasReadNan = true;
            sqlite3_result_pointer(context, sqlite3_mprintf("%s", numberText(column, column.bitsIn(row)).c_str()),
                                   nanPointerType, sqlite3_free);
        } else if (const auto* text = std::get_if<std::string_view>(&value);
                   text && column.isNumeric() && source_.calculates) {
            throw Error(
                fmt::format("{} is past SQL's integers: it can be shown, compared and copied, but not read by a "
                            "statement that calculates",
                            *text))
                .at(fmt::format("row {}, {}", table.rowOf(source_.rows[rowid()]).value_or(0), column.name));
        } else {
            setSqlResult(context, value);
        }
    }

private:
    VirtualTable& source_;
    bool scans_ = true;
    std::size_t at_ = 0;
    std::size_t end_ = 0;
    std::vector<std::uint32_t> found_;
    SqlValueReader reader_;
};

Cursor& cursorOf(sqlite3_vtab_cursor* cursor)
{
    return *static_cast<Cursor*>(cursor);
}

int connectTable(sqlite3* handle, void* data, int /*count*/, const char* const* /*arguments*/, sqlite3_vtab** table,
                 char** /*message*/)
{
    const Registration& registration = *static_cast<Registration*>(data);
    return registration.database.guard([&] {
        VirtualTable& source = registration.open();
        std::vector<std::string> declarations;
        for (const VirtualTable::Field& field : source.fields) {
            const std::string_view type = sqlTypeOf(field.column);
            declarations.push_back(fmt::format("{} {}{}", quotedSqlName(field.name), type,
                                               type == sql_types::u64 ? " COLLATE digits" : ""));
        }
        registration.database.check(
            sqlite3_declare_vtab(handle, fmt::format("CREATE TABLE x({})", fmt::join(declarations, ",")).c_str()));
        *table = new Connection{{}, registration.database, source};
    });
}

constexpr sqlite3_module tableModule{
    .iVersion = 1,
    .xConnect = connectTable,
    .xBestIndex =
        [](sqlite3_vtab* table, sqlite3_index_info* plan) {
            return connectionOf(table).database.guard([&] { chooseLookup(connectionOf(table).source, *plan); });
        },
    .xDisconnect =
        [](sqlite3_vtab* table) {
            delete &connectionOf(table);
            return SQLITE_OK;
        },
    .xOpen =
        [](sqlite3_vtab* table, sqlite3_vtab_cursor** cursor) {
            return connectionOf(table).database.guard([&] { *cursor = new Cursor(connectionOf(table).source); });
        },
    .xClose =
        [](sqlite3_vtab_cursor* cursor) {
            delete &cursorOf(cursor);
            return SQLITE_OK;
        },
    .xFilter =
        [](sqlite3_vtab_cursor* cursor, int lookup, const char* fields, int count, sqlite3_value** values) {
            return connectionOf(cursor->pVtab).database.guard([&] {
                cursorOf(cursor).start(lookup, fields, {values, static_cast<std::size_t>(count)});
            });
        },
    .xNext =
        [](sqlite3_vtab_cursor* cursor) {
            cursorOf(cursor).next();
            return SQLITE_OK;
        },
    .xEof = [](sqlite3_vtab_cursor* cursor) { return cursorOf(cursor).isAtEnd() ? 1 : 0; },
    .xColumn =
        [](sqlite3_vtab_cursor* cursor, sqlite3_context* context, int field) {
            const Connection& connection = connectionOf(cursor->pVtab);
            return connection.database.guard([&] {
                cursorOf(cursor).give(context, connection.source.fields[static_cast<std::size_t>(field)].column);
            });
        },
    .xRowid =
        [](sqlite3_vtab_cursor* cursor, sqlite3_int64* rowid) {
            *rowid = static_cast<sqlite3_int64>(cursorOf(cursor).rowid());
            return SQLITE_OK;
        },
    .xUpdate =
        [](sqlite3_vtab* table, int count, sqlite3_value** values, sqlite3_int64* /*rowid*/) {
            return connectionOf(table).database.guard(
                [&] { connectionOf(table).source.write({values, static_cast<std::size_t>(count)}); });
        },
};

/// Orders the digits of numbers by value.
int compareDigits(void* /*data*/, int oneSize, const void* one, int otherSize, const void* other)
{
    return oneSize != otherSize ? oneSize - otherSize : std::memcmp(one, other, static_cast<std::size_t>(oneSize));
}

} // namespace

void addVirtualTable(Database& database, const std::string& name, std::function<VirtualTable&()> open)
{
    database.check(sqlite3_create_collation(database.handle(), "digits", SQLITE_UTF8, nullptr, compareDigits));
    database.check(sqlite3_create_module_v2(database.handle(), name.c_str(), &tableModule,
                                            new Registration{database, std::move(open)},
                                            [](void* data) { delete static_cast<Registration*>(data); }));
}

const char* nanTextOf(sqlite3_value* value)
{
    return static_cast<const char*>(sqlite3_value_pointer(value, nanPointerType));
}

} // namespace rowsmith
