#include "core/workspace/folder_exchange.h"

#include "core/exchange/sqlite_export.h"
#include "core/workspace/table_names.h"

#include <QDirIterator>

namespace rowsmith {
namespace {

QStringList dataFilesBelow(const QString& folder)
{
    if (!QFileInfo(folder).isDir()) {
        throw Error("a folder imports from a folder, and this is none").in(folder.toStdString());
    }
    QStringList paths;
    for (QDirIterator entries(folder, QDir::Files, QDirIterator::Subdirectories); entries.hasNext();) {
        const QFileInfo file = entries.nextFileInfo();
        if (exportFormatNamed(file.suffix()).value_or(ExportFormat::Sqlite) != ExportFormat::Sqlite) {
            paths.append(file.filePath());
        }
    }
    if (paths.isEmpty()) {
        throw Error("this folder holds no CSV, TSV or JSON Lines files").in(folder.toStdString());
    }
    paths.sort(Qt::CaseInsensitive);
    return paths;
}

} // namespace

std::size_t exportFolder(const Workspace& workspace, const QString& path, std::optional<ExportFormat> format,
                         const std::stop_token& stop)
{
    if (const std::vector<Error> unread = workspace.loadAll(stop).unread(); !unread.empty()) {
        throw Error(unread.front());
    }
    const TableNames names(workspace);
    const ExportFormat chosen = exportFormatFor(path, format);
    if (chosen == ExportFormat::Sqlite) {
        SqliteExport database(stop);
        for (const TableNames::Named& table : names.all()) {
            try {
                database.add(table.name, workspace.requireTable(table.id)->table());
            } catch (const Error& error) {
                throw errorIn(table.id, error);
            }
        }
        database.save(path);
        return names.all().size();
    }
    for (const TableNames::Named& table : names.all()) {
        const QString file = QDir(path).filePath(table.exportPath + u'.' + extensionOf(chosen));
        makeFolder(QFileInfo(file).path());
        exportToFile(workspace.requireTable(table.id)->table(), file, chosen, stop);
    }
    return names.all().size();
}

FolderChange importFolder(const Workspace& workspace, const QString& path, const ImportOptions& options,
                          const std::stop_token& stop)
{
    const TableNames names(workspace);
    std::map<TableId, QString> sources;
    for (const QString& data : dataFilesBelow(path)) {
        const QString name =
            QDir(QDir(path).absolutePath()).relativeFilePath(QFileInfo(data).absoluteFilePath()).section(u'.', 0, -2);
        auto table = std::ranges::find(names.all(), name, &TableNames::Named::exportPath);
        if (table == names.all().end()) {
            table = std::ranges::find_if(names.all(), [&](const TableNames::Named& named) {
                return named.exportPath.compare(name, Qt::CaseInsensitive) == 0;
            });
        }
        if (table == names.all().end()) {
            throw Error(workspace.folder().toStdString() + " has no table of this name").in(data.toStdString());
        }
        if (const auto [earlier, isFirst] = sources.emplace(table->id, data); !isFirst) {
            throw Error(earlier->second.toStdString() + " is for the same table").in(data.toStdString());
        }
    }
    FolderChange changes;
    for (const auto& [id, data] : sources) {
        const TablePtr table = workspace.requireTable(id);
        changes.push_back({table, importFile(table->file(), data, options, stop)});
    }
    return changes;
}

} // namespace rowsmith
