#include "core/workspace/labeller.h"
#include "tests/support/made_up_game.h"
#include "tests/ui/driver.h"
#include "ui/models/cell_roles.h"

#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

using namespace rowsmith;
using namespace rowsmith::test;

namespace {

enum Quest : std::uint8_t { Id, Title, Zone, Item };

void openPath(Driver& ui, const QString& path)
{
    ui.window().tabs().open(path);
    ui.settle();
}

void openTable(Driver& ui, const QString& name)
{
    ui.press("Ctrl+P");
    ui.enter(name);
    ui.settle();
}

void openGame(Driver& ui, const MadeUpGame& game, const QString& table)
{
    openPath(ui, game.tables());
    openTable(ui, table);
}

std::string labels(const Driver& ui, int column)
{
    QStringList texts;
    for (int row = 0; row < ui.grid().model()->rowCount(); ++row) {
        const auto label = ui.grid().model()->index(row, column).data(LabelRole).value<Label>();
        texts.append(label.dangles ? "?" : label.text);
    }
    return texts.join(u'|').toStdString();
}

std::string place(const Driver& ui)
{
    return ui.document().name().toStdString() + ' ' + ui.current();
}

std::string columnOf(const Driver& ui, const QString& view, int column)
{
    return listed(*ui.find<CellView>(view).model(), column);
}

int columnNamed(const Driver& ui, std::string_view name)
{
    return static_cast<int>(ui.document().table().layout().columnNamed(name));
}

void goToFirstLabelledCell(Driver& ui, int column)
{
    const Table& table = ui.document().table();
    const auto index = static_cast<std::size_t>(column);
    std::size_t row = 0;
    while (!ui.document().labeller()->target(index, table.column(index).bitsIn(table.row(row)))) {
        table.requireRow(++row);
    }
    ui.clickCell(static_cast<int>(row), column);
}

} // namespace

class FolderTest : public QObject {
    Q_OBJECT

private slots:
    void folderListsItsFilesWithRowsAndMarks()
    {
        const MadeUpGame game;
        game.write("game/tbl/Broken.tbl", "LBTD");
        Driver ui;
        openGame(ui, game, "quest");
        ui.setCell(0, Item, "0");
        QCOMPARE(columnOf(ui, "Files", 0),
                 "Broken.tbl|de-DE.bin|en-US.bin|Item2.tbl|Object.tbl|Quest2.tbl*|WorldZone.tbl");
        QCOMPARE(columnOf(ui, "Files", 1), "damaged|4|5|2|1|3|2");
        ui.press("Ctrl+Alt+P");
        ui.enter("zone");
        QCOMPARE(place(ui), "WorldZone.tbl 0,0");
        ui.find<QLineEdit>("Filter files").clear();
        openTable(ui, "quest");
        game.write("game/tbl/Added.tbl", Tbl{.columns = {{u"ID"}}}.bytes());
        ui.window().navigator().folder()->rescan();
        ui.settle();
        EXPECT_CONTAINS(columnOf(ui, "Files", 0), "Added.tbl");
        QCOMPARE(ui.find<CellView>("Files").currentIndex().data().toString(), "Quest2.tbl*");
    }

    void loneTableIsLabelledFromItsNeighboursAsTheyAreEdited()
    {
        const MadeUpGame game;
        QDir().mkpath(game.path("game/text"));
        QVERIFY(QFile::remove(game.table("de-DE.bin")));
        QVERIFY(QFile::rename(game.table("en-US.bin"), game.path("game/text/en-US.bin")));
        Driver ui;
        openPath(ui, game.table("Quest2.tbl"));
        QCOMPARE(labels(ui, Zone), "Frost Hollow|Test\tcave|?");
        openPath(ui, game.path("game/text/en-US.bin"));
        ui.setCell(2, 1, "Thaw");
        ui.press("Ctrl+PgUp");
        QCOMPARE(labels(ui, Zone), "Thaw|Test\tcave|?");
        ui.press("Ctrl+PgDown");
        ui.willAnswer(QMessageBox::Discard);
        ui.press("Ctrl+W");
        QCOMPARE(labels(ui, Zone), "Frost Hollow|Test\tcave|?");
    }

