#include "core/query/clipboard.h"
#include "core/query/fill.h"
#include "core/query/find.h"
#include "core/query/quick_operation.h"
#include "core/query/statistics.h"
#include "core/table/value_text.h"
#include "tests/support/expectations.h"
#include "tests/support/property.h"
#include "tests/support/tables.h"

#include <fmt/format.h>

namespace rowsmith::test {
namespace {

enum CreatureColumn : std::uint8_t { Id, Name, Cost, Speed, Tame, Flags, Note };

/// All three creatures in one column.
Areas down(std::size_t column)
{
    return {{{0, 3}, {column, 1}}};
}

Areas oneCell(std::size_t row, std::size_t column)
{
    return {{{row, 1}, {column, 1}}};
}

/// The file after an operation on its whole sheet.
template <typename Operation, typename... Arguments>
TableFile after(TableFile file, Operation operation, const Areas& areas, const Arguments&... arguments)
{
    change(file, [&](EditBuilder& edit) {
        operation(edit, Sheet::whole(file.table()), areas, arguments..., std::stop_token());
    });
    return file;
}

TableFile pasted(const Areas& areas, std::string_view text)
{
    return after(decoded(creatures()), pasteCells, areas, text);
}

std::string described(const Statistics& statistics)
{
    return fmt::format("{} {} {} {} {}", statistics.cells, statistics.numbers, statistics.sum, statistics.minimum,
                       statistics.maximum);
}

} // namespace

class SheetTest : public QObject {
    Q_OBJECT

private slots:
    void editsLandOnTheRowsAndColumnsShown()
    {
        TableFile file = decoded(creatures());
        const Sheet sheet{file.table(), {2, 0}, {Cost, Name}};
        QCOMPARE(copyCells(sheet, allCells(sheet)), "30\tBoar\n10\tWolf\n");
        const Edit edit = change(
            file, [&](EditBuilder& builder) { pasteCells(builder, sheet, oneCell(0, 0), "1\ta\n2\tb\n3\tc\n"); });
        QCOMPARE(columnText(file, "cost") + ' ' + columnText(file, "name"), "2|20|1|3 b|Heron|a|c");
        QCOMPARE(columnText(file, "ID"), "1|2|5|6");
        file.revert(edit);
        QCOMPARE(encoded(file), creatures().bytes());
    }

    void copies()
    {
        TableFile file = decoded(creatures());
        setCell(file, 0, "name", "=a\tb");
        const Sheet sheet = Sheet::whole(file.table());
        QCOMPARE(copyCells(sheet, oneCell(1, Speed)), "0.8");
        QCOMPARE(copyCells(sheet, {{{2, 1}, {Id, 2}}, {{0, 1}, {Id, 2}}}), "1\t\"'=a\tb\"\n5\tBoar\n");
        EXPECT_ERROR(copyCells(sheet, {{{0, 1}, {Id, 1}}, {{1, 1}, {Name, 1}}}), "the same rows or the same columns");
    }

    void whatIsCopiedPastesBackUnchanged()
    {
        TableFile beasts = decoded(creatures());
        setCell(beasts, 0, "name", "'=\"a\"\r\n");
        setCell(beasts, 0, "speed", "1.234");
        for (const TableFile& file :
             {beasts, decoded(weapons()), decoded(greetings()), decoded(potions()), decoded(island())}) {
            const Sheet sheet = Sheet::whole(file.table());
            const std::string text = copyCells(sheet, allCells(sheet));
            QVERIFY(file.prepare([&](EditBuilder& edit) { pasteCells(edit, sheet, oneCell(0, 0), text); }).isEmpty());
        }
    }

    void pastesAsSpreadsheetsDo()
    {
        const TableFile block = pasted(oneCell(0, Name), "\"a\tb\"\t1\r\n\"Iron\" Sword\t\r\n");
        QCOMPARE(columnText(block, "name") + ' ' + columnText(block, "cost"), "a\tb|\"Iron\" Sword|Boar 1|0|30");
        QCOMPARE(columnText(pasted({{{0, 1}, {Cost, 2}}, {{2, 1}, {Speed, 1}}}, "7\r\n"), "speed"), "7|0.8|7");
        QCOMPARE(columnText(pasted(down(Speed), "1,500\n2,5\n"), "speed"), "1.5|2.5|-2");
        QCOMPARE(columnText(after(pasted({}, "9"), pasteCells, {{{0, 4}, {Cost, 1}}}, "1\n2"), "cost"), "1|2|1|2");
        EXPECT_ERROR(pasted(oneCell(1, Cost), "1\nx"), "row 2, cost: \"x\"");
        EXPECT_ERROR(pasted(oneCell(0, Speed), "1,500"), "ambiguous");
        EXPECT_ERROR(pasted(oneCell(0, Note), "a\tb"), "room for only 1");
        EXPECT_ERROR(pasted(oneCell(0, Cost), "1\t2\n3"), "line 2 of the clipboard");
        EXPECT_ERROR(after(decoded(island()), pasteCells, oneCell(0, 9), "7"), "is worked out");
    }

