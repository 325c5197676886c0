#include "tests/ui/driver.h"
#include "ui/models/disk_watch.h"
#include "ui/models/recovery_keeper.h"
#include "ui/saving/restore_dialog.h"

#include <QPushButton>

using namespace rowsmith;
using namespace rowsmith::test;

namespace {

constexpr int cost = 2;
constexpr auto file = "creatures.tbl";

/// The file as it was has 10 and 20.
std::string costing(int first, int second)
{
    Tbl table = creatures();
    table.rows[0][cost] = first;
    table.rows[1][cost] = second;
    return table.bytes();
}

std::string packNaming(const std::string& name, const std::string& first = "an entry of 16 b")
{
    Xlce table = weapons();
    table.rows[0].back() = Xlce::Text{name};
    return pakd({first, table.bytes()});
}

void openPackedWeapons(Driver& ui)
{
    ui.open("a.pack", packNaming("Dagger"), std::string(weaponsSchema) + "match: {file: a.pack, entry: 1}\n");
    ui.window().tabs().openEntry(dynamic_cast<PackDocument&>(ui.document()), "1");
    ui.settle();
}

void awaitRecoveryCopies(Driver& ui)
{
    for (Document* document : ui.window().tabs().files()) {
        QVERIFY(QTest::qWaitFor([&] { return RecoveryKeeper::of(*document).isUpToDate(); }, Driver::patienceMs));
    }
}

void crashAndAnswer(Driver& ui, QMessageBox::StandardButton answer)
{
    awaitRecoveryCopies(ui);
    ui.startAgain();
    ui.willAnswer(answer);
    ui.trigger("recover");
}

bool showsBar(const Driver& ui)
{
    return ui.find<QWidget>("diskBar").isVisible();
}

void awaitBar(Driver& ui)
{
    QVERIFY(QTest::qWaitFor([&] { return showsBar(ui); }, Driver::patienceMs));
    ui.settle();
}

void setDate(const QString& path, const QDateTime& date)
{
    QFile opened(path);
    QVERIFY(opened.open(QIODevice::ReadOnly) && opened.setFileTime(date, QFile::FileModificationTime));
}

/// As another program would, at a date of its own however coarse the disk's clock is.
void changeOnDisk(Driver& ui, const QString& name, std::string_view bytes)
{
    const QDateTime later = QFileInfo(ui.folder().path(name)).lastModified().addSecs(60);
    setDate(ui.folder().write(name, bytes), later);
    awaitBar(ui);
}

void pressInBar(Driver& ui, const QString& button)
{
    ui.click(ui.find<QPushButton>(button));
    ui.settle();
}

std::vector<std::string> versionsOf(const Driver& ui)
{
    std::vector<std::string> versions;
    for (const EarlierVersion& version : Backups(ui.folder().path(file)).versions()) {
        versions.emplace_back(Backups::read(version).bytes);
    }
    return versions;
}

} // namespace

class SavingTest : public QObject {
    Q_OBJECT

private slots:
    void editsSurviveTwoCrashesAndLeaveTheFileAlone()
    {
        Driver ui;
        ui.open(creatures());
        ui.setCell(0, cost, "11");
        crashAndAnswer(ui, QMessageBox::Cancel);
        EXPECT_CONTAINS(ui.message(), ui.folder().path(file).toStdString());
        ui.window().tabs().open(ui.folder().path(file));
        ui.willAnswer(QMessageBox::Yes);
        ui.trigger("recover");
        QCOMPARE(ui.window().tabs().count(), 1);
        QCOMPARE(ui.bytes(), costing(11, 20));
        ui.press("Ctrl+Z");
        QVERIFY(!ui.document().isModified());
        ui.press("Ctrl+Y");
        ui.setCell(1, cost, "21");
        crashAndAnswer(ui, QMessageBox::Yes);
        QCOMPARE(ui.folder().read(file), costing(10, 20));
        ui.press("Ctrl+S");
        QCOMPARE(ui.folder().read(file), costing(11, 21));
        ui.startAgain();
        QVERIFY(RecoveryCopy::abandoned().empty());
    }

    void editsThatWereGivenUpAreNotOffered()
    {
        for (const QString way : {"Ctrl+W", "Ctrl+Q", "Ctrl+Z", "at the next start"}) {
            Driver ui;
            ui.open(creatures());
            ui.setCell(0, cost, "11");
            awaitRecoveryCopies(ui);
            QVERIFY(RecoveryCopy::abandoned().empty());
            if (way == "Ctrl+Z") {
                ui.press(way);
                awaitRecoveryCopies(ui);
            } else if (way.startsWith("Ctrl")) {
                ui.willAnswer(QMessageBox::Discard);
                ui.press(way);
            } else {
                crashAndAnswer(ui, QMessageBox::Discard);
            }
            ui.startAgain();
            QVERIFY(RecoveryCopy::abandoned().empty());
            QCOMPARE(ui.folder().read(file), creatures().bytes());
            QCOMPARE(ui.folder().listing(), file);
        }
    }

