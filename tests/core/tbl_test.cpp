#include "tests/support/expectations.h"
#include "tests/support/tables.h"

namespace rowsmith::test {
namespace {

using namespace std::string_literals;

// Offsets in creatures().
constexpr std::size_t descriptorsAt = 0x80;
constexpr std::size_t rowsAt = 0x1a0;

/// Its pool has a repeated string and an unused one, and row 1 points into the middle of another.
Tbl withOddPool()
{
    return {.columns = {{u"ID"}, {u"text", Tbl::Type::String}},
            .rows = {{1, PoolAt{13}}, {2, PoolAt{2}}, {3, PoolAt{0}}},
            .pool = u"stone\0unused\0stone\0"s};
}

void fixFirstProblem(TableFile& file)
{
    change(file, file.findProblems().at(0).fix);
}

} // namespace

class TblTest : public QObject {
    Q_OBJECT

private slots:
    void readsAllFiveTypes()
    {
        const TableFile file = decoded(creatures());
        QCOMPARE(columnText(file, "ID"), "1|2|5");
        QCOMPARE(columnText(file, "name"), "Wolf|Heron|Boar");
        QCOMPARE(columnText(file, "speed"), "1.5|0.8|-2");
        QCOMPARE(columnText(file, "tame"), "false|true|false");
        QCOMPARE(columnText(file, "flags"), "1|9007199254740993|0");
        QCOMPARE(problemsText(file), "");
    }

    void wideColumnsSitAtMultiplesOfEight()
    {
        using enum Tbl::Type;
        const TableFile file = decoded(Tbl{.columns = {{u"ID"}, {u"a", U64}, {u"b"}, {u"c"}, {u"d", String}, {u"e"}},
                                           .rows = {{1, 2, 3, 4, u"five", 6}}});
        std::vector<std::size_t> offsets;
        std::ranges::transform(file.table().columns(), std::back_inserter(offsets), &Column::offset);
        QCOMPARE(offsets, (std::vector<std::size_t>{0, 8, 16, 20, 24, 32}));
        QCOMPARE(file.table().stride(), 40U);
        QCOMPARE(columnText(file, "e"), "6");
    }

    void blankAndRepeatedColumnNamesAreToldApart()
    {
        const TableFile file = decoded(Tbl{.columns = {{u"ID"}, {u""}, {u"ID"}}, .rows = {{1, 2, 3}}});
        QCOMPARE(columnText(file, "#1"), "2");
        QCOMPARE(columnText(file, "ID#2"), "3");
    }

    void bytesAreNamedAsTheServerNamesThem()
    {
        const Image image = decoded(creatures()).encode();
        const auto nameAt = [&](std::size_t offset) { return image.describe(image.locate(offset)); };
        QCOMPARE(nameAt(48), "header: RecordCount");
        QCOMPARE(nameAt(96), "table name");
        QCOMPARE(nameAt(descriptorsAt + 24 + 16), "column name: Type");
        QCOMPARE(nameAt(rowsAt + 48 + 16), "row 1, cost");
        QCOMPARE(nameAt(rowsAt + 4), "row 0, unnamed bytes at +0x4");
        QCOMPARE(nameAt(image.findString(1).value().start), "string of row 0, note and 1 other cell");
        QCOMPARE(nameAt(image.size() - 12), "lookup: id 5");
    }

    void aCanonicalPoolIsRebuilt()
    {
        Tbl table = creatures();
        TableFile file = decoded(table);
        QVERIFY(!file.encode().pool()->kept);
        setCell(file, 0, "note", "shy");
        setCell(file, 1, "name", "Boar");
        table.rows[0][6] = u"shy";
        table.rows[1][1] = u"Boar";
        QCOMPARE(encoded(file), table.bytes());
        QCOMPARE(columnText(decoded("again.tbl", encoded(file)), "note"), "shy||wild");
    }

