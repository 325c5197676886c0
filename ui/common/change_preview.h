#pragma once

#include "core/exchange/pending_change.h"
#include "ui/common/cell_view.h"
#include "ui/models/line_list_model.h"

#include <QDialog>

class QBoxLayout;

namespace rowsmith {

/// Says what some changes would do, cell by cell, and asks whether to make them.
class ChangePreview : public QDialog {
    Q_OBJECT

public:
    struct NamedChange {
        QString table;
        const PendingChange* change;
    };

    static constexpr int declined = Accepted + 1;

    ChangePreview(QWidget* parent, const QString& title);

    /// Above the summary, for options that alter the changes.
    QBoxLayout& options() const { return *options_; }
    void showChanges(const std::vector<NamedChange>& changes, const QString& remarks = {});
    /// Names the button that applies, and adds one on which `exec` returns `declined`.
    void offerToDecline(const QString& accepting, const QString& declining);
    void showFault(const QString& fault);

private:
    QBoxLayout* options_;
    QLabel* summary_;
    LineListModel* model_;
    CellView* list_;
    QPushButton* apply_;
};

} // namespace rowsmith
