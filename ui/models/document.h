#pragma once

#include "core/formats/table_file.h"
#include "ui/models/latest_job.h"

#include <QDateTime>
#include <QTimer>
#include <QUndoStack>

namespace rowsmith {

/// An open file in the window: its edits and their undo stack, and what follows from them, kept up to date off the
/// UI thread.
class Document : public QObject {
    Q_OBJECT

public:
    enum class Step : std::uint8_t { Made, Undone, Redone };

    Document(const QString& path, TableFile file, QObject* parent = nullptr);
    ~Document() override;

    const QString& path() const { return path_; }
    QString name() const;
    const TableFile& file() const { return file_; }
    const Table& table() const { return file_.table(); }

    QUndoStack& undoStack() { return undoStack_; }
    bool isModified() const { return !undoStack_.isClean(); }
    /// Makes a change one undo step, unless it changes nothing. Throws Error if it is refused.
    void edit(const QString& label, const Change& change) { push(label, file_.prepare(change)); }

    /// For an edit that `file()`, as it is now, has prepared.
    void push(const QString& label, Edit edit);

    /// Call once the table as it is now has been written to `path`.
    void markSaved(const QString& path);
    /// Whether another program has written the file since it was opened or saved.
    bool changedOnDisk() const;

    /// The bytes that Save would write; null until first encoded. After an edit that reshapes the file, it shows the
    /// table as it was until `imageChanged`.
    const Image* image() const { return image_ ? &*image_ : nullptr; }
    /// Waits for the image of the table as it is now. Throws Error if it cannot be encoded.
    const Image& currentImage();
    bool isEncoding() const { return encoder_.isRunning(); }
    /// The file as opened; null until first encoded.
    const Image* originalImage() const { return original_ ? &*original_ : nullptr; }

    struct Review {
        /// The state that was reviewed.
        Table table;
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
    void imageChanged();
    void reviewChanged();
    /// The path, or whether there are unsaved edits.
    void titleChanged();
    void busyChanged();
    void failed(const QString& message);

private:
    class EditCommand;

    void take(const Edit& edit, Step step);
    void encode(bool untouched);
    void startReview();
    void noteDiskState();

    QString path_;
    TableFile file_;
    std::pair<QDateTime, qint64> diskState_;
    std::optional<Image> image_;
    bool imageIsCurrent_ = false;
    std::optional<Image> original_;
    std::shared_ptr<const Review> review_;
    QUndoStack undoStack_;
    /// Lets the panes paint an edit before the review takes the cores.
    QTimer reviewDelay_;
    LatestJob encoder_;
    LatestJob reviewer_;
};

} // namespace rowsmith
