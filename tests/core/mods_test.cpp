#include "core/compare/baseline.h"
#include "core/mods/merge.h"
#include "core/mods/patch_making.h"
#include "core/mods/patch_targets.h"
#include "tests/support/expectations.h"
#include "tests/support/folder.h"
#include "tests/support/tables.h"

#include <QFile>

#include <fmt/format.h>

namespace rowsmith::test {
namespace {

using Choice = Resolution::Choice;

/// Rows of `ID` and `cost`.
TableFile costs(std::vector<std::vector<Tbl::Cell>> rows)
{
    return decoded(Tbl{.columns = {{u"ID"}, {u"cost"}}, .rows = std::move(rows)});
}

/// Rows of two numbers, with no key.
TableFile pairs(std::vector<std::vector<Ntf::Cell>> rows)
{
    return decoded(Ntf{.types = {Ntf::Type::I32, Ntf::Type::I32}, .rows = std::move(rows)}, "");
}

/// A row of one byte for each letter, known by its position.
Xlce letters(std::string_view rows)
{
    Xlce table{.rowSize = 1};
    for (const char letter : rows) {
        table.rows.push_back({std::string(1, letter)});
    }
    return table;
}

TableFile lettered(std::string_view rows)
{
    return decoded(letters(rows), "");
}

TableFile with(TableFile file, std::size_t row, std::string_view column, std::string_view text)
{
    setCell(file, row, column, text);
    return file;
}

TableFile after(TableFile file, const Change& how)
{
    change(file, how);
    return file;
}

std::string linesText(const TableDiff& diff)
{
    std::string text;
    for (std::size_t index = 0; index < diff.lineCount(); ++index) {
        const DiffLine line = diff.line(index);
        text += fmt::format("{}|{}|{}|{}\n", line.key, line.name, line.oldText, line.newText);
    }
    return text;
}

const std::string head = "rowsmith patch 1\n\ntable \"a\"\n";

/// Without `head`.
std::string patchBetween(const TableFile& base, const TableFile& mod)
{
    return patchText({.tables = {makeTablePatch({"a"}, base.table(), mod.table())}}).substr(head.size());
}

PatchedTable patchedBy(const TableFile& file, const std::vector<std::string>& bodies, PatchOptions options = {})
{
    std::vector<Patch> patches(bodies.size());
    std::ranges::transform(bodies, patches.begin(),
                           [](const std::string& body) { return parsePatch(head + body, "p"); });
    return applyPatches(patches, [&](const TableName& /*name*/) { return file; }, options).at(0);
}

std::string mismatchesText(const PatchedTable& table)
{
    std::string text;
    for (const Mismatch& mismatch : table.mismatches) {
        text += mismatch.text() + '\n';
    }
    return text;
}

TableFile settled(Merge merge, Resolution resolution)
{
    merge.resolve(0, std::move(resolution));
    return merge.result();
}

} // namespace

class ModsTest : public QObject {
    Q_OBJECT

private slots:
    void rowsAreMatchedByKeyAndRevertedOneByOne()
    {
        const TableFile old = costs({{1, 10}, {2, 20}, {3, 30}, {4, 40}, {5, 50}});
        const TableFile now = costs({{5, 51}, {1, 10}, {3, 31}, {4, 40}, {9, 90}});
        const TableDiff diff(old.table(), now.table());
        QCOMPARE(linesText(diff), "5||row 4|row 0\n5|cost|50|51\n2||ID=2, cost=20|\n3|cost|30|31\n9|||ID=9, cost=90\n");
        QCOMPARE(diff.summary(), "2 cells changed in 2 rows, 1 row added, 1 row removed, 1 row moved");
        QCOMPARE(diff.changedColumns(), std::vector<std::size_t>{1});
        const std::array expected{"10|31|40|51|90", "50|10|31|40|90", "51|10|20|31|40|90", "51|10|30|40|90",
                                  "51|10|31|40"};
        for (std::size_t line = 0; line < expected.size(); ++line) {
            QCOMPARE(columnText(after(now, diff.revertLines({&line, 1})), "cost"), expected[line]);
        }
        QCOMPARE(columnText(after(now, diff.revertRowsOf(std::array<std::size_t, 2>{0, 1})), "cost"), "10|31|40|50|90");
        QCOMPARE(encoded(after(now, diff.revertAll())), encoded(old));
    }

