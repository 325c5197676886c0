#include "tests/ui/driver.h"
#include "ui/models/cell_roles.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QLineEdit>
#include <QPlainTextEdit>

using namespace rowsmith;
using namespace rowsmith::test;

namespace {

enum Item : std::uint8_t { Id, Cost, Spare, Title };

Tbl items()
{
    return {.columns = {{u"ID"}, {u"cost"}, {u"spare"}, {u"title", Tbl::Type::String}},
            .rows = {{1, 10, 0, u"Axe"}, {2, 25, 0, u"Bow"}, {3, 30, 0, u"Long Bow"}}};
}

void openItems(Driver& ui)
{
    ui.open("items.tbl", items().bytes());
}

void filter(Driver& ui, int column, const QString& text)
{
    ui.click(ui.page().filterRow(), ui.page().filterRow().boxOf(column).center());
    ui.enter(text);
}

void paste(Driver& ui, const QString& text)
{
    QApplication::clipboard()->setText(text);
    ui.press("Ctrl+V");
}

void runSql(Driver& ui, const QString& sql)
{
    ui.press("Ctrl+J");
    ui.find<QPlainTextEdit>("SQL text").setPlainText(sql);
    ui.press("Ctrl+Return");
}

std::string shownNames(const Driver& ui)
{
    QStringList names;
    for (const int column : ui.grid().shownColumns()) {
        names.append(ui.grid().model()->headerData(column, Qt::Horizontal).toString());
    }
    return names.join(u' ').toStdString();
}

} // namespace

class BulkTest : public QObject {
    Q_OBJECT

private slots:
    void selectionFollowsRowsThatAPasteMoves()
    {
        Driver ui;
        ui.open("en-US.bin", Ltex{.rows = {{1, u"a"}, {2, u"b"}, {3, u"c"}, {10, u"d"}}}.bytes());
        paste(ui, "50\n5\n");
        ui.press("Ctrl+=");
        ui.enter("+1");
        QCOMPARE(ui.column(0) + ' ' + ui.column(1), "3|6|10|51 c|b|d|a");
    }

    void undoLeavesTheCursorInAShownColumn()
    {
        Driver ui;
        openItems(ui);
        ui.setCell(0, Cost, "9");
        ui.trigger("hideColumns");
        ui.press("Ctrl+Z");
        paste(ui, "66");
        QCOMPARE(ui.column(Cost) + ' ' + ui.column(Spare), "10|25|30 66|0|0");
    }

    void quotesThatQuoteNothingArePasted()
    {
        Driver ui;
        openItems(ui);
        ui.clickCell(0, Title);
        paste(ui, "\"Halt!\"\r\n\"a \"\"b\"\"\"\r\n");
        QCOMPARE(ui.column(Title), "\"Halt!\"|a \"b\"|Long Bow");
    }

    void findMatchesTheFormThatIsShown()
    {
        Driver ui;
        openItems(ui);
        ui.clickCell(0, Cost);
        ui.trigger("showHex");
        ui.press("Ctrl+F");
        ui.enter("0x0000001e");
        QCOMPARE(ui.current(), "2,1");
    }

    void selectedColumnsArePinnedTogether()
    {
        Driver ui;
        openItems(ui);
        ui.clickCell(0, Spare);
        ui.press("Shift+Right");
        ui.trigger("pin");
        QCOMPARE(ui.grid().columnOrder().join(u' '), "ID spare title cost");
        QCOMPARE(ui.grid().pinnedCount(), 3);
    }

