#pragma once

#include "core/mods/merge.h"
#include "ui/common/cell_view.h"
#include "ui/models/line_list_model.h"

#include <QDialog>

class QLabel;
class QLineEdit;

namespace rowsmith {

/// Has the user settle each conflict of a merge. It can be accepted once none is left.
class MergeDialog : public QDialog {
    Q_OBJECT

public:
    /// `merge` must outlive it.
    MergeDialog(QWidget* parent, const QString& title, Merge& merge);

private:
    QWidget* makeChoices();
    QWidget* makeLeftOut() const;
    QString textAt(std::size_t conflict, int field) const;
    /// Null if none is selected.
    const Conflict* currentConflict() const;
    void offerChoices();
    /// Settles the current conflict and moves on to the next open one.
    void choose(const Resolution& resolution);
    void chooseForAll(Resolution::Choice choice);
    void showProgress();

    Merge& merge_;
    QLabel* summary_;
    LineListModel* model_;
    CellView* list_;
    QLineEdit* value_;
    QPushButton* useValue_ = nullptr;
    QPushButton* renumber_ = nullptr;
    QPushButton* accept_;
};

} // namespace rowsmith