    void aLargePasteAtTheLastRowIsOneStep()
    {
        TableFile file = decoded(Xlce{.rowSize = 50, .rows = {{std::string(50, 'a')}}}, "");
        const std::string original = encoded(file);
        std::string text;
        for (int cell = 1; cell <= 500'000; ++cell) {
            text += std::to_string(cell % 251) + (cell % 50 == 0 ? '\n' : '\t');
        }
        const Edit edit = change(
            file, [&](EditBuilder& builder) { pasteCells(builder, Sheet::whole(file.table()), oneCell(0, 0), text); });
        for (int turn = 0; turn < 2; ++turn) {
            const Sheet sheet = Sheet::whole(file.table());
            QVERIFY(copyCells(sheet, allCells(sheet)) == text);
            file.revert(edit);
            QCOMPARE(encoded(file), original);
            file.apply(edit);
        }
    }

    void fillsAndClears()
    {
        const TableFile file = decoded(creatures());
        QCOMPARE(columnText(after(file, fillDown, {{{1, 2}, {Name, 2}}}), "name"), "Wolf|Heron|Heron");
        QCOMPARE(columnText(after(file, fillDown, oneCell(1, Cost)), "cost"), "10|10|30");
        EXPECT_ERROR(after(file, fillDown, down(Id)), "already has ID 1");
        const TableFile cleared = after(decoded(weapons()), clearCells, {{{1, 1}, {1, 2}}});
        QCOMPARE(columnText(cleared, "attack") + ' ' + columnText(cleared, "name"), "7|0|9 Dagger||Bow");
        QCOMPARE(columnText(after(decoded(island()), clearCells, {{{0, 1}, {8, 3}}}), "zone3"), "0|13|13|13|13|13");
    }

    void fillsSeries()
    {
        const TableFile file = decoded(creatures());
        QCOMPARE(columnText(after(file, fillSeries, down(Cost), SeriesStep::One), "cost"), "10|11|12");
        QCOMPARE(columnText(after(file, fillSeries, down(Flags), SeriesStep::AsFirstTwoCells), "flags"),
                 "1|9007199254740993|18014398509481985");
        QCOMPARE(columnText(after(pasted(oneCell(0, Speed), "0.3\n0.2\n0\n0"), fillSeries, {{{0, 4}, {Speed, 1}}},
                                  SeriesStep::AsFirstTwoCells),
                            "speed"),
                 "0.3|0.2|0.1|0");
        QCOMPARE(columnText(after(decoded(potions()), fillSeries, down(3), SeriesStep::AsFirstTwoCells), "stack"),
                 "300|-300|-900");
        EXPECT_ERROR(after(pasted(oneCell(1, Cost), "4"), fillSeries, down(Cost), SeriesStep::AsFirstTwoCells),
                     "row 2, cost: the series runs out");
        EXPECT_ERROR(after(file, fillSeries, down(Name), SeriesStep::One), "row 0, name");
    }

    void aQuickOperationRoundsIntegersAndSaysSo()
    {
        TableFile file = pasted(oneCell(0, Cost), "100\tnan(0x7fc00001)\n5\t0.8\n31\t2");
        std::size_t rounded = 0;
        change(file, [&](EditBuilder& edit) {
            rounded = applyQuickOperation(edit, Sheet::whole(file.table()), {{{0, 3}, {Cost, 2}}}, "* 1.1");
        });
        QCOMPARE(columnText(file, "cost") + ' ' + columnText(file, "speed"), "110|6|34 nan(0x7fc00001)|0.88|2.2");
        QCOMPARE(rounded, 2U);
        QCOMPARE(columnText(after(file, applyQuickOperation, down(Cost), "/4"), "cost"), "28|2|9");
        QCOMPARE(columnText(after(file, applyQuickOperation, down(Flags), "+2"), "flags"), "3|9007199254740995|2");
        EXPECT_ERROR(after(file, applyQuickOperation, down(Flags), "* 1.5"), "row 1, flags");
        EXPECT_ERROR(after(file, applyQuickOperation, down(Cost), "- 7"), "row 1, cost: \"-1\" is out of range");
        EXPECT_ERROR(after(file, applyQuickOperation, down(Cost), "/ 0"), "no finite number");
        EXPECT_ERROR(after(file, applyQuickOperation, down(Cost), "5"), "is not one of");
        EXPECT_ERROR(after(file, applyQuickOperation, down(Name), "+ 1"), "name: this column does not hold numbers");
    }

