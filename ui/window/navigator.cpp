#include "ui/window/navigator.h"

#include "core/workspace/table_names.h"
#include "ui/common/input_hold.h"
#include "ui/common/task.h"
#include "ui/models/linked_edits.h"

#include <QApplication>
#include <QFileInfo>

namespace rowsmith {

Navigator::Navigator(DocumentTabs& tabs, Settings& settings) : tabs_(tabs), settings_(settings)
{
    connect(&tabs, &DocumentTabs::fileAdded, this, [this](Document* document) {
        placeDocuments(document);
        connect(document, &Document::pathChanged, this, [this] {
            rescan();
            placeDocuments();
        });
        connect(document, &QObject::destroyed, this, [this] { placeDocuments(); }, Qt::QueuedConnection);
        if (auto* const pack = qobject_cast<PackDocument*>(document)) {
            connect(pack, &PackDocument::partsChanged, this, [this] { placeDocuments(); });
        }
    });
    connect(qApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive && !userIsOccupied()) {
            rescan();
        }
    });
    connect(&tabs, &DocumentTabs::folderWanted, this, &Navigator::openFolder);
    connect(&tabs, &QTabWidget::currentChanged, this, &Navigator::workspaceChanged);
}

std::unique_ptr<FolderSession> Navigator::makeSession(Workspace workspace)
{
    workspace.chooseLanguage(settings_.language());
    auto made = std::make_unique<FolderSession>(std::move(workspace));
    // Queued, since a session also changes while a document is being destroyed.
    connect(made.get(), &FolderSession::changed, this, &Navigator::workspaceChanged, Qt::QueuedConnection);
    return made;
}

void Navigator::openFolder(const QString& path)
{
    attempt(&tabs_, tr("The folder cannot be opened."), [&] {
        Task<Workspace> task([path](const std::stop_token&) { return Workspace::ofFolder(path); });
        folder_ = makeSession(task.await(&tabs_, tr("Listing the folder…")));
        settings_.noteRecentFile(QFileInfo(path).absoluteFilePath());
        placeDocuments();
        emit folderChanged();
        emit workspaceChanged();
    });
}

void Navigator::closeFolder()
{
    folder_.reset();
    placeDocuments();
    emit folderChanged();
    emit workspaceChanged();
}

void Navigator::placeDocuments(Document* arriving)
{
    std::vector<Document*> open = tabs_.files();
    if (arriving != nullptr) {
        open.push_back(arriving);
    }
    std::set<const Document*> inFolder;
    std::map<QString, std::set<const Document*>> elsewhere;
    for (std::size_t nth = 0; nth < open.size(); ++nth) {
        Document* const document = open[nth];
        if (const auto* const pack = qobject_cast<PackDocument*>(document)) {
            std::ranges::transform(pack->parts(), std::back_inserter(open), &std::shared_ptr<Document>::get);
        }
        if (folder_ && folder_->workspace().listing().find(idOf(document->root()))) {
            inFolder.insert(document);
            continue;
        }
        const QString place = QFileInfo(document->path()).path();
        elsewhere[place].insert(document);
        if (!neighbourhoods_.contains(place)) {
            neighbourhoods_[place] = makeSession(Workspace::beside(document->path()));
        }
    }
    std::erase_if(neighbourhoods_, [&](const auto& each) { return !elsewhere.contains(each.first); });
    if (folder_) {
        folder_->follow(open, inFolder);
    }
    for (const auto& [place, neighbourhood] : neighbourhoods_) {
        neighbourhood->follow(open, elsewhere[place]);
    }
}

std::vector<FolderSession*> Navigator::sessions() const
{
    std::vector<FolderSession*> all;
    if (folder_) {
        all.push_back(folder());
    }
    for (const auto& [place, neighbourhood] : neighbourhoods_) {
        all.push_back(neighbourhood.get());
    }
    return all;
}

void Navigator::rescan()
{
    std::ranges::for_each(sessions(), &FolderSession::rescan);
}

bool Navigator::isLabelling() const
{
    return std::ranges::any_of(sessions(), &FolderSession::isLabelling);
}

FolderSession& Navigator::sessionOf(const Document& document) const
{
    const auto beside =
        std::ranges::find_if(neighbourhoods_, [&](const auto& each) { return each.second->owns(&document); });
    return beside != neighbourhoods_.end() ? *beside->second : *folder_;
}