    void recoveredEditsMergeWithAnUpdateMadeSinceTheCrash()
    {
        Driver ui;
        ui.open(creatures());
        ui.setCell(1, cost, "21");
        ui.press("Ctrl+S");
        ui.setCell(0, cost, "11");
        awaitRecoveryCopies(ui);
        ui.folder().write(file, costing(10, 22));
        crashAndAnswer(ui, QMessageBox::Yes);
        QCOMPARE(ui.bytes(), costing(11, 21));
        awaitBar(ui);
        // The base is the version that was saved, so the second row is no conflict.
        pressInBar(ui, "mergeFile");
        ui.press("Ctrl+S");
        QCOMPARE(ui.folder().read(file), costing(11, 22));
    }

    void aPackIsRecoveredWithItsEntriesAndSchemas()
    {
        Driver ui;
        openPackedWeapons(ui);
        dynamic_cast<PackDocument&>(ui.document().root()).replace("0", Blob::holding("its other bytes."));
        ui.setCell(0, 2, "Stiletto");
        const QString schema = QString(ui.document().schemaDraft().text()).replace("attack", "power");
        ui.document().schemaDraft().setText(schema);
        ui.document().schemaDraft().setText(schema + "half: [");
        crashAndAnswer(ui, QMessageBox::Yes);
        QCOMPARE(ui.document().table().column(1).name, "power");
        QCOMPARE(ui.document().schemaDraft().text(), schema + "half: [");
        QVERIFY(ui.document().hasUnsavedSchema());
        ui.press("Ctrl+S");
        QCOMPARE(ui.folder().read("a.pack"), packNaming("Stiletto", "its other bytes."));
    }

    void reloadAsksAboutEditsAndKeepsTheVersionThatItDrops()
    {
        Driver ui;
        ui.open(creatures());
        ui.open(weapons());
        ui.window().tabs().setCurrentIndex(0);
        ui.setCell(0, cost, "11");
        ui.press("Ctrl+S");
        ui.setCell(0, cost, "12");
        changeOnDisk(ui, file, costing(10, 22));
        ui.willAnswer(QMessageBox::Cancel);
        pressInBar(ui, "reloadFile");
        QCOMPARE(ui.bytes(), costing(12, 20));
        ui.willAnswer(QMessageBox::Yes);
        pressInBar(ui, "reloadFile");
        QCOMPARE(ui.bytes(), costing(10, 22));
        QCOMPARE(ui.window().tabs().currentIndex(), 0);
        QCOMPARE(ui.current(), "1,2");
        QVERIFY(!showsBar(ui) && !ui.document().isModified());
        QVERIFY(versionsOf(ui) == std::vector({costing(10, 20), costing(11, 20)}));
    }

    void aDamagedFileIsNeitherReloadedNorMerged()
    {
        Driver ui;
        ui.open(creatures());
        ui.setCell(0, cost, "11");
        changeOnDisk(ui, file, creatures().bytes().substr(0, 200));
        ui.willAnswer(QMessageBox::Ok);
        pressInBar(ui, "mergeFile");
        ui.willAnswer(QMessageBox::Yes);
        ui.willAnswer(QMessageBox::Ok);
        pressInBar(ui, "reloadFile");
        EXPECT_CONTAINS(ui.message(), "was not reloaded");
        QCOMPARE(ui.bytes(), costing(11, 20));
        QVERIFY(showsBar(ui));
    }

    void aConflictWithTheDiskIsSettledByTheUser()
    {
        Driver ui;
        openPackedWeapons(ui);
        ui.setCell(0, 2, "Mine");
        changeOnDisk(ui, "a.pack", packNaming("Theirs", "its other bytes."));
        const auto merge = [&] { pressInBar(ui, "mergeFile"); };
        inDialogOf(merge, &QDialog::reject);
        QVERIFY(showsBar(ui));
        inDialogOf(merge, [](QDialog& dialog) {
            dialog.findChild<QPushButton*>("takeOurs")->click();
            dialog.accept();
        });
        QVERIFY(!showsBar(ui));
        ui.press("Ctrl+S");
        QCOMPARE(ui.folder().read("a.pack"), packNaming("Mine", "its other bytes."));
    }

