#include "core/exchange/database.h"
#include "core/query/filter.h"
#include "core/query/sql.h"
#include "core/table/value_text.h"
#include "tests/support/expectations.h"
#include "tests/support/folder.h"
#include "tests/support/property.h"
#include "tests/support/tables.h"

#include <fmt/format.h>

#include <cmath>

namespace rowsmith::test {
namespace {

using enum Tbl::Type;

SqlOutcome run(const TableFile& file, std::string_view sql, const ShownForms& forms = {})
{
    return runSql({{"t"}, [&](const std::string&) { return SqlTable{file, forms}; }}, sql);
}

std::string written(const SqlOutcome& outcome, ExportFormat format = ExportFormat::Csv)
{
    std::string text;
    if (outcome.rows) {
        outcome.rows->write(format, [&](Bytes lines) { text += lines; });
    }
    return text;
}

/// The rows, with a bar after each.
std::string query(const TableFile& file, std::string_view sql)
{
    std::string text = written(run(file, sql));
    text.erase(0, text.find('\n') + 1);
    std::ranges::replace(text, '\n', '|');
    return text;
}

TableFile changed(const TableFile& file, std::string_view sql, const ShownForms& forms = {})
{
    return run(file, sql, forms).changes.at("t").after();
}

/// The first column of each row that passes.
std::string passing(const TableFile& file, const RowFilter& filter)
{
    const Table& table = file.table();
    std::string text;
    for (const RowId id : filteredIds(table, filter)) {
        text += toText(table, table.column(0), table.valueIn(table.rowWithId(id), table.column(0))) + '|';
    }
    return text;
}

Tbl oddBits()
{
    return {.columns = {{u"ID"}, {u"f", F32}, {u"b", Bool}, {u"big", U64}, {u"n"}, {u"s", String}},
            .rows = {{1, 0x7fc00001, 2, -1, 10, u"=x"},
                     {2, 0x80000000, 1, -2, 0xffffffff, u"\xd800"},
                     {3, 0xff800000, 0, std::numeric_limits<std::int64_t>::min(), 30, u""},
                     {4, 0x15ae43fd, 0, 5, 40, u"a,b"}}};
}

TableFile veryWide()
{
    return decoded(Xlce{.rowSize = 2001, .rows = {{std::string(2001, 'a')}, {std::string(2001, 'b')}}}, "");
}

} // namespace

class SqlTest : public QObject {
    Q_OBJECT

private slots:
    void aWholeTablePrintsAsItsExport()
    {
        Xlce arms = weapons();
        arms.rows.push_back(weapon(9, 0xffff, Xlce::Null{}));
        for (const TableFile& file :
             {decoded(oddBits()), decoded(arms), decoded(greetings()), decoded(potions()), decoded(island())}) {
            for (const ExportFormat format : {ExportFormat::Csv, ExportFormat::Tsv, ExportFormat::JsonLines}) {
                std::string text;
                exportTable(file.table(), format, [&](Bytes lines) { text += lines; });
                QCOMPARE(written(run(file, "SELECT * FROM t"), format), text);
            }
        }
    }

    void readsUnsavedEdits()
    {
        TableFile file = decoded(creatures());
        setCell(file, 2, "ID", "3");
        removeRows(file, {0});
        QCOMPARE(query(file, "SELECT rowid, name FROM T WHERE id IN (1, 3, 3.0, '2') ORDER BY 1"), "0,Heron|1,Boar|");
        QCOMPARE(query(file, "SELECT name FROM t WHERE rowid IN (-1, 1, 2)"), "Boar|");
        QCOMPARE(query(file, "SELECT ID FROM t WHERE name REGEXP '^H.r'"), "2|");
    }

    void aFloatEqualsItsText()
    {
        QCOMPARE(query(decoded(creatures()), "SELECT ID FROM t WHERE speed = 0.8"), "2|");
        QVERIFY(holdsForAll([] {
            Tbl table{.columns = {{u"ID"}, {u"f", F32}}};
            for (int id = 0; id < 100; ++id) {
                table.rows.push_back({id, static_cast<std::int64_t>(drawBits() * 2654435761U % 0x50000000)});
            }
            const TableFile file = decoded(table);
            std::string texts = columnText(file, "f");
            std::ranges::replace(texts, '|', ',');
            require(query(file, "SELECT count(*) FROM t WHERE f IN (" + texts + ")") == "100|", "all are found");
            require(run(file, "UPDATE t SET f = f * 1").changes.at("t").edit().isEmpty(), "none changes");
        }));
    }

