#include "core/schema/guess.h"
#include "core/schema/readings.h"
#include "tests/support/expectations.h"
#include "tests/support/property.h"
#include "tests/support/tables.h"

#include <fmt/format.h>

namespace rowsmith::test {
namespace {

using namespace std::string_literals;

std::string guessedOutline(const Table& table)
{
    std::string text;
    for (const Field& field : parseSchema(guessSchema(table, "a.xlc"), "").fields) {
        text += fmt::format("{} {}|", field.column.name, field.column.typeName());
    }
    return text;
}

/// The plausible ones have a star.
std::string typesRead(const Table& table, Range bytes)
{
    std::string text;
    for (const Reading& reading : readingsOf(table, bytes)) {
        text += reading.column.typeName() + (reading.plausible ? "* " : " ");
    }
    return text;
}

Table packedRows()
{
    Xlce table{.rowSize = 31};
    for (std::uint32_t row = 0; row < 100; ++row) {
        const auto weight = static_cast<float>(row % 40) / 4;
        table.rows.push_back({littleEndian(1 + 7 * row, 2), littleEndian(row % 9, 1), littleEndian(row % 2, 1),
                              littleEndian(row % 7 - 3, 1), Xlce::Text{fmt::format("item {}", row)},
                              littleEndian(std::bit_cast<std::uint32_t>(weight), 4), "\x05\0\0\0\0\0"s,
                              littleEndian(std::bit_cast<std::uint64_t>((row % 13) / 10.0), 8)});
    }
    return decoded(table, "").table();
}

} // namespace

class GuessTest : public QObject {
    Q_OBJECT

private slots:
    void packedFieldsAreFoundWhereverTheyLie()
    {
        QCOMPARE(guessedOutline(packedRows()),
                 "counter_0x00 u16|number_0x02 u8|flag_0x03 bool8|number_0x04 i8|text_0x05 string|number_0x0d f32|"
                 "constant_0x11 u8|padding_0x12 raw[5]|number_0x17 f64|");
    }

    void smallNumbersAreWideInARowOfWords()
    {
        Tbl table{
            .columns = {
                {u"ID"}, {u"kind"}, {u"name", Tbl::Type::String}, {u"on", Tbl::Type::Bool}, {u"x", Tbl::Type::F32}}};
        for (std::int64_t row = 0; row < 9; ++row) {
            table.rows.push_back(
                {row + 1, row % 3, row % 2 == 0 ? u"Wolf"s : u"Bear"s, row % 2, static_cast<float>(row % 4)});
        }
        QCOMPARE(guessedOutline(decoded(table).table()),
                 "counter_0x00 u32|number_0x04 u32|text_0x08 string|flag_0x10 bool32|number_0x14 f32|");
    }

    void aRareValueInALongTableIsSeen()
    {
        std::string rows(20'000, '\0');
        rows[10'001] = 9;
        QCOMPARE(guessFields(rows, 1, {}).at(0).typeName(), "u8");
    }

    void aGuessKeepsWhatOpensTheTable()
    {
        const TableFile file = decoded(
            "a.dat", "AB\x01\x02", "name: mine\nheader:\n  magic: AB\n  row_count: 2\n  row_offset: 2\nrow_size: 1");
        const TableFile again =
            decoded("a.dat", "AB\x01\x02", guessSchema(file.table(), "a.dat", "0/1", file.source().schema.get()));
        QCOMPARE(columnText(again, "number_0x00"), "1|2");
        QCOMPARE(again.source().schema->name, "mine");
        QCOMPARE(again.source().schema->match.value().entry, "0/1");
    }

    void someTablesGiveNothingToGuessFrom()
    {
        EXPECT_ERROR(guessedOutline(decoded(Xlce{.rowSize = 12}).table()), "no rows");
        EXPECT_ERROR(guessedOutline(decoded(potions()).table()), "vary in size");
    }

    void anyGuessOpensItsTableAndKeepsItsBytes()
    {
        QVERIFY(holdsForAll([] {
            const std::size_t before = drawBelow(12);
            const std::size_t after = drawBelow(12);
            Xlce table{.rowSize = before + 8 + after};
            for (std::size_t count = 1 + drawBelow(5); count > 0; --count) {
                table.rows.push_back({drawBytes(before), Xlce::Text{std::string(drawBelow(3), 'x')}, drawBytes(after)});
            }
            const TableFile file = decoded(table, guessSchema(decoded(table, "").table(), "a.xlc"));
            require(std::ranges::none_of(file.table().columns(), &Column::unnamed), "every byte has a field");
            require(encoded(file) == table.bytes(), "the bytes are kept");
        }));
    }

    void theLikeliestReadingComesFirst()
    {
        const Table table = packedRows();
        QCOMPARE(typesRead(table, {2, 1}), "u8* raw[1]* bool8 i8 ");
        QCOMPARE(typesRead(table, {3, 1}), "bool8* u8* raw[1]* i8 ");
        QCOMPARE(typesRead(table, {4, 1}), "i8* u8* raw[1]* bool8 ");
        QCOMPARE(typesRead(table, {13, 4}), "f32* u32* raw[4]* bool32 i32 ");
        QCOMPARE(typesRead(table, {0, 11}), "raw[11]* ");
        QCOMPARE(readingsOf(table, {4, 1}).front().summary, "-3 to 3; starts -3, -2, -1, 0");
        QCOMPARE(readingsOf(table, {17, 1}).front().summary, "always 5");
        EXPECT_CONTAINS(readingsOf(table, {5, 8}).front().summary, "starts \"item 0\", \"item 1\"");
        EXPECT_ERROR(readingsOf(table, {30, 2}), "within the 31-byte row");
    }

    void oneOffsetIntoTheMiddleOfAStringRulesStringsOut()
    {
        Xlce table = weapons();
        table.rows.push_back(weapon(4, 1, Xlce::Null()));
        EXPECT_CONTAINS(typesRead(decoded(table, "").table(), {4, 8}), "string*");
        table.rows.push_back(weapon(5, 1, PoolAt{1}));
        QCOMPARE(typesRead(decoded(table, "").table(), {4, 8}), "u64* raw[8]* f64 i64 ");
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::GuessTest)
#include "guess_test.moc"
