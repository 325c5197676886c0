#include "ui/models/document.h"

#include "core/bytes/error.h"
#include "core/bytes/system.h"
#include "core/formats/schema_change.h"
#include "core/workspace/held_table.h"
#include "ui/models/qt_text.h"

#include <QFileInfo>

namespace rowsmith {

class Document::EditCommand final : public QUndoCommand {
public:
    EditCommand(Document& document, const QString& label, Edit edit, std::shared_ptr<const Link> link)
        : QUndoCommand(oneLine(label.toStdString())), document_(document), edit_(std::move(edit)),
          link_(std::move(link))
    {
    }

    void redo() override
    {
        document_.take(edit_, std::exchange(forward_, Step::Redone));
        edit_.dropOutcome();
    }
    void undo() override { document_.take(edit_, Step::Undone); }
    const Edit& edit() const { return edit_; }
    const Link* link() const { return link_.get(); }

private:
    Document& document_;
    Edit edit_;
    std::shared_ptr<const Link> link_;
    Step forward_ = Step::Made;
};

Document::Document(const QString& path, TableFile file, Document* pack)
    : path_(QFileInfo(path).absoluteFilePath()), realPath_(TableId::of(path).path), pack_(pack), file_(std::move(file)),
      opened_(file_), columnChoices_(ColumnChoices::load(file_.source()))
{
    connect(this, &Document::historyChanged, this, [this] {
        if (std::exchange(wasModified_, Document::isModified()) != wasModified_) {
            emit titleChanged();
        }
    });
    connect(&undoStack_, &QUndoStack::cleanChanged, this, &Document::historyChanged);
    connect(&undoStack_, &QUndoStack::indexChanged, this, &Document::historyChanged);
    connect(&encoder_, &LatestJob::runningChanged, this, &Document::busyChanged);
    connect(&encoder_, &LatestJob::failed, this, &Document::failed);
    connect(&reviewer_, &LatestJob::failed, this, &Document::failed);
    reviewDelay_.setSingleShot(true);
    reviewDelay_.setInterval(20);
    connect(&reviewDelay_, &QTimer::timeout, this, &Document::startReview);
    encode({file_}, true);
}

Document::~Document()
{
    // The stack signals as it empties, when listeners could no longer read this document.
    undoStack_.disconnect();
}

QString Document::name() const
{
    if (pack_ == nullptr) {
        return QFileInfo(path_).fileName();
    }
    const Source& source = file_.source();
    const std::string title = source.schema ? source.schema->name : "";
    return title.empty() ? tr("entry %1").arg(qString(source.entry)) : oneLine(source.entry + ' ' + title);
}

void Document::setSchema(std::shared_ptr<const Schema> schema)
{
    std::vector<const Edit*> history;
    history.reserve(static_cast<std::size_t>(undoStack_.count()));
    for (int step = 0; step < undoStack_.count(); ++step) {
        history.push_back(editOfStep(step));
    }
    file_ = withSchema(file_, std::move(schema), history, static_cast<std::size_t>(undoStack_.index()));
    opened_ = file_;
    image_.reset();
    original_.reset();
    review_.reset();
    labeller_.reset();
    encodeAgain();
    emit schemaChanged();
    emit reviewChanged();
    emit titleChanged();
    // No pane may go on showing columns that have gone.
    encoder_.wait();
}

SchemaDraft& Document::schemaDraft()
{
    if (schemaDraft_ == nullptr) {
        schemaDraft_ = new SchemaDraft(*this);
        connect(schemaDraft_, &SchemaDraft::changed, this, &Document::schemaDraftChanged);
    }
    return *schemaDraft_;
}

void Document::exchangeFile(TableFile& other)
{
    std::swap(file_, other);
    encodeAgain();
    emit fileExchanged();
}

void Document::setLabeller(std::shared_ptr<const Labeller> labeller)
{
    labeller_ = std::move(labeller);
    emit labellerChanged();
}

void Document::encodeAgain()
{
    imageIsCurrent_ = false;
    reviewDelay_.stop();
    reviewer_.cancel();
    encode(snapshot(), false);
}

bool Document::isModified() const
{
    const int clean = undoStack_.cleanIndex();
    for (int step = std::min(clean, undoStack_.index()); step < std::max(clean, undoStack_.index()); ++step) {
        if (const Edit* const edit = editOfStep(step); edit == nullptr || !edit->isEmpty()) {
            return true;
        }
    }
    return false;
}

const Edit* Document::editOfStep(int step) const
{
    const auto* const command = dynamic_cast<const EditCommand*>(undoStack_.command(step));
    return command != nullptr ? &command->edit() : nullptr;
}

const Document::Link* Document::linkOfStep(int step) const
{
    const auto* const command = dynamic_cast<const EditCommand*>(undoStack_.command(step));
    return command != nullptr ? command->link() : nullptr;
}

void Document::setColumnChoices(ColumnChoices choices)
{
    columnChoices_ = std::move(choices);
    columnChoices_.store(file_.source());
    emit columnChoicesChanged();
}

void Document::push(const QString& label, Edit edit, std::shared_ptr<const Link> link)
{
    if (!edit.isEmpty() || link) {
        undoStack_.push(new EditCommand(*this, label, std::move(edit), std::move(link)));
    }
}

void Document::markSaved(const QString& path)
{
    const QString before = std::exchange(path_, QFileInfo(path).absoluteFilePath());
    realPath_ = TableId::of(path).path;
    undoStack_.setClean();
    emit titleChanged();
    if (path_ != before) {
        emit pathChanged();
    }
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
    if (edit.isEmpty()) {
        return;
    }
    wasEverEdited_ = true;
    if (foreseen_) {
        file_ = std::move(*foreseen_);
        foreseen_.reset();
    } else if (step == Step::Undone) {
        file_.revert(edit);
    } else {
        file_.apply(edit);
    }
    if (image_ && imageIsCurrent_ && !edit.reshapesFile()) {
        reviewer_.cancel();
        image_ = image_->withTable(table());
    } else {
        encodeAgain();
    }
    emit edited(edit, step);
    if (imageIsCurrent_) {
        emit imageChanged();
        reviewDelay_.start();
    }
}

void Document::encode(Snapshot now, bool untouched)
{
    encoder_.start(
        [this, now = std::move(now), first = opened_, original = original_, untouched](const std::stop_token&) {
            TableFile file = now.whole();
            Image image = file.encode();
            std::optional<Image> opened = original;
            if (!opened) {
                opened = untouched ? image.withBytes(file.source().content) : first.originalImage();
            }
            return [this, file = std::move(file), image = std::move(image), opened = std::move(opened)] {
                encodedFile_ = file.isPack() ? std::optional(file) : std::nullopt;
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
    reviewer_.start([this, file = encodedFile()](const std::stop_token& stop) {
        // The last image and whatever made the new one have gone by now.
        system::releaseFreedMemory();
        const ChangeCount changes = countChanges(file.table());
        throwIfCancelled(stop);
        return [this, review = std::make_shared<const Review>(Review{file, changes, file.findProblems()})] {
            review_ = review;
            emit reviewChanged();
        };
    });
}

} // namespace rowsmith
