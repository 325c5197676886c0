#pragma once

#include "core/query/fill.h"
#include "ui/grid/grid_view.h"

#include <QCoreApplication>

namespace rowsmith {

/// What the Edit menu does to the cells that are selected in a grid. Each change is one undo step, and a refusal shows
/// beside the current cell.
class CellCommands {
    Q_DECLARE_TR_FUNCTIONS(CellCommands)

public:
    using Work = std::function<void(EditBuilder&, const Sheet&, const Areas&, const std::stop_token&)>;

    explicit CellCommands(GridView& grid) : grid_(grid) {}

    /// Returns whether it was carried through.
    bool copy();
    void cut();
    void paste();
    void clear();
    void revert();
    void fillDown();
    void fillSeries(SeriesStep step);

    /// Runs `work` on the selection off the UI thread, and returns how many cells it changed. Throws its Error.
    std::size_t change(const QString& label, const Work& work);

private:
    bool explaining(const std::function<void()>& action);

    GridView& grid_;
};

} // namespace rowsmith
