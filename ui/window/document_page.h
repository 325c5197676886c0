#pragma once

#include "ui/grid/go_to_bar.h"
#include "ui/grid/grid_commands.h"
#include "ui/map/map_panel.h"
#include "ui/models/selection.h"

namespace rowsmith {

/// One tab: a document, its grid, and the selection that the grid shares with the panes.
class DocumentPage : public QWidget {
    Q_OBJECT

public:
    DocumentPage(const QString& path, TableFile file, QWidget* parent = nullptr);
    ~DocumentPage() override;

    Document& document() { return document_; }
    Selection& selection() { return selection_; }
    GridView& grid() const { return *grid_; }
    GoToBar& goToBar() const { return *goToBar_; }
    /// Null unless the table offers terrain.
    MapPanel* map() const { return map_; }
    GridCommands commands() { return {document_, *grid_}; }

private:
    void pickCurrentCell();
    void followSelection(const QObject* picker);
    void showWhatChanged(const Edit& edit, Document::Step step);

    Document document_;
    Selection selection_;
    TableModel model_;
    GridView* grid_;
    GoToBar* goToBar_;
    MapPanel* map_ = nullptr;
    bool following_ = false;
};

} // namespace rowsmith
