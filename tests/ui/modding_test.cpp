#include "tests/ui/driver.h"
#include "ui/models/baseline_marks.h"
#include "ui/mods/merge_dialog.h"
#include "ui/mods/patch_preview.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextBlock>

using namespace rowsmith;
using namespace rowsmith::test;

namespace {

enum Ware : std::uint8_t { WareId, WareCost, WareTitle };

Tbl wares()
{
    return {.columns = {{u"ID"}, {u"cost"}, {u"title", Tbl::Type::String}},
            .rows = {{1, 10, u"Axe"}, {2, 25, u"Bow"}, {3, 30, u"Rope"}}};
}

std::string waresWith(std::size_t row, std::int64_t cost)
{
    Tbl table = wares();
    table.rows[row][WareCost] = cost;
    return table.bytes();
}

std::string differingCells(const Driver& ui, int field)
{
    return listed(*ui.find<CellView>("Differing cells").model(), field);
}

void pressButton(const QDialog& dialog, const char* name)
{
    QTest::mouseClick(dialog.findChild<QPushButton*>(name), Qt::LeftButton);
}

QPushButton* okOf(const QDialog& dialog)
{
    return dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
}

void pressOk(QDialog& dialog)
{
    QTest::mouseClick(okOf(dialog), Qt::LeftButton);
}

std::string listIn(const QDialog& dialog, int field)
{
    return listed(*dialog.findChild<CellView*>()->model(), field);
}

void willPickPatch(Driver& ui, const std::string& lines)
{
    ui.folder().write("mod.rowpatch", "rowsmith patch 1\n" + lines);
    ui.willPick("mod.rowpatch");
}

std::string costMarks(Driver& ui)
{
    const BaselineMarks& marks = BaselineMarks::of(ui.document());
    static_cast<void>(QTest::qWaitFor([&] { return !marks.isWorking(); }, Driver::patienceMs));
    return listed(*ui.grid().model(), WareCost, MarkRole);
}

} // namespace

class ModdingTest : public QObject {
    Q_OBJECT

private slots:
    void cellsAreListedVisitedAndReverted()
    {
        Driver ui;
        ui.open("wares.tbl", wares().bytes());
        ui.setCell(0, WareCost, "11");
        ui.setCell(2, WareCost, "31");
        ui.setCell(2, WareTitle, "Cord");
        ui.trigger("compareCells");
        QCOMPARE(differingCells(ui, DiffLineModel::RowField), "1|3|3");
        QCOMPARE(differingCells(ui, DiffLineModel::OldField), "10|30|Rope");
        QCOMPARE(differingCells(ui, DiffLineModel::NewField), "11|31|Cord");

        ui.click(ui.find<CellView>("Differing cells"), 1, DiffLineModel::OldField);
        QCOMPARE(ui.current(), "2,1");
        ui.click(ui.find<QWidget>("Revert Cell"));
        QCOMPARE(differingCells(ui, DiffLineModel::NewField), "11|Cord");
        ui.trigger("undo");
        ui.click(ui.find<QWidget>("Revert Row"));
        QCOMPARE(differingCells(ui, DiffLineModel::NewField), "11");
        ui.trigger("undo");
        ui.click(ui.find<QWidget>("Revert All"));
        QCOMPARE(ui.label("cellsSummary"), "no cell differs");
        ui.trigger("undo");
        QCOMPARE(differingCells(ui, DiffLineModel::NewField), "11|31|Cord");
    }

    void cellsOfAnotherFileCanBeTaken()
    {
        Driver ui;
        Tbl other = wares();
        other.rows.push_back({4, 40, u"Lamp"});
        ui.folder().write("other.tbl", other.bytes());
        ui.open("wares.tbl", waresWith(1, 26));
        ui.trigger("compareCells");
        ui.willPick("other.tbl");
        ui.trigger("compareFile");
        QCOMPARE(differingCells(ui, DiffLineModel::ColumnField), "cost|(removed)");
        ui.click(ui.find<QWidget>("Revert All"));
        QCOMPARE(ui.column(WareCost), "10|25|30|40");
    }

    void bytesOutsideCellsAreMentioned()
    {
        Driver ui;
        Tbl other = wares();
        other.name = u"Creaturez";
        ui.folder().write("other.tbl", other.bytes());
        ui.open("wares.tbl", wares().bytes());
        ui.trigger("compareCells");
        ui.willPick("other.tbl");
        ui.trigger("compareFile");
        EXPECT_CONTAINS(ui.label("cellsSummary"), "the bytes differ and no cell does: 1 byte differs");
    }

