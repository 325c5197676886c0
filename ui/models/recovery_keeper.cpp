#include "ui/models/recovery_keeper.h"

#include "ui/models/disk_watch.h"
#include "ui/models/document_parts.h"
#include "ui/models/pack_document.h"

namespace rowsmith {

RecoveryKeeper& RecoveryKeeper::of(Document& document)
{
    auto* const keeper = document.root().findChild<RecoveryKeeper*>();
    return keeper != nullptr ? *keeper : *new RecoveryKeeper(document.root(), std::make_shared<RecoveryCopy>());
}

std::shared_ptr<Document> RecoveryKeeper::recover(std::shared_ptr<RecoveryCopy> copy,
                                                  const RecoveryCopy::Recovered& read)
{
    const auto& [work, edits] = read;
    TableFile opened = work.now.file;
    opened.revert(edits.at(""));
    std::shared_ptr<Document> document = makeDocument(work.path, std::move(opened));
    const QString label = tr("recovered edits");
    document->push(label, edits.at(""));
    for (const TableFile& table : work.now.tables) {
        Document& part = partOrWhole(*document, table.source().entry);
        part.setSchema(table.source().schema);
        part.push(label, edits.at(table.source().entry));
    }
    restoreSchemas(*document, work.unsavedSchemas);
    if (work.onDisk.savedHash ||
        work.onDisk.state.file.source().content.owner != work.now.file.source().content.owner) {
        // Undoing these edits does not lead back to what the disk holds.
        document->undoStack().resetClean();
    }
    // No file has this stamp, so the first check compares the bytes.
    DiskWatch::of(*document).accept(work.onDisk, FileStamp{copy->written().toMSecsSinceEpoch(), -1});
    (new RecoveryKeeper(*document, std::move(copy)))->noteChange();
    return document;
}

RecoveryKeeper::RecoveryKeeper(Document& document, std::shared_ptr<RecoveryCopy> copy)
    : QObject(&document), document_(document), copy_(std::move(copy))
{
    delay_.setSingleShot(true);
    delay_.setInterval(1'000);
    connect(&delay_, &QTimer::timeout, this, &RecoveryKeeper::write);
    connect(&job_, &LatestJob::failed, this, [this](const QString& message) {
        if (!std::exchange(hasFailed_, true)) {
            emit failed(message);
        }
    });
    connect(&DiskWatch::of(document), &DiskWatch::knownChanged, this, [this] {
        // Edits that have been saved must not be offered again, however soon the crash comes.
        if (!hasUnsavedWork(document_)) {
            job_.cancel();
            job_.wait();
            copy_->clear();
        }
        noteChange();
    });
    if (const auto* const pack = qobject_cast<PackDocument*>(&document)) {
        connect(pack, &PackDocument::partsChanged, this, &RecoveryKeeper::followParts);
    }
    followParts();
}

void RecoveryKeeper::followParts()
{
    for (const Document* each : wholeAndParts(document_)) {
        for (const auto signal : {&Document::historyChanged, &Document::schemaChanged, &Document::schemaDraftChanged}) {
            connect(each, signal, this, &RecoveryKeeper::noteChange, Qt::UniqueConnection);
        }
    }
}

/// The wait is not begun again, or steady typing would never be written.
void RecoveryKeeper::noteChange()
{
    isStale_ = true;
    if (!delay_.isActive()) {
        delay_.start();
    }
}

void RecoveryKeeper::write()
{
    if (job_.isRunning()) {
        delay_.start();
        return;
    }
    isStale_ = false;
    if (!hasUnsavedWork(document_)) {
        copy_->clear();
        return;
    }
    UnsavedWork work{document_.path(), document_.snapshot(), DiskWatch::of(document_).known(),
                     unsavedSchemasOf(document_)};
    job_.start([this, copy = copy_, work = std::move(work)](const std::stop_token& stop) {
        copy->write(work, stop);
        return [this] { hasFailed_ = false; };
    });
}

void RecoveryKeeper::discard()
{
    delay_.stop();
    isStale_ = false;
    job_.cancel();
    job_.wait();
    copy_->remove();
}

} // namespace rowsmith
