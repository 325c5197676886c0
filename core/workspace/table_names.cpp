#include "core/workspace/table_names.h"

#include "core/exchange/distinct_names.h"
#include "core/exchange/sql_values.h"
#include "core/formats/pack_listing.h"
#include "core/formats/registry.h"

#include <QFileInfo>

#include <fmt/format.h>

namespace rowsmith {
namespace {

QString folded(const std::string& name)
{
    return QString::fromStdString(name).toLower();
}

/// A stem of dots and spaces keeps its extension, since as a folder's name it could mean the one above.
QString withoutExtension(const QString& name)
{
    const QFileInfo file(name);
    if (file.completeBaseName().remove(u'.').trimmed().isEmpty()) {
        return name;
    }
    return name.chopped(file.fileName().size()) + file.completeBaseName();
}

} // namespace

TableNames::TableNames(const Workspace& workspace)
{
    std::vector<Named> files;
    std::vector<Named> entries;
    std::vector<std::string> filePaths;
    std::vector<std::string> entryPaths;
    std::map<QString, std::size_t> alike;
    DistinctNames exportPaths;
    for (const FilePtr& file : workspace.files()) {
        ++alike[withoutExtension(file->name()).toLower()];
    }
    for (const FilePtr& file : workspace.files()) {
        const QString bare = withoutExtension(file->name());
        const QString exportPath =
            QString::fromStdString(exportPaths.take((alike[bare.toLower()] == 1 ? bare : file->name()).toStdString()));
        const std::vector<TablePtr> pack = formatByExtension(file->name())->holdsTable
                                               ? std::vector<TablePtr>()
                                               : workspace.readableTablesIn(file->id());
        if (pack.empty() || !pack.front()->file().isPack()) {
            files.push_back({file->id(), sqlTableName(file->name()), exportPath});
            filePaths.push_back(file->name().toStdString());
            continue;
        }
        for (const TablePtr& entry : std::span(pack).subspan(1)) {
            const std::string& path = entry->id().entry;
            const QString fileName = QString::fromStdString(fileNameOfEntry(pack.front()->file(), path));
            entries.push_back({entry->id(), entry->name(), exportPath + u'/' + fileName});
            entryPaths.push_back(file->name().toStdString() + '/' + path);
        }
    }
    // Files come first, so that no entry takes a file's name from it.
    add(std::move(files), filePaths);
    add(std::move(entries), entryPaths);
}

void TableNames::add(std::vector<Named> tables, const std::vector<std::string>& longNames)
{
    std::map<QString, std::size_t> claims;
    for (const Named& table : tables) {
        ++claims[folded(table.name)];
    }
    const auto earlier = byName_;
    for (std::size_t index = 0; index < tables.size(); ++index) {
        Named& table = tables[index];
        const QString shortName = folded(table.name);
        if (!earlier.contains(shortName)) {
            byName_[shortName].push_back(tables_.size());
        }
        if (earlier.contains(shortName) || claims[shortName] > 1) {
            const std::string longName = unreservedSqlName(longNames[index]);
            table.name = longName;
            // Paths may differ by letter case alone, and names may not.
            for (int number = 2; byName_.contains(folded(table.name)); ++number) {
                table.name = fmt::format("{}_{}", longName, number);
            }
            byName_[folded(table.name)].push_back(tables_.size());
        }
        byId_.emplace(table.id, tables_.size());
        tables_.push_back(std::move(table));
    }
}

std::vector<std::string> TableNames::ambiguous() const
{
    std::vector<std::string> names;
    for (const auto& [name, tables] : byName_) {
        if (tables.size() > 1) {
            names.push_back(name.toStdString());
        }
    }
    return names;
}

const TableId& TableNames::find(const std::string& name) const
{
    const auto found = byName_.find(folded(name));
    if (found == byName_.end()) {
        throw Error(fmt::format("the folder has no table called {}", inQuotes(name)));
    }
    const std::vector<std::size_t>& tables = found->second;
    if (tables.size() > 1) {
        throw Error(fmt::format(R"({} are called {}; name one by its path, such as "{}" or "{}")",
                                counted(tables.size(), "table"), inQuotes(name), tables_[tables[0]].name,
                                tables_[tables[1]].name));
    }
    return tables_[tables.front()].id;
}

std::string TableNames::of(const TableId& id) const
{
    const auto found = byId_.find(id);
    return found != byId_.end() ? tables_[found->second].name : QFileInfo(id.path).fileName().toStdString();
}

} // namespace rowsmith
