#include "tests/support/expectations.h"
#include "tests/support/tables.h"

namespace rowsmith::test {
namespace {

using namespace std::string_literals;
using Text = Xlce::Text;

Xlce outOfOrder()
{
    return {
        .rowSize = 12, .rows = {weapon(1, 7, PoolAt{6}), weapon(2, 12, PoolAt{0})}, .pool = "Spear\0Dagger\0Axe\0"s};
}

} // namespace

class XlceTest : public QObject {
    Q_OBJECT

private slots:
    void withoutASchemaEachByteIsAColumn()
    {
        Xlce table{.rowSize = 11, .rows = {{"abcdefghijk"s}, {"ABCDEFGHIJK"s}}};
        TableFile file = decoded(table, "");
        QCOMPARE(columnText(file, "unk_0x0a"), "107|75");
        QVERIFY(!file.table().layout().traits().key);
        QVERIFY(file.table().layout().traits().referencedByPosition);
        duplicateRow(file, 0, 2);
        setCell(file, 2, "unk_0x00", "122");
        table.rows.push_back({"zbcdefghijk"s});
        QCOMPARE(encoded(file), table.bytes());
    }

    void theHeaderKeepsAllButItsRowCount()
    {
        Xlce table = weapons();
        table.magic = std::string(4, '\0');
        table.gap = "five!";
        TableFile file = decoded("class_text_keys", table.bytes(), weaponsSchema);
        QCOMPARE(columnText(file, "name"), "Dagger|Spear|Bow");
        removeRows(file, {1});
        table.rows.erase(table.rows.begin() + 1);
        QCOMPARE(encoded(file), table.bytes());
        EXPECT_ERROR(decoded("class_text_keys", table.bytes()), "none of the formats");
    }

    void unnamedBitsAndBytesAreKeptAndDuplicated()
    {
        Xlce table{.rowSize = 3, .rows = {{"\xff\x55\x66"s}}};
        TableFile file = decoded(table, "fields: [{name: low, type: 'bits[1:3]'}, {name: high, type: 'bits[4:7]'}]");
        setCell(file, 0, "low", "1");
        setCell(file, 0, "high", "0");
        duplicateRow(file, 0, 1);
        table.rows = {{"\x8b\x55\x66"s}, {"\x8b\x55\x66"s}};
        QCOMPARE(encoded(file), table.bytes());
        QCOMPARE(file.encode().describe(file.encode().locate(16)), "row 0, low / high");
    }

    void aPoolInOrderIsRebuiltWithACopyForEachField()
    {
        Xlce table = weapons();
        TableFile file = decoded(table);
        QVERIFY(!file.encode().pool()->kept);
        setCell(file, 0, "name", "Bow");
        insertRows(file, 3);
        table.rows[0][2] = Text{"Bow"};
        table.rows.push_back(weapon(4, 0, Text{""}));
        QCOMPARE(encoded(file), table.bytes());
        QVERIFY(!decoded(table).encode().pool()->kept);
    }

    void aPoolOfOneEmptyStringIsAPool()
    {
        TableFile file = decoded(Xlce{.rowSize = 12, .rows = {weapon(1, 1, Text{""})}});
        QCOMPARE(file.encode().pool()->size, 1U);
        QCOMPARE(columnText(file, "name"), "");
    }

    void nullIsOffsetZeroAndTakesNoPlace()
    {
        Xlce table = weapons();
        TableFile file = decoded(table);
        setCell(file, 1, "name", "{null}");
        table.rows[1][2] = Xlce::Null();
        QCOMPARE(encoded(file), table.bytes());

        file = decoded(table);
        QCOMPARE(columnText(file, "name"), "Dagger|{null}|Bow");
        QVERIFY(!file.encode().pool()->kept);
        setCell(file, 1, "name", "Spear");
        QCOMPARE(encoded(file), weapons().bytes());
    }

