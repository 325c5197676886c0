#include "core/compare/byte_comparison.h"
#include "core/formats/pack_listing.h"
#include "core/formats/schema_change.h"
#include "tests/support/expectations.h"
#include "tests/support/folder.h"
#include "tests/support/property.h"
#include "tests/support/tables.h"

#include <fmt/format.h>

namespace rowsmith::test {
namespace {

const std::string sixteenZeros(16, '\0');

std::shared_ptr<const Schema> schemaOf(std::string_view yaml)
{
    return std::make_shared<const Schema>(parseSchema(yaml, "s.yaml"));
}

/// Weapons lie in entry 0/1. Entry 1 is of a length that no tool would write, and entry 2 is empty.
std::string armoury(const Xlce& table = weapons())
{
    return pakd({pakd({"ashg" + std::string(12, 'x'), table.bytes()}, {4, 9}) + sixteenZeros, "odd", "",
                 weapons().bytes()}) +
           "tail";
}

std::string listing(const TableFile& pack)
{
    std::string text;
    for (const ListedEntry& line : listEntries(pack)) {
        text += fmt::format("{} {} {}|", line.entry.path, line.kind, line.entry.id.value_or(0));
    }
    return text;
}

} // namespace

class PackTest : public QObject {
    Q_OBJECT

private slots:
    void entriesAreListedWithTheirNesting()
    {
        const TableFile pack = decoded("a.pack", armoury());
        QCOMPARE(listing(pack), "0 Tactics Ogre pack 0|0/0 bytes: ashg 4|0/1 Tactics Ogre xlce 9|1 bytes 0|2 empty 0|"
                                "3 Tactics Ogre xlce 0|");
        QCOMPARE(encoded(pack), armoury());
        QCOMPARE(problemsText(pack), "");
        EXPECT_ERROR(pack.entry("4"), "the pack has 4");
        EXPECT_ERROR(pack.entry("0/2"), "entry 0 has 2");
        EXPECT_ERROR(pack.entry("3/0"), "entry 3 is not a pack");
        EXPECT_ERROR(decoded(weapons()).entry("0"), "not a pack");
    }

    void savingAnEntryRebuildsThePacksAroundIt()
    {
        TableFile table = decoded("a.pack", armoury()).entry("0/1", schemaOf(weaponsSchema));
        const Folder folder;
        table.save(folder.path("same.pack"));
        QCOMPARE(folder.read("same.pack"), armoury());

        setCell(table, 0, "name", "A dagger with a much longer name");
        table.save(folder.path("new.pack"));
        Xlce expected = weapons();
        expected.rows[0].back() = Xlce::Text{"A dagger with a much longer name"};
        QCOMPARE(folder.read("new.pack"), armoury(expected));
    }

    void aReplacedEntryIsPaddedAndAnEqualOneIsNot()
    {
        const TableFile pack = decoded("a.pack", pakd({"odd", "end"}));
        const auto with = [&](const std::string& bytes) {
            return encoded(pack.withEntries({{"0", Blob::holding(bytes)}}));
        };
        QCOMPARE(with("odd"), pakd({"odd", "end"}));
        QCOMPARE(with("new"), pakd({"new" + std::string(13, '\0'), "end"}));
        QCOMPARE(with(""), pakd({"", "end"}));
        QCOMPARE(with(pakd({})), pakd({pakd({}) + sixteenZeros, "end"}));
        QCOMPARE(with(pakd({}) + sixteenZeros), pakd({pakd({}) + sixteenZeros, "end"}));
    }

    void compareNamesTheEntryAndTheCell()
    {
        Xlce edited = weapons();
        edited.rows[0].back() = Xlce::Text{"A dagger with a much longer name"};
        edited.rows[2] = weapon(3, 77, Xlce::Text{"Bow"});
        const Folder folder;
        folder.write("schemas/w.yaml", std::string(weaponsSchema) + "match: {file: '*.pack', entry: 0/1}\n");
        const Image left = TableFile::open(folder.write("a.pack", armoury())).originalImage();
        const Image right = TableFile::open(folder.write("b.pack", armoury(edited))).originalImage();
        EXPECT_CONTAINS(ByteComparison(left, right, CompareMode::ByOffset).summary(), ", in entry 0/1");

        const ByteComparison aligned(left, right, CompareMode::ByStructure);
        std::string names;
        for (auto next = aligned.nextDifference(0); next; next = aligned.nextDifference(next->positions.end())) {
            names += next->name + '|';
        }
        QCOMPARE(names, "entry 0/1 (weapons): row 2, attack|entry 0/1 (weapons): string of row 0, name|"
                        "entry 0/1 (weapons): padding|");
    }