    void referenceIsFollowedAndRetraced()
    {
        const MadeUpGame game;
        Driver ui;
        openGame(ui, game, "quest");
        ui.clickCell(1, Zone);
        ui.press("F12");
        QCOMPARE(place(ui), "WorldZone.tbl 1,0");
        ui.press("Alt+Left");
        QCOMPARE(place(ui), "Quest2.tbl 1,2");
        ui.press("Alt+Right");
        QCOMPARE(place(ui), "WorldZone.tbl 1,0");
        ui.press("Alt+Left Down F12");
        EXPECT_CONTAINS(ui.calloutText(), "no such row in WorldZone");
    }

    void editorCompletesByLabelAndKeepsATypedNumber()
    {
        const MadeUpGame game;
        Driver ui;
        openGame(ui, game, "quest");
        ui.setCell(2, Zone, "hollow");
        ui.setCell(1, Zone, "1");
        QCOMPARE(ui.column(Zone), "10|1|10");
    }

    void keyChangesWithItsUsesInOneStep()
    {
        const MadeUpGame game;
        Driver ui;
        openGame(ui, game, "zone");
        ui.willAnswer(QMessageBox::Ok);
        ui.setCell(0, Id, "12");
        QCOMPARE(ui.column(0) + ' ' + ui.column(3), "12|11 0|12");
        QCOMPARE(ui.document().undoStack().count(), 1);
        openTable(ui, "quest");
        QCOMPARE(ui.column(Zone), "12|11|99");
        ui.press("Ctrl+Z");
        QVERIFY(std::ranges::none_of(ui.window().tabs().files(), &Document::isModified));
    }

    void pastedKeyFindsUsesThatAnotherProgramWrote()
    {
        const MadeUpGame game;
        Driver ui;
        openGame(ui, game, "item2");
        ui.press("Shift+F12 Ctrl+1 Down");
        game.write("game/tbl/Object.tbl", Tbl{.columns = {{u"ID"}, {u"itemId"}}, .rows = {{1, 5}}}.bytes());
        QApplication::clipboard()->setText("6");
        ui.willAnswer(QMessageBox::Cancel);
        ui.press("Ctrl+V");
        EXPECT_CONTAINS(ui.message(), "Object.tbl: 1 cell");
        QCOMPARE(ui.column(0), "0|5");
        ui.willAnswer(QMessageBox::Discard);
        ui.press("Ctrl+V");
        QCOMPARE(ui.column(0), "0|6");
    }

    void deletingAUsedRowAsksFirst()
    {
        const MadeUpGame game;
        Driver ui;
        openGame(ui, game, "zone");
        ui.press("Shift+F12");
        QCOMPARE(columnOf(ui, "Hits", 2), "worldZoneId|worldZoneIdParent");
        ui.press("Ctrl+1");
        ui.willAnswer(QMessageBox::Cancel);
        ui.press("Ctrl+Del");
        EXPECT_CONTAINS(ui.message(), "in use by 2 cells");
        QCOMPARE(ui.column(0), "10|11");
    }

    void textIsEditedFromItsCellAndSavedWithTheRest()
    {
        const MadeUpGame game;
        Driver ui;
        openGame(ui, game, "quest");
        ui.clickCell(1, Title);
        ui.willWrite("Found");
        ui.press("Shift+F2");
        QCOMPARE(ui.message(), "A <b>lost</b> lantern");
        QCOMPARE(labels(ui, Title), "Find $(item=5) for $1n|Found|");
        QVERIFY(!ui.document().isModified());
        ui.press("Ctrl+Z");
        EXPECT_CONTAINS(labels(ui, Title), "lantern");
        ui.willWrite("Fresh");
        ui.press("Down Shift+F2");
        QCOMPARE(ui.column(Title), "100|101|201");
        ui.press("Ctrl+Alt+S");
        Ltex expected = MadeUpGame::english();
        expected.rows.push_back({201, u"Fresh"});
        QVERIFY(game.read("game/tbl/en-US.bin") == expected.bytes());
        QVERIFY(std::ranges::none_of(ui.window().tabs().files(), &Document::isModified));
    }

    void saveAllNamesWhatItCouldNotSave()
    {
        const MadeUpGame game;
        Driver ui;
        openGame(ui, game, "quest");
        ui.setCell(0, Item, "0");
        openTable(ui, "item2");
        ui.setCell(0, 1, "3");
        game.write("game/tbl/Quest2.tbl", "another program's");
        ui.willAnswer(QMessageBox::Cancel);
        ui.willAnswer(QMessageBox::Ok);
        ui.press("Ctrl+Alt+S");
        EXPECT_CONTAINS(ui.message(), "1 file saved, and 1 not");
        QCOMPARE(game.read("game/tbl/Quest2.tbl"), "another program's");
        QVERIFY(!ui.document().isModified());
    }