    void aLargeU64IsExactOrRefused()
    {
        const TableFile file = decoded(oddBits());
        QCOMPARE(query(file, "SELECT ID FROM t WHERE big = 18446744073709551614"), "2|");
        QCOMPARE(query(file, "SELECT ID FROM t WHERE big > 100 ORDER BY big"), "3|2|1|");
        QCOMPARE(query(file, "SELECT max(big), count(*) FROM t"), "18446744073709551615,4|");
        QCOMPARE(columnText(changed(file, "UPDATE t SET big = 18446744073709551613 WHERE ID > 1"), "big"),
                 "18446744073709551615|18446744073709551613|18446744073709551613|18446744073709551613");
        QCOMPARE(query(file, "SELECT -9223372036854775808"), "-9223372036854775808|");
        QCOMPARE(query(file, "SELECT big + 1 FROM t WHERE ID = 4"), "6|");
        for (const char* expression :
             {"big & 1", "big*2", "sum(big)", "CAST(big AS INT)", "big > 1e19", "big = 0xffffffffffffffff"}) {
            EXPECT_ERROR(run(file, fmt::format("SELECT {} FROM t", expression)),
                         "row 0, big: 18446744073709551615 is past");
        }
        EXPECT_ERROR(run(file, "UPDATE t SET big = 9223372036854775807 + big WHERE ID = 4"), "too large to be exact");
    }

    void aBadResultRefusesTheStatement()
    {
        const TableFile file = decoded(creatures());
        const std::vector<std::pair<std::string, std::string>> cases{
            {"UPDATE t SET cost = cost / 20.0", "Creatures.tbl: row 0, cost: the result 0.5 is not a whole number"},
            {"UPDATE t SET cost = cost * 200000000", "row 2, cost: \"6000000000\" is out of range"},
            {"UPDATE t SET cost = 20 - cost", "row 2, cost: \"-10\" is out of range"},
            {"UPDATE t SET speed = 1e60", "too large"},
            {"UPDATE t SET speed = speed / 0", "row 0, speed: the result is NULL"},
            {"UPDATE t SET name = x'41'", "blob"},
            {"UPDATE t SET ID = 2 WHERE ID = 5", "already has ID 2"},
            {"INSERT INTO t(ID) VALUES (5)", "already has ID 5"},
            {"UPDATE t SET rowid = 7", "rowid"},
            {"SELECT \"cots\" FROM t", "no such column: cots"},
            {" -- nothing", "there is no SELECT"}};
        for (const auto& badCase : cases) {
            EXPECT_ERROR(run(file, badCase.first), badCase.second);
        }
        EXPECT_ERROR(run(decoded(island()), "UPDATE t SET minHeight = 77"), "is worked out");
        EXPECT_ERROR(run(veryWide(), "SELECT 1 FROM t"), "2,001 columns, and SQLite takes 1 to 2,000");
    }

    void aColumnShownAsSignedIsSigned()
    {
        const TableFile file = decoded(oddBits());
        QCOMPARE(columnText(changed(file, "UPDATE t SET n = n - 1 WHERE n < 0", {{4, Show::Signed}}), "n"),
                 "10|4294967294|30|40");
    }

    void cellsThatAreNotSetKeepTheirBits()
    {
        Tbl expected = oddBits();
        expected.rows[0][4] = 11;
        for (const char* sql : {"UPDATE t SET n = n + 1 WHERE ID = 1",
                                "UPDATE t SET n = iif(ID = 1, 11, n), f = f, b = b, big = big, s = s",
                                "UPDATE t SET n = x FROM (SELECT 1 AS id, 11 AS x) AS o WHERE o.id = t.ID",
                                "UPDATE t SET n = 11 WHERE ID IN (SELECT ID FROM t NATURAL JOIN (SELECT 2 AS b))"}) {
            const PendingChange change = run(decoded(oddBits()), sql).changes.at("t");
            QCOMPARE(change.summary(), "1 cell changed in 1 row");
            QCOMPARE(encoded(change.after()), expected.bytes());
        }
        EXPECT_ERROR(run(decoded(oddBits()), "INSERT INTO t(f) SELECT f FROM t"), "may stand for a NaN");
    }

