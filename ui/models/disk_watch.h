#pragma once

#include "core/bytes/file.h"
#include "core/recovery/unsaved_work.h"
#include "ui/models/document.h"

#include <QDateTime>

namespace rowsmith {

/// Whether a document's file on the disk is still the version that it knows.
class DiskWatch : public QObject {
    Q_OBJECT

public:
    enum class State : std::uint8_t { Same, Changed, Removed };

    /// That of its root, which owns it. It must first be asked for before any edit.
    static DiskWatch& of(Document& document);

    State state() const { return state_; }
    const DiskVersion& known() const { return known_; }
    /// When the file was given that version.
    QDateTime knownSince() const { return QDateTime::fromMSecsSinceEpoch(knownStamp_.modifiedMs); }
    bool isChecking() const { return job_.isRunning(); }

    /// Cheap. If the file's stamp is new, its bytes are compared off the UI thread, so a mere touch is no change.
    void check();
    /// The bytes have been found to differ, whatever the stamp says.
    void noteChange();
    /// The user has saved this version, or has seen it and goes on from it. `stamp` is the file's from before it was
    /// read, or nothing if there is no file.
    void accept(DiskVersion version, const std::optional<FileStamp>& stamp);

signals:
    void stateChanged();
    void knownChanged();

private:
    explicit DiskWatch(Document& document);

    void setState(State state);

    Document& document_;
    DiskVersion known_;
    std::optional<FileStamp> seen_;
    FileStamp knownStamp_;
    State state_ = State::Same;
    LatestJob job_;
};

} // namespace rowsmith
