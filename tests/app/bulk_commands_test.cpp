#include "tests/support/expectations.h"
#include "tests/support/folder.h"
#include "tests/support/made_up_files.h"

#include <QProcess>

namespace rowsmith::test {

class BulkCommandsTest : public QObject {
    Q_OBJECT

    /// Its status, a space, and what it prints.
    std::string run(const QStringList& arguments) const
    {
        QProcess cli;
        cli.setWorkingDirectory(folder_.path());
        cli.start(ROWSMITH_CLI, arguments);
        cli.waitForFinished();
        return std::to_string(cli.exitCode()) + ' ' +
               (cli.readAllStandardOutput() + cli.readAllStandardError()).toStdString();
    }

    Folder folder_;

private slots:
    void init() { folder_.write("a.tbl", creatures().bytes()); }

    void everyExampleInTheHelpRuns()
    {
        folder_.write("Item2.tbl", Tbl{.columns = {{u"ID"}, {u"maxStackCount"}}, .rows = {{42, 2}}}.bytes());
        folder_.write("items.csv", "ID,maxStackCount\n42,3\n");
        for (const QString command : {"import", "sql"}) {
            const QStringList examples =
                QString::fromStdString(run({command, "--help"})).split("\n  rowsmith-cli ").mid(1);
            QCOMPARE(examples.size(), 2);
            for (const QString& example : examples) {
                QCOMPARE(run(QProcess::splitCommand(example.trimmed().replace('\'', '"'))).front(), '0');
            }
        }
    }

    void importSavesAllOrNothing()
    {
        folder_.write("bad.csv", "ID,cost\n1,11\n2,x\n");
        QCOMPARE(run({"import", "a.tbl", "bad.csv", "--in-place"}),
                 "2 rowsmith-cli: bad.csv: line 3, cost: \"x\" is not a whole number\n");
        folder_.write("good.csv", "ID,name\n1,L\xf6we\n");
        EXPECT_CONTAINS(run({"import", "a.tbl", "good.csv"}), "needs either -o OUT or --in-place");
        QCOMPARE(folder_.read("a.tbl"), creatures().bytes());
        QCOMPARE(run({"import", "a.tbl", "good.csv", "--encoding", "latin1", "--replace", "--in-place"}),
                 "0 1 cell changed in 1 row, 2 rows removed\n");
        QCOMPARE(run({"sql", "a.tbl", "SELECT name, cost FROM a"}), "0 name,cost\nLöwe,10\n");
    }

    void sqlChangesAFileOnlyWhenToldWhere()
    {
        EXPECT_CONTAINS(run({"sql", "a.tbl", "UPDATE a SET cost = 20"}),
                        "2 rowsmith-cli: this statement (2 cells changed");
        QCOMPARE(run({"sql", "a.tbl", "UPDATE a SET cost = 20", "-o", "b.tbl"}), "0 2 cells changed in 2 rows\n");
        QCOMPARE(run({"sql", "b.tbl", "SELECT sum(cost) AS n FROM b", "--format", "jsonl"}), "0 {\"n\":60}\n");
        EXPECT_CONTAINS(run({"sql", "a.tbl", "SELECT 1", "-o", "a.tbl"}), "binary file");
        QCOMPARE(run({"sql", "a.tbl", "SELECT x FROM a"}), "2 rowsmith-cli: a.tbl: no such column: x\n");
        QCOMPARE(folder_.read("a.tbl"), creatures().bytes());
        QCOMPARE(run({"sql", "a.tbl", "SELECT '=1' AS x, -1 AS y", "-o", "rows.csv"}), "0 ");
        QCOMPARE(folder_.read("rows.csv"), "\xef\xbb\xbfx,y\n'=1,-1\n");
    }

    void aDatabaseReplacesOnlyAnIdleDatabase()
    {
        for (int turn = 0; turn < 2; ++turn) {
            QCOMPARE(run({"export", "a.tbl", "-o", "a.db"}), "0 ");
        }
        QVERIFY(folder_.read("a.db").starts_with("SQLite format 3"));
        EXPECT_CONTAINS(folder_.read("a.db"), "Heron");
        EXPECT_CONTAINS(run({"export", "a.tbl", "--format", "sqlite"}), "needs -o OUT");
        EXPECT_CONTAINS(run({"export", "a.tbl", "--format", "sqlite", "-o", "a.tbl"}), "binary file");
        folder_.write("a.db-wal", "pages");
        EXPECT_CONTAINS(run({"export", "a.tbl", "-o", "a.db"}), "another program is using this database");
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::BulkCommandsTest)
#include "bulk_commands_test.moc"
