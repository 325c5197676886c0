#include "ui/window/main_window.h"

#include "ui/common/dialogs.h"
#include "ui/folder/folder_pane.h"
#include "ui/history/history_pane.h"
#include "ui/info/info_pane.h"
#include "ui/problems/problems_pane.h"
#include "ui/row/row_pane.h"
#include "ui/search/search_pane.h"
#include "ui/sql/sql_pane.h"
#include "ui/start/sample_files.h"
#include "ui/start/start_page.h"
#include "ui/texts/translation_pane.h"
#include "ui/window/menus.h"
#include "ui/window/theme.h"

#include <QCloseEvent>
#include <QDir>
#include <QDockWidget>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QTabBar>

namespace rowsmith {
namespace {

QDockWidget* dockOf(const Pane* pane)
{
    return qobject_cast<QDockWidget*>(pane->parentWidget());
}

/// As a click on its tab does. `raise` would have the central widget painted again too.
void raiseDock(const QMainWindow& window, QDockWidget& dock)
{
    for (QTabBar* bar : window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
        for (int tab = 0; bar->isVisible() && tab < bar->count(); ++tab) {
            if (bar->tabData(tab).value<quintptr>() == std::bit_cast<quintptr>(&dock) && !dock.isFloating()) {
                bar->setCurrentIndex(tab);
                return;
            }
        }
    }
    dock.raise();
}

} // namespace

MainWindow::MainWindow(QWidget* parent)
    : QMainWindow(parent), centre_(new QStackedWidget), start_(new StartPage(settings_)),
      folderHint_(plainLabel(tr("Pick a table in the Folder pane, or press Ctrl+P and type its name."))),
      tabs_(new DocumentTabs), navigator_(std::make_unique<Navigator>(*tabs_, settings_)), hex_(new HexPane),
      pool_(new PoolPane), samples_(new SamplesPane), compare_(new ComparePane), schema_(new SchemaPane),
      profile_(new ProfilePane), status_(new StatusLine)
{
    applyTheme(settings_.theme());
    setWindowIcon(QIcon(":/icons/rowsmith.svg"));
    setAcceptDrops(true);
    addStartPage();
    centre_->addWidget(tabs_);
    folderHint_->setAlignment(Qt::AlignCenter);
    folderHint_->setWordWrap(true);
    centre_->addWidget(folderHint_);
    setCentralWidget(centre_);
    setStatusBar(status_);
    addPanes();
    new Menus(*this);

    tabs_->tabBar()->installEventFilter(this);
    connect(tabs_, &QTabWidget::currentChanged, this, &MainWindow::showCurrentPage);
    connect(tabs_, &QTabWidget::tabCloseRequested, this, [this](int index) {
        if (finishEditingInPanes()) {
            tabs_->closePage(index);
        }
    });
    connect(tabs_, &DocumentTabs::fileUsed, this, [this](const QString& path) { settings_.noteRecentFile(path); });
    connect(tabs_, &DocumentTabs::done, this, [this](const QString& message) { status_->showMessage(message, 4'000); });
    connect(compare_, &ComparePane::busyChanged, this, &MainWindow::showBusy);

    if (!restoreGeometry(settings_.geometry())) {
        const QSize usual(1400, 900);
        // The frame needs room too.
        resize(usual.boundedTo(screen()->availableSize() * 0.95));
        if (size() != usual) {
            setWindowState(Qt::WindowMaximized);
        }
    }
    resetLayout();
    restoreState(settings_.dockLayout());
    showFolder();
    showCurrentPage();
}

MainWindow::~MainWindow()
{
    // Tabs and docks signal as they go, after this object's own members have gone.
    tabs_->tabBar()->removeEventFilter(this);
    tabs_->disconnect(this);
    compare_->disconnect(this);
    for (const Pane* pane : panes_) {
        dockOf(pane)->disconnect(pane);
    }
    tabs_->disconnect(navigator_.get());
    // It would come to the front and take the focus, which makes a pane commit text to a document that has gone.
    delete start_;
    delete tabs_;
    // The panes' work and signals lead to the navigator.
    qDeleteAll(panes_);
}

void MainWindow::addStartPage()
{
    centre_->addWidget(start_);
    connect(start_, &StartPage::actionWanted, this, [this](const QString& id) { findChild<QAction*>(id)->trigger(); });
    connect(start_, &StartPage::pathChosen, tabs_, qOverload<const QString&>(&DocumentTabs::open));
    connect(start_, &StartPage::sampleChosen, this, &MainWindow::openSample);
}

void MainWindow::openSample(const QString& name)
{
    attempt(this, tr("The samples cannot be copied to your data folder."),
            [&] { tabs_->open(QDir(unpackSamples()).filePath(name)); });
}

void MainWindow::forgetRecentFiles()
{
    settings_.forgetRecentFiles();
    start_->listRecentFiles();
}

QDockWidget* MainWindow::addPane(Pane* pane, const QString& name, const QString& title, Qt::DockWidgetArea area,
                                 const QString& keys)
{
    auto* const dock = new QDockWidget(title, this);
    dock->setObjectName(name);
    dock->setWidget(pane);
    dock->setProperty("homeArea", static_cast<int>(area));
    pane->setWindowTitle(title);
    pane->setProperty("keys", keys);
    panes_.append(pane);
    connect(dock, &QDockWidget::visibilityChanged, pane, &Pane::setInSight);
    return dock;
}

void MainWindow::addPanes()
{
    auto* const problems = new ProblemsPane(*navigator_);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::South);
    addPane(hex_, "hex", tr("Hex"), Qt::BottomDockWidgetArea, "Ctrl+2");
    addPane(compare_, "compare", tr("Compare"), Qt::BottomDockWidgetArea, "Ctrl+3");
    QDockWidget* const problemsDock = addPane(problems, "problems", tr("Problems"), Qt::BottomDockWidgetArea, "Ctrl+4");
    connect(problems, &ProblemsPane::countChanged, problemsDock, [problemsDock](std::size_t count) {
        problemsDock->setWindowTitle(count == 0 ? tr("Problems") : tr("Problems (%L1)").arg(count));
    });
    auto* const sql = new SqlPane([this] { return navigator_->namedTables(); }, settings_);
    addPane(sql, "sql", tr("SQL"), Qt::BottomDockWidgetArea, "Ctrl+J");
    connect(sql, &SqlPane::runWanted, this, [this, sql] {
        if (finishEditing()) {
            navigator_->rescan();
            sql->run();
        }
    });
    addPane(new SearchPane(*navigator_), "search", tr("Search"), Qt::BottomDockWidgetArea, "Ctrl+Alt+F");
    addPane(new TranslationPane(*navigator_), "translations", tr("Translations"), Qt::BottomDockWidgetArea, {});
    folder_ = new FolderPane(*navigator_);
    addPane(folder_, "folder", tr("Folder"), Qt::LeftDockWidgetArea, "Ctrl+Alt+P");
    connect(navigator_.get(), &Navigator::folderChanged, this, &MainWindow::showFolder);
    addPane(new HistoryPane, "history", tr("History"), Qt::BottomDockWidgetArea, "Ctrl+Shift+H");
    addPane(new InfoPane, "info", tr("File"), Qt::BottomDockWidgetArea, "Ctrl+7");
    addPane(pool_, "pool", tr("Strings"), Qt::RightDockWidgetArea, "Ctrl+5");
    addPane(new RowPane, "row", tr("Row"), Qt::RightDockWidgetArea, "Ctrl+0");
    addPane(samples_, "samples", tr("Samples"), Qt::RightDockWidgetArea, "Ctrl+6");

    addPane(schema_, "schema", tr("Schema"), Qt::RightDockWidgetArea, "Ctrl+8");
    addPane(profile_, "profile", tr("Profile"), Qt::RightDockWidgetArea, "Ctrl+9");
    connect(&schema_->fieldMaker(), &FieldMaker::finished, this, [this] { tabs_->currentPage()->setFocus(); });
    connect(profile_, &ProfilePane::rowsChosen, this, [this](const std::vector<RowId>& ids, const QString& condition) {
        tabs_->currentPage()->filtering().setPicked(ids, condition);
    });
}

void MainWindow::resetLayout()
{
    putAwayLayout_.clear();
    // In a low window the panes at the right need all of its height.
    setCorner(Qt::BottomRightCorner, height() < 700 ? Qt::RightDockWidgetArea : Qt::BottomDockWidgetArea);
    QMap<int, QDockWidget*> firstInArea;
    for (const Pane* pane : panes_) {
        QDockWidget* const dock = dockOf(pane);
        const int area = dock->property("homeArea").toInt();
        dock->setFloating(false);
        addDockWidget(static_cast<Qt::DockWidgetArea>(area), dock);
        dock->show();
        if (firstInArea.contains(area)) {
            tabifyDockWidget(firstInArea[area], dock);
        } else {
            firstInArea[area] = dock;
        }
    }
    for (QDockWidget* dock : firstInArea) {
        dock->raise();
    }
    resizeDocks({dockOf(hex_)}, {height() / 3}, Qt::Vertical);
    resizeDocks({dockOf(pool_)}, {std::min(std::max(width() / 4, 44 * fontMetrics().averageCharWidth()), width() / 3)},
                Qt::Horizontal);
    showFolder();
}

/// With nothing open the panes are empty, so the start page gets their room.
void MainWindow::fitToContent()
{
    if (tabs_->count() != 0 || navigator_->folder() != nullptr) {
        centre_->setCurrentWidget(tabs_->count() != 0 ? static_cast<QWidget*>(tabs_) : folderHint_);
        bringBackPanes();
        return;
    }
    centre_->setCurrentWidget(start_);
    if (isVisible() && putAwayLayout_.isEmpty()) {
        putAwayLayout_ = saveState();
        for (const Pane* pane : panes_) {
            dockOf(pane)->hide();
        }
    }
}

void MainWindow::bringBackPanes()
{
    if (!putAwayLayout_.isEmpty()) {
        restoreState(std::exchange(putAwayLayout_, {}));
        dockOf(folder_)->setVisible(navigator_->folder() != nullptr);
    }
}

void MainWindow::showFolder()
{
    const bool open = navigator_->folder() != nullptr;
    fitToContent();
    dockOf(folder_)->setVisible(open);
    if (open) {
        resizeDocks({dockOf(folder_)}, {40 * fontMetrics().averageCharWidth()}, Qt::Horizontal);
        folder_->setFocus();
    }
}

void MainWindow::bringForward(Pane& pane)
{
    bringBackPanes();
    dockOf(&pane)->show();
    raiseDock(*this, *dockOf(&pane));
    pane.setInSight(true);
}

bool MainWindow::finishEditing()
{
    return finishEditingInPanes() && (tabs_->currentPage() == nullptr || tabs_->currentPage()->grid().finishEditing());
}

bool MainWindow::finishEditingInPanes()
{
    return std::ranges::all_of(panes_, &Pane::finishEditing);
}

/// A map has samples and no strings, and the other formats the reverse, so one of the two takes the other's place.
void MainWindow::raiseFittingPane(const DocumentPage& page)
{
    QDockWidget* const fitting = page.map() ? dockOf(samples_) : dockOf(pool_);
    QDockWidget* const other = page.map() ? dockOf(pool_) : dockOf(samples_);
    if (tabifiedDockWidgets(fitting).contains(other) && (!isVisible() || !other->visibleRegion().isEmpty())) {
        fitting->raise();
    }
}

void MainWindow::showCurrentPage()
{
    DocumentPage* const page = tabs_->currentPage();

    finishEditingInPanes();
    fitToContent();
    for (Pane* pane : panes_) {
        pane->setDocument(page ? &page->document() : nullptr, page ? &page->selection() : nullptr);
    }
    status_->setPage(page);
    if (page) {
        undoGroup_.addStack(&page->document().undoStack());
        connect(&page->document(), &Document::titleChanged, this, &MainWindow::showTitle, Qt::UniqueConnection);
        connect(&page->document(), &Document::busyChanged, this, &MainWindow::showBusy, Qt::UniqueConnection);
        connect(&page->document(), &Document::schemaChanged, this, &MainWindow::announcePage, Qt::UniqueConnection);
        raiseFittingPane(*page);
        page->setFocus();
    }
    undoGroup_.setActiveStack(page ? &page->document().undoStack() : nullptr);
    showTitle();
    showBusy();
    announcePage();
}

void MainWindow::announcePage()
{
    emit pageChanged(tabs_->currentPage());
}

void MainWindow::showTitle()
{
    DocumentPage* const page = tabs_->currentPage();
    if (page == nullptr) {
        setWindowTitle("Rowsmith[*]");
        setWindowModified(false);
        return;
    }
    Document& document = page->document();
    QString name = &document.root() == &document ? document.name() : document.root().name() + " › " + document.name();
    setWindowTitle(name.replace("[*]", "[*][*]") + "[*] — Rowsmith");
    setWindowModified(document.root().isModified());
}

void MainWindow::showBusy()
{
    DocumentPage* const page = tabs_->currentPage();
    status_->setBusy(page != nullptr && (page->document().isEncoding() || compare_->isComparing()));
}

/// Tabs take no focus, so nothing else commits text that is being typed, or stays with text that is refused.
bool MainWindow::eventFilter(QObject* watched, QEvent* event)
{
    const bool turnsPage = event->type() == QEvent::MouseButtonPress || event->type() == QEvent::Wheel;
    return (watched == tabs_->tabBar() && turnsPage && !finishEditing()) || QMainWindow::eventFilter(watched, event);
}

void MainWindow::showEvent(QShowEvent* event)
{
    fitToContent();
    QMainWindow::showEvent(event);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(finishEditing() && tabs_->mayCloseAll());
    if (event->isAccepted()) {
        settings_.setLayout(saveGeometry(), putAwayLayout_.isEmpty() ? saveState() : putAwayLayout_);
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile));
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // Later, so that a dialog does not hold up the program that the files came from.
    QTimer::singleShot(0, this, [this, urls = event->mimeData()->urls()] {
        for (const QUrl& url : urls) {
            if (url.isLocalFile()) {
                tabs_->open(url.toLocalFile());
            }
        }
    });
}

} // namespace rowsmith
