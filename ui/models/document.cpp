#include "ui/models/document.h"

#include "core/bytes/error.h"
#include "core/bytes/system.h"
#include "ui/models/qt_text.h"

#include <QFileInfo>

namespace rowsmith {

class Document::EditCommand final : public QUndoCommand {
public:
    EditCommand(Document& document, const QString& label, Edit edit)
        : QUndoCommand(withoutMnemonics(label)), document_(document), edit_(std::move(edit))
    {
    }

    void redo() override { document_.take(edit_, std::exchange(forward_, Step::Redone)); }
    void undo() override { document_.take(edit_, Step::Undone); }

private:
    Document& document_;
    Edit edit_;
    Step forward_ = Step::Made;
};

Document::Document(const QString& path, TableFile file, QObject* parent)
    : QObject(parent), path_(QFileInfo(path).absoluteFilePath()), file_(std::move(file))
{
    noteDiskState();
    connect(&undoStack_, &QUndoStack::cleanChanged, this, &Document::titleChanged);
    connect(&encoder_, &LatestJob::runningChanged, this, &Document::busyChanged);
    connect(&encoder_, &LatestJob::failed, this, &Document::failed);
    connect(&reviewer_, &LatestJob::failed, this, &Document::failed);
    reviewDelay_.setSingleShot(true);
    reviewDelay_.setInterval(20);
    connect(&reviewDelay_, &QTimer::timeout, this, &Document::startReview);
    encode(true);
}

Document::~Document()
{
    // The stack signals as it empties, when listeners could no longer read this document.
    undoStack_.disconnect(this);
}

QString Document::name() const
{
    return QFileInfo(path_).fileName();
}

void Document::push(const QString& label, Edit edit)
{
    if (!edit.isEmpty()) {
        undoStack_.push(new EditCommand(*this, label, std::move(edit)));
    }
}

void Document::markSaved(const QString& path)
{
    path_ = QFileInfo(path).absoluteFilePath();
    noteDiskState();
    undoStack_.setClean();
    emit titleChanged();
}

bool Document::changedOnDisk() const
{
    const QFileInfo info(path_);
    return info.exists() && diskState_ != std::pair(info.lastModified(), info.size());
}

const Image& Document::currentImage()
{
    encoder_.wait();
    if (!image_ || !imageIsCurrent_) {
        throw Error("the table cannot be encoded as it is; undo the last edit");
    }
    return *image_;
}

void Document::take(const Edit& edit, Step step)
{
    if (step == Step::Undone) {
        file_.revert(edit);
    } else {
        file_.apply(edit);
    }
    imageIsCurrent_ = imageIsCurrent_ && !edit.reshapesFile();
    reviewDelay_.stop();
    reviewer_.cancel();
    if (image_ && imageIsCurrent_) {
        image_ = image_->withTable(table());
    } else {
        encode(false);
    }
    emit edited(edit, step);
    if (imageIsCurrent_) {
        emit imageChanged();
        reviewDelay_.start();
    }
}

void Document::encode(bool untouched)
{
    encoder_.start([this, file = file_, original = original_, untouched](const std::stop_token&) {
        Image image = file.encode();
        std::optional<Image> opened = original;
        if (!opened) {
            opened = untouched ? image.withBytes(file.source().content) : file.originalImage();
        }
        return [this, image = std::move(image), opened = std::move(opened)] {
            image_ = image;
            original_ = opened;
            imageIsCurrent_ = true;
            emit imageChanged();
            reviewDelay_.start();
        };
    });
}

void Document::startReview()
{
    reviewer_.start([this, file = file_](const std::stop_token& stop) {
        // The last image and whatever made the new one have gone by now.
        system::releaseFreedMemory();
        const ChangeCount changes = countChanges(file.table());
        throwIfCancelled(stop);
        return [this, review = std::make_shared<const Review>(Review{file.table(), changes, file.findProblems()})] {
            review_ = review;
            emit reviewChanged();
        };
    });
}

void Document::noteDiskState()
{
    const QFileInfo info(path_);
    diskState_ = {info.lastModified(), info.size()};
}

} // namespace rowsmith
