#include "tests/support/expectations.h"
#include "tests/support/made_up_game.h"

#include <QFile>
#include <QProcess>

namespace rowsmith::test {
namespace {

struct GameShell : MadeUpGame {
    /// Its status, a space, and what it prints. Single quotes group words.
    std::string run(QString arguments) const
    {
        QProcess cli;
        cli.setWorkingDirectory(path("game"));
        cli.start(ROWSMITH_CLI, QProcess::splitCommand(arguments.replace('\'', '"')));
        cli.waitForFinished();
        return std::to_string(cli.exitCode()) + ' ' +
               (cli.readAllStandardOutput() + cli.readAllStandardError()).toStdString();
    }
};

} // namespace

class FolderCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void searchAndUsesPrintAHitALine()
    {
        const GameShell game;
        QCOMPARE(game.run("search tbl CAVE"), "0 WorldZone\t11\tnote\tTest\\x09cave\n");
        QCOMPARE(game.run("search tbl/Quest2.tbl laterne --language de-DE"),
                 "0 Quest2\t2\tlocalizedTextIdTitle\t101 Eine <b>Laterne\n");
        EXPECT_CONTAINS(game.run("search tbl a --language fr-FR"), "de-DE, en-US");
        QCOMPARE(game.run("uses tbl item2 5"), "0 Quest2\t1\tpushed_itemId01\t5\n");
        QCOMPARE(game.run("uses tbl de-DE 102"), "0 WorldZone\t10\tlocalizedTextIdName\t102\n");
        EXPECT_CONTAINS(game.run("uses tbl Item2 6"), "no row has the key");
        EXPECT_CONTAINS(game.run("uses tbl Item3 5"), "no table called");
        game.write("game/tbl/Broken.tbl", "");
        EXPECT_CONTAINS(game.run("uses tbl Item2 5"),
                        "2 Quest2\t1\tpushed_itemId01\t5\nrowsmith-cli: passed over tbl/Broken.tbl");
    }

    void aBaselineFailsOnlyNewValues()
    {
        const GameShell game;
        const GameShell original;
        const QString check = "check tbl --baseline " + original.tables();
        QCOMPARE(game.run("check tbl"),
                 "0 tbl/Quest2.tbl: worldZoneId: warning: 1 cell refers to what WorldZone lacks: 99\n"
                 "6 files: 0 errors, 1 warning\n");
        QCOMPARE(game.run("check tbl/Quest2.tbl"), "0 1 file: 0 errors, 0 warnings\n");
        QCOMPARE(game.run(check), "0 6 files: 0 errors, 0 new warnings\n");
        game.run("set tbl/Quest2.tbl --id 3 worldZoneId=98 --in-place");
        QCOMPARE(game.run(check).front(), '1');
        EXPECT_CONTAINS(game.run(check), "new: 98");
        EXPECT_CONTAINS(game.run("check tbl --baseline tbl/Item2.tbl"), "must be one too");

        game.write("game/stray.tbl", game.read("game/tbl/Item2.tbl") + "stray");
        QCOMPARE(game.run("check stray.tbl --baseline tbl/Item2.tbl").front(), '1');
        QCOMPARE(game.run("check stray.tbl --baseline stray.tbl").front(), '0');
    }

    void aModOfAFewFilesIsCheckedOverItsBaseline()
    {
        const GameShell game;
        game.write("game/mod/Quest2.tbl", game.read("game/tbl/Quest2.tbl"));
        QCOMPARE(game.run("check mod --baseline tbl"), "0 1 file: 0 errors, 0 new warnings\n");
        game.run("set mod/Quest2.tbl --id 1 pushed_itemId01=7 --in-place");
        EXPECT_CONTAINS(game.run("check mod --baseline tbl"), "1 mod/Quest2.tbl: pushed_itemId01");
        game.run("sql tbl 'DELETE FROM WorldZone WHERE ID = 11' -o other");
        EXPECT_CONTAINS(game.run("check other --baseline tbl"), "1 tbl/Quest2.tbl: worldZoneId");
    }

    void searchOfOneFileNamesDamagedTexts()
    {
        const GameShell game;
        game.write("game/tbl/en-US.bin", game.read("game/tbl/en-US.bin").substr(0, 120));
        EXPECT_CONTAINS(game.run("search tbl/Quest2.tbl lantern"), "2 rowsmith-cli: passed over");
    }

    void sqlJoinsAndChangesSeveralFiles()
    {
        const GameShell game;
        game.write("game/tbl/Broken.tbl", "");
        QCOMPARE(game.run("sql tbl 'SELECT q.ID, note FROM Quest2 q JOIN worldzone z ON z.ID = worldZoneId LIMIT 1'"),
                 "0 ID,note\n1,cold\n");
        EXPECT_CONTAINS(game.run("sql tbl 'SELECT * FROM Broken'"), "the file is empty");
        const std::string quests = game.read("game/tbl/Quest2.tbl");
        EXPECT_CONTAINS(game.run("sql tbl 'UPDATE Quest2 SET objectId = 1; UPDATE WorldZone SET ID = 1' --in-place"),
                        "already has ID 1");
        const QString update =
            "sql tbl 'UPDATE Quest2 SET objectId = 0; UPDATE Item2 SET weight = 1; DELETE FROM Object WHERE 0' ";
        EXPECT_CONTAINS(game.run(update), "needs either -o OUT or --in-place");
        QCOMPARE(game.run(update + "-o out"), "0 Item2: 2 cells changed in 2 rows\nQuest2: 1 cell changed in 1 row\n");
        QCOMPARE(game.read("game/tbl/Quest2.tbl"), quests);
        QVERIFY(!QFile::exists(game.path("game/out/Object.tbl")));
        game.run(update + "--in-place");
        QVERIFY(game.read("game/tbl/Quest2.tbl") != quests);
        QCOMPARE(game.read("game/tbl/Quest2.tbl"), game.read("game/out/Quest2.tbl"));
    }

    void aFolderExportsAndImportsByName()
    {
        const GameShell game;
        game.write("game/tbl/deep/p.pack", pakd({weapons().bytes()}));
        game.write("game/tbl/Item2.bin", greetings().bytes());
        QCOMPARE(game.run("export tbl -o csv"), "0 8 tables exported\n");
        QCOMPARE(game.run("export tbl -o all.sqlite"), "0 8 tables exported\n");
        EXPECT_CONTAINS(game.read("game/csv/deep/p/0.csv"), "unk_0x00");
        QCOMPARE(game.run("import tbl csv -o out"), "0 no change\n");
        game.write("game/csv/Item2.tbl.csv", "ID,weight\n5,2\n");
        game.write("game/csv/Typo.csv", "ID\n1\n");
        EXPECT_CONTAINS(game.run("import tbl csv --in-place"), "2 rowsmith-cli: csv/Typo.csv: tbl has no table");
        QFile::remove(game.path("game/csv/Typo.csv"));
        QCOMPARE(game.run("import tbl csv --in-place"), "0 Item2.tbl: 1 cell changed in 1 row\n");
        game.write("game/tbl/Broken.tbl", "");
        QCOMPARE(game.run("export tbl -o again").front(), '2');
        QVERIFY(!QFile::exists(game.path("game/again")));
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::FolderCommandsTest)
#include "folder_commands_test.moc"
