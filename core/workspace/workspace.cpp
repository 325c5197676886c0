#include "core/workspace/workspace.h"

#include "core/bytes/parallel.h"

#include <QFileInfo>

namespace rowsmith {

Workspace::Workspace(QString folder, bool isWholeFolder) : folder_(std::move(folder)), isWholeFolder_(isWholeFolder) {}

Workspace Workspace::ofFolder(const QString& folder, const QString& base)
{
    if (!QFileInfo(folder).isDir()) {
        throw Error("this is not a folder").in(folder.toStdString());
    }
    Workspace workspace(folder, true);
    workspace.base_ = base;
    workspace.listing();
    return workspace;
}

Workspace Workspace::beside(const QString& file)
{
    return {QFileInfo(file).absolutePath(), false};
}

Listing Workspace::list() const
{
    if (!base_.isEmpty()) {
        return Listing::over(folder_, base_);
    }
    return isWholeFolder_ ? Listing::below(folder_) : Listing::around(folder_);
}

const Listing& Workspace::listing() const
{
    return listing_->get([this] { return list(); });
}

void Workspace::rescan()
{
    const auto fresh = std::make_shared<const Lazy<Listing>>();
    fresh->get([this] {
        Listing now = list();
        now.keepFilesOf(listing());
        return now;
    });
    listing_ = fresh;
}

void Workspace::setOpen(const QString& path, TableFile file)
{
    const TableId id = TableId::of(path, file.source().entry);
    // A lone file's neighbours are not listed for this, so that opening it costs nothing.
    const FilePtr onDisk = isWholeFolder_ ? listing().find(id) : nullptr;
    const TablePtr earlier = open_.value(id, onDisk ? onDisk->ifLoaded() : nullptr);
    open_.insert(id, std::make_shared<const HeldTable>(id, std::move(file), earlier));
}

void Workspace::close(const TableId& id)
{
    open_.removeIf([&](const QMap<TableId, TablePtr>::iterator& open) {
        return open.key().path == id.path && (id.entry.empty() || open.key().entry == id.entry);
    });
}

std::vector<TablePtr> Workspace::openTables() const
{
    return {open_.begin(), open_.end()};
}

TablePtr Workspace::table(const TableId& id) const
{
    if (TablePtr open = open_.value(id)) {
        return open;
    }
    if (!id.entry.empty()) {
        const TablePtr pack = table({id.path});
        const auto entry = std::ranges::find(pack->entries(), id, &HeldTable::id);
        if (entry == pack->entries().end()) {
            throw Error("entry " + id.entry + " is no table").in(id.path.toStdString());
        }
        return *entry;
    }
    const FilePtr file = listing().find(id);
    if (!file) {
        throw Error("this file is not in the folder " + folder_.toStdString()).in(id.path.toStdString());
    }
    return file->load();
}

TablePtr Workspace::requireTable(const TableId& id) const
{
    TablePtr found = table(id);
    try {
        if (!found->file().requireSound().holdsTable()) {
            throw Error("this is no table");
        }
    } catch (const Error& error) {
        throw error.in(id.path.toStdString());
    }
    return found;
}

TablePtr Workspace::soundTable(const TableId& id) const
{
    try {
        return requireTable(id);
    } catch (const Error&) {
        return nullptr;
    }
}

std::vector<TablePtr> Workspace::tablesIn(const TableId& file) const
{
    const TablePtr whole = table(file);
    std::vector<TablePtr> tables{whole};
    for (const TablePtr& entry : whole->entries()) {
        tables.push_back(open_.value(entry->id(), entry));
    }
    return tables;
}

std::vector<TablePtr> Workspace::readableTablesIn(const TableId& file) const
{
    try {
        return tablesIn(file);
    } catch (const Error&) {
        return {};
    }
}

Workspace::Contents Workspace::loadAll(const std::stop_token& stop) const
{
    const std::vector<FilePtr>& all = files();
    std::vector<std::variant<std::vector<TablePtr>, Error>> loaded(all.size());
    forEachPiece(all.size(), 1, [&](Range file) {
        throwIfCancelled(stop);
        try {
            loaded[file.start] = tablesIn(all[file.start]->id());
        } catch (const Error& error) {
            loaded[file.start] = error;
        }
    });
    Contents contents;
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (const auto* const error = std::get_if<Error>(&loaded[index])) {
            contents.failures.emplace_back(all[index], *error);
        } else {
            std::ranges::move(std::get<0>(loaded[index]), std::back_inserter(contents.tables));
        }
    }
    return contents;
}

std::vector<Error> Workspace::Contents::unread() const
{
    std::vector<Error> errors;
    std::ranges::transform(failures, std::back_inserter(errors), &std::pair<FilePtr, Error>::second);
    for (const TablePtr& table : tables) {
        try {
            table->file().requireSound();
        } catch (const Error& error) {
            errors.push_back(error.in(table->id().path.toStdString()));
        }
    }
    return errors;
}

QStringList Workspace::languages() const
{
    QStringList names;
    for (const FilePtr& file : listing().textFiles()) {
        if (const QString stem = QFileInfo(file->name()).completeBaseName();
            !names.contains(stem, Qt::CaseInsensitive)) {
            names.append(stem);
        }
    }
    names.sort(Qt::CaseInsensitive);
    return names;
}

QString Workspace::language() const
{
    const QStringList present = languages();
    if (present.contains(language_, Qt::CaseInsensitive)) {
        return language_;
    }
    const auto english =
        std::ranges::find_if(present, [](const QString& name) { return name.startsWith(u"en", Qt::CaseInsensitive); });
    return english != present.end() ? *english : present.value(0);
}

std::optional<TableId> Workspace::textsFor(const TableId& table, const QString& language) const
{
    for (const FilePtr& file : listing().withStem(language, table.path)) {
        if (file->holdsTexts()) {
            return file->id();
        }
    }
    return std::nullopt;
}

} // namespace rowsmith
