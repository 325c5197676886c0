#include "tests/support/made_up_maps.h"
#include "tests/ui/driver.h"

#include <QComboBox>

using namespace rowsmith;
using namespace rowsmith::test;

namespace {

/// A file of at least three rows, and a column other than the key that takes numbers.
struct Job {
    QString name;
    std::string schema;
    int column;
    std::string columnName;
    /// The file, with this number in the column in rows 0 and 2. It may be anything from 1 to 100.
    std::function<std::string(int first, int third)> bytesWith;
    /// Whether the column holds its number as a string.
    bool isText = false;
};

/// Every test runs on each of these.
std::vector<Job> jobs()
{
    return {
        {"creatures.tbl", "", 2, "cost",
         [](int first, int third) {
             Tbl table = creatures();
             table.rows[0][2] = first;
             table.rows[2][2] = third;
             return table.bytes();
         }},
        {"weapons.xlc", std::string(weaponsSchema), 1, "attack",
         [](int first, int third) {
             Xlce table = weapons();
             table.rows[0] = weapon(1, static_cast<std::uint16_t>(first), Xlce::Text{"Dagger"});
             table.rows[2] = weapon(3, static_cast<std::uint16_t>(third), Xlce::Text{"Bow"});
             return table.bytes();
         }},
        {"en-US.bin", "", 1, "text",
         [](int first, int third) {
             const auto text = [](int number) { return QString::number(number).toStdU16String(); };
             return Ltex{.rows = {{2, text(first)}, {5, u"Hello"}, {9, text(third)}}}.bytes();
         },
         true},
        {"POTIONS.NTF", std::string(potionsSchema), 3, "stack",
         [](int first, int third) {
             Ntf table = potions();
             table.rows[0][3] = first;
             table.rows[2][3] = third;
             return table.bytes();
         }},
        {"strip.nfmap", "", 5, "zone0",
         [](int first, int third) {
             Nfmap map;
             for (int alongX = 4; const int zone : {first, 20, third}) {
                 map.add(alongX++, 4).zones = {static_cast<std::uint32_t>(zone), 0, 0, 0};
             }
             return map.bytes();
         }},
    };
}

} // namespace

class MainJobTest : public QObject {
    Q_OBJECT

    Job job_;
    std::unique_ptr<Driver> ui_;

    std::string onDisk() const { return ui_->folder().read(job_.name); }
    std::string differences(int column) const { return listed(*ui_->find<CellView>("Differences").model(), column); }
    std::string place(int row) const
    {
        return (job_.isText ? "string of row " : "row ") + std::to_string(row) + ", " + job_.columnName;
    }

    std::string shown(const std::string& number) const { return job_.isText ? '"' + number + '"' : number; }

    void editTwoCells()
    {
        ui_->setCell(0, job_.column, "77");
        ui_->setCell(2, job_.column, "88");
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<std::size_t>("job");
        for (std::size_t index = 0; const Job& job : jobs()) {
            QTest::newRow(qPrintable(job.name)) << index++;
        }
    }

    void init()
    {
        QFETCH_GLOBAL(std::size_t, job);
        job_ = jobs()[job];
        ui_ = std::make_unique<Driver>();
        ui_->open(job_.name, job_.bytesWith(10, 30), job_.schema);
    }

    void cleanup() { ui_.reset(); }

    void opensOnTheFirstCell()
    {
        QCOMPARE(ui_->current(), "0,0");
        QVERIFY(ui_->grid().hasFocus());
        QVERIFY(!ui_->window().isWindowModified());
        QCOMPARE(ui_->bytes(), onDisk());
    }

    void editsUndoesAndSavesByKeyboard()
    {
        for (int step = 0; step < job_.column; ++step) {
            ui_->press("Right");
        }
        ui_->enter("77");
        QCOMPARE(ui_->current(), "1," + std::to_string(job_.column));
        QCOMPARE(ui_->bytes(), job_.bytesWith(77, 30));
        QVERIFY(ui_->window().isWindowModified());
        QCOMPARE(ui_->window().tabs().tabText(0), job_.name + "*");

        ui_->press("Ctrl+Z");
        QCOMPARE(ui_->bytes(), job_.bytesWith(10, 30));
        QCOMPARE(ui_->current(), "0," + std::to_string(job_.column));
        QVERIFY(!ui_->window().isWindowModified());

        ui_->press("Ctrl+Y");
        QCOMPARE(onDisk(), job_.bytesWith(10, 30));
        ui_->press("Ctrl+S");
        QCOMPARE(onDisk(), job_.bytesWith(77, 30));
        QVERIFY(!ui_->window().isWindowModified());
        QVERIFY(ui_->grid().hasFocus());

        ui_->press("Ctrl+Z");
        QVERIFY(ui_->window().isWindowModified());
        ui_->press("Ctrl+S");
        QCOMPARE(onDisk(), job_.bytesWith(10, 30));
    }

