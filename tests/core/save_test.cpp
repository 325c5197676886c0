#include "core/bytes/backups.h"
#include "core/bytes/file.h"
#include "tests/support/expectations.h"
#include "tests/support/folder.h"
#include "tests/support/tables.h"

#include <QFileInfo>
#include <QRandomGenerator>
#include <QScopeGuard>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <iostream>
#include <random>
#include <thread>

namespace rowsmith::test {
namespace {

TableFile edited()
{
    TableFile file = decoded(creatures());
    setCell(file, 0, "name", "Grey wolf");
    return file;
}

/// As `errorOf`, for a user whom permissions bind, which root is not.
std::string errorOfOrdinaryUser(const std::function<void()>& action)
{
    constexpr uid_t nobody = 65'534;
    const uid_t user = geteuid();
    if (user == 0 && setresuid(nobody, nobody, user) != 0) {
        return "(cannot stop being root)";
    }
    const auto restore = qScopeGuard([user] { std::ignore = setresuid(user, user, user); });
    return errorOf(action);
}

/// Runs `work` in another process, which is killed after `time`.
void killAfter(std::chrono::microseconds time, const std::function<void()>& work)
{
    // Or every child would pick the temporary names that a killed one has left.
    QRandomGenerator::global()->discard(64);
    const pid_t child = fork();
    if (child < 0) {
        throw std::runtime_error("cannot fork");
    }
    if (child == 0) {
        if (const std::string error = errorOf(work); error != "(no error)") {
            std::cerr << error << '\n';
            _exit(1);
        }
        _exit(0);
    }
    std::this_thread::sleep_for(time);
    kill(child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    if (status != 0 && WTERMSIG(status) != SIGKILL) {
        throw std::runtime_error("the work failed before it was killed");
    }
}

} // namespace

class SaveTest : public QObject {
    Q_OBJECT

private slots:
    void aFileOfSeveralPiecesIsWrittenInOrder()
    {
        Ltex texts;
        for (char16_t letter = u'a'; letter <= u'g'; ++letter) {
            texts.rows.push_back({letter, std::u16string(500'000, letter)});
        }
        TableFile file = decoded(texts);
        setCell(file, 0, "text", "short");
        texts.rows[0].text = u"short";
        const Folder folder;
        file.save(folder.path("out.bin"));
        QVERIFY(folder.read("out.bin") == texts.bytes());
    }

    void aShorterFileLeavesNoStaleEnd()
    {
        const Folder folder;
        Tbl table = creatures();
        const QString path = folder.write("a.tbl", table.bytes());
        TableFile file = TableFile::open(path);
        removeRows(file, {2});
        file.save(path);
        table.rows.pop_back();
        QCOMPARE(folder.read("a.tbl"), table.bytes());
        QCOMPARE(folder.listing(), "a.tbl");
        QVERIFY(file.originalImage().flatten().bytes == creatures().bytes());
    }

    void anOpenFileIsASnapshot()
    {
        const Folder folder;
        const TableFile file = TableFile::open(folder.write("a.tbl", creatures().bytes()));
        folder.write("a.tbl", "rewritten");
        QCOMPARE(encoded(file), creatures().bytes());
    }

    void aFailedWriteLeavesTheFileAsItWas()
    {
        const Folder folder;
        const QString path = folder.write("a.tbl", "before");
        const TableFile file = edited();
        std::string error;
        {
            rlimit limit{};
            getrlimit(RLIMIT_FSIZE, &limit);
            const rlimit small{100, limit.rlim_max};
            const auto handler = std::signal(SIGXFSZ, SIG_IGN);
            const auto restore = qScopeGuard([&] {
                setrlimit(RLIMIT_FSIZE, &limit);
                std::signal(SIGXFSZ, handler);
            });
            setrlimit(RLIMIT_FSIZE, &small);
            error = errorOf([&] { file.save(path); });
        }
        EXPECT_CONTAINS(error, "a.tbl: cannot write");
        QCOMPARE(folder.read("a.tbl"), "before");
        QCOMPARE(folder.listing(), "a.tbl");
    }

    void aKillAtAnyMomentLeavesTheOldFileOrTheNew()
    {
        const Folder folder;
        const UserDataFolder data;
        const QString path =
            folder.write("a.bin", Ltex{.rows = {{1, u"0"}, {2, std::u16string(50'000, u'x')}}}.bytes());
        std::mt19937 random(1);
        double longestWait = 1'000;
        int saved = 0;
        constexpr int kills = 500;
        for (int round = 1; round <= kills; ++round) {
            const std::string old = folder.read("a.bin");
            TableFile file = TableFile::open(path);
            setCell(file, 0, "text", std::to_string(round));
            const double wait = std::uniform_real_distribution(0.0, longestWait)(random);
            killAfter(std::chrono::microseconds(std::lround(wait)), [&] { file.save(path); });

            const bool isNew = folder.read("a.bin") != old;
            QVERIFY(!isNew || folder.read("a.bin") == encoded(file));
            // Every copy is whole, or this throws.
            const std::vector<EarlierVersion> versions = Backups(path).versions();
            const std::string latest(versions.empty() ? "" : Backups::read(versions.back()).bytes);
            QVERIFY(!isNew || latest == old);
            // The kills follow the speed of the machine, so that about four in five come during the save.
            longestWait *= isNew ? 0.92 : 1.02;
            saved += isNew ? 1 : 0;
        }
        QVERIFY2(saved > 10 && saved < kills / 2, qPrintable(QString::number(saved)));
        edited().save(path);
        QCOMPARE(folder.read("a.bin"), encoded(edited()));
    }

    void whatIsReadOnlyIsLeftAsItWas()
    {
        const Folder folder;
        const TableFile file = edited();
        const QString path = folder.write("a.tbl", "before");
        for (const auto& [folderMode, fileMode] : {std::pair{0555U, 0666U}, {0777U, 0444U}}) {
            chmod(qPrintable(path), fileMode);
            chmod(qPrintable(folder.path()), folderMode);
            EXPECT_CONTAINS(errorOfOrdinaryUser([&] { file.save(path); }), "a.tbl: cannot write");
            QCOMPARE(folder.read("a.tbl"), "before");
            QCOMPARE(folder.listing(), "a.tbl");
        }
    }

    void nothingIsOverwrittenThatCannotBeBackedUp()
    {
        const Folder folder;
        const UserDataFolder data;
        data.write("rowsmith", "a file in the way");
        EXPECT_ERROR(edited().save(folder.write("a.tbl", "before")), "a.tbl: not overwritten, because its present");
        QCOMPARE(folder.read("a.tbl"), "before");
        edited().save(folder.path("new.tbl"));
        QCOMPARE(folder.listing(), "a.tbl new.tbl");
    }

    void aChangeDuringTheSaveIsNotOverwritten()
    {
        const Folder folder;
        const auto staged = edited().stage(folder.write("a.tbl", "before"));
        QCOMPARE(staged->awaitBackup(), hashBytes("before"));
        folder.write("a.tbl", "another program's");
        EXPECT_ERROR(staged->commit(), "another program changed it during the save");
        QCOMPARE(folder.read("a.tbl"), "another program's");
    }

    void aCancelledSaveLeavesTheFileAsItWas()
    {
        const Folder folder;
        const QString path = folder.write("a.tbl", "before");
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, edited().save(path, stop.get_token()));
        QVERIFY_THROWS_EXCEPTION(Cancelled, TableFile::open(path, {}, stop.get_token()));
        QCOMPARE(folder.read("a.tbl"), "before");
        QCOMPARE(folder.listing(), "a.tbl");
    }

    void bytesThatDoNotReadBackAreNotSaved()
    {
        const Folder folder;
        const QString path = folder.write("a.xlc", "before");
        // Row size 0 is sound only without rows, so a row from another table's edit gives bytes that cannot be decoded.
        TableFile file = decoded(Xlce{}, "");
        file.apply(decoded(Xlce{.rowSize = 1}, "").prepare([](EditBuilder& edit) { edit.insertRows(0, 1); }));
        EXPECT_ERROR(file.save(path), "a.xlc: not saved, because the new bytes do not read back");
        QCOMPARE(folder.read("a.xlc"), "before");
        QCOMPARE(folder.listing(), "a.xlc");
    }

    void verificationComparesEveryValue()
    {
        Tbl other = creatures();
        EXPECT_ERROR(edited().verify(tightCopy(other.bytes())), "row 0 differs");
        other.rows[2][2] = 31;
        EXPECT_ERROR(decoded(creatures()).verify(tightCopy(other.bytes())), "row 2 differs");
        other.rows.pop_back();
        EXPECT_ERROR(decoded(creatures()).verify(tightCopy(other.bytes())), "they hold 2 rows");
        EXPECT_ERROR(decoded(creatures()).verify(tightCopy("LBTD")), "do not read back");
    }

    void savingThroughALinkKeepsTheLinkAndThePermissions()
    {
        const Folder folder;
        const QString target = folder.write("real/a.tbl", "before");
        QVERIFY(
            QFile::setPermissions(target, QFile::ReadOwner | QFile::WriteOwner | QFile::ReadGroup | QFile::WriteGroup));
        const QFile::Permissions permissions = QFile::permissions(target);
        QVERIFY(QFile::link(target, folder.path("link.tbl")));
        edited().save(folder.path("link.tbl"));
        QVERIFY(QFileInfo(folder.path("link.tbl")).isSymLink());
        QCOMPARE(folder.read("real/a.tbl"), encoded(edited()));
        QCOMPARE(QFile::permissions(target), permissions);
    }

    void aNameIsSavedUpToItsLimit()
    {
        const Folder folder;
        const QString longest(limits::fileName, u'n');
        edited().save(folder.write(longest, "old"));
        QCOMPARE(folder.read(longest), encoded(edited()));
        EXPECT_ERROR(edited().save(folder.path(longest + "n")), "the name is past the limit of 247 bytes");
        QCOMPARE(folder.listing(), longest.toStdString());
    }

    void onlyRegularFilesAreReadOrReplaced()
    {
        const Folder folder;
        QCOMPARE(mkfifo(qPrintable(folder.path("pipe")), 0600), 0);
        EXPECT_ERROR(edited().save(folder.path("pipe")), "pipe: this is not a regular file");
        EXPECT_ERROR(edited().save(folder.path()), "this is a folder");
        EXPECT_ERROR(edited().save(folder.path("missing/a.tbl")), "missing/a.tbl: cannot write");
        EXPECT_ERROR(TableFile::open(folder.path("pipe")), "pipe: this is not a regular file");
        EXPECT_ERROR(TableFile::open(folder.path("a.tbl")), "a.tbl: cannot read");
        QCOMPARE(folder.listing(), "pipe");
        EXPECT_ERROR(readFile(folder.write("big", "12345"), 4), "past the limit of 4");
    }

    void aFileOfSeveralPiecesIsReadWholeAndLeftFree()
    {
        const Folder folder;
        std::string bytes;
        while (bytes.size() < 9'000'000) {
            bytes += std::to_string(bytes.size()) + std::string(1'000, 'x');
        }
        const Blob read = readFile(folder.write("big", bytes));
        const int writer = open(qPrintable(folder.path("big")), O_WRONLY | O_TRUNC | O_NONBLOCK);
        QVERIFY(writer >= 0);
        close(writer);
        QVERIFY(read.bytes == bytes);
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::SaveTest)
#include "save_test.moc"
