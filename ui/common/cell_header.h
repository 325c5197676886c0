#pragma once

#include <QHeaderView>

namespace rowsmith {

/// A flat header that shows a column's type under its name.
/// Unlike QHeaderView it never asks whether a whole column is selected, which takes a pass over every row.
class CellHeader : public QHeaderView {
    Q_OBJECT

public:
    explicit CellHeader(QWidget* parent);

    /// The background and border of a column's or a row's header.
    static void paintGround(QPainter& painter, const QRect& rect, const QPalette& palette, bool isCurrent);

    QSize sizeHint() const override;
    /// The width that a column's header needs.
    int widthFor(int section) const;

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override;
    QSize sectionSizeFromContents(int section) const override;

private:
    void paintColumn(QPainter& painter, QRect room, int section) const;

    QFont typeFont_;
};

} // namespace rowsmith
