#include "core/exchange/sqlite_export.h"

#include "core/bytes/error.h"
#include "core/bytes/file.h"
#include "core/exchange/database.h"

#include <QFileInfo>

#include <fmt/format.h>

#include <cmath>

namespace rowsmith {

SqliteExport::SqliteExport(const std::stop_token& stop) : stop_(stop), database_(std::make_unique<Database>(stop))
{
    // A database that is deserialised lies in one block, which can be written out with no copy. It is attached inside.
    sqlite3* const handle = database_->handle();
    sqlite3_limit(handle, SQLITE_LIMIT_ATTACHED, 1);
    database_->check(sqlite3_deserialize(handle, "main", nullptr, 0, 0,
                                         SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE));
    sqlite3_int64 limit = 2'000'000'000;
    database_->check(sqlite3_file_control(handle, "main", SQLITE_FCNTL_SIZE_LIMIT, &limit));
    database_->execute("PRAGMA journal_mode = OFF");
}

SqliteExport::~SqliteExport() = default;

void SqliteExport::add(const std::string& name, const Table& table)
{
    requireSqlWidth(table);
    std::vector<Column> columns = table.columns();
    std::vector<std::string> declarations = sqlColumnNames(table);
    for (std::size_t index = 0; index < columns.size(); ++index) {
        columns[index].show = Show::Plain;
        declarations[index] = fmt::format("{} {}", quotedSqlName(declarations[index]), sqlTypeOf(columns[index]));
    }
    database_->execute(fmt::format("BEGIN; CREATE TABLE {} ({})", quotedSqlName(name), fmt::join(declarations, ", ")));
    Statement insert(*database_, fmt::format("INSERT INTO {} VALUES ({})", quotedSqlName(name),
                                             fmt::join(std::vector(columns.size(), '?'), ",")));
    SqlValueReader reader;
    for (const RowId id : table.order()) {
        throwIfCancelled(stop_);
        const char* const row = table.rowWithId(id);
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const SqlValue value = reader.read(table, columns[index], row);
            if (const auto* real = std::get_if<double>(&value); real && std::isnan(*real)) {
                insert.bind(index, numberText(columns[index], columns[index].bitsIn(row)));
            } else {
                insert.bind(index, value);
            }
        }
        insert.step();
    }
    database_->execute("COMMIT");
}

void SqliteExport::save(const QString& path)
{
    refuseToReplaceBinary(path, "SQLite format 3");
    // SQLite would play the old database's journal into the new one.
    for (const char* suffix : {"-wal", "-journal"}) {
        if (QFileInfo(path + suffix).size() != 0) {
            throw Error("another program is using this database; close it there, or choose another name")
                .in(path.toStdString());
        }
    }
    sqlite3_int64 size = 0;
    const auto* const bytes = sqlite3_serialize(database_->handle(), "main", &size, SQLITE_SERIALIZE_NOCOPY);
    FileReplacement file(path, FileReplacement::Kind::Export);
    file.write({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)}, stop_);
    file.commit();
}

} // namespace rowsmith
