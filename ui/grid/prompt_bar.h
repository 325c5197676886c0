#pragma once

#include "ui/grid/grid_view.h"

class QBoxLayout;
class QLineEdit;

namespace rowsmith {

/// A strip under the grid that takes a line of text. Hidden until it is needed; Esc hides it again.
class PromptBar : public QWidget {
    Q_OBJECT

public:
    PromptBar(GridView& grid, const QString& label);

    virtual void activate();

protected:
    /// On Enter. An Error is shown beside the text.
    virtual void act() = 0;
    void keyPressEvent(QKeyEvent* event) override;

    GridView& grid() const { return grid_; }
    QLineEdit& text() const { return *text_; }
    /// Holds the label, the text, then the remark.
    QBoxLayout& line() const { return *line_; }
    void remark(const QString& remark);
    void attemptHere(const std::function<void()>& action);
    void leave();

private:
    GridView& grid_;
    QBoxLayout* line_;
    QLineEdit* text_;
    QLabel* remark_;
};

} // namespace rowsmith
