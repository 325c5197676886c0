#include "ui/models/pack_document.h"

#include "ui/models/qt_text.h"

namespace rowsmith {

namespace {

bool liesIn(const Document& part, const std::string& entry)
{
    return (part.file().source().entry + '/').starts_with(entry + '/');
}

} // namespace

/// Holds the pack and the entry's documents that are not in effect. Undo and redo are the same exchange.
class PackDocument::Replacement final : public QUndoCommand {
public:
    Replacement(PackDocument& pack, std::string entry, TableFile file)
        : QUndoCommand(PackDocument::tr("replacement of entry %1").arg(qString(entry))), pack_(pack),
          entry_(std::move(entry)), file_(std::move(file))
    {
    }

    void redo() override { pack_.exchange(entry_, file_, parts_); }
    void undo() override { redo(); }
    const std::string& entry() const { return entry_; }

private:
    PackDocument& pack_;
    std::string entry_;
    TableFile file_;
    std::vector<std::shared_ptr<Document>> parts_;
};

PackDocument::PackDocument(const QString& path, TableFile file) : Document(path, std::move(file)) {}

Document* PackDocument::partAt(std::string_view entry) const
{
    const auto found = std::ranges::find(parts_, entry, [](const auto& part) { return part->file().source().entry; });
    return found != parts_.end() ? found->get() : nullptr;
}

std::shared_ptr<Document> PackDocument::open(const std::string& entry)
{
    if (Document* const part = partAt(entry)) {
        return part->shared_from_this();
    }
    if (const Entry& listed = file().container().at(entry); listed.isPack || listed.range.size == 0) {
        throw Error(listed.isPack ? "this entry is a pack; open one of the entries in it" : "this entry is empty");
    }
    const auto part = std::make_shared<Document>(path(), file().entry(entry), this);
    connect(part.get(), &Document::edited, this, &PackDocument::encodeAgain);
    connect(part.get(), &Document::schemaChanged, this, &PackDocument::encodeAgain);
    connect(part.get(), &Document::titleChanged, this, &Document::titleChanged);
    parts_.push_back(part);
    emit partsChanged();
    return part;
}

void PackDocument::replace(const std::string& entry, const Blob& bytes)
{
    undoStack().push(new Replacement(*this, entry, file().withEntries({{entry, bytes}})));
}

void PackDocument::exchange(const std::string& entry, TableFile& file, std::vector<std::shared_ptr<Document>>& parts)
{
    const auto stays = [&](const std::shared_ptr<Document>& part) { return !liesIn(*part, entry); };
    const auto leaving = std::ranges::stable_partition(parts_, stays);
    std::vector<std::shared_ptr<Document>> left(leaving.begin(), leaving.end());
    parts_.erase(leaving.begin(), leaving.end());
    parts_.insert(parts_.end(), parts.begin(), parts.end());
    parts = std::move(left);
    exchangeFile(file);
    emit partsChanged();
    for (const std::shared_ptr<Document>& part : parts) {
        emit partLeft(part.get());
    }
}

const Document* PackDocument::modifiedPartSetAsideBy(int steps) const
{
    for (int step = steps < 0 ? 0 : steps; step < undoStack().index(); ++step) {
        const auto* const replacement = dynamic_cast<const Replacement*>(undoStack().command(step));
        for (const std::shared_ptr<Document>& part : parts_) {
            if (replacement != nullptr && part->isModified() && liesIn(*part, replacement->entry())) {
                return part.get();
            }
        }
    }
    return nullptr;
}

Document::Snapshot PackDocument::snapshot() const
{
    Snapshot whole{file()};
    for (const std::shared_ptr<Document>& part : parts_) {
        if (part->wasEverEdited()) {
            whole.tables.push_back(part->file());
        }
    }
    return whole;
}

bool PackDocument::isModified() const
{
    return Document::isModified() || std::ranges::any_of(parts_, [](const auto& part) { return part->isModified(); });
}

void PackDocument::markSaved(const QString& path)
{
    for (const std::shared_ptr<Document>& part : parts_) {
        part->markSaved(path);
    }
    Document::markSaved(path);
}

std::shared_ptr<Document> makeDocument(const QString& path, TableFile file)
{
    if (file.isPack()) {
        return std::make_shared<PackDocument>(path, std::move(file));
    }
    return std::make_shared<Document>(path, std::move(file));
}

} // namespace rowsmith