    void nullIsAProblemOnlyInBattleData()
    {
        const Xlce table{.rowSize = 12, .rows = {weapon(1, 1, Xlce::Null())}};
        QCOMPARE(problemsText(decoded(table)), "");
        TableFile file = decoded("battle_data_release_74.xlc", table.bytes(), weaponsSchema);
        EXPECT_CONTAINS(problemsText(file), "row 0, name: warning: in battle_data_release");
        change(file, file.findProblems().at(0).fix);
        QCOMPARE(encoded(file), (Xlce{.rowSize = 12, .rows = {weapon(1, 1, Text{""})}}.bytes()));
    }

    void aPoolWithASharedOffsetIsKept()
    {
        const Xlce table{.rowSize = 12, .rows = {weapon(1, 1, PoolAt{0}), weapon(2, 2, PoolAt{0})}, .pool = "Bow\0"s};
        QVERIFY(decoded(table).encode().pool()->kept);
        QCOMPARE(encoded(decoded(table)), table.bytes());
    }

    void aKeptPoolOnlyShiftsWithTheRows()
    {
        Xlce table = outOfOrder();
        TableFile file = decoded(table);
        removeRows(file, {1});
        table.rows.pop_back();
        QCOMPARE(encoded(file), table.bytes());
    }

    void aKeptPoolIsReusedAndAppendedToOnce()
    {
        Xlce table = outOfOrder();
        TableFile file = decoded(table);
        duplicateRow(file, 1, 2);
        setCell(file, 0, "name", "Halberd");
        setCell(file, 1, "name", "Axe");
        setCell(file, 2, "name", "Halberd");
        table.pool += "Halberd\0"s;
        table.rows = {weapon(1, 7, PoolAt{17}), weapon(2, 12, PoolAt{13}), weapon(3, 12, PoolAt{17})};
        QCOMPARE(encoded(file), table.bytes());
    }

    void aNewStringGoesPastAnEmptyOneThatARowUses()
    {
        Xlce table{.rowSize = 12, .rows = {weapon(1, 1, PoolAt{4}), weapon(2, 2, PoolAt{0})}, .pool = "Bow\0\0"s};
        TableFile file = decoded(table);
        setCell(file, 1, "name", "Axe");
        table.rows[1][2] = Text{"Axe"};
        QCOMPARE(encoded(file), table.bytes());
    }

    void aNewStringIsRefusedBeforeUnusualPadding()
    {
        for (const std::string& tail : {std::string(40, '\0'), ""s, "end"s}) {
            Xlce table = outOfOrder();
            table.tail = tail;
            TableFile file = decoded(table);
            EXPECT_ERROR(setCell(file, 0, "name", "Halberd"), "offset 0x39: a new string cannot be added");
            setCell(file, 0, "name", "Axe");
            table.rows[0][2] = PoolAt{13};
            QCOMPARE(encoded(file), table.bytes());
        }
    }

    void paddingIsRebuiltAndIsNeverEmpty()
    {
        TableFile file = decoded(Xlce{.rowSize = 8, .rows = {{"abcdefgh"s}}}, "");
        QCOMPARE(encoded(file).size(), 32U);
        insertRows(file, 1);
        QCOMPARE(encoded(file).substr(24), std::string(24, '\0'));
    }

    void otherBytesAfterTheDataAreKept()
    {
        for (const std::string& tail : {std::string(24, '\0'), ""s, "end"s}) {
            Xlce table{.rowSize = 8, .rows = {{"abcdefgh"s}}, .tail = tail};
            TableFile file = decoded(table, "");
            duplicateRow(file, 0, 1);
            table.rows.push_back(table.rows[0]);
            QCOMPARE(encoded(file), table.bytes());
        }
    }

