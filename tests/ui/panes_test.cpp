#include "tests/ui/driver.h"
#include "ui/common/colours.h"

#include <QClipboard>
#include <QComboBox>
#include <QPushButton>

using namespace rowsmith;
using namespace rowsmith::test;

namespace {

enum Creature : std::uint8_t { Id, Name, Cost, Speed, Tame, Flags, Note };

std::string inPool(std::string_view ascii)
{
    std::string stored;
    for (const char letter : ascii) {
        stored += {letter, '\0'};
    }
    return stored + std::string(2, '\0');
}

CellView& strings(const Driver& ui)
{
    return ui.find<CellView>("poolStrings");
}

std::string pool(const Driver& ui, PoolModel::Field field = PoolModel::Text)
{
    return listed(*strings(ui).model(), field);
}

std::string currentString(const Driver& ui)
{
    return strings(ui).currentIndex().siblingAtColumn(PoolModel::Text).data().toString().toStdString();
}

std::string currentCell(const Driver& ui)
{
    return ui.grid().currentIndex().data().toString().toStdString();
}

void clickText(Driver& ui, QAbstractItemView& view, int column, const QString& text)
{
    const QModelIndexList found = view.model()->match(view.model()->index(0, column), Qt::DisplayRole, text);
    QCOMPARE(found.size(), 1);
    ui.click(view, found.front().row(), column);
}

void clickString(Driver& ui, const QString& text)
{
    clickText(ui, strings(ui), PoolModel::Text, text);
}

} // namespace

/// The hex pane, the pool inspector, and the selection that they share with the grid.
class PanesTest : public QObject {
    Q_OBJECT

private slots:
    void clickHitsItsByte()
    {
        Driver ui;
        ui.open(weapons());
        for (std::size_t offset = 0; offset < weapons().bytes().size(); ++offset) {
            const QRect rect = ui.hex().rectOf(offset);
            ui.click(*ui.hex().viewport(),
                     offset % 2 == 0 ? rect.topLeft() + QPoint(2, 2) : rect.bottomRight() - QPoint(2, 2));
            QCOMPARE(ui.hex().cursorOffset(), offset);
        }
    }

    void byteIsPaintedWhereItIsClicked()
    {
        Driver ui;
        ui.open(weapons());
        ui.clickByte(30);
        ui.press("Shift+Right");
        const QImage picture = ui.hex().viewport()->grab().toImage();
        const auto colourOf = [&](std::size_t offset) {
            return picture.pixel((ui.hex().rectOf(offset).topLeft() + QPoint(2, 1)) * picture.devicePixelRatio());
        };
        const QRgb highlight = colours::strongSelection(ui.hex().palette()).rgb();
        QCOMPARE(colourOf(30), highlight);
        QVERIFY(colourOf(29) != highlight);
    }

    void typingOverARowIsAnUndoableEdit()
    {
        Driver ui;
        ui.open(creatures());
        ui.clickCell(1, Cost);
        ui.press("Ctrl+2");
        ui.type("f");
        ui.press("Esc");
        QVERIFY(!ui.document().isModified());
        ui.type("2A01");
        Tbl edited = creatures();
        edited.rows[1][Cost] = 0x12a;
        QCOMPARE(ui.column(Cost), "10|298|30");
        QCOMPARE(ui.bytes(), edited.bytes());
        ui.press("Ctrl+Z Ctrl+Z");
        QCOMPARE(ui.bytes(), creatures().bytes());
    }

    void typedBytesObeyTheRulesOfTheirCell()
    {
        Driver ui;
        ui.open(creatures());
        ui.press("Ctrl+2");
        ui.type("02");
        EXPECT_CONTAINS(ui.calloutText(), "already has ID 2");
        QVERIFY(!ui.document().isModified());
        ui.type("09");
        QVERIFY(!ui.document().isModified());
        ui.press("Esc");
        ui.type("0900");
        QCOMPARE(ui.column(Id), "9|2|5");
        QCOMPARE(ui.label("byteName"), "row 0, ID");
    }

    void derivedBytesAreReadOnlyAndSaySo()
    {
        Driver ui;
        ui.open(creatures());
        ui.clickCell(0, Name);
        const std::size_t pointer = ui.hex().cursorOffset();
        for (const std::size_t offset :
             {std::size_t{0}, pointer, ui.bytes().find(inPool("Wolf")), ui.bytes().size() - 1}) {
            ui.clickByte(offset);
            EXPECT_CONTAINS(ui.label("byteDetail"), "Read-only");
            ui.type("41");
            EXPECT_CONTAINS(ui.calloutText(), "Read-only");
            QVERIFY(!ui.document().isModified());
        }
    }

