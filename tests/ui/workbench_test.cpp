#include "tests/ui/driver.h"
#include "ui/models/cell_roles.h"

#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextBlock>

using namespace rowsmith;
using namespace rowsmith::test;

namespace {

/// Rows of a u16, a byte of flags and a zero, which no schema describes.
Xlce unknownTable(std::uint16_t firstPrice = 300)
{
    Xlce table{.rowSize = 4};
    for (const auto& [price, flags] : {std::pair<std::uint16_t, char>{firstPrice, 1}, {1'200, 5}, {40'000, 1}}) {
        table.rows.push_back({littleEndian(price, 2) + flags + '\0'});
    }
    return table;
}

std::string battle(const Xlce& unknown = unknownTable(), const Xlce& known = weapons())
{
    return pakd(
        {pakd({"ashg" + std::string(12, 'x'), unknown.bytes()}, {1, 6}) + std::string(16, '\0'), known.bytes()});
}

void openBattle(Driver& ui)
{
    ui.open("battle.pack", battle(), std::string(weaponsSchema) + "match: {file: 'battle*', entry: 1}\n");
}

QTreeWidgetItem& itemOf(const Driver& ui, const QString& entry)
{
    return *ui.window().tabs().page(0)->packView()->findItems(entry, Qt::MatchRecursive).front();
}

void selectEntry(Driver& ui, const QString& entry)
{
    ui.window().tabs().setCurrentIndex(0);
    const PackView& tree = *ui.page().packView();
    ui.click(*tree.viewport(), tree.visualItemRect(&itemOf(ui, entry)).center());
}

void openEntry(Driver& ui, const QString& entry)
{
    selectEntry(ui, entry);
    ui.press("Return");
}

std::string headers(const Driver& ui)
{
    QStringList names;
    for (int column = 0; column < ui.grid().model()->columnCount(); ++column) {
        names.append(ui.grid().model()->headerData(column, Qt::Horizontal).toString());
    }
    return names.join(u' ').toStdString();
}

QPlainTextEdit& schemaText(const Driver& ui)
{
    return ui.find<QPlainTextEdit>("Schema text");
}

void writeSchema(Driver& ui, const QString& text)
{
    ui.press("Ctrl+8");
    schemaText(ui).selectAll();
    schemaText(ui).insertPlainText(text);
    ui.settle();
}

} // namespace

class WorkbenchTest : public QObject {
    Q_OBJECT

private slots:
    void aFieldIsDefinedAndTwoTablesOfAPackAreSavedAtOnce()
    {
        Driver ui;
        openBattle(ui);
        QCOMPARE(itemOf(ui, "1").text(PackView::Name), "weapons");
        openEntry(ui, "0/1");
        ui.press("Shift+Right Ctrl+Shift+F");
        EXPECT_CONTAINS(listed(*ui.find<CellView>("Readings").model(), 1), "300 to 40000");
        ui.enter("price");
        QCOMPARE(headers(ui), "price unk_0x02 unk_0x03");
        ui.enter("999");
        openEntry(ui, "1");
        ui.setCell(0, 2, "A dagger with a much longer name");
        QCOMPARE(itemOf(ui, "0").text(PackView::State), "• changed");
        QCOMPARE(itemOf(ui, "0/0").text(PackView::State), "");

        ui.press("Ctrl+S");
        Xlce lengthened = weapons();
        lengthened.rows[0].back() = Xlce::Text{"A dagger with a much longer name"};
        QCOMPARE(ui.folder().read("battle.pack"), battle(unknownTable(999), lengthened));
        QVERIFY(!ui.document().root().isModified());
        if (const QString kept = qEnvironmentVariable("ROWSMITH_KEEP_PACK"); !kept.isEmpty()) {
            QVERIFY(QFile::copy(ui.folder().path("battle.pack"), kept));
        }

        ui.window().tabs().setCurrentIndex(0);
        ui.press("Ctrl+K");
        EXPECT_CONTAINS(ui.label("compareSummary"), "in entries 0/1, 1");
        ui.willAnswer(QMessageBox::Save);
        ui.press("Ctrl+W");
        QCOMPARE(ui.window().tabs().count(), 0);
        ui.window().tabs().open(ui.folder().path("battle.pack"));
        openEntry(ui, "0/1");
        QCOMPARE(ui.column(0), "999|1200|40000");
    }

    void anEntrysEditsOutliveItsTab()
    {
        Driver ui;
        openBattle(ui);
        openEntry(ui, "1");
        ui.setCell(1, 1, "50");
        QCOMPARE(itemOf(ui, "1").text(PackView::State), "• changed");
        ui.press("Ctrl+W");
        QCOMPARE(ui.window().tabs().tabText(0), "battle.pack*");
        openEntry(ui, "1");
        ui.press("Ctrl+Z");
        QCOMPARE(ui.window().tabs().tabText(0), "battle.pack");
    }

    void replacingAnEntrySetsItsEditsAsideUntilThatIsUndone()
    {
        Driver ui;
        openBattle(ui);
        openEntry(ui, "0/1");
        ui.enter("0");
        ui.willPick("edited.bin");
        ui.trigger("extract");
        QCOMPARE(ui.folder().read("edited.bin"), unknownTable(256).bytes());

        ui.folder().write("other.bin", unknownTable(7).bytes());
        ui.willPick("other.bin");
        ui.trigger("replace");
        QCOMPARE(ui.window().tabs().count(), 1);
        QCOMPARE(ui.bytes(), battle(unknownTable(7)));
        openEntry(ui, "0/1");
        ui.enter("8");
        ui.press("Ctrl+W");
        ui.willAnswer(QMessageBox::Cancel);
        ui.press("Ctrl+Z");
        QCOMPARE(ui.bytes(), battle(unknownTable(8)));
        ui.willAnswer(QMessageBox::Yes);
        ui.press("Ctrl+Z");
        QCOMPARE(ui.bytes(), battle(unknownTable(256)));
    }

