#include "tests/support/expectations.h"
#include "tests/support/folder.h"
#include "tests/support/made_up_files.h"

#include <QProcess>

namespace rowsmith::test {

class SchemaCommandTest : public QObject {
    Q_OBJECT

    /// What it prints, and then its status unless that is 0.
    std::string run(const QString& arguments) const
    {
        QProcess cli;
        cli.setProcessChannelMode(QProcess::MergedChannels);
        cli.setWorkingDirectory(folder_.path());
        cli.start(ROWSMITH_CLI, arguments.split(' '));
        cli.waitForFinished();
        return cli.readAll().toStdString() + (cli.exitCode() == 0 ? "" : "status " + std::to_string(cli.exitCode()));
    }

    Folder folder_;

private slots:
    void initTestCase() { folder_.write("w.xlc", weapons().bytes()); }

    void aSheetAndItsConversionReadATableAlike()
    {
        folder_.write("w.sheet.toml",
                      "columns = [{name = 'n', type = 'uint16', array_count = 2}, {name = 's', type = 'string'}]");
        folder_.write("w.yaml", run("schema convert w.sheet.toml"));
        for (const QString schema : {"w.sheet.toml", "w.yaml"}) {
            QCOMPARE(run("export w.xlc --schema " + schema), "n[0],n[1],s\n1,7,Dagger\n2,12,Spear\n3,9,Bow\n");
        }
    }

    void aGuessIsFoundOnceItIsSavedBesideTheTable()
    {
        folder_.write("guessed/w.xlc", weapons().bytes());
        folder_.write("guessed/schemas/any.yaml", run("schema guess w.xlc"));
        EXPECT_CONTAINS(run("export guessed/w.xlc"), "text_0x04\n1,7,Dagger\n");
    }

    void failuresNameTheFileAndTheCause()
    {
        folder_.write("bad.sheet.toml", "\ntype = 'int8'\n[");
        EXPECT_CONTAINS(run("schema convert bad.sheet.toml"), "bad.sheet.toml: line 3: this is not valid TOML");
        EXPECT_CONTAINS(run("export w.xlc --schema bad.sheet.toml"), "status 2");
        EXPECT_CONTAINS(run("schema invent w.xlc"), "schema takes guess or convert");
        folder_.write("empty.xlc", Xlce{.rowSize = 4}.bytes());
        EXPECT_CONTAINS(run("schema guess empty.xlc"), "empty.xlc: the table has no rows to guess from\nstatus 2");
    }

    void aBundledSchemaThatDoesNotFitStopsNothing()
    {
        folder_.write("arms_data.xlc", weapons().bytes());
        const std::string output = run("export arms_data.xlc");
        EXPECT_CONTAINS(output, "the bundled schema arms does not fit");
        EXPECT_CONTAINS(output, "unk_0x0b\n1,0,7,0");
        QVERIFY(output.ends_with('\n'));
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::SchemaCommandTest)
#include "schema_command_test.moc"