    void savesWhatIsStillBeingTyped()
    {
        ui_->clickCell(0, job_.column);
        ui_->type("77");
        ui_->press("Ctrl+S");
        QCOMPARE(onDisk(), job_.bytesWith(77, 30));
        QVERIFY(!ui_->window().isWindowModified());
    }

    void comparesWithTheOriginalAlsoAfterASave()
    {
        ui_->press("Ctrl+K");
        QVERIFY(ui_->window().comparePane().comparison()->isIdentical());
        editTwoCells();
        for (const bool saved : {false, true}) {
            QCOMPARE(ui_->document().isModified(), !saved);
            QCOMPARE(differences(1), place(0) + "|" + place(2));
            QCOMPARE(differences(2), shown("10") + "|" + shown("30"));
            QCOMPARE(differences(3), shown("77") + "|" + shown("88"));
            ui_->press("Ctrl+S Ctrl+K");
        }
    }

    void nextAndPreviousWrapAndMoveTheGrid()
    {
        editTwoCells();
        ui_->clickCell(1, 0);
        ui_->press("Ctrl+K");
        for (const auto& [key, row] : {std::pair{"F8", 0}, {"F8", 2}, {"F8", 0}, {"Shift+F8", 2}, {"Shift+F8", 0}}) {
            ui_->press(key);
            QCOMPARE(ui_->current(), std::to_string(row) + "," + std::to_string(job_.column));
            EXPECT_CONTAINS(ui_->label("compareSummary"), place(row));
        }
        ui_->click(ui_->find<CellView>("Differences"), 1, 1);
        QCOMPARE(ui_->grid().currentIndex().row(), 2);
    }

    void modesDifferOnAnAddedRow()
    {
        ui_->clickCell(2, 0);
        ui_->press("Ctrl+I Ctrl+K");
        EXPECT_CONTAINS(differences(1), "row 3 added");
        QVERIFY(differences(1).find("row 2") == std::string::npos);
        const std::size_t aligned = ui_->window().comparePane().comparison()->changedBytes();

        ui_->find<QComboBox>("Compare mode").setFocus();
        ui_->press("Down");
        const ByteComparison& byOffset = *ui_->window().comparePane().comparison();
        // A map ends with its last row, so there the new one shifts nothing.
        QVERIFY(ui_->page().map() ? byOffset.changedBytes() == aligned : byOffset.changedBytes() > aligned);
        const std::string before = onDisk();
        const std::string after = ui_->bytes();
        for (std::size_t offset = 0; offset < before.size(); ++offset) {
            QCOMPARE(byOffset.isMarked(offset), before[offset] != after[offset]);
        }
    }

    void comparesWithAnotherFile()
    {
        ui_->folder().write("other/" + job_.name, job_.bytesWith(10, 55));
        ui_->willPick("other/" + job_.name);
        ui_->press("Ctrl+Shift+K");
        QCOMPARE(differences(1), place(2));
        QCOMPARE(differences(2), shown("55"));
        ui_->press("Ctrl+K");
        QCOMPARE(differences(1), "");
    }

    void comparesWithAFileThatIsNoTable()
    {
        for (const std::string bytes : {"noise", ""}) {
            ui_->folder().write("other.bin", bytes);
            ui_->willPick("other.bin");
            ui_->press("Ctrl+Shift+K F8 Shift+F8");
            const ByteComparison& comparison = *ui_->window().comparePane().comparison();
            QCOMPARE(comparison.mode(), CompareMode::ByOffset);
            QCOMPARE(comparison.oneSidedBytes(Side::Right), onDisk().size() - bytes.size());
        }
    }
};

QTEST_MAIN(MainJobTest)
#include "main_job_test.moc"
