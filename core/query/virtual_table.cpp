#include "core/query/virtual_table.h"

#include "core/table/edit_builder.h"

#include <fmt/format.h>

#include <cmath>

namespace rowsmith {
namespace {

constexpr const char* nanPointerType = "rowsmith-nan";

enum Lookup : std::uint8_t { EveryRow, ByRowid, ByKey };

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

/// The key that these values of its parts stand for; nothing if only a scan can tell what they equal.
std::optional<Value> keyFrom(const Table& table, std::span<sqlite3_value*> parts)
{
    const Column& key = *table.layout().key();
    const int type = key.kind == Kind::String ? SQLITE_TEXT : SQLITE_INTEGER;
    if (!std::ranges::all_of(parts, [&](sqlite3_value* part) { return sqlite3_value_type(part) == type; })) {
        return std::nullopt;
    }
    if (key.kind == Kind::String) {
        try {
            return table.strings().encoding().parse(sqlTextOf(parts.front()));
        } catch (const Error&) {
            return std::nullopt;
        }
    }
    std::string row(key.range().end(), '\0');
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const Column& part = keyParts(table)[index];
        storeBits(row.data(), part, static_cast<std::uint64_t>(sqlite3_value_int64(parts[index])) & part.mask());
    }
    return table.valueIn(row.data(), key);
}

/// A lookup may give too many rows, because SQLite tests each again.
class Cursor : public sqlite3_vtab_cursor {
public:
    explicit Cursor(VirtualTable& source) : sqlite3_vtab_cursor{}, source_(source), reader_(source.floats) {}

    void start(int lookup, std::span<sqlite3_value*> values)
    {
        at_ = lookup == EveryRow ? source_.scanned.start : 0;
        end_ = lookup == EveryRow ? std::min(source_.scanned.end(), source_.rows.size()) : source_.rows.size();
        found_.clear();
        if (lookup == ByRowid && sqlite3_value_type(values.front()) == SQLITE_INTEGER) {
            at_ = std::min(static_cast<std::size_t>(sqlite3_value_int64(values.front())), end_);
            end_ = std::min(at_ + 1, end_);
        } else if (const std::optional<Value> key = lookup == ByKey ? keyFrom(source_.table, values) : std::nullopt) {
            (source_.keys ? *source_.keys : source_.keys.emplace(source_.table)).find(*key, found_);
            end_ = found_.size();
        } else if (lookup != EveryRow && sqlite3_value_type(values.front()) == SQLITE_NULL) {
            end_ = 0;
        }
    }

    void next() { ++at_; }
    bool isAtEnd() const { return at_ >= end_; }
    std::size_t rowid() const { return found_.empty() ? at_ : found_[at_]; }

    void give(sqlite3_context* context, const Column& column)
    {
        constexpr std::size_t ahead = 12;
        const Table& table = source_.table;
        if (at_ + ahead < end_) {
            system::prefetch(table.rowWithId(source_.rows[at_ + ahead]) + column.offset);
        }
        if (column.kind == Kind::String && found_.empty()) {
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

/// The constraint that gives a field its value. The rowid is field -1.
std::optional<int> equalityOn(sqlite3_index_info& plan, std::ptrdiff_t field)
{
    for (int index = 0; index < plan.nConstraint; ++index) {
        const auto& constraint = plan.aConstraint[index];
        if (constraint.usable && constraint.iColumn == field && constraint.op == SQLITE_INDEX_CONSTRAINT_EQ &&
            (qstricmp(sqlite3_vtab_collation(&plan, index), "binary") == 0 ||
             qstricmp(sqlite3_vtab_collation(&plan, index), "digits") == 0)) {
            return index;
        }
    }
    return std::nullopt;
}

/// A constraint for each part of the key, or none.
std::vector<int> keyConstraints(const VirtualTable& source, sqlite3_index_info& plan)
{
    std::vector<int> constraints;
    const bool wholeTable =
        source.rows.data() == source.table.order().data() && source.rows.size() == source.table.rowCount();
    for (const Column& part : keyParts(source.table)) {
        const auto index = static_cast<std::size_t>(&part - source.table.columns().data());
        const auto field = std::ranges::find(source.fields, index, &VirtualTable::Field::index);
        const std::optional<int> constraint = equalityOn(plan, field - source.fields.begin());
        if (!wholeTable || !constraint || !(part.isInteger() || part.kind == Kind::String)) {
            return {};
        }
        constraints.push_back(*constraint);
    }
    return constraints;
}

int choosePlan(sqlite3_vtab* table, sqlite3_index_info* plan)
{
    VirtualTable& source = connectionOf(table).source;
    return connectionOf(table).database.guard([&] {
        const std::optional<int> rowid = equalityOn(*plan, -1);
        const std::vector<int> used = rowid ? std::vector{*rowid} : keyConstraints(source, *plan);
        int argument = 0;
        for (const int constraint : used) {
            plan->aConstraintUsage[constraint].argvIndex = ++argument;
        }
        const Lookup lookup = rowid ? ByRowid : ByKey;
        source.offeredLookup |= !used.empty();
        plan->idxNum = used.empty() ? EveryRow : lookup;
        plan->estimatedRows = used.empty() ? std::ssize(source.rows) + 2 : 1;
        plan->estimatedCost = static_cast<double>(plan->estimatedRows);
    });
}

constexpr sqlite3_module tableModule{
    .iVersion = 1,
    .xConnect = connectTable,
    .xBestIndex = choosePlan,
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
        [](sqlite3_vtab_cursor* cursor, int lookup, const char* /*name*/, int count, sqlite3_value** values) {
            return connectionOf(cursor->pVtab).database.guard([&] {
                cursorOf(cursor).start(lookup, {values, static_cast<std::size_t>(count)});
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
