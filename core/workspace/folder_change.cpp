#include "core/workspace/folder_change.h"

#include "core/bytes/file.h"

#include <QDir>

#include <fmt/format.h>

namespace rowsmith {
namespace {

/// A file as it is to be saved. `changed` is the file itself, or some of its entries.
TableFile wholeFile(const Workspace& workspace, const TableId& file, const std::vector<TableFile>& changed)
{
    try {
        return changed.front().source().entry.empty() ? changed.front()
                                                      : workspace.table(file)->file().withTables(changed);
    } catch (const Error& error) {
        throw errorIn(file, error);
    }
}

QString placeBelow(const QString& output, const FolderFile& file)
{
    QString path = QDir(output).filePath(file.name());
    makeFolder(QFileInfo(path).path());
    return path;
}

} // namespace

Error errorIn(const TableId& table, const Error& error)
{
    return (table.entry.empty() ? error : error.within("entry " + table.entry)).in(table.path.toStdString());
}

void makeFolder(const QString& path)
{
    if (!QDir().mkpath(path)) {
        throw Error("cannot make this folder").in(path.toStdString());
    }
}

TableChange prepareChange(const TablePtr& table, const Change& change)
{
    try {
        return {table, PendingChange(table->file(), change)};
    } catch (const Error& error) {
        throw errorIn(table->id(), error);
    }
}

std::vector<std::pair<QString, TableFile>> saveChange(const Workspace& workspace, const FolderChange& changes,
                                                      const std::optional<QString>& output, const std::stop_token& stop)
{
    std::map<TableId, std::vector<TableFile>> changed;
    for (const auto& [table, change] : changes) {
        if (!change.edit().isEmpty()) {
            changed[{table->id().path}].push_back(change.after());
        }
    }
    std::vector<std::pair<QString, TableFile>> files;
    std::vector<std::unique_ptr<FileReplacement>> staged;
    for (const auto& [id, tables] : changed) {
        const FilePtr listed = workspace.listing().find(id);
        if (!listed) {
            throw errorIn(id, Error("this file is not in the folder"));
        }
        const auto& [path, file] = files.emplace_back(output ? placeBelow(*output, *listed) : listed->path(),
                                                      wholeFile(workspace, id, tables));
        staged.push_back(file.stage(path, stop));
    }
    std::vector<std::string> replaced;
    for (std::size_t index = 0; index < staged.size(); ++index) {
        try {
            staged[index]->commit();
        } catch (const Error& error) {
            throw replaced.empty()
                ? error
                : Error(fmt::format("{}; only these were saved: {}", error.what(), fmt::join(replaced, ", ")));
        }
        replaced.push_back(files[index].first.toStdString());
    }
    return files;
}

} // namespace rowsmith
