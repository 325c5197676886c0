#pragma once

#include "ui/grid/prompt_bar.h"

namespace rowsmith {

/// Applies an operation such as `* 1.1` to the selected numbers.
class OperationBar : public PromptBar {
    Q_OBJECT

public:
    explicit OperationBar(GridView& grid);

signals:
    void done(const QString& outcome);

protected:
    void act() override;
};

} // namespace rowsmith
