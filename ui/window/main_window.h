#pragma once

#include "ui/compare/compare_pane.h"
#include "ui/hex/hex_pane.h"
#include "ui/models/settings.h"
#include "ui/pool/pool_pane.h"
#include "ui/profile/profile_pane.h"
#include "ui/samples/samples_pane.h"
#include "ui/schema/schema_pane.h"
#include "ui/window/navigator.h"
#include "ui/window/status_line.h"

#include <QMainWindow>
#include <QUndoGroup>

class QLabel;
class QStackedWidget;

namespace rowsmith {

class StartPage;

/// Wires the tabs to the panes around them. Menus has the actions.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(QWidget* parent = nullptr);
    ~MainWindow() override;

    DocumentTabs& tabs() const { return *tabs_; }
    Navigator& navigator() const { return *navigator_; }
    HexPane& hexPane() const { return *hex_; }
    PoolPane& poolPane() const { return *pool_; }
    SamplesPane& samplesPane() const { return *samples_; }
    SchemaPane& schemaPane() const { return *schema_; }
    ProfilePane& profilePane() const { return *profile_; }
    ComparePane& comparePane() const { return *compare_; }
    QUndoGroup& undoGroup() { return undoGroup_; }
    Settings& settings() { return settings_; }
    const QList<Pane*>& panes() const { return panes_; }

    /// Shows a pane's dock and puts it in front.
    void bringForward(Pane& pane);
    /// Commits text that is being typed anywhere in the window. False if it is refused.
    bool finishEditing();
    void resetLayout();
    /// Opens the user's copy of a sample; with no name, the folder of them all.
    void openSample(const QString& name);
    void forgetRecentFiles();

signals:
    /// Also when it has a new schema. Null once the last file is closed.
    void pageChanged(rowsmith::DocumentPage* page);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addStartPage();
    QDockWidget* addPane(Pane* pane, const QString& name, const QString& title, Qt::DockWidgetArea area,
                         const QString& keys);
    void addPanes();
    bool finishEditingInPanes();
    void showCurrentPage();
    void raiseFittingPane(const DocumentPage& page);
    void fitToContent();
    void bringBackPanes();
    void showFolder();
    void announcePage();
    void showTitle();
    void showBusy();

    Settings settings_;
    QUndoGroup undoGroup_;
    QStackedWidget* centre_;
    StartPage* start_;
    QLabel* folderHint_;
    DocumentTabs* tabs_;
    std::unique_ptr<Navigator> navigator_;
    Pane* folder_ = nullptr;
    HexPane* hex_;
    PoolPane* pool_;
    SamplesPane* samples_;
    ComparePane* compare_;
    SchemaPane* schema_;
    ProfilePane* profile_;
    StatusLine* status_;
    QList<Pane*> panes_;
    /// How the docks were before they were put away; empty unless they are.
    QByteArray putAwayLayout_;
};

} // namespace rowsmith