    void anyOtherPoolIsKeptAndSaysWhy()
    {
        const std::vector<std::tuple<std::u16string, std::size_t, std::size_t, std::string>> cases{
            {u"x\0y\0"s, 2, 0, "is not in row order"},
            {u"x\0y\0z\0"s, 0, 2, "no cell uses \"z\""},
            {u"x\0x\0"s, 0, 2, "holds \"x\" more than once"},
            {u"xy\0"s, 0, 1, "points into the middle of \"xy\""}};
        for (const auto& [pool, first, second, reason] : cases) {
            const Tbl table{
                .columns = withOddPool().columns, .rows = {{1, PoolAt{first}}, {2, PoolAt{second}}}, .pool = pool};
            const Image image = decoded(table).encode();
            QVERIFY(image.pool()->kept);
            EXPECT_CONTAINS(image.pool()->explanation, reason);
            QCOMPARE(image.bytes({0, image.size()}), table.bytes());
        }
    }

    void aKeptPoolIsReusedAndAppendedTo()
    {
        Tbl table = withOddPool();
        TableFile file = decoded(table);
        QCOMPARE(columnText(file, "text"), "stone|one|stone");
        setCell(file, 0, "text", "new");
        setCell(file, 2, "text", "unused");
        duplicateRow(file, 0, 3);
        table.rows = {{1, u"new"}, {2, PoolAt{2}}, {3, PoolAt{6}}, {4, u"new"}};
        QCOMPARE(encoded(file), table.bytes());
    }

    void typingTheOldTextBackRestoresItsPointer()
    {
        TableFile file = decoded(withOddPool());
        setCell(file, 0, "text", "new");
        setCell(file, 0, "text", "stone");
        QCOMPARE(encoded(file), withOddPool().bytes());
    }

    void thePoolKnowsItsUsers()
    {
        const Image image = decoded(withOddPool()).encode();
        QCOMPARE(image.pool()->fewUses, (std::vector<std::uint8_t>{1, 1, 0, 1}));
        QVERIFY(image.pool()->isTail(1) && !image.pool()->isTail(2));
        const Image shared = decoded(creatures()).encode();
        QCOMPARE(shared.pool()->usersOf(shared.table(), 1), (std::vector<Cell>{{0, 6}, {2, 6}}));
    }

    void theLookupFollowsIdsAndRows()
    {
        Tbl table = creatures();
        TableFile file = decoded(table);
        setCell(file, 1, "ID", "0");
        setCell(file, 0, "ID", "300");
        table.rows[1][0] = 0;
        table.rows[0][0] = 300;
        QCOMPARE(encoded(file), table.bytes());
        removeRows(file, {0});
        table.rows.erase(table.rows.begin());
        QCOMPARE(encoded(file), table.bytes());
    }

    void aFaultyLookupIsKeptReportedAndFixed()
    {
        const std::vector<std::pair<std::vector<std::uint32_t>, std::string>> cases{
            {{noRow, 1, 0, noRow, noRow, 2}, "sends id 1 to row 1, which does not have it"},
            {{noRow, 0, noRow, noRow, noRow, 2}, "sends id 2 to no row"},
            {{noRow, 0, 1, 9, noRow, 2}, "sends id 3 to row 9"},
            {{noRow, 0, 1}, "lacks id 5 of row 2"},
            {{}, "there is no id lookup"}};
        for (const auto& [lookup, cause] : cases) {
            Tbl table = creatures();
            table.lookup = lookup;
            table.omitsLookup = lookup.empty();
            TableFile file = decoded(table);
            EXPECT_CONTAINS(problemsText(file), cause);
            QCOMPARE(encoded(file), table.bytes());
            fixFirstProblem(file);
            QCOMPARE(problemsText(file), "");
            QCOMPARE(encoded(file), creatures().bytes());

            file = decoded(table);
            setCell(file, 2, "ID", "6");
            QCOMPARE(problemsText(decoded("again.tbl", encoded(file))), "");
        }
    }

    void aLongerLookupIsNoFault()
    {
        Tbl table = creatures();
        table.lookup = {noRow, 0, 1, noRow, noRow, 2, noRow, noRow, noRow};
        QCOMPARE(problemsText(decoded(table)), "");
        QCOMPARE(encoded(decoded(table)), table.bytes());
    }

