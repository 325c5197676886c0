#pragma once

#include "core/query/find.h"
#include "ui/grid/prompt_bar.h"

class QCheckBox;

namespace rowsmith {

/// Finds and replaces text in the rows and columns that the grid shows, or in its selection.
class FindBar : public PromptBar {
    Q_OBJECT

public:
    explicit FindBar(GridView& grid);

    /// Keeps to the selection if that is more than a cell.
    void activate() override;
    void findAgain(FindDirection direction);

protected:
    void act() override;

private:
    TextPattern pattern() const;
    Areas scope(const Sheet& sheet) const;
    void find(FindDirection direction);
    void replace(bool all);

    QLineEdit* replacement_;
    QCheckBox* matchCase_;
    QCheckBox* wholeCell_;
    QCheckBox* regex_;
    QCheckBox* inSelection_;
};

} // namespace rowsmith