    void aRowThatIsPutBackIsNoDifference()
    {
        for (const TableFile& old :
             {costs({{1, 10}, {2, 20}, {3, 30}}), pairs({{1, 10}, {2, 20}, {3, 30}}), lettered("abc")}) {
            const TableFile shorter =
                after(old, [](EditBuilder& edit) { edit.removeRows(std::vector<std::size_t>{1}); });
            const TableFile restored = after(shorter, TableDiff(old.table(), shorter.table()).revertAll());
            QCOMPARE(linesText(TableDiff(old.table(), restored.table())), "");
        }
    }

    void aRemovalThatFindsNoRowInAnUnshrunkTableIsReported()
    {
        const std::string patch = patchBetween(pairs({{1, 10}, {2, 20}, {3, 30}}), pairs({{1, 10}, {3, 30}}));
        EXPECT_CONTAINS(mismatchesText(patchedBy(pairs({{1, 10}, {7, 70}, {3, 30}}), {patch})),
                        "the row to remove has changed");
        QCOMPARE(mismatchesText(patchedBy(pairs({{1, 10}, {3, 30}}), {patch})), "");
    }

    void aDocumentsRowsKeepTheirIdentity()
    {
        const TableFile old = costs({{1, 10}});
        QCOMPARE(linesText(TableDiff(old.table(), with(old, 0, "ID", "7").table())), "7|ID|1|7\n");
    }

    void aBaselineFollowsLaterEdits()
    {
        const TableFile now = costs({{9, 90}, {1, 10}});
        const Baseline baseline(costs({{1, 10}}).table(), now.table());
        QVERIFY(baseline.isAdded(0) && !baseline.differs(now.table(), 1, 1));
        QVERIFY(baseline.differs(with(now, 1, "cost", "11").table(), 1, 1));
        QCOMPARE(baseline.oldText(1, 1).value_or(""), "10");
    }

    void withNoKeyAnInsertedRowIsOneDifference()
    {
        const TableFile old = pairs({{1, 0}, {2, 0}, {3, 0}});
        QCOMPARE(linesText(TableDiff(old.table(), pairs({{1, 0}, {8, 0}, {2, 5}, {3, 0}}).table())),
                 "1|||col0=8\n2|col1|0|5\n");
    }

    void withNoKeyRowsAreFoundThoughTheirLikeliestColumnIsEdited()
    {
        Ntf old{.types = std::vector(4, Ntf::Type::I32)};
        Ntf renumbered = old;
        for (std::int64_t row = 0; row < 6; ++row) {
            old.rows.push_back({row, 10 + row, 20 + row, 30 + row});
            renumbered.rows.push_back({row + 1, 10 + row, 20 + row, 30 + row});
        }
        QCOMPARE(TableDiff(decoded(old, "").table(), decoded(renumbered, "").table()).summary(),
                 "6 cells changed in 6 rows");
    }

    void withNoKeyAPatchFindsARowThatHasShifted()
    {
        const std::string patch = patchBetween(pairs({{1, 0}, {2, 0}, {3, 0}}), pairs({{1, 0}, {7, 7}, {2, 5}}));
        QCOMPARE(patch, "rows 3\nwhere @0 col0 1\nadd +1 after @0\nset +1 col0 7\nset +1 col1 7\n"
                        "where @1 col0 2\nset @1 col1 0 -> 5\nwhere @2 col0 3\nremove @2\n");
        const PatchedTable once = patchedBy(pairs({{8, 0}, {9, 0}, {1, 4}, {2, 0}, {3, 0}}), {patch});
        QCOMPARE(mismatchesText(once), "");
        QCOMPARE(encoded(once.after), encoded(pairs({{8, 0}, {9, 0}, {1, 4}, {7, 7}, {2, 5}})));
        QCOMPARE(encoded(patchedBy(once.after, {patch}).after), encoded(once.after));
        EXPECT_CONTAINS(mismatchesText(patchedBy(pairs({{1, 0}, {4, 0}}), {patch})),
                        "line 10: a, row @1, col1: the table has no such row");
    }