    void aScriptIsOneEdit()
    {
        TableFile file = decoded(greetings());
        const SqlOutcome outcome =
            run(file, "DELETE FROM t WHERE id = 5; INSERT INTO t VALUES (3, 'a'), (NULL, 'b');"
                      "UPDATE t SET text = text || '!' WHERE id IN (3, 9); SELECT * FROM t WHERE id = 3;");
        QCOMPARE(written(outcome), "id,text\n3,a!\n");
        const PendingChange& change = outcome.changes.at("t");
        QCOMPARE(change.summary(), "1 cell changed in 1 row, 2 rows added, 1 row removed");
        file.apply(change.edit());
        QCOMPARE(query(file, "SELECT * FROM t"), "2,Hello|3,a!|9,Hello!|30,Meet $(creature=12)|31,b|");
        file.revert(change.edit());
        QCOMPARE(encoded(file), greetings().bytes());
    }

    void changesEveryFormat()
    {
        const TableFile map =
            changed(decoded(island()), "UPDATE t SET zone0 = 7 WHERE (gridX, gridY, cellX, cellY) = (64, 64, 1, 0)");
        QCOMPARE(columnText(map, "zone0"), "10|10|10|10|7|10");
        QCOMPARE(columnText(changed(decoded(weapons()), "UPDATE t SET name = NULL WHERE rowid = 1"), "name"),
                 "Dagger|{null}|Bow");
        QCOMPARE(columnText(changed(decoded(potions(), ""), "INSERT INTO t(col2) VALUES (-4)"), "col2"), "-1|2|3|-4");
    }

    void warnsOfRowsThatShift()
    {
        EXPECT_CONTAINS(run(decoded(weapons()), "DELETE FROM t WHERE id = 1").changes.at("t").summary(),
                        "2 rows shifted");
        QCOMPARE(run(decoded(weapons()), "DELETE FROM t WHERE id = 3").changes.at("t").summary(), "1 row removed");
    }

    void opensOnlyTheTablesThatAreUsed()
    {
        std::string opened;
        const SqlCatalog catalog{{"beasts", "en-US", "unused"}, [&](const std::string& name) {
                                     opened += name + ' ';
                                     return SqlTable{name == "beasts" ? decoded(creatures()) : decoded(greetings())};
                                 }};
        const std::string join = "SELECT text FROM beasts b LEFT JOIN [en-US] e ON e.id = b.ID";
        const SqlOutcome outcome = runSql(
            catalog, "UPDATE [en-us] SET text = (SELECT name FROM beasts WHERE ID = [en-us].id) WHERE id < 9;" + join);
        QCOMPARE(written(outcome), "text\n\"\"\nHeron\nBoar\n");
        QCOMPARE(opened, "en-US beasts ");
        QCOMPARE(outcome.changes.size(), 1U);
        EXPECT_CONTAINS(written(runSql(catalog, "EXPLAIN QUERY PLAN " + join)), "e VIRTUAL TABLE INDEX 2");
    }

