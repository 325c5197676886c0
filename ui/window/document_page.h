#pragma once

#include "ui/common/steady_label.h"
#include "ui/grid/filter_row.h"
#include "ui/grid/find_bar.h"
#include "ui/grid/go_to_bar.h"
#include "ui/grid/grid_commands.h"
#include "ui/grid/operation_bar.h"
#include "ui/hex/byte_view.h"
#include "ui/map/map_panel.h"
#include "ui/models/selection.h"
#include "ui/pack/pack_view.h"

namespace rowsmith {

/// One tab: a document, its grid or what stands in for that, and the selection that the grid shares with the panes.
class DocumentPage : public QWidget {
    Q_OBJECT

public:
    explicit DocumentPage(std::shared_ptr<Document> document, QWidget* parent = nullptr);
    ~DocumentPage() override;

    Document& document() { return document_; }
    Selection& selection() { return selection_; }
    GridView& grid() const { return *grid_; }
    /// Whether the rows in the grid, and the selection in the panes, have yet to catch up.
    bool isCatchingUp() const { return filtering_.isRunning() || pickDelay_.isActive(); }
    RowFiltering& filtering() { return filtering_; }
    /// Whether the panes show a row that the filter keeps out of the grid, which then has no selection.
    bool hidesPickedRow() const;
    FilterRow& filterRow() const { return *filterRow_; }
    GoToBar& goToBar() const { return *goToBar_; }
    FindBar& findBar() const { return *findBar_; }
    OperationBar& operationBar() const { return *operationBar_; }
    /// Null unless the table offers terrain.
    MapPanel* map() const { return map_; }
    /// Null unless the file is a pack.
    PackView* packView() const { return packView_; }

    /// Goes to a cell, showing all rows or its column if that takes it. With no column, it stays in the current one.
    void reveal(RowId row, std::optional<std::size_t> column);
    GridCommands commands() { return {document_, *grid_}; }

private:
    QWidget* makeNotices();
    QWidget* makeBanner();
    void showRows(const std::optional<QList<RowId>>& ids);
    void describeFilter();
    void showBody();
    void pickCurrentCell();
    QModelIndex pickedIndex() const;
    void followSelection(const QObject* picker);
    void showWhatChanged(const Edit& edit, Document::Step step);

    std::shared_ptr<Document> owned_;
    Document& document_;
    Selection selection_;
    TableModel model_;
    RowFiltering filtering_;
    GridView* grid_;
    FilterRow* filterRow_;
    GoToBar* goToBar_;
    FindBar* findBar_;
    OperationBar* operationBar_;
    MapPanel* map_ = nullptr;
    PackView* packView_ = nullptr;
    /// In place of the grid, for bytes that are no table.
    ByteView* bytes_ = nullptr;
    SteadyLabel* condition_ = nullptr;
    QTimer pickDelay_;
    bool following_ = false;
};

} // namespace rowsmith
