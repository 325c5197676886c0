#pragma once

#include "core/mods/patch_applying.h"
#include "ui/common/cell_view.h"
#include "ui/models/line_list_model.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QPlainTextEdit;

namespace rowsmith {

/// Shows a patch, what it would do and the lines that do not fit, and asks whether to apply it.
class PatchPreview : public QDialog {
    Q_OBJECT

public:
    struct Outcome {
        /// A line for each table that changes.
        QStringList changes;
        std::vector<Mismatch> mismatches;
    };

    /// Only the start of a long text is shown.
    PatchPreview(QWidget* parent, const QString& name, std::string_view text);

    PatchOptions options() const;
    void showOutcome(Outcome outcome);

signals:
    void optionsChanged();

private:
    QString describe(const QStringList& changes) const;
    void showLineOf(const QModelIndex& mismatch);

    QPlainTextEdit* text_;
    QLabel* summary_;
    LineListModel* model_;
    CellView* list_;
    QCheckBox* keep_;
    QPushButton* apply_;
    std::vector<Mismatch> mismatches_;
};

} // namespace rowsmith
