#include "core/exchange/pack_export.h"

#include "core/exchange/distinct_names.h"
#include "core/exchange/sql_values.h"
#include "core/exchange/sqlite_export.h"
#include "core/formats/pack_listing.h"

#include <QDir>

namespace rowsmith {

std::size_t exportPack(const TableFile& pack, const QString& path, std::optional<ExportFormat> format,
                       const std::stop_token& stop)
{
    const std::vector<TableFile> tables = tablesOf(pack);
    const ExportFormat chosen = exportFormatFor(path, format);
    if (chosen == ExportFormat::Sqlite) {
        SqliteExport database(stop);
        DistinctNames names;
        for (const TableFile& table : tables) {
            const std::string name = sqlTableName(table.source());
            database.add(names.take(names.isTaken(name) ? name + '_' + table.source().entry : name), table.table());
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