    void whatNoColumnShowsIsPatchedToo()
    {
        const TableFile map = decoded(island());
        QCOMPARE(patchBetween(map, with(map, 3, "height[3][4]", "12.5")),
                 "key gridX,gridY,cellX,cellY\nset 64,64,0,0 height[3][4] 4.75 -> 12.5\n");
        EXPECT_CONTAINS(mismatchesText(patchedBy(map, {"set @0 bound[1][1] 0 -> 8"})), "the row has no such block");
        Tbl filled = creatures();
        filled.filler = 7;
        EXPECT_CONTAINS(patchBetween(decoded(creatures()), decoded(filled)), "set 1 unk_0x04 0 -> 7\n");
        Ntf unended = potions();
        unended.rows[1][1] = u"Salve";
        QCOMPARE(patchBetween(decoded(potions()), decoded(unended)), "key id\nset 2 name.nul true -> false\n");
    }

    void aPatchOutlivesTheNamingOfItsBytes()
    {
        QCOMPARE(columnText(patchedBy(decoded(weapons()), {"set @1 unk_0x02 12 -> 13"}).after, "attack"), "7|13|9");
        EXPECT_ERROR(patchedBy(lettered("ab"), {"key id\nset 1 attack 2"}),
                     "p: line 5: the patch names rows by \"id\"");
    }

    void mismatchesAreReportedWithTheirLines()
    {
        const TableFile newer = costs({{1, 11}, {2, 20}, {4, 40}});
        const std::string patch = "set 1 cost 10 -> 99\nset 2 cost 20 -> 98\nset 3 cost 30 -> 97\nset 2 size 0 -> 1\n"
                                  "add 4\nset 4 cost 44\nremove 8\n";
        const PatchedTable table = patchedBy(newer, {patch});
        QCOMPARE(mismatchesText(table),
                 "p: line 4: a, row 1, cost: holds 11 where the patch expects 10, to make it 99\n"
                 "p: line 6: a, row 3, cost: the table has no such row\n"
                 "p: line 7: a, row 2, size: the table has no such column\n"
                 "p: line 8: a, row 4: the table has another row there already\n");
        QCOMPARE(columnText(table.after, "cost"), "99|98|40");
        QCOMPARE(columnText(patchedBy(newer, {patch}, {.keepsChangedCells = true}).after, "cost"), "11|98|40");
    }

    void aPatchShiftsNoRowThatGoesByPosition()
    {
        EXPECT_CONTAINS(mismatchesText(patchedBy(lettered("abc"), {"remove @1"})), "would shift the rows after it");
        EXPECT_CONTAINS(mismatchesText(patchedBy(lettered("a"), {"add @2"})), "a new row would be row 1");
        EXPECT_ERROR(patchedBy(lettered("abc"), {"move @1 first"}), "line 4: other tables refer");
    }

    void severalPatchesAreOneChange()
    {
        const TableFile file = costs({{1, 10}, {2, 20}});
        const PatchedTable table = patchedBy(file, {"add 3 first\nset 3 cost 1", "set 3 cost 1 -> 2\nremove 1"});
        QCOMPARE(mismatchesText(table), "");
        QCOMPARE(encoded(after(file, table.change)), encoded(costs({{3, 2}, {2, 20}})));
    }

    void handEditsAreRead()
    {
        const Patch patch = parsePatch("\xef\xbb\xbf# Mine\r\n rowsmith  patch 1\r\n\r\ntable a.tbl # it\r\n"
                                       "set\t0x2 name Heron -> \"A #1 \\\"é\\u00e9\\\"\\n\"  # why\r\nset 5 cost 1");
        const TableFile file =
            applyPatches({&patch, 1}, [](const TableName& /*name*/) { return decoded(creatures()); }).at(0).after;
        QCOMPARE(columnText(file, "name"), "Wolf|A #1 \"éé\"\n|Boar");
        QCOMPARE(columnText(file, "cost"), "10|20|1");
        EXPECT_CONTAINS(patchBetween(file, with(file, 0, "name", "\x1b[2J")), "\"Wolf\" -> \"\\u001b[2J\"");
    }