    void aDamagedEntryIsAProblemAndStopsNothingElse()
    {
        const std::string cut = weapons().bytes().substr(0, 32);
        const TableFile pack = decoded("a.pack", pakd({cut, "pakd\xff\xff\xff\xff", weapons().bytes()}));
        EXPECT_CONTAINS(problemsText(pack), "error: entry 0: offset 0x10: the file has 16 bytes left for the rows");
        EXPECT_CONTAINS(problemsText(pack), "error: entry 1: offset 0x4: the count of entries is");
        QVERIFY(!pack.entry("0").holdsTable());
        QCOMPARE(pack.entry("2").table().rowCount(), 3U);
    }

    void anEntryIsNotDamagedForLackingTheTableThatABundledNameExpects()
    {
        const Folder folder;
        const std::vector<std::string> entries(20, "some other bytes");
        const TableFile pack = TableFile::open(folder.write("battle_data_release.pack", pakd(entries)));
        QCOMPARE(listEntries(pack)[11].name, "arms");
        QCOMPARE(problemsText(pack), "");
        QVERIFY(tablesOf(pack).empty());
    }

    void unitsAndTheirSpritesMustBeAsMany()
    {
        const auto problemsWith = [](std::size_t sprites) {
            const Folder folder;
            const std::string units = Xlce{.rowSize = 196, .rows = {{std::string(196, '\0')}}}.bytes();
            return problemsText(TableFile::open(
                folder.write("entry_unit_7.pack", pakd({units, littleEndian(sprites, 4) + std::string(44, '\0')}))));
        };
        QCOMPARE(problemsWith(1), "");
        EXPECT_CONTAINS(problemsWith(2), "error: entry 0 has 1 row and entry 1 has 2");
    }

    void headersThatCannotBeAreRefused()
    {
        EXPECT_ERROR(decoded("a.pack", patched(pakd({"abcd", "efgh"}), 12, 8, 4)),
                     "before the end of the entry before");
        EXPECT_ERROR(decoded("a.pack", patched(pakd({"abcd"}), 8, 4, 4)), "before the end of the header");
        EXPECT_ERROR(decoded("a.pack", patched(pakd({"abcd"}), 12, 99, 4)), "cut short");
        std::string deep = pakd({});
        for (int depth = 0; depth < 16; ++depth) {
            deep = pakd({deep});
        }
        EXPECT_ERROR(decoded("a.pack", deep), "the nesting of packs is 17, past the limit of 16");
    }

    void whateverDecodesEncodesBackAndNamesEveryByte()
    {
        QVERIFY(holdsForAll([] {
            std::string bytes = armoury();
            bytes[drawBelow(96)] = static_cast<char>(drawBelow(256));
            std::optional<TableFile> pack;
            if (errorOf([&] { pack = decoded("a.pack", bytes); }) == "(no error)") {
                const Image image = pack.value().encode();
                require(image.bytes({0, image.size()}) == bytes, "the bytes are the same");
                for (std::size_t at = 0; at < bytes.size(); at = image.locate(at).range.end()) {
                    require(image.locate(at).range.start == at && !image.describe(image.locate(at)).empty(),
                            "places cover the file");
                }
            }
        }));
    }

    void theGamesOwnContainersAreExplained()
    {
        EXPECT_ERROR(decoded("battle.dat", "\x77\x3a\x19\x50 and more"), "DecryptData");
        EXPECT_ERROR(decoded("battle.dat", "PK\x03\x04 and more"), "Unzip it");
    }

    void editsOutliveAChangeOfSchema()
    {
        TableFile file = decoded(weapons(), "");
        const Edit first = setCell(file, 1, "unk_0x02", "99");
        const Edit second = setCell(file, 0, "unk_0x00", "7");
        file.revert(second);
        const std::vector history{&first, &second};
        TableFile named = withSchema(file, schemaOf(weaponsSchema), history, 1);
        QCOMPARE(columnText(named, "attack"), fmt::format("{}|99|9", columnText(decoded(weapons()), "attack").front()));
        QCOMPARE(encoded(named), encoded(file));
        named.apply(second);
        QCOMPARE(columnText(named, "id"), "7|2|3");
        named.revert(second);
        named.revert(first);
        QCOMPARE(encoded(named), weapons().bytes());
    }

    void aSchemaThatWouldSpoilAnEditIsRefused()
    {
        TableFile file = decoded(weapons());
        const Edit edit = setCell(file, 0, "name", "Dirk");
        const std::vector history{&edit};
        QCOMPARE(encoded(withSchema(file, schemaOf("fields: [{name: s, type: str_ofs64, offset: 4}]"), history, 1)),
                 encoded(file));
        EXPECT_ERROR(withSchema(file, nullptr, history, 1), "name at offset 0x04 has been edited");
        EXPECT_ERROR(withSchema(file, nullptr, history, 0), "has been edited");
        EXPECT_ERROR(withSchema(file, schemaOf("row_size: 6\nheader: {row_count: 6, row_offset: 16}"), history, 1),
                     "cut the rows differently");
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::PackTest)
#include "pack_test.moc"