    void sqlRefusesANameThatFitsTwoTables()
    {
        Driver ui;
        openItems(ui);
        ui.open("items.bin", Ltex{.rows = {{1, u"a"}}}.bytes());
        runSql(ui, "DELETE FROM items");
        EXPECT_CONTAINS(ui.label("sqlOutcome"), R"(use "items.tbl" or "items.bin")");
        ui.willAnswer(QMessageBox::Ok);
        runSql(ui, R"(UPDATE "items.bin" SET text = 'b'; UPDATE "items.tbl" SET cost = 1)");
        QCOMPARE(ui.column(1), "b");
        ui.willAnswer(QMessageBox::Discard);
        ui.willAnswer(QMessageBox::Yes);
        ui.press("Ctrl+W Ctrl+Z");
        EXPECT_CONTAINS(ui.message(), "items.bin, which has been closed");
        QCOMPARE(ui.column(Cost), "10|25|30");
    }

    void pasteLandsOnTheRowsInSightUnderASortAndAFilter()
    {
        Driver ui;
        openItems(ui);
        ui.press("Alt+Down");
        filter(ui, Id, "!=2");
        QCOMPARE(ui.column(Id), "3|1");
        QCOMPARE(ui.label("shownRows"), "2 of 3 rows: ID !=2");
        ui.clickCell(0, Cost);
        paste(ui, "7\r\n8\r\n");
        ui.press("Alt+Home Ctrl+Shift+A");
        QCOMPARE(ui.column(Cost), "8|25|7");
        ui.press("Ctrl+Z");
        QCOMPARE(ui.bytes(), items().bytes());
    }

    void copyAndPasteFollowHiddenAndMovedColumns()
    {
        Driver ui;
        openItems(ui);
        ui.trigger("hideZeros");
        ui.clickCell(0, Title);
        ui.press("Alt+Shift+Left");
        QCOMPARE(shownNames(ui), "ID title cost");
        ui.press("Shift+Right Ctrl+X");
        QCOMPARE(QApplication::clipboard()->text().trimmed(), "Axe\t10");
        ui.clickCell(1, Title);
        ui.press("Shift+Down Ctrl+V");
        QCOMPARE(ui.column(Title), "|Axe|Axe");
        QCOMPARE(ui.column(Cost), "0|10|10");
    }

    void aRefusedPasteChangesNothingAndNamesTheCell()
    {
        Driver ui;
        openItems(ui);
        ui.clickCell(0, Cost);
        paste(ui, "1\nlots\n");
        EXPECT_CONTAINS(ui.calloutText(), "ow 1, cost: \"lots\" is not a whole number");
        QVERIFY(!ui.document().isModified());
    }

    void pasteAtTheLastRowAddsRowsInOneStep()
    {
        Driver ui;
        openItems(ui);
        ui.clickCell(2, Cost);
        paste(ui, "4\n5\n6\n");
        QCOMPARE(ui.column(Cost), "10|25|4|5|6");
        QCOMPARE(ui.label("selectionStatus"), "3 cells · sum 15 · min 4 · max 6   ");
        QCOMPARE(ui.document().undoStack().count(), 1);
    }

    void cellsAreFilledClearedAndOperatedOn()
    {
        Driver ui;
        openItems(ui);
        ui.press("Right Ctrl+Space Ctrl+=");
        ui.enter("* 1.1");
        QCOMPARE(ui.column(Cost), "11|28|33");
        QCOMPARE(ui.window().statusBar()->currentMessage(), "3 cells changed; 1 result rounded to a whole number");
        ui.trigger("fillSeries");
        QCOMPARE(ui.column(Cost), "11|12|13");
        ui.press("Ctrl+D");
        QCOMPARE(ui.column(Cost), "11|11|11");
        ui.press("Ctrl+2 Del");
        QCOMPARE(ui.column(Cost), "11|11|11");
        ui.press("Ctrl+1 Del");
        QCOMPARE(ui.column(Cost), "0|0|0");
    }

    void aFaultyFilterSaysWhyAndHidesNothing()
    {
        Driver ui;
        openItems(ui);
        filter(ui, Cost, ">x");
        EXPECT_CONTAINS(ui.calloutText(), "\"x\"");
        QCOMPARE(ui.column(Id), "1|2|3");
        ui.press("Esc");
        filter(ui, Title, "nothing");
        QCOMPARE(ui.column(Id), "");
        filter(ui, Title, "bow");
        ui.setCell(0, Cost, "1");
        ui.press("Ctrl+Shift+R");
        QCOMPARE(ui.column(Id), "2");
    }

