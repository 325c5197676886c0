#pragma once

#include "core/recovery/file_state.h"
#include "ui/models/column_choices.h"
#include "ui/models/latest_job.h"
#include "ui/models/schema_draft.h"

#include <QPointer>
#include <QTimer>
#include <QUndoStack>

namespace rowsmith {

class Labeller;

/// An open file in the window: its edits and their undo stack, and what follows from them, kept up to date off the
/// UI thread.
class Document : public QObject, public std::enable_shared_from_this<Document> {
    Q_OBJECT

public:
    enum class Step : std::uint8_t { Made, Undone, Redone };

    struct Sharer {
        QPointer<Document> document;
        QString name;
        /// The step changes nothing in it, and is there so that it can be undone where it was asked for.
        bool isBystander;
    };
    /// The documents that share one undo step.
    using Link = std::vector<Sharer>;

    using Snapshot = FileState;

    /// `pack` is the document that holds this one as an entry, if any.
    Document(const QString& path, TableFile file, Document* pack = nullptr);
    ~Document() override;

    const QString& path() const { return path_; }
    /// The same behind any links, as of the last opening or save.
    const QString& realPath() const { return realPath_; }
    /// The file's, or for an entry its path and name.
    QString name() const;
    /// The document that is saved for this one: itself, or its pack.
    Document& root() { return pack_ != nullptr ? *pack_ : *this; }
    virtual Snapshot snapshot() const { return {file_}; }
    const TableFile& file() const { return file_; }
    const Table& table() const { return file_.table(); }

    QUndoStack& undoStack() { return undoStack_; }
    const QUndoStack& undoStack() const { return undoStack_; }
    virtual bool isModified() const;
    bool wasEverEdited() const { return wasEverEdited_; }

    /// Makes a change one undo step, unless it changes nothing. Throws Error if it is refused.
    void edit(const QString& label, const Change& change) { push(label, file_.prepare(change)); }

    /// For an edit that `file()`, as it is now, has prepared. An empty one is a step only if it is linked.
    void push(const QString& label, Edit edit, std::shared_ptr<const Link> link = {});
    /// Null unless there is such a step, counted from 0, and it is shared.
    const Link* linkOfStep(int step) const;
    /// Null for a step that replaces an entry of a pack.
    const Edit* editOfStep(int step) const;
    /// Gives the file that the very next undo or redo leads to, so that the step has no work to do.
    void foresee(std::optional<TableFile> next) { foreseen_ = std::move(next); }

    /// What its references mean; null until that has been worked out.
    const std::shared_ptr<const Labeller>& labeller() const { return labeller_; }
    void setLabeller(std::shared_ptr<const Labeller> labeller);

    const ColumnChoices& columnChoices() const { return columnChoices_; }
    void setColumnChoices(ColumnChoices choices);
    ShownForms shownForms() const { return columnChoices_.formsIn(table().layout()); }

    /// Reads the file by another schema, or none, and keeps every edit and undo step. Throws Error and changes nothing.
    void setSchema(std::shared_ptr<const Schema> schema);
    SchemaDraft& schemaDraft();
    bool hasUnsavedSchema() const { return schemaDraft_ != nullptr && schemaDraft_->isModified(); }

    /// Call once the table as it is now has been written to `path`.
    virtual void markSaved(const QString& path);

    /// The bytes that Save would write; null until first encoded. After an edit that reshapes the file, it shows the
    /// table as it was until `imageChanged`.
    const Image* image() const { return image_ ? &*image_ : nullptr; }
    /// Waits for the image of the table as it is now. Throws Error if it cannot be encoded.
    const Image& currentImage();
    bool isEncoding() const { return encoder_.isRunning(); }
    /// What the image was made from: for a pack, with the edits of its entries.
    const TableFile& encodedFile() const { return encodedFile_ ? *encodedFile_ : file_; }
    /// The file as opened; null until first encoded.
    const Image* originalImage() const { return original_ ? &*original_ : nullptr; }

    struct Review {
        /// The state that was reviewed.
        TableFile file;
        ChangeCount changes;
        std::vector<Problem> problems;
    };
    /// Null until the first is made.
    const std::shared_ptr<const Review>& review() const { return review_; }
    /// Whether the review is of the table as it is now, so that its fixes apply.
    bool reviewIsCurrent() const
    {
        return review_ && imageIsCurrent_ && !reviewDelay_.isActive() && !reviewer_.isRunning();
    }

signals:
    void edited(const rowsmith::Edit& edit, rowsmith::Document::Step step);
    /// The columns are new. There is no image until `imageChanged`.
    void schemaChanged();
    void schemaDraftChanged();
    void columnChoicesChanged();
    void labellerChanged();
    /// For a pack, an entry has other bytes.
    void fileExchanged();
    void pathChanged();
    void historyChanged();
    void imageChanged();
    void reviewChanged();
    /// The path, or whether there are unsaved edits.
    void titleChanged();
    void busyChanged();
    void failed(const QString& message);

protected:
    void exchangeFile(TableFile& other);
    void encodeAgain();

private:
    class EditCommand;

    void take(const Edit& edit, Step step);
    void encode(Snapshot now, bool untouched);
    void startReview();

    QString path_;
    QString realPath_;
    Document* pack_;
    TableFile file_;
    /// For the original image.
    TableFile opened_;
    std::optional<TableFile> encodedFile_;
    SchemaDraft* schemaDraft_ = nullptr;
    ColumnChoices columnChoices_;
    std::shared_ptr<const Labeller> labeller_;
    std::optional<TableFile> foreseen_;
    std::optional<Image> image_;
    bool imageIsCurrent_ = false;
    bool wasEverEdited_ = false;
    bool wasModified_ = false;
    std::optional<Image> original_;
    std::shared_ptr<const Review> review_;
    QUndoStack undoStack_;
    /// Lets the panes paint an edit before the review takes the cores.
    QTimer reviewDelay_;
    LatestJob encoder_;
    LatestJob reviewer_;
};

} // namespace rowsmith
