#pragma once

#include "ui/grid/prompt_bar.h"

class QComboBox;

namespace rowsmith {

/// Jumps to a row by its id or its number.
class GoToBar : public PromptBar {
    Q_OBJECT

public:
    explicit GoToBar(GridView& grid);

    void activate() override;

protected:
    void act() override;

private:
    void listWays();
    std::size_t findRow() const;

    QComboBox* by_;
};

} // namespace rowsmith
