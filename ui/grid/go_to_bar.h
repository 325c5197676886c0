#pragma once

#include "ui/grid/grid_view.h"

class QComboBox;
class QLineEdit;

namespace rowsmith {

/// A strip under the grid that jumps to a row by its id or its number. Hidden until it is needed.
class GoToBar : public QWidget {
    Q_OBJECT

public:
    explicit GoToBar(GridView& grid, QWidget* parent = nullptr);

    void activate();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void listWays();
    std::size_t findRow() const;
    void go();
    void leave();

    GridView& grid_;
    QComboBox* by_;
    QLineEdit* target_;
    QLabel* complaint_;
};

} // namespace rowsmith
