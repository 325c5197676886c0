#pragma once

#include "core/recovery/recovery_copy.h"
#include "ui/models/document.h"

namespace rowsmith {

/// Keeps a file's recovery copy in step with its unsaved edits and schemas, off the UI thread. The copy outlasts the
/// document unless it is discarded.
class RecoveryKeeper : public QObject {
    Q_OBJECT

public:
    /// That of its root, which owns it.
    static RecoveryKeeper& of(Document& document);
    /// The document that a copy was read for. It goes on with that copy, so there is never a moment without one.
    static std::shared_ptr<Document> recover(std::shared_ptr<RecoveryCopy> copy, const RecoveryCopy::Recovered& read);

    bool isUpToDate() const { return !isStale_ && !job_.isRunning(); }
    /// The user has saved the work or given it up.
    void discard();

signals:
    /// Once, until a copy has been written again.
    void failed(const QString& message);

private:
    RecoveryKeeper(Document& document, std::shared_ptr<RecoveryCopy> copy);

    void followParts();
    void noteChange();
    void write();

    Document& document_;
    std::shared_ptr<RecoveryCopy> copy_;
    bool isStale_ = false;
    bool hasFailed_ = false;
    QTimer delay_;
    LatestJob job_;
};

} // namespace rowsmith