    void exportedPatchGivesTheSameBytes()
    {
        Driver ui;
        ui.open("wares.tbl", wares().bytes());
        ui.willAnswer(QMessageBox::Ok);
        ui.trigger("exportPatch");
        EXPECT_CONTAINS(ui.message(), "No cell has changed");

        ui.setCell(0, WareCost, "11");
        ui.setCell(2, WareCost, "31");
        const std::string modded = ui.bytes();
        ui.willPick("mod.rowpatch");
        ui.trigger("exportPatch");
        EXPECT_CONTAINS(ui.folder().read("mod.rowpatch"), "set 3 cost 30 -> 31");

        ui.open("copy.tbl", wares().bytes());
        ui.willPick("mod.rowpatch");
        inDialogOf(ui, "applyPatch", [](QDialog& preview) {
            QTRY_VERIFY(!preview.findChild<QPlainTextEdit*>()->document()->firstBlock().layout()->formats().isEmpty());
            pressOk(preview);
        });
        QCOMPARE(ui.bytes(), modded);
        QCOMPARE(ui.document().undoStack().count(), 1);
    }

    void linesThatDoNotFitAreListed()
    {
        Driver ui;
        ui.open("wares.tbl", wares().bytes());
        willPickPatch(ui, "table wares.tbl\nset 1 cost 9 -> 11\nset 2 cost 25 -> 26\nset 8 cost 1 -> 2\n");
        inDialogOf(ui, "applyPatch", [](QDialog& preview) {
            EXPECT_CONTAINS(listIn(preview, 0), "3");
            EXPECT_CONTAINS(listIn(preview, 0), "5");
            QCOMPARE(okOf(preview)->text(), "&Apply the Rest");
            preview.findChild<QCheckBox*>()->click();
            pressOk(preview);
        });
        QCOMPARE(ui.column(WareCost), "10|26|30");
    }

    void malformedPatchChangesNothing()
    {
        Driver ui;
        ui.open("wares.tbl", wares().bytes());
        for (const std::string fault : {"sett 2 cost 1\n", "set 2 cost 25 -> many\n"}) {
            willPickPatch(ui, "table wares.tbl\nset 1 cost 10 -> 11\n" + fault);
            ui.willAnswer(QMessageBox::Ok);
            ui.trigger("applyPatch");
            EXPECT_CONTAINS(ui.message(), "line 4");
            QCOMPARE(ui.document().undoStack().count(), 0);
        }
    }

    void patchOfSeveralFilesIsOneStep()
    {
        Driver ui;
        ui.folder().write("more.tbl", wares().bytes());
        ui.open("sub/wares.tbl", wares().bytes());
        willPickPatch(ui, "table more.tbl\nset 1 cost 10 -> 11\ntable sub/wares.tbl\nset 2 cost 25 -> 26\n");
        inDialogOf(ui, "applyPatch", pressOk);
        QCOMPARE(ui.column(WareCost), "10|26|30");
        const Document& other = ui.window().tabs().page(1)->document();
        QVERIFY(other.isModified());
        ui.trigger("undo");
        QVERIFY(!other.isModified() && !ui.document().isModified());
    }

    void packIsPatchedListedAndExported()
    {
        Driver ui;
        const std::string table = Xlce{.rowSize = 4, .rows = {{littleEndian(1, 4)}}}.bytes();
        ui.open("both.pack", pakd({table, table}));
        const std::string opened = ui.bytes();
        willPickPatch(ui, "table both.pack entry 0\nadd @1\ntable both.pack entry 1\nadd @1\n");
        inDialogOf(ui, "applyPatch", pressOk);
        ui.trigger("compareCells");
        QCOMPARE(differingCells(ui, DiffLineModel::TableField), "both.pack, entry 0|both.pack, entry 1");
        ui.willPick("out.rowpatch");
        ui.trigger("exportPatch");
        EXPECT_CONTAINS(ui.folder().read("out.rowpatch"), "entry 1\nadd @1");
        ui.trigger("undo");
        QCOMPARE(ui.bytes(), opened);
    }

