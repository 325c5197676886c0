#include "tests/support/expectations.h"
#include "tests/support/folder.h"
#include "tests/support/made_up_files.h"
#include "tests/support/made_up_maps.h"

#include <QProcess>

namespace rowsmith::test {
namespace {

struct Result {
    int status;
    std::string output;
    std::string messages;
};

/// A folder that holds a.tbl, w.xlc and w.yaml, in which the program runs.
class Shell : public Folder {
public:
    Shell()
    {
        write("a.tbl", creatures().bytes());
        write("w.xlc", weapons().bytes());
        write("w.yaml", weaponsSchema);
    }

    /// Single quotes group words, as in the examples of --help.
    Result run(QString arguments) const
    {
        QProcess process;
        process.setWorkingDirectory(path());
        process.start(ROWSMITH_CLI, QProcess::splitCommand(arguments.replace('\'', '"')));
        const bool exited = process.waitForFinished() && process.exitStatus() == QProcess::NormalExit;
        return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
                process.readAllStandardError().toStdString()};
    }
};

} // namespace

class CliTest : public QObject {
    Q_OBJECT

private slots:
    void everyExampleInTheHelpRuns()
    {
        const Shell shell;
        const std::string items = Tbl{.columns = {{u"ID"}, {u"maxStackCount"}}, .rows = {{42, 1}}}.bytes();
        for (const char* name : {"Item2.tbl", "Item2.new.tbl", "Spell4.tbl", "tbl/Item2.tbl"}) {
            shell.write(name, items);
        }
        // So that there is an earlier version to restore.
        shell.run("set Item2.tbl --id 42 maxStackCount=2 --in-place");
        Xlce arms = weapons();
        arms.rows.push_back(weapon(4, 1, Xlce::Text{"Sword"}));
        shell.write("arms_data.xlc", arms.bytes());
        shell.write("arms.yaml", weaponsSchema);
        shell.write("battle.pack", pakd({pakd({"", weapons().bytes()})}));
        Nfmap western;
        western.add(3, 5);
        shell.write("Western.nfmap", western.bytes());
        for (const QString command : {"", "info", "export", "set", "roundtrip", "check", "search", "uses", "diff",
                                      "render", "extract", "replace"}) {
            const Result help = shell.run(command + " --help");
            QCOMPARE(help.status, 0);
            const QStringList examples = QString::fromStdString(help.output).split("\n  rowsmith-cli ").mid(1);
            QVERIFY(!examples.isEmpty());
            for (const QString& example : examples) {
                const Result result = shell.run(example.section('\n', 0, 0));
                QCOMPARE(result.messages, "");
                QCOMPARE(result.status, example.startsWith("diff") ? 1 : 0);
            }
        }
        EXPECT_CONTAINS(shell.run("--version").output, ROWSMITH_VERSION);
    }

    void commandsReachIntoAPack()
    {
        const Shell shell;
        const auto packOf = [](const Xlce& table) {
            return pakd({pakd({"ashg", table.bytes()}) + std::string(28, '\0'), weapons().bytes()});
        };
        shell.write("p.pack", packOf(weapons()));
        EXPECT_CONTAINS(shell.run("info p.pack").output,
                        "0/1            0x44         80               3  Tactics Ogre xlce");
        EXPECT_CONTAINS(shell.run("set p.pack --row 0 a=1 --in-place").messages, "--entry");
        EXPECT_CONTAINS(shell.run("export p.pack --entry 0/0").messages, "no known table");
        EXPECT_CONTAINS(shell.run("check p.pack --schema w.yaml").messages, "--entry");
        QCOMPARE(shell.run("roundtrip p.pack").output, "1 of 1 file identical\n");

        QCOMPARE(shell.run("set p.pack --entry 0/1 --schema w.yaml --id 2 attack=50 -o q.pack").status, 0);
        Xlce edited = weapons();
        edited.rows[1] = weapon(2, 50, Xlce::Text{"Spear"});
        QCOMPARE(shell.read("q.pack"), packOf(edited));
        EXPECT_CONTAINS(shell.run("diff --bytes p.pack q.pack").output, "1 byte differs, in entry 0/1");
        QCOMPARE(shell.run("sql q.pack --entry 0/1 --schema w.yaml 'SELECT max(attack) AS a FROM weapons'").output,
                 "a\n50\n");

        QCOMPARE(shell.run("extract q.pack --entry 0/1 -o e.xlc").status, 0);
        QCOMPARE(shell.read("e.xlc"), edited.bytes());
        EXPECT_CONTAINS(shell.run("extract q.pack --entry 1 -o q.pack").messages, "the pack itself");
        QCOMPARE(shell.run("replace p.pack e.xlc --entry 0/1 --in-place").status, 0);
        QCOMPARE(shell.read("p.pack"), packOf(edited));

        QCOMPARE(shell.run("export p.pack -o out --format tsv").output, "2 tables exported\n");
        QCOMPARE(shell.read("out/0.1.tsv"), shell.run("export e.xlc --format tsv").output);
    }