    void keepingMineAgreesToOneChangeOnly()
    {
        Driver ui;
        ui.open(creatures());
        changeOnDisk(ui, file, costing(10, 22));
        pressInBar(ui, "keepMine");
        QVERIFY(!showsBar(ui) && ui.document().isModified());
        changeOnDisk(ui, file, costing(10, 23));
        ui.willAnswer(QMessageBox::Cancel);
        ui.press("Ctrl+S");
        pressInBar(ui, "keepMine");
        ui.press("Ctrl+S");
        QCOMPARE(ui.folder().read(file), costing(10, 20));
        QVERIFY(versionsOf(ui) == std::vector({costing(10, 23)}));
    }

    void bytesDecideAndNotDates()
    {
        Driver ui;
        ui.open(creatures());
        const QString path = ui.folder().path(file);
        const QDateTime later = QFileInfo(path).lastModified().addSecs(60);
        setDate(path, later);
        DiskWatch& watch = DiskWatch::of(ui.document());
        watch.check();
        QVERIFY(QTest::qWaitFor([&] { return !watch.isChecking(); }, Driver::patienceMs));
        QVERIFY(!showsBar(ui));

        setDate(ui.folder().write(file, costing(10, 22)), later);
        ui.willAnswer(QMessageBox::Cancel);
        ui.press("Ctrl+S");
        QCOMPARE(ui.folder().read(file), costing(10, 22));
        QVERIFY(showsBar(ui));
    }

    void aRemovedFileIsNotClosedUnasked()
    {
        Driver ui;
        ui.open(creatures());
        QVERIFY(QFile::remove(ui.folder().path(file)));
        awaitBar(ui);
        EXPECT_CONTAINS(ui.label("diskState"), "has been removed");
        ui.willAnswer(QMessageBox::Save);
        ui.press("Ctrl+W");
        QCOMPARE(ui.folder().read(file), creatures().bytes());
    }

    void aSaveThatWasReplacedIsNotClosedUnasked()
    {
        Driver ui;
        ui.open(creatures());
        ui.setCell(0, cost, "11");
        ui.press("Ctrl+S");
        changeOnDisk(ui, file, costing(10, 22));
        awaitBar(ui);
        ui.willAnswer(QMessageBox::Cancel);
        ui.press("Ctrl+W");
        EXPECT_CONTAINS(ui.message(), "Save your version again?");
        QVERIFY(QFile::remove(ui.folder().path(file)));
        ui.trigger("saveAll");
        QCOMPARE(ui.folder().read(file), costing(11, 20));
    }

    void aSchemaThatWasChangedOnDiskIsNotReplacedUnasked()
    {
        Driver ui;
        ui.open(weapons());
        SchemaDraft& draft = ui.document().schemaDraft();
        draft.setText(draft.text() + "# mine\n");
        const std::string theirs = std::string(weaponsSchema) + "# theirs\n";
        ui.folder().write("schemas/weapons.xlc.yaml", theirs);
        ui.willAnswer(QMessageBox::Cancel);
        ui.trigger("saveSchema");
        QCOMPARE(ui.folder().read("schemas/weapons.xlc.yaml"), theirs);
    }

    void anEarlierVersionIsComparedAndRestored()
    {
        Driver ui;
        ui.open(creatures());
        ui.willAnswer(QMessageBox::Ok);
        ui.trigger("restore");
        EXPECT_CONTAINS(ui.message(), "no earlier version");
        for (const QString value : {"11", "12"}) {
            ui.setCell(0, cost, value);
            ui.press("Ctrl+S");
        }
        inDialogOf(ui, "restore", [](QDialog& shown) {
            auto& dialog = dynamic_cast<RestoreDialog&>(shown);
            const auto oldCells = [&] {
                std::ignore = QTest::qWaitFor([&] { return !dialog.isComparing(); }, Driver::patienceMs);
                return listed(dialog.findChild<DiffLineView*>()->lines(), DiffLineModel::OldField);
            };
            QCOMPARE(oldCells(), "11");
            QTest::keyClick(dialog.focusWidget(), Qt::Key_Down);
            QCOMPARE(oldCells(), "10");
            dialog.accept();
        });
        QCOMPARE(ui.folder().read(file), costing(10, 20));
        QCOMPARE(ui.bytes(), costing(10, 20));
        QVERIFY(versionsOf(ui) == std::vector({costing(10, 20), costing(11, 20), costing(12, 20)}));
    }

    void saveAsKeepsTheFileThatItReplaces()
    {
        Driver ui;
        ui.open("b.tbl", creatures().bytes());
        QVERIFY(ui.window().tabs().saveAs(ui.page(), ui.folder().write(file, "precious")));
        QVERIFY(versionsOf(ui) == std::vector<std::string>{"precious"});
    }
};

QTEST_MAIN(SavingTest)
#include "saving_test.moc"
