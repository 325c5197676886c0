#pragma once

#include <QWidget>

namespace rowsmith {

class SheetView;

/// The numbers and marks left of a sheet's rows, with which rows are selected. The corner above them selects all.
class RowGutter : public QWidget {
    Q_OBJECT

public:
    explicit RowGutter(SheetView& view);

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    int cornerHeight() const;

    SheetView& view_;
    bool dragging_ = false;
};

} // namespace rowsmith
