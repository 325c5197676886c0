#include "core/workspace/references.h"

#include "core/formats/registry.h"
#include "core/workspace/naming_rule.h"

namespace rowsmith {
namespace {

/// Looks for the tables that one table's columns name.
class TargetSearch {
public:
    TargetSearch(const Workspace& workspace, const TableId& source) : workspace_(workspace), source_(source) {}

    /// The source's own pack comes first, then files, then other packs.
    std::optional<TableId> bySchema(const std::string& ref) const
    {
        const QStringList names = spellingsOf(QString::fromStdString(ref));
        if (auto entry = source_.entry.empty() ? std::nullopt : entryIn({source_.path}, names)) {
            return entry;
        }
        for (const QString& name : names) {
            if (auto file = fileNamed(name, &Format::holdsTable)) {
                return file;
            }
        }
        for (const QString& name : names) {
            if (auto entry = workspace_.listing().entryNamed(name)) {
                return entry;
            }
        }
        return std::nullopt;
    }

    std::optional<TableId> byColumnName(const std::string& column) const
    {
        for (const QString& name : tablesNamedBy(column)) {
            if (auto file = fileNamed(name, &Format::refersByName)) {
                return file;
            }
        }
        return std::nullopt;
    }

    const std::optional<TableId>& texts() const
    {
        return texts_.get([this] { return workspace_.textsFor(source_, workspace_.language()); });
    }

private:
    /// Gibbed's tools call the table `arms` `arms_data`.
    static QStringList spellingsOf(const QString& name)
    {
        const QString suffix = "_data";
        return {name, name.endsWith(suffix, Qt::CaseInsensitive) ? name.chopped(suffix.size()) : name + suffix};
    }

    std::optional<TableId> fileNamed(const QString& stem, bool Format::* trait) const
    {
        for (const FilePtr& file : workspace_.listing().withStem(stem, source_.path)) {
            if (formatByExtension(file->name())->*trait) {
                return file->id();
            }
        }
        return std::nullopt;
    }

    std::optional<TableId> entryIn(const TableId& pack, const QStringList& names) const
    {
        for (const TablePtr& table : workspace_.readableTablesIn(pack)) {
            if (!table->file().isPack() && names.contains(QString::fromStdString(table->name()), Qt::CaseInsensitive)) {
                return table->id();
            }
        }
        return std::nullopt;
    }

    const Workspace& workspace_;
    const TableId& source_;
    Lazy<std::optional<TableId>> texts_;
};

} // namespace

std::vector<Reference> referencesOf(const Workspace& workspace, const HeldTable& table)
{
    const TargetSearch search(workspace, table.id());
    const bool byName = table.file().format().refersByName;
    std::vector<Reference> references;
    for (std::size_t index = 0; index < table.table().columns().size(); ++index) {
        const Column& column = table.table().column(index);
        if (!column.isInteger() || (column.ref.empty() && !byName)) {
            continue;
        }
        const bool isText = column.ref.empty() && namesTextId(column.name);
        std::optional<TableId> target;
        if (isText) {
            target = search.texts();
        } else {
            target = column.ref.empty() ? search.byColumnName(column.name) : search.bySchema(column.ref);
        }
        if (target) {
            references.push_back({index, std::move(*target), isText, byName});
        }
    }
    return references;
}

TablePtr targetOf(const Workspace& workspace, const Reference& reference)
{
    TablePtr target = workspace.soundTable(reference.target);
    return target && takesReferences(target->table()) ? target : nullptr;
}

} // namespace rowsmith
