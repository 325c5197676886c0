#include "ui/window/menus.h"

#include "ui/models/qt_text.h"
#include "ui/window/theme.h"

#include <QActionGroup>
#include <QApplication>
#include <QDir>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolBar>

namespace rowsmith {
namespace {

QList<QKeySequence> keys(const char* sequences)
{
    return QKeySequence::listFromString(sequences);
}

} // namespace

Menus::Menus(MainWindow& window) : QObject(&window), window_(window)
{
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addTableMenu();
    addSchemaMenu();
    addPackMenu();
    addMapMenu();
    addCompareMenu();
    addHelpMenu();
    addToolbar();
    connect(&window, &MainWindow::pageChanged, this, &Menus::followPage);
}

QAction* Menus::add(QMenu& menu, const Label& label, const std::function<void()>& run)
{
    auto* const action = new QAction(label.text, this);
    action->setObjectName(label.id);
    action->setShortcuts(label.keys);
    if (label.icon) {
        action->setIcon(QIcon::fromTheme(label.icon));
    }
    if (!label.keys.isEmpty()) {
        action->setToolTip(
            QString("%1 (%2)").arg(action->iconText(), label.keys.front().toString(QKeySequence::NativeText)));
    }
    connect(action, &QAction::triggered, this, run);
    menu.addAction(action);
    return action;
}

QAction* Menus::addForPage(QMenu& menu, const Label& label, const std::function<void(DocumentPage&)>& run)
{
    return pageActions_.emplace_back(add(menu, label, [this, run] {
        if (window_.finishEditing()) {
            run(*window_.tabs().currentPage());
        }
    }));
}

QAction* Menus::addForTable(QMenu& menu, const Label& label, const std::function<void(DocumentPage&)>& run)
{
    return tableActions_.emplace_back(addForPage(menu, label, run));
}

void Menus::addFileMenu()
{
    DocumentTabs& tabs = window_.tabs();
    QMenu& menu = *window_.menuBar()->addMenu(tr("&File"));
    add(menu, {"open", tr("&Open…"), keys("Ctrl+O"), "document-open"}, [&] { tabs.askToOpen(); });
    QMenu* const recent = menu.addMenu(tr("Open &Recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecentFiles(*recent); });
    add(menu, {"openAsBytes", tr("Open as &Bytes…")}, [&] { tabs.askToOpenAsBytes(); });
    menu.addSeparator();
    addForPage(menu, {"save", tr("&Save"), keys("Ctrl+S"), "document-save"}, [&](DocumentPage& page) {
        const bool inSchema = window_.schemaPane().isAncestorOf(QApplication::focusWidget());
        if (inSchema && page.document().hasUnsavedSchema()) {
            action("saveSchema")->trigger();
        }
        if (!inSchema || page.document().root().isModified()) {
            tabs.save(page);
        }
    });
    addForPage(menu, {"saveAs", tr("Save &As…"), keys("Ctrl+Shift+S")},
               [&](DocumentPage& page) { tabs.askToSaveAs(page); });
    addForTable(menu, {"export", tr("&Export…"), keys("Ctrl+E")}, [&](DocumentPage& page) { tabs.askToExport(page); });
    menu.addSeparator();
    addForPage(menu, {"close", tr("&Close"), keys("Ctrl+W")},
               [&](DocumentPage&) { tabs.closePage(tabs.currentIndex()); });
    add(menu, {"quit", tr("&Quit"), keys("Ctrl+Q")}, [this] { window_.close(); });
}

void Menus::addEditMenu()
{
    QUndoGroup& group = window_.undoGroup();
    QMenu& menu = *window_.menuBar()->addMenu(tr("&Edit"));
    QAction* const undo = add(menu, {"undo", tr("&Undo"), keys("Ctrl+Z"), "edit-undo"}, [this] {
        if (window_.finishEditing()) {
            window_.undoGroup().undo();
        }
    });
    QAction* const redo = add(menu, {"redo", tr("&Redo"), keys("Ctrl+Shift+Z; Ctrl+Y"), "edit-redo"}, [this] {
        if (window_.finishEditing()) {
            window_.undoGroup().redo();
        }
    });
    for (QAction* action : {undo, redo}) {
        action->setIconText(action->iconText());
        action->setEnabled(false);
    }
    connect(&group, &QUndoGroup::canUndoChanged, undo, &QAction::setEnabled);
    connect(&group, &QUndoGroup::canRedoChanged, redo, &QAction::setEnabled);
    connect(&group, &QUndoGroup::undoTextChanged, undo,
            [undo](const QString& text) { undo->setText(tr("&Undo %1").arg(text)); });
    connect(&group, &QUndoGroup::redoTextChanged, redo,
            [redo](const QString& text) { redo->setText(tr("&Redo %1").arg(text)); });
    menu.addSeparator();
    pageActions_.append(add(menu, {"copy", tr("&Copy"), keys("Ctrl+C")}, [] {
        QWidget* const focused = QApplication::focusWidget();
        if (focused && focused->metaObject()->indexOfSlot("copy()") >= 0) {
            QMetaObject::invokeMethod(focused, "copy");
        }
    }));
    addForTable(menu, {"revert", tr("Re&vert Cells"), keys("Ctrl+R"), "document-revert"}, [this](DocumentPage& page) {
        if (window_.samplesPane().isAncestorOf(QApplication::focusWidget())) {
            window_.samplesPane().revertSelected();
        } else {
            page.commands().revert();
        }
    });
}

void Menus::addViewMenu()
{
    DocumentTabs& tabs = window_.tabs();
    QMenu& menu = *window_.menuBar()->addMenu(tr("&View"));
    addForPage(menu, {"showGrid", tr("Grid"), keys("Ctrl+1")}, [](DocumentPage& page) { page.setFocus(); });
    int number = 2;
    for (Pane* pane : window_.panes()) {
        add(menu, {"", pane->windowTitle(), {QKeySequence(QString("Ctrl+%1").arg(number++))}}, [this, pane] {
            window_.bringForward(*pane);
            pane->setFocus();
        });
    }
    add(menu, {"resetLayout", tr("&Reset Layout")}, [this] { window_.resetLayout(); });
    menu.addSeparator();
    addForPage(menu, {"nextTab", tr("&Next File"), keys("Ctrl+Tab; Ctrl+PgDown")},
               [&](DocumentPage&) { tabs.setCurrentIndex((tabs.currentIndex() + 1) % tabs.count()); });
    addForPage(menu, {"previousTab", tr("&Previous File"), keys("Ctrl+Shift+Tab; Ctrl+PgUp")},
               [&](DocumentPage&) { tabs.setCurrentIndex((tabs.currentIndex() + tabs.count() - 1) % tabs.count()); });
    menu.addSeparator();
    QMenu& themes = *menu.addMenu(tr("&Theme"));
    auto* const group = new QActionGroup(this);
    for (const auto& [id, text] :
         {std::pair{"system", tr("&System")}, {"light", tr("&Light")}, {"dark", tr("&Dark")}}) {
        QAction* const theme = group->addAction(add(themes, {id, text}, [this, id = id] {
            window_.settings().setTheme(id);
            applyTheme(id);
        }));
        theme->setCheckable(true);
        theme->setChecked(window_.settings().theme() == id);
    }
}

void Menus::addTableMenu()
{
    const auto sorter = [](Qt::SortOrder order) {
        return [order](DocumentPage& page) { page.grid().sortBy(page.grid().currentIndex().column(), order); };
    };
    QMenu& menu = *window_.menuBar()->addMenu(tr("&Table"));
    addForTable(menu, {"insertAbove", tr("Insert Row &Above"), keys("Ctrl+Shift+I")},
                [](DocumentPage& page) { page.commands().insertAbove(); });
    addForTable(menu, {"insertBelow", tr("Insert Row &Below"), keys("Ctrl+I"), "edit-table-insert-row-below"},
                [](DocumentPage& page) { page.commands().insertBelow(); })
        ->setIconText(tr("Insert"));
    addForTable(menu, {"duplicate", tr("D&uplicate Rows"), keys("Ctrl+Shift+D"), "edit-duplicate"},
                [](DocumentPage& page) { page.commands().duplicate(); })
        ->setIconText(tr("Duplicate"));
    addForTable(menu, {"delete", tr("&Delete Rows"), keys("Ctrl+Del"), "edit-table-delete-row"},
                [](DocumentPage& page) { page.commands().remove(); })
        ->setIconText(tr("Delete"));
    menu.addSeparator();
    addForTable(menu, {"sortAscending", tr("&Sort Ascending"), keys("Alt+Up")}, sorter(Qt::AscendingOrder));
    addForTable(menu, {"sortDescending", tr("Sort D&escending"), keys("Alt+Down")}, sorter(Qt::DescendingOrder));
    addForTable(menu, {"fileOrder", tr("Show in &File Order"), keys("Alt+Home")},
                [](DocumentPage& page) { page.grid().sortBy(-1, Qt::AscendingOrder); });
    menu.addSeparator();
    addForTable(menu, {"goTo", tr("&Go to Id or Row…"), keys("Ctrl+G"), "go-jump"}, [](DocumentPage& page) {
        page.goToBar().activate();
    })->setIconText(tr("Go to"));
    addForPage(menu, {"goToOffset", tr("Go to &Offset…"), keys("Ctrl+Shift+G")}, [this](DocumentPage&) {
        window_.bringForward(window_.hexPane());
        window_.hexPane().askForOffset();
    });
}

void Menus::addSchemaMenu()
{
    const auto inPane = [this](const std::function<void(SchemaPane&)>& run) {
        return [this, run](DocumentPage&) {
            window_.bringForward(window_.schemaPane());
            run(window_.schemaPane());
        };
    };
    schemaMenu_ = window_.menuBar()->addMenu(tr("&Schema"));
    addForPage(*schemaMenu_, {"makeField", tr("Make a &Field of the Selection…"), keys("Ctrl+Shift+F")},
               inPane([](SchemaPane& pane) { pane.fieldMaker().begin(); }));
    addForPage(*schemaMenu_, {"guessSchema", tr("&Guess Schema")}, inPane(&SchemaPane::guess));
    schemaMenu_->addSeparator();
    addForPage(*schemaMenu_, {"openSchema", tr("&Open Schema…")}, inPane(&SchemaPane::askToLoad));
    const auto saver = [this](bool askWhere) {
        return [this, askWhere](DocumentPage& page) {
            if (saveSchema(page.document(), &window_, askWhere)) {
                emit window_.tabs().done(
                    tr("Saved %1").arg(QDir::toNativeSeparators(page.document().schemaDraft().path())));
            }
        };
    };
    addForPage(*schemaMenu_, {"saveSchema", tr("&Save Schema")}, saver(false));
    addForPage(*schemaMenu_, {"saveSchemaAs", tr("Save Schema &As…")}, saver(true));
    connect(&window_.schemaPane(), &SchemaPane::saveWanted, action("saveSchema"), &QAction::trigger);
}

/// These act on the tree's current entry, or on the one whose tab is in front.
void Menus::addPackMenu()
{
    const auto onEntry = [](const std::function<void(PackDocument&, const std::string&)>& run) {
        return [run](DocumentPage& page) {
            const std::string entry =
                page.packView() ? page.packView()->currentEntry() : page.document().file().source().entry;
            if (!entry.empty()) {
                run(dynamic_cast<PackDocument&>(page.document().root()), entry);
            }
        };
    };
    packMenu_ = window_.menuBar()->addMenu(tr("&Pack"));
    addForPage(
        *packMenu_, {"openEntry", tr("&Open Entry")},
        onEntry([this](PackDocument& pack, const std::string& entry) { window_.tabs().openEntry(pack, entry); }));
    addForPage(*packMenu_, {"extract", tr("&Extract Entry…")},
               onEntry([this](PackDocument& pack, const std::string& entry) { askToExtract(pack, entry, &window_); }));
    addForPage(*packMenu_, {"replace", tr("&Replace Entry…")},
               onEntry([this](PackDocument& pack, const std::string& entry) { askToReplace(pack, entry, &window_); }));
}

void Menus::addMapMenu()
{
    mapMenu_ = window_.menuBar()->addMenu(tr("&Map"));
    addForPage(*mapMenu_, {"showMap", tr("&Focus the Map"), keys("Ctrl+M")},
               [](DocumentPage& page) { page.map()->setFocus(); });
    addForPage(*mapMenu_, {"fitMap", tr("Show the &Whole Map")},
               [](DocumentPage& page) { page.map()->view().fitAll(); });
    addForPage(*mapMenu_, {"goToPosition", tr("&Go to Position…"), keys("Ctrl+L")},
               [](DocumentPage& page) { page.map()->askForPosition(); });
    mapMenu_->addSeparator();
    addForPage(*mapMenu_, {"exportImage", tr("&Export Image…"), keys("Ctrl+Shift+E")},
               [](DocumentPage& page) { page.map()->exportImage(); });
    mapMenu_->addSeparator();
}

void Menus::addCompareMenu()
{
    const auto inPane = [this](const std::function<void(ComparePane&)>& run) {
        return [this, run](DocumentPage&) {
            window_.bringForward(window_.comparePane());
            run(window_.comparePane());
        };
    };
    QMenu& menu = *window_.menuBar()->addMenu(tr("&Compare"));
    addForPage(menu, {"compare", tr("With the &Original"), keys("Ctrl+K"), "view-split-left-right"},
               inPane(&ComparePane::compareWithOriginal))
        ->setIconText(tr("Compare"));
    addForPage(menu, {"compareFile", tr("With Another &File…"), keys("Ctrl+Shift+K")},
               inPane([](ComparePane& pane) { pane.compareWithFile(); }));
    menu.addSeparator();
    addForPage(menu, {"nextDifference", tr("&Next Difference"), keys("F8")}, inPane(&ComparePane::goToNext));
    addForPage(menu, {"previousDifference", tr("&Previous Difference"), keys("Shift+F8")},
               inPane(&ComparePane::goToPrevious));
}

void Menus::addHelpMenu()
{
    add(*window_.menuBar()->addMenu(tr("&Help")), {"about", tr("&About Rowsmith")}, [this] {
        QMessageBox::about(&window_, tr("About Rowsmith"),
                           tr("Rowsmith %1\n\nAn editor for the binary data tables of games.").arg(ROWSMITH_VERSION));
    });
}

void Menus::addToolbar()
{
    QToolBar* const toolbar = window_.addToolBar(tr("Toolbar"));
    toolbar->setObjectName("toolbar");
    toolbar->setMovable(false);
    toolbar->setIconSize({16, 16});
    toolbar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    const QList<QList<const char*>> groups{
        {"open", "save"}, {"undo", "redo"}, {"insertBelow", "duplicate", "delete"}, {"goTo", "compare"}};
    for (const QList<const char*>& group : groups) {
        if (!toolbar->actions().isEmpty()) {
            toolbar->addSeparator();
        }
        for (const char* id : group) {
            toolbar->addAction(action(id));
        }
    }
}

void Menus::listRecentFiles(QMenu& menu)
{
    menu.clear();
    for (const QString& path : window_.settings().recentFiles()) {
        menu.addAction(withoutMnemonics(QDir::toNativeSeparators(path)), this,
                       [this, path] { window_.tabs().open(path); });
    }
    if (menu.isEmpty()) {
        menu.addAction(tr("No recent files"))->setEnabled(false);
    }
}

void Menus::followPage(DocumentPage* page)
{
    for (QAction* action : pageActions_) {
        action->setEnabled(page != nullptr);
    }
    for (QAction* action : tableActions_) {
        action->setEnabled(page != nullptr && page->document().file().holdsTable());
    }
    for (QAction* action : schemaMenu_->actions()) {
        action->setEnabled(page != nullptr && page->packView() == nullptr);
    }
    for (QAction* action : packMenu_->actions()) {
        action->setEnabled(page != nullptr && page->document().root().file().isPack());
    }
    if (page != nullptr && page->packView() != nullptr && page->packView()->actions().isEmpty()) {
        page->packView()->setContextMenuPolicy(Qt::ActionsContextMenu);
        page->packView()->addActions(packMenu_->actions());
    }
    const bool isMap = page != nullptr && page->map() != nullptr;
    for (QAction* action : mapMenu_->actions()) {
        if (action->parent() == this || action->parent() == mapMenu_) {
            action->setEnabled(isMap);
        } else {
            mapMenu_->removeAction(action);
        }
    }
    if (isMap) {
        mapMenu_->addActions(page->map()->actions());
    }
    if (page && page->grid().contextMenuPolicy() != Qt::CustomContextMenu) {
        page->grid().setContextMenuPolicy(Qt::CustomContextMenu);
        connect(&page->grid(), &QWidget::customContextMenuRequested, this,
                [this, page](const QPoint& point) { showGridMenu(*page, point); });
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
    menu.addAction(action("copy"));
    menu.addSeparator();
    menu.addActions({action("insertAbove"), action("insertBelow"), action("duplicate"), action("delete")});
    menu.addSeparator();
    menu.addActions({action("sortAscending"), action("sortDescending"), action("fileOrder")});
    menu.exec(grid.viewport()->mapToGlobal(point));
}

} // namespace rowsmith
