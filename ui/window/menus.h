#pragma once

#include "ui/window/main_window.h"

namespace rowsmith {

class CellCommands;

/// The main window's actions, with their menus, shortcuts and toolbar. Each action's object name is its id.
class Menus : public QObject {
    Q_OBJECT

public:
    explicit Menus(MainWindow& window);

private:
    struct Label {
        const char* id;
        QString text;
        /// "Ctrl+F; Ctrl+H"
        QString keys;
        /// A name in the icon theme.
        const char* icon = nullptr;
    };

    QAction* add(QMenu& menu, const Label& label, const std::function<void()>& run);
    /// Enabled while a file is open. Text that is being typed is committed first.
    QAction* addForPage(QMenu& menu, const Label& label, const std::function<void(DocumentPage&)>& run);
    /// The same, while that file is a table.
    QAction* addForTable(QMenu& menu, const Label& label, const std::function<void(DocumentPage&)>& run);
    /// The same, for work on the grid's selection, which is refused if the grid has rows and none is selected.
    QAction* addForSelection(QMenu& menu, const Label& label, const std::function<void(DocumentPage&)>& run);
    bool requireSelection(const DocumentPage& page);
    QAction* addForCells(QMenu& menu, const Label& label, const std::function<void(CellCommands)>& run,
                         void (SamplesPane::*onSamples)() = nullptr);
    void addForKey(QMenu& menu, const Label& label);
    QAction* action(const char* id) const { return findChild<QAction*>(id); }

    void addFileMenu();
    void addFolderActions(QMenu& menu);
    void addGoMenu();
    void listLanguages(QMenu& menu);
    void addEditMenu();
    void addViewMenu();
    void addCellActions(QMenu& menu);
    void addTableMenu();
    void addColumnsMenu();
    void addSchemaMenu();
    void addPackMenu();
    void addMapMenu();
    void addCompareMenu();
    void addModActions(QMenu& menu);
    void addBaselineActions(QMenu& menu);
    void addHelpMenu();
    void addToolbar();
    void listRecentFiles(QMenu& menu);
    void listSamples(QMenu& menu);
    void followPage(DocumentPage* page);
    void adoptGrid(DocumentPage& page);
    void offerCommands();
    void showGridMenu(DocumentPage& page, const QPoint& point);

    MainWindow& window_;
    QList<QAction*> pageActions_;
    QList<QAction*> tableActions_;
    QMenu* columnsMenu_ = nullptr;
    QMenu* schemaMenu_ = nullptr;
    QMenu* packMenu_ = nullptr;
    QMenu* mapMenu_ = nullptr;
};

} // namespace rowsmith
