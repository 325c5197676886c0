#include "ui/models/folder_session.h"

#include "core/workspace/labeller.h"

namespace rowsmith {

void FolderSession::follow(const std::vector<Document*>& open, const std::set<const Document*>& own)
{
    for (auto member = members_.begin(); member != members_.end();) {
        const auto& [document, known] = *member++;
        if (std::ranges::find(open, document) == open.end() || known.id != idOf(*document)) {
            drop(document);
        }
    }
    for (Document* document : open) {
        if (!members_.contains(document)) {
            adopt(*document);
        }
        if (Member& member = members_[document]; std::exchange(member.isOwn, own.contains(document)) != member.isOwn) {
            label(member);
        }
    }
}

bool FolderSession::owns(const Document* document) const
{
    const auto member = members_.find(document);
    return member != members_.end() && member->second.isOwn;
}

const Labeller* FolderSession::currentLabeller(const Document& document)
{
    members_.at(&document).labelling.wait();
    return document.labeller().get();
}

void FolderSession::adopt(Document& document)
{
    Member& member = members_[&document];
    member.document = &document;
    member.id = idOf(document);
    const auto changed = [this, &member] { update(member); };
    connect(&document, &Document::edited, &member.connections, changed);
    connect(&document, &Document::fileExchanged, &member.connections, changed);
    connect(&document, &Document::schemaChanged, &member.connections, [this, &member] {
        update(member);
        label(member);
    });
    connect(&document, &QObject::destroyed, &member.connections, [this, &document] { drop(&document); });
    update(member);
}

void FolderSession::drop(const Document* document)
{
    const auto member = members_.extract(document);
    workspace_.close(member.mapped().id);
    // Other documents may be closing too, so none is touched yet.
    isStale_ = true;
    QTimer::singleShot(0, this, [this] {
        if (isStale_) {
            rescan();
        }
    });
}

void FolderSession::chooseLanguage(const QString& language)
{
    workspace_.chooseLanguage(language);
    labelAll();
}

void FolderSession::rescan()
{
    const std::vector<FilePtr> before = workspace_.files();
    const bool wasStale = std::exchange(isStale_, false);
    try {
        workspace_.rescan();
    } catch (const Error&) {
        // A folder that has been emptied keeps its list, in which each file then says that it cannot be read.
        return;
    }
    if (wasStale || before != workspace_.files()) {
        labelAll();
    }
}

bool FolderSession::isLabelling() const
{
    return isStale_ ||
           std::ranges::any_of(members_, [](const auto& member) { return member.second.labelling.isRunning(); });
}

void FolderSession::update(const Member& member)
{
    workspace_.setOpen(member.id.path, member.document->file());
    for (auto& [document, other] : members_) {
        if (other.labelling.isRunning() || (document->labeller() && document->labeller()->dependsOn(member.id))) {
            label(other);
        }
    }
    emit changed();
}

void FolderSession::label(Member& member)
{
    if (!member.isOwn || !member.document->file().holdsTable()) {
        member.labelling.cancel();
        return;
    }
    member.labelling.start(
        [document = member.document, workspace = workspace_, id = member.id](const std::stop_token& stop) {
            return [document, labeller = std::make_shared<const Labeller>(workspace, id, stop)] {
                document->setLabeller(labeller);
            };
        });
}

void FolderSession::labelAll()
{
    for (auto& [document, member] : members_) {
        label(member);
    }
    emit changed();
}

} // namespace rowsmith