    void aJoinOnAnyColumnIsIndexedAndFindsWhatAScanFinds()
    {
        const std::vector<std::string> columns{"ID", "n", "m", "big", "s", "f", "b"};
        QVERIFY(holdsForAll([&] {
            Tbl table{.columns = {{u"ID"}, {u"n"}, {u"m"}, {u"big", U64}, {u"s", String}, {u"f", F32}, {u"b", Bool}}};
            const auto number = [] { return drawFrom(std::array<std::int64_t, 5>{0, 1, 2, 7, 0xffffffff}); };
            for (auto id = static_cast<std::int64_t>(drawBelow(12)); id > 0; --id) {
                table.rows.push_back({id, number(), number(), drawBelow(3) == 0 ? -1 : number(),
                                      drawFrom(std::array<std::u16string, 6>{u"", u"1", u"1.0", u"a", u"A", u"\xd800"}),
                                      drawFrom(std::array<std::int64_t, 3>{0, 0x3f800000, 0x7fc00000}), number()});
            }
            const TableFile file = decoded(table);
            std::string indexed = "1";
            std::string scanned = "1";
            for (std::size_t count = 1 + drawBelow(2); count > 0; --count) {
                const std::string equality = "b." + drawFrom(columns) + " = a." + drawFrom(columns) +
                                             (drawBelow(6) == 0 ? " COLLATE nocase" : "");
                indexed += " AND " + equality;
                scanned += " AND (" + equality + ") IS 1";
            }
            const auto pairs = [&](const std::string& condition) {
                const std::string sql = "SELECT a.ID, b.ID FROM t a LEFT JOIN t b ON " + condition;
                return written(run(file, sql, {{2, Show::Signed}}));
            };
            require(pairs(indexed) == pairs(scanned), indexed + " pairs the rows that a scan does");
        }));
        const TableFile file = decoded(oddBits());
        const auto plan = [&](const std::string& sql) { return query(file, "EXPLAIN QUERY PLAN " + sql); };
        EXPECT_CONTAINS(plan("SELECT 1 FROM t a LEFT JOIN t b ON b.n = a.ID"), "b VIRTUAL TABLE INDEX 3");
        EXPECT_CONTAINS(plan("SELECT 1 FROM t a JOIN t b ON b.n = a.ID"), "a VIRTUAL TABLE INDEX 2");
        EXPECT_CONTAINS(plan("SELECT 1 FROM t WHERE n = 2 AND s IN ('b', 'a')"), "t VIRTUAL TABLE INDEX 0");
    }

    void textEqualsANumberInAListAsInAScan()
    {
        const TableFile file =
            decoded(Tbl{.columns = {{u"ID"}, {u"s", String}, {u"n"}}, .rows = {{1, u"05", 5}, {2, u"x", 5}}});
        for (const char* condition : {"(s, n) IN (SELECT n, n FROM t)", "(s, ID) IN (SELECT n, ID FROM t)",
                                      "(s, n) /**/ IN (SELECT n, n FROM t)", "s IN (SELECT n FROM t)"}) {
            QCOMPARE(query(file, std::string("SELECT ID FROM t WHERE ") + condition), "1|");
        }
    }

    void aJoinSeesWhatEarlierStatementsSet()
    {
        const std::string count = "(SELECT count(*) FROM t o WHERE o.n = t.ID)";
        QCOMPARE(query(decoded(Tbl{.columns = {{u"ID"}, {u"n"}}, .rows = {{1, 2}, {2, 2}, {3, 1}}}),
                       "UPDATE t SET n = " + count + "; SELECT n, " + count + " FROM t"),
                 "1,1|2,1|0,0|");
    }

    void oddNamesStayNames()
    {
        const TableFile file =
            decoded(Tbl{.columns = {{u"ID"}, {u"a\" INT); --"}, {u"order"}, {u"id"}}, .rows = {{1, 2, 3, 4}}});
        std::vector<std::string> names = sqlColumnNames(file.table());
        std::ranges::transform(names, names.begin(), nameForTyping);
        QCOMPARE(names, (std::vector<std::string>{"ID", "\"a\"\" INT); --\"", "\"order\"", "id_2"}));
        QCOMPARE(query(changed(file, "UPDATE t SET " + names[1] + " = id_2"), "SELECT * FROM t"), "1,4,3,4|");
    }

    void reachesNoOtherFile()
    {
        const Folder folder;
        const TableFile file = decoded(creatures());
        for (const char* sql : {"ATTACH '{}' AS o", "VACUUM INTO '{}'", "SELECT load_extension('{}')",
                                "PRAGMA temp_store_directory = '{}'", "CREATE TABLE o(a)",
                                "SELECT * FROM pragma_database_list", "DROP TABLE t", "BEGIN"}) {
            EXPECT_ERROR(run(file, fmt::format(fmt::runtime(sql), folder.path("other").toStdString())), "only SELECT");
        }
        QCOMPARE(folder.listing(), "");
    }

