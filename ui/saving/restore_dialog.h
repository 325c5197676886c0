#pragma once

#include "core/bytes/backups.h"
#include "ui/compare/diff_line_view.h"
#include "ui/models/latest_job.h"

#include <QDialog>

class QLabel;

namespace rowsmith {

/// Has the user pick an earlier version of a file, and shows what has changed since it.
class RestoreDialog : public QDialog {
    Q_OBJECT

public:
    /// `versions` is oldest first, and not empty.
    RestoreDialog(QWidget* parent, QString path, std::vector<EarlierVersion> versions);

    const EarlierVersion& chosen() const;
    bool isComparing() const { return job_.isRunning(); }

private:
    QString textAt(std::size_t row, int column) const;
    void compare();
    void showDifferences(std::vector<FileDifference> differences, const QString& placeholder);

    QString path_;
    /// Latest first.
    std::vector<EarlierVersion> versions_;
    CellView* list_;
    QLabel* summary_;
    DiffLineView* differences_;
    LatestJob job_;
};

} // namespace rowsmith