    void newIdsStayBelowTheLimit()
    {
        TableFile file = decoded(creatures());
        EXPECT_ERROR(setCell(file, 0, "ID", "50000000"), "must be below 50,000,000");
        EXPECT_ERROR(setCell(file, 0, "ID", "-1"), "too high");
        setCell(file, 0, "ID", "49999999");
        insertRows(file, 3);
        QCOMPARE(columnText(file, "ID"), "49999999|2|5|0");
    }

    void aDamagedIdDoesNotSizeTheLookup()
    {
        TableFile file = decoded("damaged.tbl", patched(creatures().bytes(), rowsAt, 0xfffffff0, 4));
        insertRows(file, 3);
        QVERIFY(file.encode().size() < 1000);
        EXPECT_CONTAINS(problemsText(file), "row 0, ID: error: id 4294967280 is too high");
    }

    void tablesEmptyAndFillWithTheirTrailingBytes()
    {
        Tbl table = creatures();
        table.trailing = "stray";
        TableFile file = decoded(table);
        EXPECT_CONTAINS(problemsText(file), "warning: 5 trailing bytes");
        removeRows(file, {0, 1, 2});
        table.rows.clear();
        QCOMPARE(encoded(file), table.bytes());

        file = decoded(table);
        insertRows(file, 0);
        table.rows = {{1, u"", 0, 0, 0, 0, u""}};
        QCOMPARE(encoded(file), table.bytes());
    }

    void damageIsNamedWithItsOffset()
    {
        const std::vector<std::tuple<std::size_t, std::uint64_t, std::string>> cases{
            {0, 0x41414141, "offset 0x0: the file starts with 41 41 41 41, not with the signature LBTD"},
            {24, 8, "offset 0x18: RecordSize is 8, but column \"name\" ends at byte 16"},
            {32, 0, "the table has no id"},
            {32, ~0ULL, "offset 0x20: FieldCount"},
            {40, ~0ULL, "before the start of the column descriptors"},
            {48, 1ULL << 60, "offset 0x30: RecordCount"},
            {48, 1000, "offset 0x1a0: the file has"},
            {56, 1, "offset 0x38: TotalRecordSize is 1"},
            {56, 1ULL << 40, "the string pool"},
            {64, 0, "offset 0x40: RecordOffset"},
            {72, 1ULL << 62, "the id lookup"},
            {descriptorsAt + 16, 99, "offset 0x90: unknown column type 99"},
            {descriptorsAt + 16, 4, "the table has no id"},
            {rowsAt + 8, 0, "offset 0x1a8: the string offset 0x0 of row 0, name points at no"},
            {rowsAt + 8, 3 * 48 + 1, "the middle of a character"}};
        for (const auto& [offset, value, cause] : cases) {
            const std::string bytes = patched(creatures().bytes(), offset, value, 8);
            EXPECT_ERROR(decoded("damaged.tbl", bytes), cause);
        }
    }

    void theFormatIsToldFromTheContent()
    {
        QCOMPARE(decoded("misnamed.xlc", creatures().bytes()).format().name, "WildStar table");
        EXPECT_ERROR(decoded("empty.tbl", ""), "offset 0x0: the file is empty");
        EXPECT_ERROR(decoded("NOISE.TBL", "noise"), "no WildStar table");
        EXPECT_ERROR(decoded("photo.png", "\x89PNG"), "89 50 4e 47, which is none of the formats");
        EXPECT_ERROR(decoded("ClientData.archive", "KCAP...."), "MapGenerator");
    }

    void aRecordCountDamagedToZeroIsAnError()
    {
        const TableFile file = decoded("damaged.tbl", patched(creatures().bytes(), 48, 0, 8));
        EXPECT_CONTAINS(problemsText(file), "offset 0x30: error: RecordCount is 0, but TotalRecordSize is");
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::TblTest)
#include "tbl_test.moc"