    void sumsWhatIsShown()
    {
        Sheet sheet = Sheet::whole(pasted(oneCell(0, Cost), "-1\tnan").table());
        QCOMPARE(described(statisticsOf(sheet, down(Speed))), "3 2 -1.2 -2 0.8");
        QCOMPARE(described(statisticsOf(sheet, {{{0, 3}, {Tame, 3}}})), "9 3 9007199254740994 0 9007199254740993");
        QCOMPARE(described(statisticsOf(sheet, down(Name))), "3 0   ");
        sheet.forms[Cost] = Show::Signed;
        QCOMPARE(described(statisticsOf(sheet, down(Cost))), "3 3 49 -1 30");
    }

    void findsWhatAWalkThroughTheTextFinds()
    {
        const TableFile file = pasted(oneCell(0, Name), "ÄRA 10\t7\tnan(0x7fc00001)\nx\xef\xbf\xbd{d800}\t1\t-1e-20");
        const Sheet sheet{file.table(), {2, 0, 1}, {Note, Speed, Name, Tame, Cost}};
        QVERIFY(holdsForAll([&] {
            const TextPattern pattern{drawFrom(std::array{"är", "1", "WILD", "e-2", "fc", "ru", "(", "d800", "7", "q"}),
                                      drawBelow(2) == 0, drawBelow(4) == 0};
            const Area area{{drawBelow(2), 2}, {drawBelow(2), 4}};
            const std::size_t from = drawBelow(15);
            const bool back = drawBelow(2) == 0;
            const Qt::CaseSensitivity sensitivity = pattern.matchCase ? Qt::CaseSensitive : Qt::CaseInsensitive;
            std::optional<Cell> expected;
            for (std::size_t step = 15; step > 0; --step) {
                const std::size_t place = (back ? from + 15 - step : from + step) % 15;
                const Cell cell{place / 5, place % 5};
                const auto text =
                    QString::fromStdString(cellText(file.table(), {sheet.ids()[cell.row], sheet.columns[cell.column]}));
                if (area.rows.contains(cell.row) && area.columns.contains(cell.column) &&
                    text.contains(pattern.text, sensitivity) &&
                    (!pattern.wholeCell || text.size() == pattern.text.size())) {
                    expected = cell;
                }
            }
            require(findCell(sheet, {area}, pattern, Cell{from / 5, from % 5},
                             back ? FindDirection::Previous : FindDirection::Next) == expected,
                    "the same cell");
        }));
    }

    void findsTheNearestInALongTable()
    {
        TableFile file = decoded(greetings());
        insertRows(file, 4, 40'000);
        setCell(file, 20'000, "text", "Hello again");
        setCell(file, 39'000, "text", "hello");
        const Sheet sheet = Sheet::whole(file.table());
        const TextPattern pattern{.text = "^hel+o", .regex = true};
        QVERIFY(findCell(sheet, allCells(sheet), pattern, {}) == Cell(0, 1));
        QVERIFY(findCell(sheet, allCells(sheet), pattern, Cell{2, 1}) == Cell(20'000, 1));
        QVERIFY(findCell(sheet, allCells(sheet), pattern, Cell{0, 1}, FindDirection::Previous) == Cell(39'000, 1));
        EXPECT_ERROR(findCell(sheet, allCells(sheet), {.text = "(", .regex = true}, {}), "not a regular expression");
    }

    void replaces()
    {
        const TableFile file = decoded(creatures());
        const Areas all = allCells(Sheet::whole(file.table()));
        const TableFile plain = after(file, replaceInCells, all, TextPattern{"w"}, QString("\\1"));
        QCOMPARE(columnText(plain, "name") + ' ' + columnText(plain, "note"), R"(\1olf|Heron|Boar \1ild||\1ild)");
        QCOMPARE(columnText(after(file, replaceInCells, down(Cost), TextPattern{.text = "([12])0", .regex = true},
                                  QString("9\\1")),
                            "cost"),
                 "91|92|30");
        QCOMPARE(columnText(after(file, replaceInCells, all, TextPattern{.wholeCell = true}, QString("none")), "note"),
                 "wild|none|wild");
        QCOMPARE(encoded(after(file, replaceInCells, all, TextPattern{}, QString("x"))), creatures().bytes());
        EXPECT_ERROR(after(file, replaceInCells, all, TextPattern{"30"}, QString("x")), "row 2, cost");
    }

    void replacesInAnyCaseWithoutOverlapping()
    {
        const TableFile file = decoded(Ltex{.rows = {{1, u"aAaAa"}, {2, u"É𐐨-é𐐀"}}});
        const auto replaced = [&](const TextPattern& pattern) {
            return columnText(after(file, replaceInCells, {{{0, 2}, {1, 1}}}, pattern, QString("_")), "text");
        };
        QCOMPARE(replaced({"aa"}), "__a|É𐐨-é𐐀");
        QCOMPARE(replaced({.text = "A", .matchCase = true}), "a_a_a|É𐐨-é𐐀");
        QCOMPARE(replaced({"é𐐀"}), "aAaAa|_-_");
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::SheetTest)
#include "sheet_test.moc"
