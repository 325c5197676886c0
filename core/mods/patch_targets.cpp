#include "core/mods/patch_targets.h"

#include "core/bytes/file.h"

#include <QDir>

#include <fmt/format.h>

namespace rowsmith {

QString pathWithin(const QString& folder, const std::string& name)
{
    requireNameWithinFolder(name);
    QString path = folder;
    for (const QString& part : QString::fromStdString(name).split(u'/')) {
        path = QDir(path).filePath(part);
        if (const QFileInfo info(path); info.isSymLink() || info.isJunction()) {
            throw Error("this is a symbolic link, which a patch does not follow").in(path.toStdString());
        }
    }
    return path;
}

Patch aimedAt(Patch patch, const TableFile& file)
{
    const TableName first = patch.tables.empty() ? TableName() : patch.tables.front().name;
    for (TablePatch& table : patch.tables) {
        const auto refusal = [&](const std::string& cause) {
            return Error(cause).at(fmt::format("line {}", table.number)).in(patch.path);
        };
        if (table.name.file != first.file) {
            throw refusal("the patch is for several files; apply it to their folder");
        }
        const std::string& entry = file.source().entry;
        if (!file.isPack() && table.name != first) {
            throw refusal("the patch is for several tables; apply it to their pack");
        }
        if (!entry.empty() && !table.name.entry.empty() && table.name.entry != entry) {
            throw refusal(fmt::format("the patch is for entry {}, not {}", table.name.entry, entry));
        }
        table.name = {file.source().name, file.isPack() ? table.name.entry : entry};
    }
    return patch;
}

std::map<std::string, TableFile> patchedFiles(std::span<const PatchedTable> tables,
                                              const std::function<TableFile(const std::string&)>& fileNamed)
{
    std::map<std::string, std::vector<TableFile>> byFile;
    for (const PatchedTable& table : tables) {
        byFile[table.name.file].push_back(table.after);
    }
    std::map<std::string, TableFile> files;
    for (const auto& [name, parts] : byFile) {
        files.emplace(name, parts.front().source().entry.empty() ? parts.front() : fileNamed(name).withTables(parts));
    }
    return files;
}

void saveWithin(const QString& folder, const std::map<std::string, TableFile>& files, const std::stop_token& stop)
{
    std::map<QString, std::unique_ptr<FileReplacement>> staged;
    for (const auto& [name, file] : files) {
        const QString path = pathWithin(folder, name);
        if (staged.contains(path.toCaseFolded())) {
            throw Error("the patches name this file in two letter cases, which many disks take for one").in(name);
        }
        QDir().mkpath(QFileInfo(path).path());
        staged.emplace(path.toCaseFolded(), file.stage(path, stop));
    }
    for (const auto& [path, replacement] : staged) {
        replacement->commit();
    }
}

} // namespace rowsmith
