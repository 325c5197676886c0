#include "tests/ui/driver.h"
#include "ui/models/cell_roles.h"

#include <QClipboard>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTextBlock>

using namespace rowsmith;
using namespace rowsmith::test;

namespace {

enum Creature : std::uint8_t { Id, Name, Cost, Speed, Tame, Flags, Note };
enum Spell : std::uint8_t { Element, Power, SpellId };

/// The key is last, and some names are the start of others.
void openSpells(Driver& ui)
{
    Xlce table{.rowSize = 3};
    for (const char* row : {"\1\5\12", "\11\6\13", "\2\7\14"}) {
        table.rows.push_back({std::string(row)});
    }
    ui.open("spells.xlc", table.bytes(),
            "name: spells\nrow_size: 3\nkey: id\n"
            "fields: [{name: element, type: u8, enum: element}, {name: power, type: u8}, {name: id, type: u8}]\n"
            "enums: {element: {1: fireball, 2: fire, 3: air, 4: 7seas}}\n");
}

std::string marks(const Driver& ui, int column)
{
    return listed(*ui.grid().model(), column, MarkRole);
}

void clickHeader(Driver& ui, int column)
{
    const QHeaderView& header = ui.grid().columnHeader();
    ui.click(header, {header.sectionViewportPosition(column) + header.sectionSize(column) / 2, header.height() / 2});
}

} // namespace

class GridTest : public QObject {
    Q_OBJECT

private slots:
    void numbersAreExact()
    {
        Tbl table = creatures();
        table.rows[0][Speed] = 0.0001234F;
        table.rows[1][Speed] = 0x3f800001;
        table.rows[2][Speed] = 0x7fc00001;
        table.rows[2][Tame] = 2;
        Driver ui;
        ui.open(table);
        QCOMPARE(ui.column(Speed), "0.0001234|1.0000001|nan(0x7fc00001)");
        QCOMPARE(ui.column(Tame), "false|true|2");
        for (const int column : {Id, Speed, Tame, Flags}) {
            ui.clickCell(0, column);
            ui.press("F2");
            QVERIFY(ui.isEditing());
            ui.press("Return F2 Return F2 Return");
        }
        QVERIFY(!ui.document().isModified());
        ui.setCell(0, Flags, "18446744073709551615");
        table.rows[0][Flags] = -1;
        QCOMPARE(ui.bytes(), table.bytes());
    }

    void leavingAnEditorChangesNothing()
    {
        Driver ui;
        ui.open(creatures());
        for (const int column : {Id, Name, Cost, Tame}) {
            ui.clickCell(0, column);
            ui.press("F2");
            ui.clickCell(2, Note);
            ui.clickCell(0, column);
            ui.type("9");
            ui.press("Esc");
            QVERIFY(ui.grid().hasFocus());
            QVERIFY(!ui.document().isModified());
        }
    }

    void booleansToggleAndTakeWords()
    {
        Driver ui;
        ui.open(creatures());
        ui.clickCell(0, Tame);
        ui.press("Space");
        QCOMPARE(ui.column(Tame), "true|true|false");
        const QRect cell = ui.grid().visualRect(ui.grid().model()->index(1, Tame));
        ui.click(*ui.grid().viewport(), {cell.left() + CellDelegate::padding + 3, cell.center().y()});
        QCOMPARE(ui.column(Tame), "true|false|false");
        ui.setCell(2, Tame, "t");
        QCOMPARE(ui.column(Tame), "true|false|true");
    }