    void textIsFoundAndReplacedInTheTableOrTheSelection()
    {
        Driver ui;
        openItems(ui);
        ui.press("Ctrl+F");
        ui.enter("bow");
        QCOMPARE(ui.current(), "1,3");
        ui.press("F3");
        QCOMPARE(ui.current(), "2,3");
        ui.clickCell(0, Title);
        ui.press("Shift+Down Ctrl+F Tab");
        ui.type("Sling");
        ui.click(ui.find<QWidget>("Replace All"));
        QCOMPARE(ui.column(Title), "Axe|Sling|Long Bow");
    }

    void columnChoicesAreRememberedOutsideTheFile()
    {
        Driver ui;
        openItems(ui);
        ui.setCell(0, Cost, "-2");
        ui.trigger("showSigned");
        ui.press("Alt+Up Right");
        QCOMPARE(ui.column(Cost), "-2|25|30");
        ui.trigger("hideColumns");
        ui.trigger("pin");
        ui.press("Ctrl+S Ctrl+W");
        ui.window().tabs().open(ui.folder().path("items.tbl"));
        QCOMPARE(shownNames(ui), "ID title cost");
        QCOMPARE(ui.grid().pinnedCount(), 2);
        QCOMPARE(ui.column(Cost), "-2|25|30");
        ui.press("Ctrl+T");
        ui.enter("spa");
        QCOMPARE(ui.current(), "0,2");
        QCOMPARE(shownNames(ui), "ID title cost spare");
    }

    void theRowPaneIsSearchedAndEdited()
    {
        Driver ui;
        openItems(ui);
        ui.press("Down Ctrl+0");
        ui.enter("cos");
        QCOMPARE(listed(*ui.find<CellView>("Row form").model(), 1), "25");
        ui.enter("26");
        QCOMPARE(ui.column(Cost), "10|26|30");
    }

    void aCopiedTextIsPastedAsItWas()
    {
        Driver ui;
        ui.open(creatures());
        for (const QString text : {"a;b", " led", "\"Halt!\"", "=1;2"}) {
            QVERIFY(ui.grid().model()->setData(ui.grid().model()->index(0, 1), text));
            ui.clickCell(0, 1);
            ui.press("Ctrl+C Down Ctrl+V");
            QCOMPARE(ui.grid().model()->index(1, 1).data(Qt::EditRole).toString(), text);
        }
    }

    void theHistoryGoesToAnyStep()
    {
        Driver ui;
        openItems(ui);
        ui.press("Right");
        for (const char* text : {"1", "2", "3"}) {
            ui.enter(text);
        }
        ui.press("Ctrl+Shift+H");
        ui.click(ui.find<CellView>("History"), 1, 2);
        QCOMPARE(ui.column(Cost), "1|25|30");
        QCOMPARE(listed(*ui.find<CellView>("History").model(), 1), "saved|now|undone|undone");
    }

    void aLargeStepIsUndoneAndRedoneLikeASmallOne()
    {
        Ntf counters{.types = {Ntf::Type::I32}};
        for (std::int64_t row = 1; row <= 30'000; ++row) {
            counters.rows.push_back({row});
        }
        Driver ui;
        ui.open("counters.NTF", counters.bytes());
        ui.press("Ctrl+A Del");
        ui.enter("7");
        const std::string edited = ui.bytes();
        ui.press("Ctrl+Z Ctrl+Z");
        QVERIFY(ui.bytes() == counters.bytes());
        ui.press("Ctrl+Y Ctrl+Y");
        QVERIFY(ui.bytes() == edited && edited != counters.bytes());
    }