    void goesToAnOffset()
    {
        Driver ui;
        ui.open(creatures());
        for (const auto& [text, offset] :
             {std::pair{"0x1a", 26U}, {"40", 64U}, {"#40", 40U}, {"1b", 27U}, {"00000020", 32U}}) {
            ui.press("Ctrl+Shift+G");
            ui.enter(text);
            QCOMPARE(ui.hex().cursorOffset(), offset);
            QVERIFY(ui.hex().hasFocus());
        }
        ui.press("Ctrl+Shift+G");
        ui.enter(QString::number(ui.bytes().size(), 16));
        EXPECT_CONTAINS(ui.calloutText(), "The last byte is at");
        QCOMPARE(ui.hex().cursorOffset(), 32U);
    }

    void copiesBytesAndReadsThemAsEachType()
    {
        Driver ui;
        ui.open(creatures());
        ui.clickCell(2, Speed);
        ui.press("Ctrl+2 Ctrl+C");
        QCOMPARE(QApplication::clipboard()->text(), "00 00 00 c0");
        const ByteInspector& values = *ui.window().findChild<ByteInspector*>();
        QCOMPARE(values.valueAs("f32").toDouble(), -2.0);
        QCOMPARE(values.valueAs("u32"), "3221225472");
        QCOMPARE(values.valueAs("i32"), "-1073741824");
        ui.press("Ctrl+End");
        QCOMPARE(values.valueAs("u8"), QString::number(static_cast<std::uint8_t>(ui.bytes().back())));
        QCOMPARE(values.valueAs("u16"), "");
    }

    void poolListsAndFiltersItsStrings()
    {
        Tbl table = creatures();
        table.pool = std::u16string(u"old\0", 4);
        Driver ui;
        ui.open(table);
        QCOMPARE(pool(ui), "old|Wolf|wild|Heron|(empty)|Boar");
        QCOMPARE(pool(ui, PoolModel::Uses), "unused|1|2|1|1|1");
        QCOMPARE(pool(ui, PoolModel::Length), "6|8|8|10|0|8");
        EXPECT_CONTAINS(pool(ui, PoolModel::Offset),
                        QString::number(ui.bytes().find(inPool("Boar")), 16).toStdString());
        ui.find<QComboBox>("Filter by use").setFocus();
        ui.press("Down");
        QCOMPARE(pool(ui), "old");
        ui.press("Down");
        QCOMPARE(pool(ui), "wild");
        ui.press("Home");
        ui.click(ui.find<QWidget>("Filter strings"));
        ui.type("w");
        QCOMPARE(pool(ui), "Wolf|wild");
        ui.setCell(2, Name, "Sow");
        QCOMPARE(pool(ui), "Wolf|wild|Sow");
    }

    void poolSaysWhichRuleApplies()
    {
        Driver ui;
        ui.open(creatures());
        EXPECT_CONTAINS(QString::fromStdString(ui.label("poolRule")).toLower().toStdString(), "rebuilt");
        Xlce table = weapons();
        table.pool = std::string("old\0", 4);
        ui.open(table);
        EXPECT_CONTAINS(QString::fromStdString(ui.label("poolRule")).toLower().toStdString(), "kept");
    }

    void poolLeadsToTheUsersOfAString()
    {
        Driver ui;
        ui.open(creatures());
        clickString(ui, "wild");
        auto& users = ui.find<CellView>("poolUsers");
        QCOMPARE(listed(*users.model(), 0), "row 0, note (ID 1)|row 2, note (ID 5)");
        ui.click(users, 1, 0);
        QCOMPARE(ui.current(), "2,6");
    }

    void usersAreNamedByTheirPresentIds()
    {
        Driver ui;
        ui.open(weapons());
        ui.enter("9");
        clickString(ui, "Dagger");
        QCOMPARE(listed(*ui.find<CellView>("poolUsers").model(), 0), "row 0, name (id 9)");
    }

    void editingAStringChangesAllItsUsersInOneStep()
    {
        Driver ui;
        ui.open(creatures());
        clickString(ui, "wild");
        ui.click(*ui.window().poolPane().findChild<QPushButton*>());
        ui.press("Ctrl+A");
        ui.enter("feral");
        QCOMPARE(ui.column(Note), "feral||feral");
        QCOMPARE(currentString(ui), "feral");
        ui.press("Ctrl+Z");
        QCOMPARE(ui.bytes(), creatures().bytes());
    }

