// The members of Menus that make the actions on a grid's cells, rows and columns.

#include "core/workspace/labeller.h"
#include "ui/grid/cell_commands.h"
#include "ui/grid/column_commands.h"
#include "ui/models/count_of.h"
#include "ui/models/qt_text.h"
#include "ui/window/main_window.h"
#include "ui/window/menus.h"
#include "ui/window/reference_commands.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenuBar>

namespace rowsmith {

bool Menus::requireSelection(const DocumentPage& page)
{
    const bool isLacking = page.grid().model()->rowCount() != 0 && !page.grid().currentIndex().isValid();
    if (isLacking) {
        emit window_.tabs().done(tr("Select a cell of the grid first."));
    }
    return !isLacking;
}

QAction* Menus::addForSelection(QMenu& menu, const Label& label, const std::function<void(DocumentPage&)>& run)
{
    return addForTable(menu, label, [this, run](DocumentPage& page) {
        if (requireSelection(page)) {
            run(page);
        }
    });
}

/// Their keys are the grid's. While a pane has the keyboard they do nothing, unless the samples have their own way.
QAction* Menus::addForCells(QMenu& menu, const Label& label, const std::function<void(CellCommands)>& run,
                            void (SamplesPane::*onSamples)())
{
    return addForTable(menu, label, [this, run, onSamples](DocumentPage& page) {
        const auto hasKeyboard = [](const Pane* pane) { return pane->isAncestorOf(QApplication::focusWidget()); };
        if (onSamples != nullptr && hasKeyboard(&window_.samplesPane())) {
            (window_.samplesPane().*onSamples)();
        } else if (std::ranges::any_of(window_.panes(), hasKeyboard)) {
            emit window_.tabs().done(tr("That works on the grid's cells. Ctrl+1 goes there."));
        } else if (requireSelection(page)) {
            run(CellCommands(page.grid()));
        }
    });
}

/// Each widget gives such a key its own meaning, so the menu only shows it, and presses it when chosen.
void Menus::addForKey(QMenu& menu, const Label& label)
{
    const QKeyCombination key = QKeySequence(label.keys)[0];
    pageActions_
        .emplace_back(add(menu, label,
                          [this, key] {
                              if (QWidget* const focused = window_.focusWidget()) {
                                  QKeyEvent press(QEvent::KeyPress, key.key(), key.keyboardModifiers());
                                  QCoreApplication::sendEvent(focused, &press);
                              }
                          }))
        ->setShortcutContext(Qt::WidgetShortcut);
}

void Menus::addCellActions(QMenu& menu)
{
    addForCells(menu, {"cut", tr("Cu&t"), "Ctrl+X"}, [](CellCommands cells) { cells.cut(); });
    pageActions_.append(add(menu, {"copy", tr("&Copy"), "Ctrl+C"}, [] {
        QWidget* const focused = QApplication::focusWidget();
        if (focused && focused->metaObject()->indexOfSlot("copy()") >= 0) {
            QMetaObject::invokeMethod(focused, "copy");
        }
    }));
    addForPage(menu, {"copyBytesAsText", tr("Copy &Bytes as Text")},
               [this](DocumentPage&) { window_.hexPane().view().copyAsText(); });
    addForCells(
        menu, {"paste", tr("&Paste"), "Ctrl+V; Shift+Ins"}, [](CellCommands cells) { cells.paste(); },
        &SamplesPane::paste);
    addForCells(menu, {"clear", tr("C&lear"), "Del"}, [](CellCommands cells) { cells.clear(); });
    addForTable(menu, {"revert", tr("Re&vert Cells"), "Ctrl+R", "document-revert"}, [this](DocumentPage& page) {
        if (window_.samplesPane().isAncestorOf(QApplication::focusWidget())) {
            window_.samplesPane().revertSelected();
        } else if (requireSelection(page)) {
            CellCommands(page.grid()).revert();
        }
    });
    menu.addSeparator();
    addForKey(menu, {"editCell", tr("&Edit Cell"), "F2"});
    addForKey(menu, {"selectAll", tr("Select &All"), "Ctrl+A"});
    addForKey(menu, {"selectColumn", tr("Select Colu&mn"), "Ctrl+Space"});
    addForKey(menu, {"selectRows", tr("Select W&hole Rows"), "Shift+Space"});
    menu.addSeparator();
    addForCells(menu, {"fillDown", tr("Fill &Down"), "Ctrl+D"}, [](CellCommands cells) { cells.fillDown(); });
    addForCells(menu, {"fillSeries", tr("Fill &Series by 1")},
                [](CellCommands cells) { cells.fillSeries(SeriesStep::One); });
    addForCells(menu, {"fillSteps", tr("Fill Series as the First T&wo Cells")},
                [](CellCommands cells) { cells.fillSeries(SeriesStep::AsFirstTwoCells); });
    addForSelection(menu, {"operation", tr("Quick &Operation…"), "Ctrl+="},
                    [](DocumentPage& page) { page.operationBar().activate(); });
    menu.addSeparator();
    addForTable(menu, {"find", tr("&Find and Replace…"), "Ctrl+F; Ctrl+H", "edit-find"}, [](DocumentPage& page) {
        page.findBar().activate();
    })->setIconText(tr("Find"));
    addForTable(menu, {"findNext", tr("Find &Next"), "F3"},
                [](DocumentPage& page) { page.findBar().findAgain(FindDirection::Next); });
    addForTable(menu, {"findPrevious", tr("Find Prev&ious"), "Shift+F3"},
                [](DocumentPage& page) { page.findBar().findAgain(FindDirection::Previous); });
}

void Menus::addTableMenu()
{
    const auto sorter = [](Qt::SortOrder order) {
        return [order](DocumentPage& page) { page.grid().sortBy(page.grid().currentIndex().column(), order); };
    };
    QMenu& menu = *window_.menuBar()->addMenu(tr("&Table"));
    addForSelection(menu, {"insertAbove", tr("Insert Row &Above"), "Ctrl+Shift+I"},
                    [](DocumentPage& page) { page.commands().insertAbove(); });
    addForSelection(menu, {"insertBelow", tr("Insert Row &Below"), "Ctrl+I", "edit-table-insert-row-below"},
                    [](DocumentPage& page) { page.commands().insertBelow(); })
        ->setIconText(tr("Insert"));
    addForSelection(menu, {"duplicate", tr("D&uplicate Rows"), "Ctrl+Shift+D", "edit-duplicate"},
                    [](DocumentPage& page) { page.commands().duplicate(); })
        ->setIconText(tr("Duplicate"));
    addForSelection(menu, {"delete", tr("&Delete Rows"), "Ctrl+Del", "edit-table-delete-row"},
                    [this](DocumentPage& page) {
                        if (ReferenceCommands(window_.navigator(), page).mayDelete()) {
                            page.commands().remove();
                        }
                    })
        ->setIconText(tr("Delete"));
    menu.addSeparator();
    addForSelection(menu, {"sortAscending", tr("&Sort Ascending"), "Alt+Up"}, sorter(Qt::AscendingOrder));
    addForSelection(menu, {"sortDescending", tr("Sort D&escending"), "Alt+Down"}, sorter(Qt::DescendingOrder));
    addForTable(menu, {"fileOrder", tr("Show in &File Order"), "Alt+Home"},
                [](DocumentPage& page) { page.grid().sortBy(-1, Qt::AscendingOrder); });
    menu.addSeparator();
    addForTable(menu, {"filter", tr("F&ilter by This Column"), "Ctrl+Shift+L"},
                [](DocumentPage& page) { page.filterRow().edit(page.grid().currentColumn()); });
    QAction* const changedOnly =
        addForTable(menu, {"changedOnly", tr("&Changed Rows Only"), "Ctrl+Shift+R", "view-filter"},
                    [](DocumentPage& page) { page.filtering().setChangedOnly(!page.filtering().changedOnly()); });
    changedOnly->setCheckable(true);
    changedOnly->setIconText(tr("Changed"));
    addForTable(menu, {"allRows", tr("Show A&ll Rows"), "Ctrl+Shift+A"},
                [](DocumentPage& page) { page.filtering().clear(); });
    menu.addSeparator();
    addForTable(menu, {"goTo", tr("&Go to Id or Row…"), "Ctrl+G", "go-jump"}, [](DocumentPage& page) {
        page.goToBar().activate();
    })->setIconText(tr("Go to"));
    addForPage(menu, {"goToOffset", tr("Go to &Offset…"), "Ctrl+Shift+G"}, [this](DocumentPage&) {
        window_.bringForward(window_.hexPane());
        window_.hexPane().askForOffset();
    });
}

void Menus::addColumnsMenu()
{
    columnsMenu_ = window_.menuBar()->addMenu(tr("C&olumns"));
    const auto addTo = [this](QMenu& menu, const Label& label, const std::function<void(ColumnCommands)>& run) {
        addForTable(menu, label, [run](DocumentPage& page) { run(ColumnCommands(page.grid())); });
    };
    const auto addForColumn = [this](QMenu& menu, const Label& label, const std::function<void(ColumnCommands)>& run) {
        addForSelection(menu, label, [run](DocumentPage& page) { run(ColumnCommands(page.grid())); });
    };
    QMenu& menu = *columnsMenu_;
    addTo(menu, {"goToColumn", tr("&Go to Column…"), "Ctrl+T"}, [](ColumnCommands columns) { columns.askToJump(); });
    menu.addSeparator();
    addForColumn(menu, {"hideColumns", tr("&Hide")}, [](ColumnCommands columns) { columns.hide(); });
    addTo(menu, {"hideZeros", tr("Hide All-&Zero Columns")}, [this](ColumnCommands columns) {
        emit window_.tabs().done(
            tr("%1 hidden").arg(countOf(static_cast<std::size_t>(columns.hideZeros()), Noun::Column)));
    });
    addTo(menu, {"showColumns", tr("Show &All")}, [](ColumnCommands columns) { columns.showAll(); });
    menu.addSeparator();
    addForColumn(menu, {"pin", tr("&Pin or Unpin")}, [](ColumnCommands columns) { columns.togglePin(); });
    addForColumn(menu, {"moveLeft", tr("Move &Left"), "Alt+Shift+Left"},
                 [](ColumnCommands columns) { columns.move(-1); });
    addForColumn(menu, {"moveRight", tr("Move &Right"), "Alt+Shift+Right"},
                 [](ColumnCommands columns) { columns.move(1); });
    menu.addSeparator();
    QMenu& forms = *menu.addMenu(tr("&Show As"));
    for (const auto& [label, form] :
         std::initializer_list<std::pair<Label, std::optional<Show>>>{{{"showDefault", tr("&Default")}, std::nullopt},
                                                                      {{"showPlain", tr("&Plain Number")}, Show::Plain},
                                                                      {{"showSigned", tr("&Signed")}, Show::Signed},
                                                                      {{"showHex", tr("&Hex")}, Show::Hex},
                                                                      {{"showBits", tr("&Bits")}, Show::Bits},
                                                                      {{"showColour", tr("&Colour")}, Show::Colour}}) {
        addForColumn(forms, label, [form = form](ColumnCommands columns) { columns.showAs(form); });
    }
    addTo(menu, {"resetColumns", tr("R&eset Columns")}, [](ColumnCommands columns) { columns.reset(); });
}

void Menus::adoptGrid(DocumentPage& page)
{
    GridView& grid = page.grid();
    action("changedOnly")->setChecked(page.filtering().changedOnly());
    if (grid.contextMenuPolicy() == Qt::CustomContextMenu) {
        return;
    }
    grid.setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&grid, &QWidget::customContextMenuRequested, this,
            [this, &page](const QPoint& point) { showGridMenu(page, point); });
    ReferenceCommands::watchKeys(window_.navigator(), page);
    connect(&page.filtering(), &RowFiltering::changed, this,
            [this] { action("changedOnly")->setChecked(window_.tabs().currentPage()->filtering().changedOnly()); });
    for (CellHeader* header : {&grid.columnHeader(), &grid.pinnedHeader()}) {
        header->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(header, &QWidget::customContextMenuRequested, this, [this, header, &grid](const QPoint& point) {
            const QModelIndex cell =
                grid.model()->index(std::max(grid.currentIndex().row(), 0), header->logicalIndexAt(point));
            if (grid.finishEditing()) {
                const bool within = grid.selectionModel()->isSelected(cell);
                grid.selectionModel()->setCurrentIndex(cell, within ? QItemSelectionModel::NoUpdate
                                                                    : QItemSelectionModel::ClearAndSelect);
            }
            QMenu::exec(columnsMenu_->actions(), header->mapToGlobal(point), nullptr, &grid);
        });
    }
}