    void searchReachesTheCellThatShowsAText()
    {
        const MadeUpGame game;
        Driver ui;
        openPath(ui, game.tables());
        ui.press("Ctrl+Alt+F");
        ui.enter("LANTERN");
        QCOMPARE(columnOf(ui, "Hits", 0), "en-US|Quest2");
        ui.click(ui.find<CellView>("Hits"), 1, 0);
        QCOMPARE(place(ui), "Quest2.tbl 1,1");
    }

    void problemsThatEditsCausedComeFirst()
    {
        const MadeUpGame game;
        Driver ui;
        openGame(ui, game, "quest");
        ui.press("Ctrl+4");
        QCOMPARE(columnOf(ui, "Problems", 0), "Warning");
        ui.setCell(1, Item, "77");
        QCOMPARE(columnOf(ui, "Problems", 0), "New|Warning");
        EXPECT_CONTAINS(columnOf(ui, "Problems", 2), "77");
    }

    void translationsAreFilteredAndEdited()
    {
        const MadeUpGame game;
        Driver ui;
        openPath(ui, game.tables());
        ui.trigger("translationsPane");
        ui.find<QComboBox>("Texts to show").setFocus();
        ui.press("Down Down");
        QCOMPARE(columnOf(ui, "Translations", 0) + columnOf(ui, "Translations", 1),
                 "(markup differs) Eine <b>LaterneA <b>lost</b> lantern");
        ui.click(ui.find<CellView>("Translations"), 0, 0);
        ui.enter("Licht");
        QCOMPARE(ui.document().name(), "de-DE.bin");
        EXPECT_CONTAINS(ui.column(1), "|Licht|");
    }

    void sqlChangesTablesThatAreNotOpen()
    {
        const MadeUpGame game;
        Driver ui;
        openPath(ui, game.tables());
        ui.press("Ctrl+J");
        ui.find<QPlainTextEdit>("SQL text")
            .setPlainText("UPDATE Item2 SET weight = 2 WHERE ID IN (SELECT pushed_itemId01 FROM Quest2 WHERE ID = 1)");
        ui.willAnswer(QMessageBox::Ok);
        ui.press("Ctrl+Return");
        QCOMPARE(ui.column(1), "10|2");
    }

    void theRealGameIsFollowedRekeyedAndUndone()
    {
        const QString real = ROWSMITH_SAMPLES "/../../../shared/data/wildstar/tbl/";
        if (!QFileInfo::exists(real)) {
            QSKIP("the real tables are absent");
        }
        Driver ui;
        for (const QString& name : QDir(real).entryList(QDir::Files)) {
            QVERIFY(QFile::copy(real + name, ui.folder().path(name)));
        }
        ui.folder().write("en-US.bin", MadeUpGame::english().bytes());
        openPath(ui, ui.folder().path());
        openTable(ui, "Achievement.tbl");
        goToFirstLabelledCell(ui, columnNamed(ui, "achievementCategoryId"));
        const std::string start = place(ui);
        const QString category = ui.grid().currentIndex().data().toString();
        ui.press("F12");
        QCOMPARE(ui.document().name() + ' ' + ui.grid().currentIndex().data().toString(),
                 "AchievementCategory.tbl " + category);
        ui.press("Alt+Left");
        QCOMPARE(place(ui), start);

        goToFirstLabelledCell(ui, columnNamed(ui, "prerequisiteId"));
        const QPersistentModelIndex use = ui.grid().currentIndex();
        const QString id = use.data().toString();
        ui.press("F12 Shift+F12");
        EXPECT_CONTAINS(columnOf(ui, "Hits", 0), "Achievement");
        ui.press("Ctrl+1");
        ui.willAnswer(QMessageBox::Ok);
        ui.enter("900000");
        QCOMPARE(use.data().toString(), "900000");
        ui.press("Ctrl+Z");
        QCOMPARE(use.data().toString(), id);
        QVERIFY(std::ranges::none_of(ui.window().tabs().files(), &Document::isModified));
    }
};

QTEST_MAIN(FolderTest)
#include "folder_test.moc"
