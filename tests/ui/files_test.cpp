#include "tests/ui/driver.h"
#include "ui/common/task.h"
#include "ui/problems/problems_pane.h"

#include <QAction>
#include <QDir>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QSemaphore>
#include <QTabBar>
#include <QTextDocument>
#include <QWindow>

using namespace rowsmith;
using namespace rowsmith::test;

namespace {

constexpr int cost = 2;

std::string creaturesCosting(int first)
{
    Tbl table = creatures();
    table.rows[0][cost] = first;
    return table.bytes();
}

void clickCloseButton(Driver& ui, int tab)
{
    ui.click(*ui.window().tabs().tabBar()->tabButton(tab, QTabBar::RightSide));
}

void clickTab(Driver& ui, int tab)
{
    const QTabBar& bar = *ui.window().tabs().tabBar();
    ui.click(bar, bar.tabRect(tab).center());
}

void startTypingInThePool(Driver& ui, const QString& text)
{
    ui.click(ui.find<CellView>("poolStrings"), 0, PoolModel::Text);
    ui.press("F2 Ctrl+A");
    ui.type(text);
}

/// Awaits work that lasts until `act` has been done to its progress dialog. Returns whether it was asked to stop.
bool whileWaiting(Driver& ui, const std::function<void(QWidget&)>& act)
{
    QSemaphore acted;
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
        const auto showsProgress = [](const QDialog* dialog) {
            return dialog->isVisible() && dialog->findChild<QProgressBar*>();
        };
        if (std::ranges::any_of(ui.window().findChildren<QDialog*>(), showsProgress)) {
            watch.stop();
            act(ui.grid());
            acted.release();
        }
    });
    watch.start(1);
    const bool stopped = Task<bool>([&](const std::stop_token& stop) {
                             acted.acquire();
                             return stop.stop_requested();
                         }).await(&ui.page(), "Working…");
    ui.settle();
    return stopped;
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void eachTabHasItsOwnEditsAndPanes()
    {
        Driver ui;
        ui.open(creatures());
        ui.setCell(0, cost, "11");
        ui.open(weapons());
        QCOMPARE(ui.bytes(), weapons().bytes());
        ui.press("Ctrl+Z Ctrl+Tab");
        QCOMPARE(ui.bytes(), creaturesCosting(11));
        QCOMPARE(ui.current(), "1,2");
        QVERIFY(ui.grid().hasFocus());
        ui.open(weapons());
        QCOMPARE(ui.window().tabs().count(), 2);
        QCOMPARE(ui.document().name(), "weapons.xlc");
    }

    void closingAsks_data()
    {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QMessageBox::StandardButton>("answer");
        for (const char* key : {"Ctrl+W", "Ctrl+Q"}) {
            QTest::addRow("%s, save", key) << key << QMessageBox::Save;
            QTest::addRow("%s, discard", key) << key << QMessageBox::Discard;
            QTest::addRow("%s, cancel", key) << key << QMessageBox::Cancel;
        }
    }

    void closingAsks()
    {
        QFETCH(QString, key);
        QFETCH(QMessageBox::StandardButton, answer);
        Driver ui;
        ui.open(creatures());
        ui.clickCell(0, cost);
        ui.type("11");
        ui.willAnswer(answer);
        ui.press(key);
        EXPECT_CONTAINS(ui.message(), "creatures.tbl has unsaved edits");
        QCOMPARE(ui.window().isVisible() && ui.window().tabs().count() == 1, answer == QMessageBox::Cancel);
        QCOMPARE(ui.folder().read("creatures.tbl"), creaturesCosting(answer == QMessageBox::Save ? 11 : 10));
    }

    void textBeingTypedSurvivesLeavingTheTab_data()
    {
        QTest::addColumn<bool>("inPool");
        QTest::newRow("grid") << false;
        QTest::newRow("pool") << true;
    }

    void textBeingTypedSurvivesLeavingTheTab()
    {
        QFETCH(bool, inPool);
        Driver ui;
        const auto startTyping = [&](const QString& text) {
            if (inPool) {
                startTypingInThePool(ui, text);
            } else {
                ui.clickCell(0, 1);
                ui.type(text);
            }
        };
        ui.open(weapons());
        ui.open(creatures());
        startTyping("Fox");
        clickTab(ui, 0);
        clickTab(ui, 1);
        QCOMPARE(ui.column(1), "Fox|Heron|Boar");

        ui.press("Ctrl+S");
        startTyping("Elk");
        ui.willAnswer(QMessageBox::Cancel);
        clickCloseButton(ui, 1);
        QCOMPARE(ui.column(1), "Elk|Heron|Boar");
    }

    void failedSaveKeepsTheFileAndTheEdits()
    {
        Driver ui;
        ui.open("mod/creatures.tbl", creatures().bytes());
        ui.setCell(0, cost, "11");
        QVERIFY(QDir(ui.folder().path()).rename("mod", "moved"));
        ui.willAnswer(QMessageBox::Ok);
        ui.press("Ctrl+S");
        EXPECT_CONTAINS(ui.message(), "creatures.tbl was not saved");
        ui.willAnswer(QMessageBox::Save);
        ui.willAnswer(QMessageBox::Ok);
        ui.press("Ctrl+W");
        QVERIFY(ui.document().isModified());
        QCOMPARE(ui.folder().read("moved/creatures.tbl"), creatures().bytes());

        QVERIFY(QDir(ui.folder().path()).rename("moved", "mod"));
        ui.press("Ctrl+S");
        QCOMPARE(ui.folder().read("mod/creatures.tbl"), creaturesCosting(11));
    }

    void saveAsMovesTheDocumentToTheNewFile()
    {
        Driver ui;
        ui.open(creatures());
        ui.setCell(0, cost, "11");
        ui.willPick("copy.tbl");
        ui.press("Ctrl+Shift+S");
        QCOMPARE(ui.folder().read("copy.tbl"), creaturesCosting(11));
        QCOMPARE(ui.window().tabs().tabText(0), "copy.tbl");
        ui.setCell(0, cost, "12");
        ui.press("Ctrl+S");
        QCOMPARE(ui.folder().read("copy.tbl"), creaturesCosting(12));
        QCOMPARE(ui.folder().read("creatures.tbl"), creatures().bytes());
    }

    void asksBeforeReplacingAnotherProgramsChanges()
    {
        Driver ui;
        ui.open(creatures());
        ui.folder().write("creatures.tbl", "rewritten");
        ui.setCell(0, cost, "11");
        ui.willAnswer(QMessageBox::Cancel);
        ui.press("Ctrl+S");
        EXPECT_CONTAINS(ui.message(), "Another program has changed creatures.tbl");
        QCOMPARE(ui.folder().read("creatures.tbl"), "rewritten");
        ui.willAnswer(QMessageBox::Yes);
        ui.press("Ctrl+S Ctrl+S");
        QCOMPARE(ui.folder().read("creatures.tbl"), creaturesCosting(11));
    }

    void damagedFileIsNamedWithTheOffset()
    {
        Driver ui;
        ui.folder().write("cut.tbl", creatures().bytes().substr(0, 200));
        ui.willPick("cut.tbl");
        ui.willAnswer(QMessageBox::Ok);
        ui.press("Ctrl+O");
        EXPECT_CONTAINS(ui.message(), "cut.tbl cannot be opened");
        EXPECT_CONTAINS(ui.message(), "offset 0x");
        QCOMPARE(ui.window().tabs().count(), 0);
        QVERIFY(!ui.window().findChild<QAction*>("save")->isEnabled());
    }

    void markupInAFileStaysPlain()
    {
        const QString markup = "<b>bold</b> &amp; <img src='a.png'>";
        Tbl table = creatures();
        table.columns[1].name = markup.toStdU16String();
        table.rows[0][1] = markup.toStdU16String();
        Driver ui;
        ui.open(table);
        ui.press("Right Ctrl+K");
        const QAbstractItemModel& model = *ui.grid().model();
        for (const QVariant& tip :
             {model.index(0, 1).data(Qt::ToolTipRole), model.headerData(1, Qt::Horizontal, Qt::ToolTipRole),
              ui.find<CellView>("poolStrings").currentIndex().data(Qt::ToolTipRole),
              ui.find<CellView>("poolUsers").model()->index(0, 0).data(Qt::ToolTipRole)}) {
            QTextDocument shown;
            shown.setHtml(tip.toString());
            EXPECT_CONTAINS(shown.toPlainText().toStdString(), markup.toStdString());
        }
        int showing = 0;
        for (const QLabel* label : ui.window().findChildren<QLabel*>()) {
            if (label->text().contains(markup)) {
                ++showing;
                QCOMPARE(label->textFormat(), Qt::PlainText);
            }
        }
        QVERIFY(showing >= 2);
    }

    void closesWhileWorkIsUnderWay()
    {
        Tbl table = creatures();
        for (int id = 10; id < 2'000; ++id) {
            table.rows.push_back({id, QString::number(id).toStdU16String(), 0, 0, 0, 0, u""});
        }
        Driver ui;
        const auto startWork = [&](const QString& name) {
            ui.open(name, table.bytes());
            ui.press("Ctrl+K");
            ui.window().comparePane().compareWithOriginal();
            ui.window().findChild<PoolModel*>()->setFilter({.text = "1"});
            ui.page().commands().duplicate();
            ui.document().undoStack().undo();
            QVERIFY(ui.document().isEncoding());
        };
        ui.open(weapons());
        startWork("closed.tbl");
        QVERIFY(ui.window().tabs().closePage(1));
        ui.settle();
        QCOMPARE(ui.bytes(), weapons().bytes());
        QCOMPARE(ui.window().comparePane().comparison()->size(), weapons().bytes().size());
        startWork("left open.tbl");
        QVERIFY(ui.window().close());
    }

    void emptyTableTakesEveryCommand_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<std::string>("bytes");
        QTest::newRow("tbl") << "empty.tbl" << Tbl{.columns = creatures().columns}.bytes();
        QTest::newRow("xlce") << "empty.xlc" << Xlce{.rowSize = 12}.bytes();
    }

    void emptyTableTakesEveryCommand()
    {
        QFETCH(QString, name);
        QFETCH(std::string, bytes);
        Driver ui;
        ui.open(name, bytes);
        ui.press("Return F2 Down Ctrl+Space Shift+Space Ctrl+A Ctrl+C Ctrl+R Ctrl+Del Ctrl+Shift+D Alt+Up F8 Ctrl+S");
        QCOMPARE(ui.folder().read(name), bytes);
        ui.press("Ctrl+1 Ctrl+I");
        ui.enter("7");
        QCOMPARE(ui.column(0), "7");
        ui.press("Ctrl+Del");
        QCOMPARE(ui.bytes(), bytes);
    }

    void problemIsFixedInOneUndoStep()
    {
        Tbl table = creatures();
        table.lookup = std::vector<std::uint32_t>(6, 0);
        Driver ui;
        ui.open(table);
        auto& list = ui.find<CellView>("Problems");
        EXPECT_CONTAINS(listed(*list.model(), 2), "id lookup");
        ui.press("Ctrl+4");
        ui.click(list, 0, 2);
        ui.click(*ui.window().findChild<ProblemsPane*>()->findChild<QPushButton*>());
        QCOMPARE(list.model()->rowCount(), 0);
        QCOMPARE(ui.bytes(), creatures().bytes());
        ui.press("Ctrl+Z");
        QCOMPARE(ui.bytes(), table.bytes());
    }

    void anOpenedSchemaIsFollowedOnlyIfItFits()
    {
        Driver ui;
        ui.open(weapons(), "");
        ui.folder().write("wrong.yaml", "name: wrong\nrow_size: 2\nfields: [{name: a, type: u16}]\n");
        ui.folder().write("right.yaml", weaponsSchema);
        ui.willPick("wrong.yaml");
        ui.trigger("openSchema");
        EXPECT_CONTAINS(ui.label("schemaFault"), "Line 2: row_size is 2");
        QCOMPARE(ui.grid().model()->columnCount(), 12);
        ui.willPick("right.yaml");
        ui.trigger("openSchema");
        QCOMPARE(ui.column(2), "Dagger|Spear|Bow");
        QCOMPARE(ui.window().tabs().count(), 1);
        QVERIFY(ui.grid().hasFocus());
    }

    void foundSchemaThatDoesNotFitIsNamedAboveTheGrid()
    {
        Driver ui;
        ui.open(weapons(), "name: weapons\nrow_size: 2\nfields: [{name: a, type: u16}]\n");
        QCOMPARE(ui.grid().model()->columnCount(), 12);
        QVERIFY(std::ranges::any_of(ui.page().findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text().startsWith("Opened without its schema");
        }));
    }

    void saveAsRefusesAFileThatIsOpenInAnotherTab()
    {
        Driver ui;
        ui.open("other.tbl", creaturesCosting(11));
        ui.open(creatures());
        ui.willPick("other.tbl");
        ui.willAnswer(QMessageBox::Yes);
        ui.willAnswer(QMessageBox::Ok);
        ui.press("Ctrl+Shift+S");
        EXPECT_CONTAINS(ui.message(), "open in another tab");
        QCOMPARE(ui.folder().read("other.tbl"), creaturesCosting(11));
        QCOMPARE(ui.document().name(), "creatures.tbl");
    }

    void saveAsAddsAMissingExtension()
    {
        Driver ui;
        ui.open(creatures());
        ui.willPick("copy");
        ui.press("Ctrl+Shift+S");
        QCOMPARE(ui.folder().listing(), "copy.tbl creatures.tbl");
    }

    void refusedTextSurvivesAClickElsewhere_data()
    {
        QTest::addColumn<int>("column");
        QTest::addColumn<QString>("target");
        for (const char* target : {"cell", "frozen column", "hex", "pool", "tab"}) {
            QTest::addRow("from a cell to %s", target) << cost << target;
            QTest::addRow("from the key to %s", target) << 0 << target;
        }
    }

    void refusedTextSurvivesAClickElsewhere()
    {
        QFETCH(int, column);
        QFETCH(QString, target);
        Driver ui;
        ui.open(weapons());
        ui.open(creatures());
        ui.clickCell(0, column);
        ui.type("9x");
        if (target == "hex") {
            ui.clickByte(ui.bytes().find(littleEndian(30, 4)));
        } else if (target == "pool") {
            ui.click(ui.find<CellView>("poolStrings"), 2, PoolModel::Text);
        } else if (target == "tab") {
            clickTab(ui, 0);
        } else {
            ui.clickCell(2, target == "cell" ? 1 : 0);
        }
        QCOMPARE(ui.current(), "0," + std::to_string(column));
        EXPECT_CONTAINS(ui.calloutText(), "9x");
        ui.press("Ctrl+S");
        const auto* const editor = qobject_cast<QLineEdit*>(QApplication::focusWidget());
        QCOMPARE(editor ? editor->text() : QString(), "9x");
        ui.press("End Backspace Return");
        QCOMPARE(ui.column(column), column == cost ? "9|20|30" : "9|2|5");
    }

    void keysTypedDuringAWaitArriveAfterwards()
    {
        Driver ui;
        ui.open(creatures());
        ui.clickCell(0, cost);
        QVERIFY(!whileWaiting(ui, [](QWidget& grid) { QTest::keyClicks(&grid, "11\r"); }));
        QTRY_COMPARE_WITH_TIMEOUT(ui.column(cost), "11|20|30", Driver::patienceMs);
    }

    void aShortcutDuringAWaitKeepsItsPlaceAmongTheKeys()
    {
        Driver ui;
        ui.open(creatures());
        ui.clickCell(0, cost);
        whileWaiting(ui, [&](QWidget& grid) {
            QTest::keyClicks(&grid, "11\r");
            QTest::keyClick(&grid, Qt::Key_G, Qt::ControlModifier);
            QTest::keyClicks(&grid, "5\r");
            QTest::mouseClick(ui.grid().viewport(), Qt::LeftButton, {}, {5, 5});
            QCOMPARE(ui.column(cost), "10|20|30");
        });
        QTRY_VERIFY(ui.current().starts_with("2,"));
        QCOMPARE(ui.column(cost), "11|20|30");
    }

    void theWindowDoesNotCloseDuringAWait()
    {
        Driver ui;
        ui.open(creatures());
        whileWaiting(ui, [&](QWidget& /*grid*/) {
            QCloseEvent close;
            QSpontaneKeyEvent::setSpontaneous(&close);
            qApp->notify(ui.window().windowHandle(), &close);
        });
        QVERIFY(ui.window().isVisible());
    }

    void escapeCancelsAWaitAndWhatWasTyped()
    {
        Driver ui;
        ui.open(creatures());
        ui.clickCell(0, cost);
        QVERIFY(whileWaiting(ui, [](QWidget& grid) {
            QTest::keyClicks(&grid, "11");
            QTest::keyClick(&grid, Qt::Key_Escape);
        }));
        ui.enter("7");
        QCOMPARE(ui.column(cost), "7|20|30");
    }
};

QTEST_MAIN(FilesTest)
#include "files_test.moc"