    void aRunawayQueryCanBeCancelled()
    {
        std::stop_source stop;
        const SqlCatalog catalog{{"t"}, [&](const std::string&) {
                                     stop.request_stop();
                                     return SqlTable{decoded(creatures())};
                                 }};
        QVERIFY_THROWS_EXCEPTION(
            Cancelled,
            runSql(catalog,
                   "WITH RECURSIVE n(x) AS (SELECT ID FROM t UNION ALL SELECT x FROM n) SELECT count(*) FROM n",
                   stop.get_token()));
    }

    void aLongUpdateSetsEveryRowOrNamesTheFirstFault()
    {
        TableFile file = decoded(creatures());
        insertRows(file, 3, 20'000);
        QCOMPARE(query(changed(file, "UPDATE t SET name = 'n' || rowid"),
                       "SELECT count(*) FROM t WHERE name = 'n' || rowid"),
                 "20003|");
        for (const int row : {5, 9'000, 19'000}) {
            const std::string sql = fmt::format(
                "UPDATE t SET name = CASE rowid WHEN {} THEN char(0) WHEN 19001 THEN x'00' ELSE 'n' END", row);
            EXPECT_ERROR(run(file, sql), fmt::format("row {}, name: the text holds a NUL", row));
        }
    }

    void aLongUpdateSeesTheWholeTable()
    {
        Tbl table{.columns = {{u"ID"}, {u"n"}}};
        for (std::int64_t id = 1; id <= 30'000; ++id) {
            table.rows.push_back({id, id});
        }
        const TableFile file = decoded(table);
        const auto sumAfter = [&](std::string_view sql) { return query(changed(file, sql), "SELECT sum(n) FROM t"); };
        QCOMPARE(sumAfter("UPDATE t SET n = rowid"), "449985000|");
        QCOMPARE(sumAfter("UPDATE t SET n = (SELECT count(*) FROM t)"), "900000000|");
        QCOMPARE(sumAfter("UPDATE t SET n = 0 FROM t AS o WHERE t.n = 1 AND o.n = 30000"), "450014999|");
        QCOMPARE(sumAfter("WITH top AS (SELECT max(n) FROM t) UPDATE t SET n = n IN top"), "1|");
        QCOMPARE(sumAfter("UPDATE t SET n = 0 WHERE ID = 30000 OR n REGEXP '^1$'"), "449984999|");
        QCOMPARE(sumAfter("UPDATE t SET n = 0; UPDATE t SET n = changes()"), "900000000|");
        QCOMPARE(query(file, "UPDATE t SET n = 0; SELECT changes()"), "30000|");
        if (sqlite3_compileoption_used("ENABLE_UPDATE_DELETE_LIMIT") != 0) {
            QCOMPARE(sumAfter("UPDATE t SET n = 0 LIMIT 1"), "450014999|");
        }
        EXPECT_ERROR(run(file, "UPDATE t SET rowid = rowid + 1, n = 1"), "rowid is a row's position");
    }

    void filterBoxes()
    {
        const TableFile file = decoded(creatures());
        const std::vector<std::tuple<std::size_t, std::string, std::string>> cases{{2, ">10", "2|5|"},
                                                                                   {2, " <= 20 ", "1|2|"},
                                                                                   {2, "15..30", "2|5|"},
                                                                                   {2, "!=20", "1|5|"},
                                                                                   {2, "0x14", "2|"},
                                                                                   {2, ">19.5", "2|5|"},
                                                                                   {2, ">-1", "1|2|5|"},
                                                                                   {2, "/^[13]/", "1|5|"},
                                                                                   {2, " ", "1|2|5|"},
                                                                                   {3, "0.8", "2|"},
                                                                                   {3, "-2..0.8", "2|5|"},
                                                                                   {4, "TRUE", "2|"},
                                                                                   {5, "9007199254740992", ""},
                                                                                   {1, "R", "2|5|"},
                                                                                   {1, "=wolf", "1|"},
                                                                                   {1, "/r$/", "5|"},
                                                                                   {6, "=", "2|"},
                                                                                   {6, "!=", "1|5|"},
                                                                                   {1, "%", ""},
                                                                                   {1, "' OR 1 --", ""}};
        for (const auto& [column, text, ids] : cases) {
            QVERIFY2(passing(file, {.boxes = {{column, text}}}) == ids, text.c_str());
        }
        QCOMPARE(passing(file, {.boxes = {{2, ">10"}, {6, "wild"}}}), "5|");
        EXPECT_ERROR(passing(file, {.boxes = {{2, ">many"}}}), "the filter on cost: \"many\"");
        EXPECT_ERROR(checkFilterBox(file.table(), 1, "/(/"), "the filter on name");

        const TableFile odd = decoded(oddBits());
        QCOMPARE(passing(odd, {.boxes = {{1, "!=0"}}}), "1|3|4|");
        QCOMPARE(passing(odd, {.boxes = {{1, "nan"}}}), "1|");
        QCOMPARE(passing(odd, {.boxes = {{3, ">=18446744073709551614"}}}), "1|2|");
        QCOMPARE(passing(odd, {.boxes = {{1, "<>nan"}}}), "2|3|4|");
        QCOMPARE(passing(odd, {.boxes = {{1, ">=nan"}}}), "");
        QCOMPARE(passing(odd, {.boxes = {{1, "<=0"}}}), "2|3|");
        QCOMPARE(passing(odd, {.boxes = {{3, ">5.5"}}}), "1|2|3|");
        QCOMPARE(passing(odd, {.boxes = {{4, "<3000000000"}}, .forms = {{4, Show::Signed}}}), "1|2|3|4|");
        QCOMPARE(passing(odd, {.boxes = {{4, "-1"}}}), "2|");
        QCOMPARE(passing(odd, {.boxes = {{4, "<20"}}, .forms = {{4, Show::Signed}}}), "1|2|");
        QCOMPARE(passing(veryWide(), {.boxes = {{2000, "98"}}}), "98|");
        const TableFile named =
            decoded(Xlce{.rowSize = 1, .rows = {{"\1"}, {"\2"}}},
                    "name: w\nfields: [{name: e, type: u8, enum: e}]\nenums: {e: {1: air, 2: earth}}\n");
        QCOMPARE(passing(named, {.boxes = {{0, "!=air"}}}), "2|");
    }

    void aFilterComparesFloatsAsSqlDoes()
    {
        QVERIFY(holdsForAll([] {
            const auto middle = static_cast<std::uint32_t>(
                drawFrom(std::array<std::uint64_t, 5>{drawBits(), 0x15ae43fd, 0x3f4ccccd, 0x7f7fffff, 0x80000000}));
            Tbl table{.columns = {{u"ID"}, {u"f", F32}}, .rows = {{9, 0}}};
            for (const std::uint32_t step : {0U, 1U, 2U}) {
                table.rows.push_back({step, middle + step - 1});
            }
            const TableFile file = decoded(table);
            const double shown = ShownFloats().of(file.table().column(1), middle);
            const double number =
                drawFrom(std::array{shown, std::nextafter(shown, 1e300), std::nextafter(shown, -1e300),
                                    double{std::bit_cast<float>(middle)}});
            const std::string condition =
                drawFrom(std::array{"=", "<", "<=", ">", ">="}) + doubleText(std::isfinite(number) ? number : 1e300);
            require(passing(file, {.boxes = {{1, condition}}}) == query(file, "SELECT ID FROM t WHERE f " + condition),
                    "the same rows");
        }));
    }

    void filtersChangedRowsOfALongTable()
    {
        TableFile file = decoded(creatures());
        insertRows(file, 1, 10000);
        setCell(file, 0, "name", "Fox");
        setCell(file, 10001, "name", "Heron");
        QCOMPARE(passing(file, {.boxes = {{0, "<8"}}, .changedOnly = true}), "1|6|7|");
        QCOMPARE(passing(file, {.boxes = {{0, "/^(2|5000|10005)$/"}}}), "5000|10005|2|");
        QCOMPARE(keptInOrder(file.table(), std::array<RowId, 3>{2, 1, 0}, {0, 2}), QList<RowId>({2, 0}));
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::SqlTest)
#include "sql_test.moc"