    void setSaysWhatARoundedNumberBecomes()
    {
        const Shell shell;
        shell.write("i.nfmap", island().bytes());
        QCOMPARE(shell.run("set i.nfmap --row 0 height[1][1]=1000.3 height[2][2]=0.5 --in-place").output,
                 "height[1][1]: 1000.3 is stored as 1000.5\n");
    }

    void aRefusalNamesTheRowBeforeItMoves()
    {
        const Shell shell;
        shell.write("t.bin", greetings().bytes());
        EXPECT_CONTAINS(shell.run("set t.bin --row 0 id=30 --in-place").messages, "row 0, id: row 3 already has");
    }

    void anNtfSchemaCannotPlaceAFieldByOffset()
    {
        const Shell shell;
        shell.write("p.NTF", potions().bytes());
        shell.write("p.yaml", "fields: [{name: a, offset: 8}]");
        EXPECT_CONTAINS(shell.run("info p.NTF --schema p.yaml").messages, "line 1: this format has no offsets");
    }

    void aFoundSchemaThatFailsStopsTheCommand()
    {
        const Shell shell;
        shell.write("schemas/weapons.yaml", weaponsSchema);
        shell.write("weapons.xlc", weapons().bytes().substr(0, 60));
        QCOMPARE(shell.run("check weapons.xlc").status, 1);
        QCOMPARE(shell.run("export weapons.xlc").status, 2);

        shell.write("schemas/weapons.yaml", "[");
        shell.write("weapons.xlc", weapons().bytes());
        const Result result = shell.run("set weapons.xlc --id 1 unk_0x00=9 --in-place");
        QCOMPARE(result.status, 2);
        EXPECT_CONTAINS(result.messages, "weapons.yaml: line 1");
        QCOMPARE(shell.read("weapons.xlc"), weapons().bytes());
    }

    void infoShowsTheHeaderAndTheColumns()
    {
        const Result result = Shell().run("info a.tbl");
        QCOMPARE(result.status, 0);
        const std::string words = QString::fromStdString(result.output).simplified().toStdString();
        for (const char* part :
             {"Format WildStar table", "Rows 3", "Table name Creatures", "Header MaxId 6", "0x14 f32 speed"}) {
            EXPECT_CONTAINS(words, part);
        }
    }

    void exportWritesToStandardOutputOrAFile()
    {
        const Shell shell;
        const std::string csv = "id,attack,name\n1,7,Dagger\n2,12,Spear\n3,9,Bow\n";
        QCOMPARE(shell.run("export w.xlc --schema w.yaml").output, csv);
        EXPECT_CONTAINS(shell.run("export w.xlc --format jsonl").output, "\"_hex\":\"01000700");
        QCOMPARE(shell.run("export w.xlc --schema w.yaml -o w.csv").output, "");
        QCOMPARE(shell.read("w.csv"), "\ufeff" + csv);
        shell.write("schemas/any.yaml", std::string(weaponsSchema) + "match: {file: w.xlc}");
        QCOMPARE(shell.run("export w.xlc").output, csv);
    }

    void setWritesACopyOrInPlace()
    {
        const Shell shell;
        Tbl table = creatures();
        QCOMPARE(shell.run("set a.tbl --id 5 COST=-1 'name=늑대, [a=b]' note= -o b.tbl").status, 0);
        table.rows[2] = {5, u"늑대, [a=b]", -1, -2.0F, 0, 0, u""};
        QCOMPARE(shell.read("b.tbl"), table.bytes());
        QCOMPARE(shell.read("a.tbl"), creatures().bytes());
        QCOMPARE(shell.run("set b.tbl --row 0 ID=9 --in-place").status, 0);
        table.rows[0][0] = 9;
        QCOMPARE(shell.read("b.tbl"), table.bytes());
    }

