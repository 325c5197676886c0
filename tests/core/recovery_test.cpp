#include "core/recovery/recovery_copy.h"
#include "core/recovery/stored_edits.h"
#include "tests/support/expectations.h"
#include "tests/support/folder.h"
#include "tests/support/tables.h"

#include <QDirIterator>

#include <fmt/format.h>

namespace rowsmith::test {
namespace {

/// Opens a file, and renames its first creature.
UnsavedWork workOn(const QString& path)
{
    const TableFile opened = TableFile::open(path);
    UnsavedWork work{path, {opened}, {{opened}}};
    setCell(work.now.file, 0, "name", "Grey wolf");
    return work;
}

QStringList filesIn(const Folder& folder, const QString& pattern)
{
    QStringList paths;
    for (QDirIterator files(folder.path(), {pattern}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        paths.append(files.next());
    }
    return paths;
}

} // namespace

class RecoveryTest : public QObject {
    Q_OBJECT

private slots:
    void aCopyIsOfferedOnlyOnceNobodyHoldsIt()
    {
        const Folder folder;
        const UserDataFolder data;
        const UnsavedWork work = workOn(folder.write("a.tbl", creatures().bytes()));
        {
            RecoveryCopy copy;
            QCOMPARE(data.listing(), "");
            copy.write(work);
            QVERIFY(RecoveryCopy::abandoned().empty());
        }
        const auto copies = RecoveryCopy::abandoned();
        QCOMPARE(copies.size(), 1U);
        QVERIFY(RecoveryCopy::abandoned().empty());
        QCOMPARE(copies[0]->path(), work.path);
        QCOMPARE(encoded(copies[0]->read().work.now.file), encoded(work.now.file));
        copies[0]->remove();
        QCOMPARE(filesIn(data, "*"), QStringList());
        QCOMPARE(folder.read("a.tbl"), creatures().bytes());
        QCOMPARE(folder.listing(), "a.tbl");
    }

    void aClearedCopyIsTidiedAway()
    {
        const Folder folder;
        const UserDataFolder data;
        {
            RecoveryCopy copy;
            copy.write(workOn(folder.write("a.tbl", creatures().bytes())));
            copy.clear();
        }
        QVERIFY(RecoveryCopy::abandoned().empty());
        QCOMPARE(filesIn(data, "*"), QStringList());
    }

    void eitherTheGameFileOrItsCopyWillDo()
    {
        const Folder folder;
        const UserDataFolder data;
        const UnsavedWork work = workOn(folder.write("a.tbl", creatures().bytes()));
        const auto recovered = [] { return encoded(RecoveryCopy::abandoned().at(0)->read().work.now.file); };
        RecoveryCopy().write(work);
        folder.write("a.tbl", "updated");
        QCOMPARE(recovered(), encoded(work.now.file));
        QVERIFY(QFile::resize(filesIn(data, "*.bytes").at(0), 10));
        EXPECT_ERROR(recovered(), "the file has changed, and the copy");
        folder.write("a.tbl", creatures().bytes());
        QCOMPARE(recovered(), encoded(work.now.file));
        QVERIFY(QFile::resize(filesIn(data, "work.cbor").at(0), 40));
        EXPECT_ERROR(recovered(), "this recovery copy is damaged");
    }

    void oneEditOfALargeTableIsAFewBytes()
    {
        TableFile file = decoded(Tbl{.columns = {{u"ID"}, {u"cost"}}, .rows = {{1, 1}}});
        QCOMPARE(storeEdits(file.table()), "");
        insertRows(file, 1, 100'000);
        file = decoded("a.tbl", encoded(file));
        setCell(file, 70'000, "cost", "5");
        removeRows(file, {9});
        QVERIFY(storeEdits(file.table()).size() < 100);
    }

    void editsOutliveAKeyThatCameLater()
    {
        const auto schema = [](std::string_view key) {
            return fmt::format("name: a\nrow_size: 4\n{}fields:\n  - {{name: id, type: u32}}\n", key);
        };
        const Xlce table{.rowSize = 4};
        TableFile file = decoded(table, schema(""));
        insertRows(file, 0, 2);
        TableFile keyed = decoded(table, schema("key: id\n"));
        keyed.apply(loadEdits(keyed.table(), storeEdits(file.table())));
        QCOMPARE(columnText(keyed, "id"), "0|0");
        EXPECT_ERROR(loadEdits(decoded(creatures()).table(), storeEdits(file.table())), "do not fit");
    }

    /// Users have such folders, so these must open in every release.
    void copiesOfVersion1Open()
    {
        const QString samples = ROWSMITH_SAMPLES "/../../tests/stored/recovery-v1";
        const UserDataFolder data;
        for (QDirIterator files(samples, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            QFile file(files.next());
            QVERIFY(file.open(QIODevice::ReadOnly));
            data.write("rowsmith/recovery/v1/" + QDir(samples).relativeFilePath(file.fileName()),
                       file.readAll().toStdString());
        }
        std::map<QString, UnsavedWork> works;
        for (const std::shared_ptr<RecoveryCopy>& copy : RecoveryCopy::abandoned()) {
            works.emplace(QFileInfo(copy->path()).suffix(), copy->read().work);
        }
        const UnsavedWork& tbl = works.at("tbl");
        QCOMPARE(columnText(tbl.now.file, "name"), "Grey wolf|Boar|Boar");
        QVERIFY(tbl.now.file.table().rebuildsIndex());
        QCOMPARE(hashBytes(tbl.onDisk.bytes({}).bytes), tbl.onDisk.hash());
        QVERIFY(tbl.onDisk.hash() != hashBytes(tbl.now.file.source().content.bytes));
        const UnsavedWork& pack = works.at("pack");
        QCOMPARE(columnText(pack.now.tables.at(0), "name"), "Stiletto|{null}|Bow");
        QCOMPARE(pack.unsavedSchemas.at("1").text, "name: half typed");
        QCOMPARE(columnText(works.at("NTF").now.file, "name"), "Tonic|Elixir|Elixir");
        QCOMPARE(columnText(works.at("bin").now.file, "text"), "Hail||Hello");
        QCOMPARE(countChanges(works.at("nfmap").now.file.table()).changedSamples, 1U);
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::RecoveryTest)
#include "recovery_test.moc"