FolderSession* Navigator::session() const
{
    return tabs_.currentPage() != nullptr ? &sessionOf(tabs_.currentPage()->document().root()) : folder();
}

void Navigator::chooseLanguage(const QString& language)
{
    settings_.setLanguage(language);
    for (FolderSession* each : sessions()) {
        each->chooseLanguage(language);
    }
}

std::vector<NamedTable> Navigator::namedTables()
{
    std::vector<NamedTable> tables;
    std::vector<Document*> outside = tabs_.files();
    if (folder_) {
        std::erase_if(outside, [&](const Document* document) { return folder_->owns(document); });
        const auto workspace = std::make_shared<const Workspace>(folder_->workspace());
        const TableNames names(*workspace);
        std::map<TableId, ShownForms> forms;
        for (int index = 0; index < tabs_.count(); ++index) {
            forms[idOf(tabs_.page(index)->document())] = tabs_.page(index)->document().shownForms();
        }
        for (const TableNames::Named& named : names.all()) {
            tables.push_back({named.name, named.id,
                              [workspace, id = named.id, own = forms[named.id]] {
                                  return SqlTable{workspace->requireTable(id)->file(), own};
                              },
                              [this, id = named.id]() -> Document& { return documentOf(*folder_, id); }});
        }
    }
    return namedTablesOf(outside, std::move(tables));
}

Document* Navigator::documentIfOpen(const TableId& id) const
{
    for (Document* document : tabs_.files()) {
        if (idOf(*document).path == id.path) {
            const auto* const pack = qobject_cast<PackDocument*>(document);
            return pack != nullptr && !id.entry.empty() ? pack->partAt(id.entry) : document;
        }
    }
    return nullptr;
}

Document& Navigator::documentOf(FolderSession& session, const TableId& id)
{
    const TableId file{id.path};
    Document* document = documentIfOpen(file);
    if (document == nullptr) {
        const FilePtr listed = session.workspace().listing().find(file);
        if (listed && listed->changedOnDisk()) {
            session.rescan();
            throw Error("another program has changed this file meanwhile; try again").in(id.path.toStdString());
        }
        document = &tabs_.addBehind(listed ? listed->path() : id.path, session.workspace().table(file)->file());
    }
    auto* const pack = qobject_cast<PackDocument*>(document);
    return pack != nullptr && !id.entry.empty() ? *pack->open(id.entry) : *document;
}

void Navigator::apply(FolderSession& session, const QString& label, const FolderChange& changes, Document* origin)
{
    std::vector<DocumentEdit> edits;
    for (const auto& [table, change] : changes) {
        if (!change.edit().isEmpty()) {
            edits.push_back({&documentOf(session, table->id()), change.edit()});
        }
    }
    pushTogether(label, std::move(edits), origin);
}

std::optional<Navigator::Spot> Navigator::here() const
{
    DocumentPage* const page = tabs_.currentPage();
    return page != nullptr
               ? std::optional(Spot{idOf(page->document()), page->selection().rowId(), page->selection().column()})
               : std::nullopt;
}

DocumentPage* Navigator::show(const Spot& spot)
{
    const TableId file{spot.table.path};
    const FilePtr listed = folder_ ? folder_->workspace().listing().find(file) : nullptr;
    tabs_.open(listed ? listed->path() : spot.table.path);
    DocumentPage* page = tabs_.currentPage();
    if (page == nullptr || idOf(page->document()) != file) {
        return nullptr;
    }
    if (auto* const pack = qobject_cast<PackDocument*>(&page->document());
        pack != nullptr && !spot.table.entry.empty()) {
        page = tabs_.openEntry(*pack, spot.table.entry);
    }
    if (page != nullptr && spot.row) {
        page->reveal(*spot.row, spot.column);
    }
    return page;
}

DocumentPage* Navigator::goTo(const Spot& spot)
{
    const std::optional<Spot> from = here();
    DocumentPage* const page = show(spot);
    if (page != nullptr && from) {
        back_.push_back(*from);
        forward_.clear();
        emit trailChanged();
    }
    return page;
}

void Navigator::retrace(int direction)
{
    std::vector<Spot>& ahead = direction < 0 ? back_ : forward_;
    if (ahead.empty()) {
        return;
    }
    const std::optional<Spot> from = here();
    const Spot spot = ahead.back();
    ahead.pop_back();
    if (show(spot) != nullptr && from) {
        (direction < 0 ? forward_ : back_).push_back(*from);
    }
    emit trailChanged();
}

} // namespace rowsmith