    void selectionFollowsEveryWay_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::newRow("as opened") << "Home";
        QTest::newRow("sorted") << "Alt+Down";
        QTest::newRow("after an insertion") << "Ctrl+Shift+I";
        QTest::newRow("after a deletion") << "Ctrl+Del";
        QTest::newRow("after all three") << "Ctrl+Del Alt+Down Ctrl+I Ctrl+Shift+I";
    }

    void selectionFollowsEveryWay()
    {
        QFETCH(QString, keys);
        Driver ui;
        ui.open(creatures());
        ui.press(keys);

        clickText(ui, ui.grid(), Cost, "30");
        QCOMPARE(ui.selectedBytes(), littleEndian(30, 4));
        QCOMPARE(currentString(ui), "");
        const std::size_t cost = ui.hex().cursorOffset();
        clickText(ui, ui.grid(), Name, "Boar");
        QCOMPARE(currentString(ui), "Boar");

        ui.clickByte(ui.bytes().find(inPool("Heron")) + 3);
        QCOMPARE(currentCell(ui), "Heron");
        QCOMPARE(currentString(ui), "Heron");
        ui.clickByte(cost + 1);
        QCOMPARE(currentCell(ui), "30");

        clickString(ui, "Boar");
        QCOMPARE(currentCell(ui), "Boar");
        QCOMPARE(ui.selectedBytes(), inPool("Boar"));
    }

    void selectionStaysWithItsCellWhenBytesMove()
    {
        Driver ui;
        ui.open(creatures());
        ui.clickCell(2, Name);
        ui.clickByte(ui.bytes().find(inPool("Heron")));
        ui.press("Ctrl+1 Ctrl+Del");
        QCOMPARE(currentCell(ui), "Boar");
        QCOMPARE(currentString(ui), "Boar");
        ui.press("Ctrl+Z");
        QCOMPARE(currentString(ui), "Heron");
        QCOMPARE(ui.label("byteName"), "row 1, name");
    }

    void goingToTheCurrentRowBringsTheHexPaneBack()
    {
        Driver ui;
        ui.open(creatures());
        ui.clickByte(0);
        ui.press("Ctrl+G");
        ui.enter("1");
        QCOMPARE(ui.label("byteName"), "row 0, ID");
    }

    void movingResumesTypingAfterARefusedByte()
    {
        Driver ui;
        ui.open(creatures());
        ui.press("Ctrl+2");
        ui.type("0209");
        QVERIFY(!ui.document().isModified());
        ui.press("Right");
        ui.type("01");
        QCOMPARE(ui.column(Id), "257|2|5");
    }

    void focusOnAListMovesNoSelection()
    {
        Driver ui;
        ui.open(creatures());
        ui.setCell(0, Cost, "11");
        ui.press("Ctrl+K");
        ui.clickCell(2, Speed);
        for (const auto& [key, list] : {std::pair{"Ctrl+3", "Differences"}, {"Ctrl+5", "poolStrings"}}) {
            ui.press(key);
            ui.find<CellView>(list).setFocus(Qt::TabFocusReason);
            QVERIFY(ui.find<CellView>(list).hasFocus());
            QCOMPARE(ui.current(), "2,3");
        }
        ui.clickCell(2, Note);
        ui.find<CellView>("poolUsers").setFocus(Qt::TabFocusReason);
        QCOMPARE(ui.current(), "2,6");
    }

    void stringsStoredInRowsAreListedOnceAndFollowed()
    {
        Driver ui;
        ui.open("POTIONS.NTF", potions().bytes(), potionsSchema);
        QCOMPARE(pool(ui), "Tonic|bitter|Salve|(empty)|Elixir");
        QCOMPARE(pool(ui, PoolModel::Uses), "1|2|1|1|1");
        ui.clickCell(2, 7);
        QCOMPARE(currentString(ui), "bitter");
        clickString(ui, "Elixir");
        QCOMPARE(ui.current(), "2,1");
        ui.clickByte(ui.bytes().find(inPool("Salve")) + 2);
        QCOMPARE(currentString(ui), "Salve");
    }

    void lengthPrefixesAndFooterEntriesAreNamed()
    {
        Driver ui;
        ui.open("POTIONS.NTF", potions().bytes(), potionsSchema);
        ui.clickByte(ui.bytes().find(inPool("Salve")) - 4);
        QCOMPARE(ui.label("byteName"), "row 1, name: length prefix");
        QCOMPARE(ui.current(), "1,1");
        ui.clickByte(ui.bytes().size() - 1);
        QCOMPARE(ui.label("byteName"), "footer: end of row 2");
        EXPECT_CONTAINS(ui.label("byteDetail"), "Read-only");
    }
};

QTEST_MAIN(PanesTest)
#include "panes_test.moc"