    void conflictsAreSettledAndMergedAsOneStep()
    {
        Driver ui;
        Tbl ours = wares();
        ours.rows = {{1, 11, u"Axe"}, {2, 26, u"Bow"}, {3, 30, u"Rope"}, {4, 40, u"Lamp"}};
        Tbl theirs = wares();
        theirs.rows = {{1, 12, u"Axe"}, {2, 27, u"Bow"}, {3, 33, u"Rope"}, {4, 44, u"Oil"}};
        ui.folder().write("base.tbl", wares().bytes());
        ui.folder().write("theirs.tbl", theirs.bytes());
        ui.open("wares.tbl", ours.bytes());
        ui.willPick("base.tbl");
        ui.willPick("theirs.tbl");
        inDialogOf(ui, "merge", [](QDialog& dialog) {
            EXPECT_CONTAINS(listIn(dialog, 2), "10|25");
            EXPECT_CONTAINS(listIn(dialog, 3), "11|26");
            EXPECT_CONTAINS(listIn(dialog, 4), "12|27");
            pressButton(dialog, "takeTheirs");
            auto* const value = dialog.findChild<QLineEdit*>();
            QTest::keyClicks(value, "x\r");
            EXPECT_CONTAINS(listIn(dialog, 5), "Theirs|?");
            QTest::keyClicks(value, "\b99\r");
            QVERIFY(!okOf(dialog)->isEnabled());
            pressButton(dialog, "renumber");
            pressOk(dialog);
        });
        QCOMPARE(ui.column(WareId), "1|2|3|4|5");
        QCOMPARE(ui.column(WareCost), "12|99|33|40|44");
        ui.trigger("undo");
        QCOMPARE(ui.bytes(), ours.bytes());
    }

    void packsAreMergedByEntry()
    {
        Driver ui;
        const auto tableOf = [](std::uint64_t value) {
            return Xlce{.rowSize = 4, .rows = {{littleEndian(value, 4)}}}.bytes();
        };
        const std::string notes(16, 'a');
        const std::string theirNotes(16, 'b');
        ui.folder().write("base.pack", pakd({tableOf(1), tableOf(2), notes}));
        ui.folder().write("theirs.pack", pakd({tableOf(1), tableOf(4), theirNotes}));
        ui.open("ours.pack", pakd({tableOf(3), tableOf(2), notes}));
        ui.willPick("base.pack");
        ui.willPick("theirs.pack");
        inDialogOf(ui, "merge", pressOk);
        QCOMPARE(ui.bytes(), pakd({tableOf(3), tableOf(4), theirNotes}));
        ui.trigger("undo");
        QCOMPARE(ui.bytes(), pakd({tableOf(3), tableOf(2), theirNotes}));
    }

    void baselineFolderGivesTheMarks()
    {
        Driver ui;
        ui.folder().write("game/tbl/wares.tbl", wares().bytes());
        ui.open("mod/tbl/wares.tbl", waresWith(1, 26));
        ui.willPick("game");
        ui.trigger("setBaseline");
        QCOMPARE(Settings().baselineFolder(), ui.folder().path("game"));
        QCOMPARE(costMarks(ui), "0|1|0");
        EXPECT_CONTAINS(listed(*ui.grid().model(), WareCost, Qt::ToolTipRole), "Baseline: 25");
        ui.willPick("mod.rowpatch");
        ui.trigger("exportPatch");
        EXPECT_CONTAINS(ui.folder().read("mod.rowpatch"), "set 2 cost 25 -> 26");

        ui.setCell(1, WareCost, "25");
        ui.setCell(2, WareId, "7");
        QCOMPARE(costMarks(ui), "0|0|2");
        ui.trigger("clearBaseline");
        QCOMPARE(costMarks(ui), "0|1|0");
    }

    void baselineAndCellsFollowANewSchema()
    {
        Driver ui;
        ui.folder().write("game/weapons.xlc", weapons().bytes());
        ui.open(weapons());
        ui.willPick("game");
        ui.trigger("setBaseline");
        ui.trigger("compareCells");
        ui.trigger("compareBaseline");
        ui.setCell(1, 1, "99");
        ui.document().setSchema(nullptr);
        ui.settle();
        EXPECT_CONTAINS(ui.label("cellsSummary"), "changed in 1 row");
        QVERIFY(ui.label("cellsSummary").find("column") == std::string::npos);
        costMarks(ui);
        QCOMPARE(ui.grid().model()->headerData(0, Qt::Vertical, MarkRole), 0);
        QCOMPARE(ui.grid().model()->headerData(1, Qt::Vertical, MarkRole), 1);
    }

    void twoFoldersAreCompared()
    {
        Driver ui;
        ui.folder().write("game/wares.tbl", wares().bytes());
        ui.folder().write("mod/wares.tbl", waresWith(0, 11));
        ui.folder().write("mod/new.tbl", wares().bytes());
        ui.willPick("game");
        ui.willPick("mod");
        inDialogOf(ui, "compareTwoFolders", [](QDialog& dialog) {
            QCOMPARE(listIn(dialog, DiffLineModel::TableField), "new.tbl|wares.tbl");
            QCOMPARE(listIn(dialog, DiffLineModel::NewField), "added|11");
        });
    }
};

QTEST_MAIN(ModdingTest)
#include "modding_test.moc"
