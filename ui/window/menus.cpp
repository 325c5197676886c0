#include "ui/window/menus.h"

#include "ui/common/picker.h"
#include "ui/help/manual_window.h"
#include "ui/history/stepping.h"
#include "ui/models/qt_text.h"
#include "ui/saving/saving_commands.h"
#include "ui/start/sample_files.h"
#include "ui/window/exchange_dialogs.h"
#include "ui/window/theme.h"
#include "ui/window/undo_keys.h"

#include <QActionGroup>
#include <QApplication>
#include <QDir>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolBar>

namespace rowsmith {

Menus::Menus(MainWindow& window) : QObject(&window), window_(window)
{
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addGoMenu();
    addTableMenu();
    addColumnsMenu();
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
    action->setShortcuts(label.keys.isEmpty() ? QList<QKeySequence>() : QKeySequence::listFromString(label.keys));
    if (label.icon) {
        action->setIcon(QIcon::fromTheme(label.icon));
    }
    if (!label.keys.isEmpty()) {
        action->setToolTip(
            QString("%1 (%2)").arg(action->iconText(), action->shortcut().toString(QKeySequence::NativeText)));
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
    add(menu, {"open", tr("&Open…"), "Ctrl+O", "document-open"}, [&] { tabs.askToOpen(); });
    QMenu* const recent = menu.addMenu(tr("Open &Recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecentFiles(*recent); });
    QMenu* const samples = menu.addMenu(tr("Open Sa&mple"));
    connect(samples, &QMenu::aboutToShow, this, [this, samples] { listSamples(*samples); });
    add(menu, {"openAsBytes", tr("Open as &Bytes…")}, [&] { tabs.askToOpenAsBytes(); });
    addFolderActions(menu);
    menu.addSeparator();
    addForPage(menu, {"save", tr("&Save"), "Ctrl+S", "document-save"}, [&](DocumentPage& page) {
        if (window_.schemaPane().isAncestorOf(QApplication::focusWidget())) {
            action("saveSchema")->trigger();
        } else {
            tabs.save(page);
        }
    });
    addForPage(menu, {"saveAs", tr("Save &As…"), "Ctrl+Shift+S"}, [&](DocumentPage& page) { tabs.askToSaveAs(page); });
    addForPage(menu, {"saveAll", tr("Save A&ll"), "Ctrl+Alt+S"}, [&](DocumentPage&) { tabs.saveAll(); });
    add(menu, {"restore", tr("Restore an Earlier &Version…")}, [this, &tabs] {
        if (window_.finishEditing()) {
            askToRestore(tabs);
        }
    });
    add(menu, {"recover", tr("Recover &Unsaved Edits…")}, [this, &tabs] {
        if (window_.finishEditing() && !offerRecovery(tabs)) {
            emit tabs.done(tr("There are no edits to recover"));
        }
    });
    menu.addSeparator();
    addForTable(menu, {"import", tr("&Import…"), "Ctrl+Shift+O"},
                [&](DocumentPage& page) { emit tabs.done(askToImport(page.document(), &window_)); });
    addForPage(menu, {"export", tr("&Export…"), "Ctrl+E"},
               [&](DocumentPage& page) { emit tabs.done(askToExport(page.document(), &window_)); });
    menu.addSeparator();
    addForPage(menu, {"close", tr("&Close"), "Ctrl+W"}, [&](DocumentPage&) { tabs.closePage(tabs.currentIndex()); });
    add(menu, {"quit", tr("&Quit"), "Ctrl+Q"}, [this] { window_.close(); });
}

void Menus::addEditMenu()
{
    QUndoGroup& group = window_.undoGroup();
    new UndoKeys(group);
    QMenu& menu = *window_.menuBar()->addMenu(tr("&Edit"));
    const auto stepper = [this](int step) {
        return [this, step] {
            if (DocumentPage* const page = window_.tabs().currentPage(); page && window_.finishEditing()) {
                stepTo(page->document(), page->document().undoStack().index() + step, &window_);
            }
        };
    };
    QAction* const undo = add(menu, {"undo", tr("&Undo"), "Ctrl+Z", "edit-undo"}, stepper(-1));
    QAction* const redo = add(menu, {"redo", tr("&Redo"), "Ctrl+Shift+Z; Ctrl+Y", "edit-redo"}, stepper(1));
    for (QAction* action : {undo, redo}) {
        action->setIconText(action->iconText());
        action->setEnabled(false);
    }
    connect(&group, &QUndoGroup::canUndoChanged, undo, &QAction::setEnabled);
    connect(&group, &QUndoGroup::canRedoChanged, redo, &QAction::setEnabled);
    connect(&group, &QUndoGroup::undoTextChanged, undo,
            [undo](const QString& text) { undo->setText(tr("&Undo %1").arg(withoutMnemonics(text))); });
    connect(&group, &QUndoGroup::redoTextChanged, redo,
            [redo](const QString& text) { redo->setText(tr("&Redo %1").arg(withoutMnemonics(text))); });
    menu.addSeparator();
    addCellActions(menu);
}

void Menus::addViewMenu()
{
    DocumentTabs& tabs = window_.tabs();
    QMenu& menu = *window_.menuBar()->addMenu(tr("&View"));
    addForPage(menu, {"showGrid", tr("Grid"), "Ctrl+1"}, [](DocumentPage& page) { page.setFocus(); });

    for (Pane* pane : window_.panes()) {
        add(menu,
            {qPrintable(pane->parent()->objectName() + "Pane"), pane->windowTitle(), pane->property("keys").toString()},
            [this, pane] {
                window_.bringForward(*pane);
                pane->setFocus();
            });
    }
    add(menu, {"palette", tr("&Command Palette…"), "Ctrl+Shift+P"}, [this] { offerCommands(); });
    add(menu, {"resetLayout", tr("&Reset Layout")}, [this] { window_.resetLayout(); });
    add(menu, {"fullScreen", tr("&Full Screen"), "F11"},
        [this] { window_.setWindowState(window_.windowState() ^ Qt::WindowFullScreen); });
    menu.addSeparator();
    addForPage(menu, {"nextTab", tr("&Next File"), "Ctrl+Tab; Ctrl+PgDown"},
               [&](DocumentPage&) { tabs.setCurrentIndex((tabs.currentIndex() + 1) % tabs.count()); });
    addForPage(menu, {"previousTab", tr("&Previous File"), "Ctrl+Shift+Tab; Ctrl+PgUp"},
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

void Menus::addSchemaMenu()
{
    const auto inPane = [this](const std::function<void(SchemaPane&)>& run) {
        return [this, run](DocumentPage&) {
            window_.bringForward(window_.schemaPane());
            run(window_.schemaPane());
        };
    };
    schemaMenu_ = window_.menuBar()->addMenu(tr("&Schema"));
    addForPage(*schemaMenu_, {"makeField", tr("Make a &Field of the Selection…"), "Ctrl+Shift+F"},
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
    addForPage(*mapMenu_, {"showMap", tr("&Focus the Map"), "Ctrl+M"},
               [](DocumentPage& page) { page.map()->setFocus(); });
    addForPage(*mapMenu_, {"goToPosition", tr("&Go to Position…"), "Ctrl+L"},
               [](DocumentPage& page) { page.map()->askForPosition(); });
    mapMenu_->addSeparator();
    addForPage(*mapMenu_, {"exportImage", tr("&Export Image…"), "Ctrl+Shift+E"},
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
    addForPage(menu, {"compare", tr("With the &Original"), "Ctrl+K", "view-split-left-right"},
               inPane(&ComparePane::compareWithOriginal))
        ->setIconText(tr("Compare"));
    addForPage(menu, {"compareFile", tr("With Another &File…"), "Ctrl+Shift+K"},
               inPane([](ComparePane& pane) { pane.compareWithFile(); }));
    menu.addSeparator();
    addForPage(menu, {"nextDifference", tr("&Next Difference"), "F8"}, inPane(&ComparePane::goToNext));
    addForPage(menu, {"previousDifference", tr("&Previous Difference"), "Shift+F8"},
               inPane(&ComparePane::goToPrevious));
    addModActions(menu);
}

void Menus::addHelpMenu()
{
    const auto reader = [this](const QString& page) { return [this, page] { ManualWindow::open(window_, page); }; };
    QMenu& menu = *window_.menuBar()->addMenu(tr("&Help"));
    add(menu, {"manual", tr("&Manual"), "F1"}, reader({}));
    add(menu, {"keys", tr("&Keys")}, reader("docs/window.md#keys"));
    menu.addSeparator();
    add(menu, {"notices", tr("&Licences")}, reader("NOTICES.md"));
    add(menu, {"about", tr("&About Rowsmith")}, [this] {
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
    const QList<QList<const char*>> groups{{"open", "save"},
                                           {"undo", "redo"},
                                           {"back", "forward"},
                                           {"insertBelow", "duplicate", "delete"},
                                           {"find", "goTo", "changedOnly"},
                                           {"compare", "sqlPane"}};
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
    } else {
        menu.addSeparator();
        menu.addAction(tr("&Clear the List"), &window_, &MainWindow::forgetRecentFiles);
    }
}

void Menus::listSamples(QMenu& menu)
{
    menu.clear();
    for (const QString& name : sampleNames()) {
        menu.addAction(name, this, [this, name] { window_.openSample(name); });
    }
    menu.addAction(tr("&All of Them, as a Folder"), this, [this] { window_.openSample({}); });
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
    if (page != nullptr) {
        action("export")->setEnabled(page->document().file().holdsTable() || page->packView() != nullptr);
        adoptGrid(*page);
    }
}

void Menus::offerCommands()
{
    QList<Picker::Choice> choices;
    QList<QPointer<QAction>> actions;
    const std::function<void(const QWidget&, const QString&)> gather = [&](const QWidget& menu, const QString& path) {
        for (QAction* each : menu.actions()) {
            const QString name = path + QString(each->text()).replace(QRegularExpression("&(.)"), "\\1");
            if (each->menu() != nullptr) {
                gather(*each->menu(), name + " ▸ ");
            } else if (each->isEnabled() && !each->text().isEmpty() && each != action("palette")) {
                choices.append({name, each->shortcut().toString(QKeySequence::NativeText)});
                actions.append(each);
            }
        }
    };
    gather(*window_.menuBar(), {});
    Picker::offer(window_, tr("Command"), choices, [actions](qsizetype chosen) {
        if (actions[chosen]) {
            actions[chosen]->trigger();
        }
    });
}

} // namespace rowsmith
