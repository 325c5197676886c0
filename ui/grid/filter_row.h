#pragma once

#include "ui/common/callout.h"
#include "ui/common/sheet_view.h"
#include "ui/models/row_filtering.h"

class QLineEdit;

namespace rowsmith {

/// A filter box under each of a grid's headers. They are only painted, and one editor moves among them.
class FilterRow : public QWidget {
    Q_OBJECT

public:
    FilterRow(SheetView& view, RowFiltering& filtering);

    void edit(int column);
    QRect boxOf(int column) const;
    QSize sizeHint() const override { return {0, view_.rowHeight()}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool handleKey(int key);
    void placeEditor();
    void explainFault();

    SheetView& view_;
    RowFiltering& filtering_;
    QLineEdit* editor_;
    Callout* callout_;
    int column_ = 0;
};

} // namespace rowsmith