    void aPoolThatUnnamedBytesPointIntoCannotMove()
    {
        for (const std::string_view schema : {"", "fields: [{name: id, type: u16}]"}) {
            TableFile file = decoded(weapons(), schema);
            EXPECT_ERROR(insertRows(file, 3), "at offset 0x04 of the row");
            EXPECT_ERROR(removeRows(file, {0, 1, 2}), "would move the string pool");
            change(file, [](EditBuilder& edit) { edit.setBytes(0, 2, "\x08"); });
            QCOMPARE(encoded(file), patched(weapons().bytes(), 18, 8, 1));
        }
    }

    void suchAPoolCannotBeRebuiltEither()
    {
        const Xlce table{.rowSize = 16, .rows = {{Text{"Axe"}, PoolAt{4}}, {Text{"Bow"}, Xlce::Null()}}};
        TableFile file = decoded(table, "fields: [{name: name, type: str_ofs64}]");
        EXPECT_ERROR(setCell(file, 0, "name", "Halberd"), "at offset 0x08 of the row");
    }

    void textAfterThePaddingIsNoPartOfThePool()
    {
        const std::string note = "v1.2\0"s;
        TableFile file = decoded("noted.xlc", weapons().bytes() + note, weaponsSchema);
        QVERIFY(!file.encode().pool()->kept);
        setCell(file, 0, "name", "Dirk");
        QVERIFY(encoded(file).ends_with(note));

        file = decoded("noted.xlc", outOfOrder().bytes() + note + std::string(11, '\0'), weaponsSchema);
        EXPECT_ERROR(setCell(file, 0, "name", "Dirk"), "not the usual padding");
    }

    void aPoolOfEmptyStringsCannotMoveEither()
    {
        TableFile file = decoded(Xlce{.rowSize = 12, .rows = {weapon(1, 1, Text{""}), weapon(2, 2, Text{""})}}, "");
        EXPECT_ERROR(insertRows(file, 2), "at offset 0x04 of the row");
    }

    void aFileOfZerosIsNoSoundTable()
    {
        EXPECT_CONTAINS(problemsText(decoded("zeros.xlc", std::string(64, '\0'))), "error: the row size is 0");
    }

    void aStaleHeaderLengthIsReportedAndFixed()
    {
        TableFile file = decoded(weapons());
        setCell(file, 0, "name", "{f8fc 02 02 01 08 08}nothing");
        QCOMPARE(problemsText(file), "");
        setCell(file, 0, "name", "{f8fc 02 02 01 08 08}all");
        EXPECT_CONTAINS(problemsText(file), "row 0, name: warning: the length in the f8fc header is stale");
        change(file, file.findProblems().at(0).fix);
        QCOMPARE(columnText(file, "name"), "{f8fc 02 02 01 04 08}all|Spear|Bow");

        setCell(file, 0, "name", "{f8fc 02 02 01 08 08}" + std::string(255, 'x'));
        EXPECT_CONTAINS(problemsText(file), "too long");
        QVERIFY(!file.findProblems().at(0).fix);
    }

    void damageIsNamedWithItsOffset()
    {
        const std::vector<std::tuple<std::size_t, std::uint32_t, std::string>> cases{
            {0, 0x41414141, "offset 0x0: the file starts with 41 41 41 41"},
            {4, ~0U, "offset 0x4: row_count is negative"},
            {4, 0x7fffffff, "past the limit"},
            {4, 100, "offset 0x10: the file has"},
            {8, 4, "offset 0x8: row_offset is 4"},
            {8, 4000, "before the start of the rows"},
            {12, 0, "offset 0xc: row_size is 0"},
            {20, 16, "offset 0x14: the string offset 0x10 of row 0, name"},
            {24, 1, "offset 0x14: the string offset 0x1000"}};
        for (const auto& [offset, value, cause] : cases) {
            const std::string bytes = patched(weapons().bytes(), offset, value, 4);
            EXPECT_ERROR(decoded("damaged.xlc", bytes, weaponsSchema), cause);
        }
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::XlceTest)
#include "xlce_test.moc"