    void thePaletteRunsACommandByPartOfItsName()
    {
        Driver ui;
        openItems(ui);
        ui.press("Ctrl+Shift+P");
        ui.enter("sort desc");
        QCOMPARE(ui.column(Id), "3|2|1");
        QVERIFY(ui.grid().hasFocus());
    }

    void previewShowsWhereLongTextsDiffer()
    {
        Driver ui;
        openItems(ui);
        ui.setCell(0, Title, "A great axe that was forged in the north");
        ui.willAnswer(QMessageBox::Cancel);
        runSql(ui, "UPDATE items SET title = replace(title, 'north', 'south')");
        EXPECT_CONTAINS(ui.message(), "\n…s forged in the north\n…s forged in the south");
    }

    void sqlSeesUnsavedEditsAndAsksBeforeItChangesCells()
    {
        Driver ui;
        openItems(ui);
        ui.setCell(0, Cost, "99");
        runSql(ui, "SELECT title FROM items WHERE cost > 26");
        QCOMPARE(listed(*ui.find<CellView>("Results").model(), 0), "Axe|Long Bow");
        ui.willAnswer(QMessageBox::Cancel);
        runSql(ui, "UPDATE items SET cost = 0 WHERE ID > 1");
        QCOMPARE(ui.message(), "items: 2 cells changed in 2 rows.\nID 2|ID 3\ncost|cost\n25|30\n0|0");
        QCOMPARE(ui.column(Cost), "99|25|30");
        runSql(ui, "UPDATE items SET cost = cost / 2.0");
        EXPECT_CONTAINS(ui.label("sqlOutcome"), "row 0");
        ui.press("Ctrl+Up Ctrl+Up");
        QCOMPARE(ui.find<QPlainTextEdit>("SQL text").toPlainText(), "SELECT title FROM items WHERE cost > 26");
    }

    void tabCompletesANameInSql()
    {
        Driver ui;
        openItems(ui);
        ui.press("Ctrl+J");
        QTest::keyClicks(&ui.find<QPlainTextEdit>("SQL text"), "select ti");
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Tab);
        QCOMPARE(ui.find<QPlainTextEdit>("SQL text").toPlainText(), "select title");
    }

    void aStatementOverTwoFilesIsUndoneInBothOrSaysWhyNot()
    {
        Driver ui;
        ui.open(weapons());
        Document& other = ui.document();
        openItems(ui);
        ui.willAnswer(QMessageBox::Ok);
        runSql(ui, "UPDATE items SET cost = 1; UPDATE weapons SET attack = 1");
        other.edit("later", [](EditBuilder& edit) { edit.setText({0, 1}, "5"); });
        ui.willAnswer(QMessageBox::Ok);
        ui.press("Ctrl+1 Ctrl+Z");
        EXPECT_CONTAINS(ui.message(), "also changed weapons.xlc");
        other.undoStack().undo();
        ui.press("Ctrl+Z");
        QVERIFY(!other.isModified() && !ui.document().isModified());
        ui.press("Ctrl+Shift+Z");
        QVERIFY(other.isModified());
    }

    void anImportIsPreviewedAndIsOneStep()
    {
        Driver ui;
        openItems(ui);
        ui.folder().write("new.csv", "COST;id\r\n11;1\r\n40;9\r\n");
        ui.willPick("new.csv");
        ui.willAnswer(QMessageBox::Ok);
        ui.trigger("import");
        EXPECT_CONTAINS(ui.message(), "1 cell changed in 1 row, 1 row added");
        QCOMPARE(ui.column(Cost), "11|25|30|40");
        ui.press("Ctrl+Z");
        QCOMPARE(ui.bytes(), items().bytes());

        ui.folder().write("bad.csv", "ID,cost\n1,much\n");
        ui.willPick("bad.csv");
        ui.willAnswer(QMessageBox::Cancel);
        ui.trigger("import");
        EXPECT_CONTAINS(ui.message(), "line 2");
    }
};

QTEST_MAIN(BulkTest)
#include "bulk_test.moc"