    void aMalformedPatchNamesItsLine()
    {
        const std::vector<std::pair<std::string, std::string>> cases{
            {"sett 1 cost 2", "line 4: \"sett\" is none of"},
            {"set 1 cost", "line 4: the value is missing"},
            {"set 1 cost 1 ->", "line 4: the new value is missing"},
            {"set 1 cost 1 2", "line 4: \"2\" is more than"},
            {"set 1 name \"open", "line 4: a quote is not closed"},
            {"set 1 name \"\\q\"", "line 4: a backslash"},
            {"set 1 name \"\\ud800\"", "line 4: a backslash"},
            {"set 1 name a#b", "line 4: a space is missing"},
            {"set 1 name \xff", "line 4: "},
            {"\nset 1 cost lots", "line 5: cost: "},
            {"set x cost 1", "line 4: "},
            {"set 1#0 cost 1", "line 4: rows that share"},
            {"set 1 cost 1\nset 1 cost 2", "line 5: this clashes with line 4"},
            {"set 1 cost 1\nremove 1", "line 5: this clashes with line 4"},
            {"move 1", "line 4: move needs a place"},
            {"set +1 cost 1", "line 4: +1 can only be added"},
            {"remove @99999999999", "line 4: \"99999999999\" is not a number"},
            {"table a", "line 4: line 3 has already named"},
            {"add 60000000", "line 3: row 3, ID: 60000000 is too high"}};
        for (const auto& [body, message] : cases) {
            const std::vector bodies{body};
            EXPECT_ERROR(patchedBy(decoded(creatures()), bodies), "p: " + message);
        }
        EXPECT_ERROR(parsePatch(""), "line 1: this is no patch");
        EXPECT_ERROR(parsePatch("rowsmith patch 2"), "line 1: the patch has version \"2\"");
        EXPECT_ERROR(parsePatch("rowsmith patch 1\nremove 1"), "line 2: a line that starts with \"table\"");
    }

    void aPatchNamesNoFileOutsideItsFolder()
    {
        for (const std::string name : {"/a", "../a", "b/../../a", "b\\\\a", "C:a", "b//a", "", ".. /a", "b/"}) {
            EXPECT_ERROR(parsePatch("rowsmith patch 1\ntable \"" + name + '"'), "is not a path within the folder");
        }
        const Folder folder;
        const Folder outside;
        QVERIFY(QFile::link(outside.path(), folder.path("link")));
        EXPECT_ERROR(pathWithin(folder.path(), "link/a.tbl"), "symbolic link");
        QCOMPARE(pathWithin(folder.path(), "b/..a.tbl"), folder.path("b/..a.tbl"));
    }

    void noFileIsReplacedUnlessAllCanBe()
    {
        const Folder folder;
        folder.write("a.tbl", "old");
        folder.write("b.tbl/in the way", "");
        EXPECT_ERROR(saveWithin(folder.path(), {{"a.tbl", costs({})}, {"b.tbl", costs({})}}), "this is a folder");
        QCOMPARE(folder.read("a.tbl"), "old");
        QCOMPARE(folder.listing(), "a.tbl b.tbl");
    }

    void aCellChangedInTwoWaysIsAConflict()
    {
        const Merge merge(costs({{1, 10}, {2, 20}}), costs({{1, 11}, {2, 22}}), costs({{1, 12}, {2, 22}}));
        QCOMPARE(merge.conflicts().size(), 1U);
        QCOMPARE(merge.conflicts()[0].text(),
                 "row 1, cost: changed in two ways: base \"10\", ours \"11\", theirs \"12\"");
        QCOMPARE(columnText(settled(merge, {Choice::Ours}), "cost"), "11|22");
        QCOMPARE(columnText(settled(merge, {Choice::Theirs}), "cost"), "12|22");
        QCOMPARE(columnText(settled(merge, {Choice::Typed, "13"}), "cost"), "13|22");
        EXPECT_ERROR(settled(merge, {Choice::Typed, "x"}), "\"x\"");
        EXPECT_ERROR(settled(merge, {Choice::Renumber}), "only a new row");
    }

    void aRowEditedAndRemovedIsAConflict()
    {
        const TableFile base = costs({{1, 10}, {2, 20}});
        const TableFile edited = costs({{1, 11}, {2, 20}});
        const TableFile shorter = costs({{2, 20}});
        QCOMPARE(encoded(settled(Merge(base, edited, shorter), {Choice::Theirs})), encoded(shorter));
        QCOMPARE(encoded(settled(Merge(base, edited, shorter), {Choice::Ours})), encoded(edited));
        QCOMPARE(encoded(settled(Merge(base, shorter, edited), {Choice::Theirs})), encoded(edited));
        QCOMPARE(encoded(settled(Merge(lettered("abc"), lettered("a"), lettered("abcd")), {Choice::Theirs})),
                 letters("abcd").bytes());
    }

