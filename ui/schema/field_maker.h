#pragma once

#include "core/schema/readings.h"
#include "ui/common/cell_view.h"
#include "ui/models/line_list_model.h"

class QLineEdit;
class QPushButton;

namespace rowsmith {

/// The selected bytes of a row, read across all rows as each type that fits, and a way to make one of those a field.
class FieldMaker : public QWidget {
    Q_OBJECT

public:
    explicit FieldMaker(QWidget* parent = nullptr);

    /// `table` may be null.
    void show(const Table* table, std::optional<Range> bytes);
    /// Takes the keyboard, for the name. Up and Down pick the type there, and Enter makes the field.
    void begin();
    /// One of these answers `fieldWanted`.
    void finish();
    void explain(const QString& reason);

signals:
    void fieldWanted(const rowsmith::Column& field);
    void finished();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void make();

    LineListModel* model_;
    CellView* list_;
    QLabel* title_;
    QLineEdit* name_;
    QPushButton* make_;
    Callout* callout_;
    std::vector<Reading> readings_;
};

} // namespace rowsmith
