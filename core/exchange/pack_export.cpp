#include "core/exchange/pack_export.h"

#include "core/exchange/sql_values.h"
#include "core/exchange/sqlite_export.h"
#include "core/formats/pack_listing.h"

#include <QDir>

#include <set>

namespace rowsmith {

std::size_t exportPack(const TableFile& pack, const QString& path, std::optional<ExportFormat> format,
                       const std::stop_token& stop)
{
    const std::vector<TableFile> tables = tablesOf(pack);
    const ExportFormat chosen = exportFormatFor(path, format);
    if (chosen == ExportFormat::Sqlite) {
        SqliteExport database(stop);
        std::set<QString> names;
        for (const TableFile& table : tables) {
            std::string name = sqlTableName(table.source());
            if (!names.insert(QString::fromStdString(name).toLower()).second) {
                name += '_' + table.source().entry;
            }
            database.add(name, table.table());
        }
        database.save(path);
        return tables.size();
    }
    if (!QDir().mkpath(path)) {
        throw Error("cannot make this folder for the pack's tables").in(path.toStdString());
    }
    for (const TableFile& table : tables) {
        const QString stem = QString::fromStdString(fileNameOfEntry(pack, table.source().entry));
        exportToFile(table.table(), QDir(path).filePath(stem + u'.' + extensionOf(chosen)), chosen, stop);
    }
    return tables.size();
}

} // namespace rowsmith
