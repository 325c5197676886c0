#include "tests/support/expectations.h"
#include "tests/support/tables.h"

namespace rowsmith::test {
namespace {

using namespace std::string_literals;

Ltex outOfOrder()
{
    return {.rows = {{9, u"c"}, {2, u"a"}, {5, u"b"}}};
}

} // namespace

class LtexTest : public QObject {
    Q_OBJECT

private slots:
    void usesAreCountedPastWhatAByteHolds()
    {
        Ltex texts;
        for (std::uint32_t id = 0; id < 1'256; ++id) {
            texts.rows.push_back({id, id < 1'000 ? u"common" : u"rarer"});
        }
        const Image image = decoded(texts).encode();
        QCOMPARE(image.pool()->usesOf(0), 1'000U);
        QCOMPARE(image.pool()->usesOf(1), 256U);
        QCOMPARE(image.pool()->usersOf(image.table(), 1).back().row, 1'255U);
        QCOMPARE(image.pool()->usersOf(image.table(), 1, 2), (std::vector<Cell>{{1'000, 1}, {1'001, 1}}));
    }

    void infoGivesTheLanguageAndNames()
    {
        const Ltex german{.language = 2, .locale = 1031, .names = {u"de-DE", u"de", u"Deutsch"}, .rows = {{1, u"ä"}}};
        EXPECT_CONTAINS(factsText(decoded(german)), "Language: German (2)\nLocale id: 1031\nTag name: de-DE\n"
                                                    "Short name: de\nLong name: Deutsch\n");
        EXPECT_CONTAINS(factsText(decoded(Ltex{.language = 4})), "Language: unknown (4)");
        QCOMPARE(columnText(decoded(german), "text"), "ä");
    }

    void idsAscendAfterEveryEdit()
    {
        TableFile file = decoded(greetings());
        duplicateRow(file, 0, 1);
        QCOMPARE(columnText(file, "id"), "2|5|9|30|31");
        setCell(file, 3, "id", "1");
        QCOMPARE(columnText(file, "id"), "1|2|5|9|31");
        removeRows(file, {1});
        insertRows(file, 0);
        const Ltex expected{.rows = {{1, u"Meet $(creature=12)"}, {5, u""}, {9, u"Hello"}, {31, u"Hello"}, {32, u""}}};
        QCOMPARE(encoded(file), expected.bytes());
    }

    void twoIdsCanBeSwappedInOneEdit()
    {
        TableFile file = decoded(greetings());
        change(file, [](EditBuilder& edit) {
            edit.setText({0, 0}, "30");
            edit.setText({3, 0}, "2");
        });
        QCOMPARE(columnText(file, "id"), "2|5|9|30");
        QCOMPARE(columnText(file, "text"), "Meet $(creature=12)||Hello|Hello");
    }

    void aNewIdIsFreeAndBelowTheLimit()
    {
        TableFile file = decoded(greetings());
        EXPECT_ERROR(setCell(file, 0, "id", "9"), "already has id 9");
        EXPECT_ERROR(setCell(file, 0, "id", "50000000"), "must be below 50,000,000");
        setCell(file, 0, "id", "49999999");
        insertRows(file, 4);
        QCOMPARE(columnText(file, "id"), "0|5|9|30|49999999");
    }

    void aCanonicalPoolIsRebuiltAndOneUserOfASharedStringChanges()
    {
        Ltex table = greetings();
        TableFile file = decoded(table);
        setCell(file, 0, "text", "Two\nlines");
        setCell(file, 3, "text", "");
        table.rows[0].text = u"Two\nlines";
        table.rows[3].text = u"";
        QCOMPARE(encoded(file), table.bytes());
        EXPECT_ERROR(setCell(file, 0, "text", "a\0b"s), "holds a NUL");
    }

    void anyOtherPoolIsKeptAndAppendedTo()
    {
        Ltex table{.rows = {{1, PoolAt{4}}, {2, PoolAt{0}}, {3, PoolAt{0}}}, .pool = u"one\0two\0"s, .trailing = "end"};
        TableFile file = decoded(table);
        setCell(file, 0, "text", "new");
        setCell(file, 2, "text", "two");
        table.rows = {{1, u"new"}, {2, PoolAt{0}}, {3, PoolAt{4}}};
        QCOMPARE(encoded(file), table.bytes());
    }

    void aNewStringSharesTheFirstOfEqualOriginals()
    {
        Ltex table{.rows = {{1, PoolAt{0}}, {2, PoolAt{1}}, {3, PoolAt{0}}}, .pool = u"ab\0b\0b\0"s};
        TableFile file = decoded(table);
        setCell(file, 0, "text", "b");
        setCell(file, 2, "text", "b");
        table.rows = {{1, PoolAt{3}}, {2, PoolAt{1}}, {3, PoolAt{3}}};
        QCOMPARE(encoded(file), table.bytes());
    }

    void rowsCanAllGoAndComeBack()
    {
        TableFile file = decoded(greetings());
        removeRows(file, {0, 1, 2, 3});
        QCOMPARE(encoded(file), Ltex().bytes());
        file = decoded(Ltex());
        insertRows(file, 0);
        QCOMPARE(encoded(file), (Ltex{.rows = {{1, u""}}}.bytes()));
    }

    void whatTheGameWouldTripOverIsReported()
    {
        QCOMPARE(problemsText(decoded(greetings())), "");
        const std::string problems = problemsText(decoded(Ltex{.version = 3, .trailing = "end"}));
        EXPECT_CONTAINS(problems, "offset 0x4: error: the version is 3");
        EXPECT_CONTAINS(problems, "error: the server crashes on a text table with no rows");
        EXPECT_CONTAINS(problems, "warning: 3 trailing bytes");
        EXPECT_CONTAINS(problemsText(decoded(Ltex{.rows = {{1, u""}, {1, u""}}})), "row 1, id: error: repeated id");
    }

    void idsOutOfOrderAreSortedByTheFix()
    {
        TableFile file = decoded(outOfOrder());
        EXPECT_CONTAINS(problemsText(file), "row 1, id: error: id 2 follows id 9");
        const Edit fix = change(file, file.findProblems().at(0).fix);
        QCOMPARE(encoded(file), (Ltex{.rows = {{2, u"a"}, {5, u"b"}, {9, u"c"}}}.bytes()));
        QCOMPARE(problemsText(file), "");
        file.revert(fix);
        QCOMPARE(encoded(file), outOfOrder().bytes());
    }

    void idsOutOfOrderStaySoUntilOneChanges()
    {
        TableFile file = decoded(outOfOrder());
        setCell(file, 0, "text", "z");
        QCOMPARE(columnText(file, "id"), "9|2|5");
        setCell(file, 2, "id", "1");
        QCOMPARE(columnText(file, "id"), "1|2|9");
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::LtexTest)
#include "ltex_test.moc"