    void setReachesAMapsSamples()
    {
        const Shell shell;
        Nfmap map = island();
        shell.write("m.nfmap", map.bytes());
        QCOMPARE(shell.run("set m.nfmap --id 64,64,0,0 height[2][16]=1000.3 bound[1][0]=8 zone3=4 --in-place").messages,
                 "");
        map.cell(3).heights[2 * 17 + 16] = map.cell(4).heights[34] = 1000.5F;
        map.cell(3).bounds[64] = 8;
        map.cell(3).zones = {10, 11, 12, 4};
        QCOMPARE(shell.read("m.nfmap"), map.bytes());
    }

    void renderWritesAPngAndPrintsItsRange()
    {
        const Shell shell;
        Nfmap map;
        map.add(-1, 0);
        map.add(0, 0);
        shell.write("m.nfmap", map.bytes());
        // The PNG's bit depth and colour type. The second run replaces the first image.
        for (const auto& [option, kind] : {std::pair{"", "0806"}, {"--grey16", "1000"}}) {
            const Result result = shell.run(QString("render m.nfmap -o m.png ") + option);
            QCOMPARE(result.status, 0);
            QCOMPARE(result.output, "Heights from -16 to 20\n513 × 257 pixels; the first is at X -512, Z 0\n");
            QCOMPARE(QByteArray::fromStdString(shell.read("m.png").substr(16, 10)).toHex(),
                     QByteArray("0000020100000101") + kind);
        }
    }

    void whatCannotBeDoneSaysWhyAndWritesNothing()
    {
        const Shell shell;
        Tbl twice = creatures();
        twice.rows[2][0] = 1;
        shell.write("twice.tbl", twice.bytes());
        shell.write("cut.tbl", creatures().bytes().substr(0, 50));
        shell.write("m.nfmap", island().bytes());
        shell.write("void.nfmap", Nfmap().bytes());
        const std::string listing = shell.listing();
        const std::vector<std::pair<const char*, const char*>> cases{
            {"", "Examples:"},
            {"frobnicate", "see --help"},
            {"info", "FILE is required"},
            {"info missing.tbl", "missing.tbl: cannot read"},
            {"info cut.tbl", "cut.tbl: offset 0x0: the file has 50 bytes left"},
            {"info a.tbl --schema w.yaml", "w.yaml: line 2: row_size is 12"},
            {"export cut.tbl -o out.csv", "cut.tbl: offset"},
            {"export a.tbl --format xml -o out", "--format must be"},
            {"export a.tbl -o a.tbl", "binary file"},
            {"set a.tbl --id 1 cost=1", "either -o OUT or --in-place"},
            {"set a.tbl --id 1 cost=1 -o out --in-place", "either -o OUT"},
            {"set a.tbl cost=1 --in-place", "either --id KEY or --row N"},
            {"set a.tbl --id 3 cost=1 -o out", "no row has the id 3"},
            {"set a.tbl --row 3 cost=1 -o out", "there is no row 3"},
            {"set a.tbl --row x cost=1 -o out", "--row: \"x\" is not"},
            {"set a.tbl --id 1 cost -o out", "COLUMN=VALUE"},
            {"set a.tbl --id 1 price=1 -o out", "no column named \"price\""},
            {"set a.tbl --id 1 name=Fox cost=4294967296 --in-place",
             "a.tbl: row 0, cost: \"4294967296\" is out of range"},
            {"set a.tbl --id 1 ID=2 --in-place", "already has ID 2"},
            {"set twice.tbl --id 1 cost=1 -o out", "rows 0 and 2 both"},
            {"set a.tbl --id 1 cost=1 -o missing/out", "missing/out: cannot write"},
            {"set m.nfmap --id 64,64 flags=2 -o out", "write gridX,gridY,cellX,cellY"},
            {"set m.nfmap --row 0 height[1][2]=1e5 -o out", "m.nfmap: row 0, height[1][2]: \"1e5\" is too large"},
            {"render m.nfmap", "needs -o PNG"},
            {"render a.tbl -o out.png", "a.tbl: this is a WildStar table, not a map"},
            {"render void.nfmap -o out.png", "void.nfmap: the map has no cells"},
            {"render m.nfmap -o a.tbl", "binary file"},
            {"render m.nfmap --grey16 -o missing/out.png", "missing/out.png: cannot write"},
            {"diff --bytes a.tbl cut.tbl", "cut.tbl: offset"}};
        for (const auto& [arguments, cause] : cases) {
            const Result result = shell.run(arguments);
            EXPECT_CONTAINS(result.messages, cause);
            QCOMPARE(result.status, 2);
            QCOMPARE(result.output, "");
            QCOMPARE(shell.listing(), listing);
            QCOMPARE(shell.read("a.tbl"), creatures().bytes());
        }
    }