    void twoModsThatTakeTheNextIdConflict()
    {
        const Merge merge(costs({{1, 10}}), costs({{1, 10}, {2, 21}}), costs({{1, 10}, {2, 22}, {3, 33}}));
        QCOMPARE(merge.conflicts().at(0).text(),
                 "row 2: two different rows added: ours ID=2, cost=21; theirs ID=2, cost=22");
        QCOMPARE(encoded(settled(merge, {Choice::Renumber})), encoded(costs({{1, 10}, {2, 21}, {3, 33}, {4, 22}})));
        const Merge byPosition(lettered("a"), lettered("ab"), lettered("acd"));
        QCOMPARE(encoded(settled(byPosition, {Choice::Renumber})), letters("abdc").bytes());
        QCOMPARE(encoded(settled(byPosition, {Choice::Theirs})), letters("acd").bytes());
    }

    void terrainModsMerge()
    {
        const TableFile map = decoded(island());
        const TableFile hill = with(map, 3, "height[0][4]", "50");
        QCOMPARE(encoded(Merge(map, hill, with(map, 3, "bound[1][2]", "8")).result()),
                 encoded(with(hill, 3, "bound[1][2]", "8")));
        const Merge dropped(map, with(map, 3, "flags", "3"), with(map, 3, "bound[1][2]", "8"));
        QCOMPARE(dropped.conflicts().at(0).what, Conflict::What::EditedAndRemoved);
    }

    void columnsAreMatchedByName()
    {
        const TableFile base = decoded(Tbl{.columns = {{u"ID"}, {u"cost"}, {u"old"}}, .rows = {{1, 10, 0}}});
        const Tbl update{.columns = {{u"ID"}, {u"size"}, {u"cost", Tbl::Type::U64}}, .rows = {{1, 5, 10}}};
        const Merge merge(base, decoded(update), with(with(base, 0, "cost", "11"), 0, "old", "1"));
        QCOMPARE(encoded(merge.result()), encoded(with(decoded(update), 0, "cost", "11")));
        QCOMPARE(merge.leftOut(), std::vector<std::string>{"1 cell of theirs in the column old, which ours lacks"});
        EXPECT_ERROR(patchBetween(base, decoded(update)), "only one version has the column \"old\"");
    }

    void bytesOutsideTheCellsAreNotDroppedSilently()
    {
        Tbl renamed = creatures();
        renamed.trailing = "stray";
        const std::vector<FileDifference> found = compareFiles("a", decoded(creatures()), decoded(renamed));
        EXPECT_CONTAINS(found.at(0).summary, "the bytes differ and no cell does");
        EXPECT_CONTAINS(found.at(0).summary, "5 added, first at 0x280");
        EXPECT_CONTAINS(makePatch(found).notices.at(0), "not in the patch");
        EXPECT_CONTAINS(Merge(decoded(creatures()), decoded(creatures()), decoded(renamed)).leftOut().at(0),
                        "outside the cells");
    }

    void packsAreComparedAndMergedByEntry()
    {
        const auto pack = [](std::string_view rows, char filling) {
            return decoded("a.pack",
                           pakd({pakd({letters(rows).bytes()}) + std::string(16, '\0'), std::string(16, filling)}));
        };
        const MadePatch made = makePatch(compareFiles("a.pack", pack("ab", 'x'), pack("abc", 'x')));
        QCOMPARE(patchText(made.patch), "rowsmith patch 1\n\ntable \"a.pack\" entry 0/0\nadd @2\nset @2 unk_0x00 99\n");
        QVERIFY(made.notices.empty());
        EXPECT_ERROR(makePatch(compareFiles("a.pack", pack("ab", 'x'), pack("ab", 'y'))),
                     "entry 1: it has changed and is no table");
        QCOMPARE(encoded(Merge(pack("ab", 'x'), pack("Ab", 'x'), pack("aB", 'y')).result()), encoded(pack("AB", 'y')));
        const Merge both(pack("ab", 'x'), pack("ab", 'y'), pack("ab", 'z'));
        QCOMPARE(encoded(settled(both, {Choice::Theirs})), encoded(pack("ab", 'z')));
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::ModsTest)
#include "mods_test.moc"
