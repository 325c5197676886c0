#include "core/bytes/backups.h"
#include "core/bytes/file.h"
#include "tests/support/expectations.h"
#include "tests/support/folder.h"

#include <fmt/format.h>

namespace rowsmith::test {
namespace {

void overwrite(const QString& path, Bytes bytes)
{
    FileReplacement file(path);
    file.write(bytes);
    file.commit();
}

/// "1=one 2=two"
std::string kept(const QString& path)
{
    std::string text;
    for (const EarlierVersion& version : Backups(path).versions()) {
        text += fmt::format("{}{}={}", text.empty() ? "" : " ", version.number, Backups::read(version).bytes);
    }
    return text;
}

} // namespace

class BackupsTest : public QObject {
    Q_OBJECT

private slots:
    void eachOverwriteKeepsTheEarlierBytesOnce()
    {
        const Folder folder;
        const UserDataFolder data;
        const QString path = folder.path("a.tbl");
        overwrite(path, "one");
        QCOMPARE(data.listing(), "");
        for (const Bytes bytes : {"one", "two", "one", "three"}) {
            overwrite(path, bytes);
        }
        QCOMPARE(kept(path), "1=one 2=two 3=one");
        QCOMPARE(folder.listing(), "a.tbl");
        const QFileInfo copy(Backups(path).versions().front().storedPath);
        QVERIFY(copy.filePath().startsWith(data.path()));
        QVERIFY(!QFile::permissions(copy.path()).testAnyFlags(QFile::ExeGroup | QFile::ExeOther));
    }

    void aFileOfSeveralPiecesIsKeptWhole()
    {
        const Folder folder;
        std::string bytes;
        while (bytes.size() < 3'000'000) {
            bytes += std::to_string(bytes.size()) + std::string(1'000, 'x');
        }
        overwrite(folder.write("big", bytes), "small");
        QVERIFY(kept(folder.path("big")) == "1=" + bytes);
    }

    void aRestoreIsItselfBackedUpAndNeedsNoFile()
    {
        const Folder folder;
        const QString path = folder.write("a.tbl", "one");
        overwrite(path, "two");
        const Backups backups(path);
        backups.restore(backups.versions().front());
        QCOMPARE(folder.read("a.tbl"), "one");
        QCOMPARE(kept(path), "1=one 2=two");
        QVERIFY(QFile::remove(path));
        Backups(path).restore(Backups(path).versions().at(1));
        QCOMPARE(folder.read("a.tbl"), "two");
    }

    void everyPathToAFileHasTheSameVersions()
    {
        const Folder folder;
        const QString path = folder.write("real/a.tbl", "one");
        QVERIFY(QFile::link(path, folder.path("link.tbl")));
        QVERIFY(QFile::link(folder.path("real"), folder.path("linked")));
        overwrite(folder.path("link.tbl"), "two");
        overwrite(folder.path("linked/../real/a.tbl"), "three");
        overwrite(folder.write("other/a.tbl", "other"), "four");
        QCOMPARE(kept(path), "1=one 2=two");
        QVERIFY(QFile::remove(path));
        for (const char* name : {"linked/a.tbl", "link.tbl"}) {
            QCOMPARE(kept(folder.path(name)), "1=one 2=two 3=three");
        }
    }

    void theLastSaveOutlivesAnotherProgram()
    {
        const Folder folder;
        const QString path = folder.write("game/a.tbl", "one");
        overwrite(path, "mod");
        QCOMPARE(kept(path), "1=one");
        folder.write("game/a.tbl", "new");
        QCOMPARE(kept(path), "1=one 2=mod");
        QVERIFY(QDir(folder.path("game")).removeRecursively());
        Backups(path).restore(Backups(path).versions().back());
        QCOMPARE(folder.read("game/a.tbl"), "mod");
    }

    void aDamagedCopyIsNotRestored()
    {
        const Folder folder;
        const QString path = folder.write("a.tbl", "one");
        overwrite(path, "two");
        const EarlierVersion version = Backups(path).versions().front();
        overwrite(version.storedPath, "onf");
        EXPECT_ERROR(Backups(path).restore(version), "this copy of version 1 is damaged");
        QCOMPARE(folder.read("a.tbl"), "two");
    }

    void theOldestArePrunedButNeverAFirstVersion()
    {
        const Folder folder;
        const UserDataFolder data;
        QDateTime time = QDateTime::currentDateTimeUtc().addSecs(-100);
        const auto keep = [&](const QString& name, Bytes bytes) {
            const Backups backups(folder.path(name), {.bytes = 6});
            backups.keep(bytes, time);
            QFile copy(backups.versions().back().storedPath);
            time = time.addSecs(1);
            QVERIFY(copy.open(QIODevice::ReadOnly) && copy.setFileTime(time, QFile::FileModificationTime));
        };
        keep("a", "past the cap");
        keep("b", "b1");
        for (const Bytes bytes : {"a2", "b2", "a3", "b3", "a4"}) {
            keep(QString(QChar(bytes[0])), bytes);
        }
        QCOMPARE(kept(folder.path("a")), "1=past the cap 3=a3 4=a4");
        QCOMPARE(kept(folder.path("b")), "1=b1 3=b3");
        keep("b", "just overwritten");
        QCOMPARE(kept(folder.path("a")), "1=past the cap");
        QCOMPARE(kept(folder.path("b")), "1=b1 3=b3 4=just overwritten");
    }

    void aFileHasOnlySoManyLaterVersions()
    {
        const Folder folder;
        for (const Bytes bytes : {"a", "b", "c", "d", "e"}) {
            Backups(folder.path("a"), {.versionsOfAFile = 2}).keep(bytes, QDateTime::currentDateTimeUtc());
        }
        QCOMPARE(kept(folder.path("a")), "1=a 4=d 5=e");
    }

    /// Users have such folders, so these names must never change.
    void aStoreOfVersion1Opens()
    {
        const UserDataFolder data;
        data.write("rowsmith/backups/v1/ccd58873dec3a0b1/1_1700000000000_911faba7321fe1a0.bak", "one");
        data.write("rowsmith/backups/v1/ccd58873dec3a0b1/10_1700000009000_6c0560bdcb29998b.bak", "two");
        data.write("rowsmith/backups/v1/ccd58873dec3a0b1/incoming-0", "cut short");
        const QString path = "/no such game/Ä.tbl";
        QCOMPARE(kept(path), "1=one 10=two");
        QCOMPARE(Backups(path).versions().front().written, QDateTime({2023, 11, 14}, {22, 13, 20}, Qt::UTC));
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::BackupsTest)
#include "backups_test.moc"