    /// Where no schema names a key, the row's index is the key.
    void idMeansTheRowWhereThereIsNoKeyColumn()
    {
        const Shell shell;
        QCOMPARE(shell.run("set w.xlc --id 1 unk_0x02=99 --in-place").messages, "");
        QCOMPARE(shell.read("w.xlc"), patched(weapons().bytes(), 30, 99, 1));
    }

    void damagedFilesInAFolderAreNamedAndTheRestAreRead()
    {
        const Shell shell;
        QCOMPARE(shell.run("roundtrip .").output, "2 of 2 files identical\n");
        shell.write("deep/empty.tbl", "");
        shell.write("noise.TBL", "nothing but noise");
        shell.write("rowless.tbl", Tbl{.columns = {{u"ID"}}}.bytes());
        for (const auto& [command, status, output] : {std::tuple{"roundtrip .", 2, "3 of 5 files identical\n"},
                                                      {"check .", 1, "5 files: 2 errors, 0 warnings\n"}}) {
            const Result result = shell.run(command);
            QCOMPARE(result.status, status);
            QCOMPARE(result.output, output);
            EXPECT_CONTAINS(result.messages, "empty.tbl: offset 0x0: the file is empty");
            EXPECT_CONTAINS(result.messages, "noise.TBL: offset 0x0: the file starts with 6e 6f 74 68");
        }
    }

    void checkFailsOnErrorsButNotOnWarnings()
    {
        const Shell shell;
        Tbl table = creatures();
        table.trailing = "end";
        shell.write("b.tbl", table.bytes());
        QCOMPARE(shell.run("check a.tbl b.tbl").status, 0);
        EXPECT_CONTAINS(shell.run("check a.tbl b.tbl").output, "2 files: 0 errors, 1 warning");
        table.rows[2][0] = 1;
        shell.write("b.tbl", table.bytes());
        QCOMPARE(shell.run("check b.tbl").status, 1);
        EXPECT_CONTAINS(shell.run("check b.tbl").output, "b.tbl: row 2, ID: error: repeated id");
        QCOMPARE(shell.run("check missing.tbl").status, 2);
    }

    void diffNamesEachDifference()
    {
        const Shell shell;
        const Result same = shell.run("diff --bytes a.tbl a.tbl");
        QCOMPARE(same.status, 0);
        QCOMPARE(same.output, "");
        Tbl table = creatures();
        table.rows[1][2] = 0x121;
        shell.write("b.tbl", table.bytes());
        const Result changed = shell.run("diff --bytes a.tbl b.tbl");
        QCOMPARE(changed.status, 1);
        QCOMPARE(changed.output, "0x000001e0\trow 1, cost\t14 00\t21 01\n2 bytes differ\n");
        table.rows.erase(table.rows.begin() + 1);
        shell.write("b.tbl", table.bytes());
        EXPECT_CONTAINS(shell.run("diff --bytes --aligned a.tbl b.tbl").output, "\trow 1 removed\t");
    }

    void textFromAFileCannotDriveTheTerminal()
    {
        const Shell shell;
        shell.write("b.tbl", Tbl{.name = u"\x1b[2J", .columns = {{u"I\nD"}}}.bytes());
        const std::string output = shell.run("info b.tbl").output;
        EXPECT_CONTAINS(output, "\\x1b[2J");
        EXPECT_CONTAINS(output, "I\\nD");
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::CliTest)
#include "cli_test.moc"
