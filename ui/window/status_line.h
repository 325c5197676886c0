#pragma once

#include "ui/common/steady_label.h"
#include "ui/window/document_page.h"

#include <QPointer>
#include <QStatusBar>

class QProgressBar;

namespace rowsmith {

/// The current cell and what it held, how the table differs from the original, and whether work is under way.
class StatusLine : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusLine(QWidget* parent = nullptr);

    /// Null for none.
    void setPage(DocumentPage* page);
    /// Progress shows only once work has lasted long enough to be noticed.
    void setBusy(bool busy);
    bool isSumming() const { return pause_.isActive() || summing_.isRunning(); }

private:
    void describeCell();
    void describeTable();
    void selectionChanged();
    void sumSelection();

    QPointer<DocumentPage> page_;
    SteadyLabel* cell_;
    QLabel* figures_;
    QLabel* table_;
    QProgressBar* progress_;
    QTimer progressDelay_;
    QTimer pause_;
    LatestJob summing_;
};

} // namespace rowsmith
