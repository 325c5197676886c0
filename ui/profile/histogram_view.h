#pragma once

#include "core/schema/profile.h"

#include <QWidget>

namespace rowsmith {

/// A column's histogram as bars. A click, or the arrows and Enter, choose one.
class HistogramView : public QWidget {
    Q_OBJECT

public:
    explicit HistogramView(QWidget* parent = nullptr);

    void setBins(std::vector<Profile::Bin> bins);
    QRect barRoom(std::size_t bin) const;

signals:
    void chosen(const rowsmith::Profile::Bin& bin);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void point(std::ptrdiff_t bin);

    std::vector<Profile::Bin> bins_;
    std::size_t current_ = 0;
};

} // namespace rowsmith