void Menus::showGridMenu(DocumentPage& page, const QPoint& point)
{
    QMenu menu(&page);
    const GridView& grid = page.grid();
    const auto original =
        grid.currentIndex().isValid() ? grid.tableModel().originalText(grid.currentIndex()) : std::nullopt;
    const QItemSelection selected = grid.selectionModel()->selection();
    if (original && selected.size() == 1 && selected.front().topLeft() == selected.front().bottomRight()) {
        const QString shown =
            grid.fontMetrics().elidedText(*original, Qt::ElideRight, 40 * grid.fontMetrics().averageCharWidth());
        menu.addAction(action("revert")->icon(), tr("Revert to %1").arg(withoutMnemonics(shown)), action("revert"),
                       &QAction::trigger);
    } else {
        menu.addAction(action("revert"));
    }
    menu.addActions({action("cut"), action("copy"), action("paste"), action("clear")});
    menu.addSeparator();
    if (grid.tableModel().isReference(grid.currentColumn())) {
        menu.addAction(tr("Go to the Referenced Row"), action("goToTarget"), &QAction::trigger);
        if (page.document().labeller()->reference(static_cast<std::size_t>(grid.currentColumn()))->isText) {
            menu.addActions({action("editText"), action("newText")});
        }
    }
    menu.addAction(action("findUses"));
    menu.addSeparator();
    menu.addActions({action("fillDown"), action("fillSeries"), action("operation")});
    menu.addSeparator();
    menu.addActions({action("insertAbove"), action("insertBelow"), action("duplicate"), action("delete")});
    menu.addSeparator();
    menu.addActions({action("sortAscending"), action("sortDescending"), action("fileOrder")});
    menu.exec(grid.viewport()->mapToGlobal(point));
}

} // namespace rowsmith