    void anEntryThatIsNoTableShowsAsBytesUntilASchemaGivesItRows()
    {
        Driver ui;
        openBattle(ui);
        openEntry(ui, "0/0");
        QVERIFY(!ui.grid().isVisible() && ui.find<ByteView>("The entry's bytes").hasFocus());
        writeSchema(ui, "row_size: 6\nheader: {row_count: 2, row_offset: 4}\nfields: [{name: a, type: u8}]\n");
        QVERIFY(ui.grid().isVisible());
        ui.setCell(1, 0, "65");
        ui.press("Ctrl+S");
        EXPECT_CONTAINS(ui.folder().read("battle.pack"), "ashgxxxxxxAxxxxx");
    }

    void theGridFollowsTheTextAndKeepsEveryUndoStep()
    {
        Driver ui;
        ui.open(unknownTable(), "");
        ui.setCell(0, 0, "0");
        ui.setCell(1, 2, "9");
        ui.press("Ctrl+Z");
        writeSchema(ui, "# mine\nfields:\n  - {name: price, type: u16}\n");
        QCOMPARE(ui.column(0), "256|1200|40000");
        QCOMPARE(ui.current(), "1,1");

        writeSchema(ui, "# mine\nfields:\n  - {name: price, type: u16}\n  - {name: b, type: u16, offset: 1}\n");
        QCOMPARE(ui.label("schemaFault"), "Line 4: b overlaps price.");
        QCOMPARE(schemaText(ui).extraSelections().front().cursor.blockNumber(), 3);
        QCOMPARE(headers(ui), "price unk_0x02 unk_0x03");

        ui.press("Ctrl+1 Ctrl+Shift+Z");
        QCOMPARE(ui.column(1), "1|9|1");
        ui.press("Ctrl+Z Ctrl+Z");
        QCOMPARE(ui.bytes(), unknownTable().bytes());
    }

    void bytesSelectedInTheHexPaneBecomeAField()
    {
        Driver ui;
        ui.open(unknownTable(), "# my notes\nname: weapons\n");
        ui.clickByte(20);
        ui.press("Shift+Right Ctrl+Shift+F Return");
        QCOMPARE(headers(ui), "field_0x00 unk_0x02 unk_0x03");
        QVERIFY(schemaText(ui).toPlainText().startsWith("# my notes\n"));
        ui.press("Shift+Right Ctrl+Shift+F Return");
        EXPECT_CONTAINS(ui.calloutText(), "field_0x00");
    }

    void aFaultySchemaOpensAsBytesWithItsLineMarked()
    {
        Driver ui;
        const QString schema = ui.folder().write("bad.yaml", "fields:\n  - {name: a, type: u17}\n");
        ui.window().tabs().open(Opening(ui.folder().write("a.xlc", unknownTable().bytes()), schema));
        ui.press("Ctrl+8");
        QCOMPARE(ui.grid().model()->columnCount(), 4);
        EXPECT_CONTAINS(ui.label("schemaFault"), "Line 2: unknown type");
        writeSchema(ui, "fields:\n  - {name: a, type: u16}\n");
        ui.press("Ctrl+S");
        QCOMPARE(ui.folder().read("bad.yaml"), "fields:\n  - {name: a, type: u16}\n");
    }

    void aGuessCanBeUndoneInTheEditor()
    {
        Driver ui;
        ui.open(weapons(), "");
        ui.trigger("guessSchema");
        QCOMPARE(ui.column(ui.grid().model()->columnCount() - 1), "Dagger|Spear|Bow");
        ui.press("Ctrl+8 Ctrl+Z");
        QCOMPARE(ui.grid().model()->columnCount(), 12);
    }

    void aValueInTheProfileShowsItsRows()
    {
        Driver ui;
        ui.open(unknownTable(), "");
        ui.press("Right Right Ctrl+9");
        QCOMPARE(ui.label("profileFigures"), "Minimum: 1\nMaximum: 5\nDistinct: 2 in 3 rows\nZeros: 0.0%");
        QCOMPARE(ui.label("profileBits"), "Bits: 00000x01");
        ui.click(ui.find<CellView>("Commonest values"), 0, 2);
        QCOMPARE(ui.label("shownRows"), "2 of 3 rows: unk_0x02 is 1");
        ui.setCell(1, 3, "8");
        QCOMPARE(ui.document().table().row(2)[3], '\x08');
        ui.click(ui.find<QPushButton>("showAllRows"));
        QCOMPARE(ui.column(3), "0|0|8");
    }

    void flagsAreEditedAsAListOfBits()
    {
        Driver ui;
        ui.open(unknownTable(), "name: weapons\nfields: [{name: f, type: u8, offset: 2, flags: f}]\n"
                                "enums: {f: {0: sharp, 2: cursed}}\n");
        ui.clickCell(0, 2);
        ui.press("F2");
        auto& bits = ui.find<QListWidget>("Bits");
        QCOMPARE(bits.item(2)->text(), "2  cursed");
        ui.click(bits, 2, 0);
        ui.press("Down Space Return");
        QCOMPARE(listed(*ui.grid().model(), 2, Qt::EditRole), "13|5|1");
        ui.enter("cursed | bit 1");
        QCOMPARE(listed(*ui.grid().model(), 2, Qt::EditRole), "13|6|1");
    }
};

QTEST_MAIN(WorkbenchTest)
#include "workbench_test.moc"