    void enumTakesWhatWasTyped_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("stored");
        QTest::newRow("a name") << "air" << "3";
        QTest::newRow("the start of a name") << "a" << "3";
        QTest::newRow("a name that starts another") << "fire" << "2";
        QTest::newRow("a number") << "2" << "2";
        QTest::newRow("a number that starts a name") << "7" << "7";
        QTest::newRow("a name that starts with a digit") << "7seas" << "4";
    }

    void enumTakesWhatWasTyped()
    {
        QFETCH(QString, typed);
        QFETCH(QString, stored);
        Driver ui;
        openSpells(ui);
        ui.setCell(1, Element, typed);
        QCOMPARE(ui.grid().model()->index(1, Element).data(Qt::EditRole).toString(), stored);
    }

    void valueThatAnEnumLacksIsKept()
    {
        Driver ui;
        openSpells(ui);
        QCOMPARE(ui.column(Element), "fireball|9|fire");
        ui.clickCell(0, Element);
        ui.press("F2 Return F2 Return F2 Return");
        QVERIFY(!ui.document().isModified());
    }

    void textKeepsEveryCharacter_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("line breaks") << "a\nb\r\nc\rd\n";
        QTest::newRow("CR and its picture") << "\r⇤";
        QTest::newRow("spaces") << " a\u00a0b\t ";
        QTest::newRow("separators") << "a\u2028b\u2029c\ufdd0\ufffc";
        QTest::newRow("leading U+FEFF") << QChar(0xfeff) + QString("a");
    }

    void textKeepsEveryCharacter()
    {
        QFETCH(QString, text);
        Tbl table = creatures();
        table.rows[0][Name] = text.toStdU16String();
        Driver ui;
        ui.open(table);
        ui.clickCell(0, Name);
        ui.press("F2 Ctrl+End Shift+Return");
        ui.enter("é");
        table.rows[0][Name] = text.toStdU16String() + u"\né";
        QCOMPARE(ui.bytes(), table.bytes());
    }

    void refusalShowsBesideTheOpenEditor_data()
    {
        QTest::addColumn<int>("column");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("reason");
        QTest::newRow("range") << int{Cost} << "4294967296" << "out of range";
        QTest::newRow("comma") << int{Speed} << "1,5" << "decimal point";
        QTest::newRow("boolean") << int{Tame} << "maybe" << "not true, false";
        QTest::newRow("frozen key") << int{Id} << "5" << "already has ID 5";
    }

    void refusalShowsBesideTheOpenEditor()
    {
        QFETCH(int, column);
        QFETCH(QString, text);
        QFETCH(QString, reason);
        Driver ui;
        ui.open(creatures());
        ui.clickCell(0, column);
        ui.type(text);
        for (const char* key : {"Return", "Tab", "Ctrl+S", "Ctrl+W"}) {
            ui.press(key);
            QVERIFY2(ui.isEditing(), key);
            EXPECT_CONTAINS(ui.calloutText(), reason.toStdString());
        }
        const QRect cell = ui.grid().visualRect(ui.grid().currentIndex());
        const QPoint corner = ui.grid().viewport()->mapTo(&ui.window(), cell.bottomLeft());
        QVERIFY((ui.callout()->pos() - corner).manhattanLength() < cell.height());
        QVERIFY(!ui.document().isModified());
        ui.press("Ctrl+A");
        ui.enter("9");
        QVERIFY(ui.document().isModified());
        QCOMPARE(ui.calloutText(), "");
    }

    void withControlTheSelectionJumpsWithTheCursor()
    {
        Driver ui;
        ui.open(creatures());
        ui.press("Ctrl+End");
        QCOMPARE(ui.grid().selectedRows(), std::vector{2});
        ui.press("Ctrl+Up");
        QCOMPARE(ui.current(), "0,6");
        QCOMPARE(ui.grid().selectedRows(), std::vector{0});
        ui.press("Ctrl+Shift+Down Ctrl+Shift+Left");
        QCOMPARE(ui.grid().selectionModel()->selectedIndexes().size(), 21);
    }

    void rowNumbersSelectRowsAndTheCornerSelectsAll()
    {
        Driver ui;
        ui.open(creatures());
        const RowGutter& gutter = *ui.grid().findChild<RowGutter*>();
        const auto beside = [&](int row) {
            return QPoint(4, ui.grid().viewport()->y() + row * ui.grid().rowHeight() + 4);
        };
        const auto selected = [&] { return ui.grid().selectionModel()->selectedIndexes().size(); };
        ui.click(gutter, beside(2));
        ui.click(gutter, beside(1), Qt::ShiftModifier);
        QCOMPARE(ui.grid().selectedRows(), (std::vector{1, 2}));
        QCOMPARE(selected(), 14);
        ui.click(gutter, beside(2));
        ui.click(gutter, beside(0), Qt::ControlModifier);
        QCOMPARE(ui.grid().selectedRows(), (std::vector{0, 2}));
        ui.click(gutter, {4, 4});
        QCOMPARE(selected(), 21);
    }

    void aSelectionStartsWhereItDidAfterThatHasScrolledBehindTheKey()
    {
        Tbl table{.columns = {{u"ID"}}, .rows = {{1}}};
        for (char16_t letter = u'a'; letter <= u'z'; ++letter) {
            table.columns.push_back({std::u16string(12, letter)});
            table.rows[0].emplace_back(0);
        }
        Driver ui;
        ui.open(table);
        ui.press("Right");
        for (int column = 2; column <= 26; ++column) {
            ui.press("Shift+Right");
            QCOMPARE(ui.grid().selectionModel()->selectedIndexes().size(), column);
        }
        QVERIFY(!ui.grid().selectionModel()->isSelected(ui.grid().model()->index(0, 0)));
    }

    void frozenKeyIsEditedWhileScrolled()
    {
        Tbl table{.columns = {{u"ID"}}, .rows = {{1}, {2}}};
        for (char16_t letter = u'a'; letter <= u'z'; ++letter) {
            table.columns.push_back({std::u16string(12, letter)});
            table.rows[0].emplace_back(0);
            table.rows[1].emplace_back(0);
        }
        Driver ui;
        ui.open(table);
        ui.press("End");
        QVERIFY(ui.grid().horizontalScrollBar()->value() > 0);
        ui.click(*ui.grid().viewport(), {10, 5});
        QCOMPARE(ui.current(), "0,0");
        ui.enter("8");
        ui.type("9");
        ui.press("Ctrl+S");
        QCOMPARE(ui.column(Id), "8|9");
        QVERIFY(ui.grid().hasFocus());
        QVERIFY(ui.grid().horizontalScrollBar()->value() > 0);
    }

    void keyComesFirstWhereverItIsStored()
    {
        Driver ui;
        openSpells(ui);
        QCOMPARE(ui.current(), "0,2");
        ui.type("20");
        ui.press("Tab");
        QCOMPARE(ui.current(), "0,0");
        ui.press("Ctrl+A Ctrl+C");
        QCOMPARE(QApplication::clipboard()->text(), "20\t1\t5\n11\t9\t6\n12\t2\t7\n");

        // Scattered rows reset the model.
        ui.clickCell(0, Power);
        ui.clickCell(2, Power, Qt::ControlModifier);
        ui.willAnswer(QMessageBox::Yes);
        ui.press("Ctrl+Del");
        ui.click(*ui.grid().viewport(), {10, 5});
        ui.enter("30");
        QCOMPARE(ui.column(SpellId), "30");
    }

    void sortingNeverReordersTheFile()
    {
        Tbl table = creatures();
        Driver ui;
        ui.open(table);
        clickHeader(ui, Name);
        QCOMPARE(ui.column(Name), "Boar|Heron|Wolf");
        QVERIFY(!ui.document().isModified());
        ui.setCell(0, Cost, "99");
        clickHeader(ui, Id);
        clickHeader(ui, Id);
        QCOMPARE(ui.column(Id), "5|2|1");
        ui.press("Ctrl+S");
        table.rows[2][Cost] = 99;
        QCOMPARE(ui.folder().read("creatures.tbl"), table.bytes());
        clickHeader(ui, Id);
        QCOMPARE(ui.column(Id), "1|2|5");
        ui.press("Ctrl+Z");
        QCOMPARE(ui.bytes(), creatures().bytes());
    }

    void goesToAnIdOrARow()
    {
        Driver ui;
        ui.open(creatures());
        ui.press("Alt+Down Ctrl+G");
        ui.enter("1");
        QCOMPARE(ui.current(), "2,0");
        QVERIFY(ui.grid().hasFocus());
        ui.press("Ctrl+G");
        ui.enter("4");
        QCOMPARE(ui.page().goToBar().findChildren<QLabel*>().back()->text(), "No row has ID 4.");
        ui.press("Ctrl+G");
        ui.enter("2");
        QCOMPARE(ui.current(), "0,0");
        QVERIFY(!ui.document().isModified());
    }

    void rowsWithOneIdAreToldApart()
    {
        Tbl table = creatures();
        table.rows[1][Id] = table.rows[2][Id] = 7;
        Driver ui;
        ui.open(table);
        for (const char* expected : {"1,0", "2,0", "1,0"}) {
            ui.press("Ctrl+G");
            ui.enter("7");
            QCOMPARE(ui.current(), expected);
        }
        ui.setCell(2, Cost, "1");
        QCOMPARE(marks(ui, Cost), "0|0|1");
    }

    void insertionAlternatesBetweenTwoStates()
    {
        Driver ui;
        ui.open(creatures());
        ui.press("Ctrl+Shift+I");
        QCOMPARE(ui.column(Id), "6|1|2|5");
        QCOMPARE(marks(ui, Name), "2|0|0|0");
        const std::string inserted = ui.bytes();
        for (int round = 0; round < 10; ++round) {
            ui.press("Ctrl+Z");
            QCOMPARE(ui.bytes(), creatures().bytes());
            ui.press("Ctrl+Shift+Z");
            QCOMPARE(ui.bytes(), inserted);
        }
    }

    void duplicatesAndDeletesUnderASort()
    {
        Driver ui;
        ui.open(creatures());
        ui.press("Alt+Down Shift+Down Ctrl+Shift+D");
        QCOMPARE(ui.column(Id), "5|2|6|7|1");
        QCOMPARE(ui.column(Name), "Boar|Heron|Boar|Heron|Wolf");
        QCOMPARE(ui.grid().selectedRows(), (std::vector{2, 3}));
        ui.clickCell(0, Cost);
        ui.clickCell(3, Cost, Qt::ControlModifier);
        ui.press("Ctrl+Del");
        QCOMPARE(ui.column(Id), "2|6|1");
        EXPECT_CONTAINS(ui.label("tableStatus"), "3 rows · 1 row added · 1 row deleted");
        ui.press("Ctrl+Z");
        QCOMPARE(ui.column(Id), "5|2|6|7|1");
        ui.press("Ctrl+Z");
        QCOMPARE(ui.bytes(), creatures().bytes());
    }

    void warnsOnlyWhenRowsThatGoByPositionShift()
    {
        Driver ui;
        ui.open(weapons());
        ui.willAnswer(QMessageBox::Cancel);
        ui.press("Ctrl+I");
        EXPECT_CONTAINS(ui.message(), "will shift rows 1 to 2");
        QVERIFY(!ui.document().isModified());
        ui.willAnswer(QMessageBox::Yes);
        ui.press("Ctrl+Del");
        QCOMPARE(ui.column(2), "Spear|Bow");
        ui.press("Ctrl+Shift+D");
        QCOMPARE(ui.column(2), "Spear|Bow|Spear");
        ui.press("Ctrl+Del");
        QCOMPARE(ui.column(2), "Spear|Bow");
    }

    void changedCellsShowTheirOriginalAndRevert()
    {
        Driver ui;
        ui.open(creatures());
        ui.setCell(0, Name, "Fox");
        ui.setCell(1, Cost, "21");
        ui.press("Up Ctrl+S");
        QCOMPARE(marks(ui, Cost), "0|1|0");
        EXPECT_CONTAINS(ui.label("cellStatus"), "was 20");
        EXPECT_CONTAINS(listed(*ui.grid().model(), Name, Qt::ToolTipRole), "Was: Wolf");
        EXPECT_CONTAINS(ui.label("tableStatus"), "2 cells changed");
        ui.press("Ctrl+A Ctrl+R");
        QCOMPARE(ui.bytes(), creatures().bytes());
        QCOMPARE(marks(ui, Name), "0|0|0");
        ui.press("Ctrl+Z");
        QVERIFY(!ui.document().isModified());
    }

    void copiesAsASpreadsheetDoes()
    {
        Tbl table = creatures();
        table.rows[1][Name] = u"a\tb";
        table.rows[2][Name] = u"=1+1";
        Driver ui;
        ui.open(table);
        ui.press("Right Ctrl+C");
        QCOMPARE(QApplication::clipboard()->text(), "Wolf");
        ui.clickCell(2, Cost, Qt::ShiftModifier);
        ui.press("Ctrl+C");
        QCOMPARE(QApplication::clipboard()->text(), "Wolf\t10\n\"a\tb\"\t20\n'=1+1\t30\n");
    }

    void changedTextIdTakesItsRowAndTheCursorAlong()
    {
        Driver ui;
        ui.open("en-US.bin", greetings().bytes());
        ui.type("10");
        ui.press("Tab");
        QCOMPARE(ui.column(Id), "5|9|10|30");
        QCOMPARE(ui.current(), "2,1");
        QCOMPARE(ui.label("byteName"), "row 2, text");
        ui.press("Ctrl+Z");
        QCOMPARE(ui.current(), "0,1");
        QCOMPARE(ui.bytes(), greetings().bytes());
    }

    void newTextEntryIsSelectedWhereItsIdPutsIt()
    {
        Driver ui;
        ui.open("en-US.bin", greetings().bytes());
        for (const auto& [key, text] : {std::pair{"Ctrl+I", ""}, {"Ctrl+Shift+D", "Hello"}}) {
            ui.clickCell(0, 1);
            ui.press(key);
            QCOMPARE(ui.column(Id), "2|5|9|30|31");
            QCOMPARE(ui.current(), "4,1");
            QCOMPARE(ui.grid().currentIndex().data(Qt::EditRole).toString(), text);
            ui.press("Ctrl+Z");
        }
    }

    void textEditorColoursMarkup()
    {
        Driver ui;
        ui.open("en-US.bin", greetings().bytes());
        ui.clickCell(3, 1);
        ui.press("F2");
        QVERIFY(ui.isEditing());
        const QTextBlock line = ui.grid().findChild<QPlainTextEdit*>()->document()->firstBlock();
        const auto inkOf = [&](const QString& word) {
            const qsizetype at = line.text().indexOf(word);
            for (const QTextLayout::FormatRange& range : line.layout()->formats()) {
                if (at >= range.start && at < range.start + range.length) {
                    return range.format.foreground().color();
                }
            }
            return ui.grid().palette().color(QPalette::Text);
        };
        QTRY_VERIFY_WITH_TIMEOUT(inkOf("creature") != inkOf("Meet"), Driver::patienceMs);
        ui.enter("!");
        QCOMPARE(ui.column(1), "Hello||Hello|Meet $(creature=12)!");
    }
};

QTEST_MAIN(GridTest)
#include "grid_test.moc"
