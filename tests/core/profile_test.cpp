#include "core/schema/profile.h"
#include "core/table/value_text.h"
#include "tests/support/expectations.h"
#include "tests/support/property.h"
#include "tests/support/tables.h"

#include <fmt/format.h>

namespace rowsmith::test {
namespace {

Table columnOf(std::string_view type, const std::vector<std::uint64_t>& values)
{
    const Column column = columnOfType(type).value();
    std::string rows;
    for (const std::uint64_t value : values) {
        rows += littleEndian(value, column.size);
    }
    return {Layout({column}, column.size), Blob::holding(rows)};
}

std::string rangeOf(const Table& table, std::size_t column)
{
    const Profile profile = profileColumn(table, column);
    return toText(table, table.column(column), profile.minimum.value()) + " to " +
           toText(table, table.column(column), profile.maximum.value());
}

} // namespace

class ProfileTest : public QObject {
    Q_OBJECT

private slots:
    void integers()
    {
        const Table table = columnOf("i8", {0xfe, 0, 0, 0, 40, 40});
        const Profile profile = profileColumn(table, 0);
        QCOMPARE(rangeOf(table, 0), "-2 to 40");
        QCOMPARE(profile.zeroShare(), 0.5);
        QCOMPARE(profile.histogram.size(), 22U);
        QCOMPARE(profile.histogram.front().label, "-2 to -1");
        QCOMPARE(profile.histogram.back().label, "40");
        QCOMPARE(rowsInBin(table, 0, profile.histogram[1]), (std::vector<RowId>{1, 2, 3}));

        const Profile masks = profileColumn(columnOf("u8", {0b1001, 0b1100}), 0);
        QCOMPARE(masks.varyingBits, 0b0101U);
        QCOMPARE(masks.alwaysSetBits, 0b1000U);
    }

    void floatsLeaveNansOutOfTheRangeAndInfinitiesOutOfTheHistogram()
    {
        const Table table = columnOf("f32", {0x7fc00000, 0xff800000, 0x80000000, 0, 0x42000000});
        const Profile profile = profileColumn(table, 0);
        QCOMPARE(rangeOf(table, 0), "-inf to 32");
        QCOMPARE(profile.zeros, 2U);
        QCOMPARE(profile.histogram[0].count, 2U);
        QCOMPARE(profile.histogram[1].label, "1 to under 2");
        QVERIFY(!profileColumn(columnOf("f32", {0x7fc00000}), 0).minimum);
    }

    void stringsFollowEditsAndAreBinnedByLength()
    {
        TableFile file = decoded(creatures());
        setCell(file, 1, "note", "Ā");
        duplicateRow(file, 1, 0);
        setCell(file, 0, "note", "");
        const Profile profile = profileColumn(file.table(), 6);
        QCOMPARE(rangeOf(file.table(), 6), " to Ā");
        QCOMPARE(profile.distinct, 3U);
        QCOMPARE(profile.zeros, 1U);
        QCOMPARE(rowsHolding(file.table(), 6, profile.commonest[0].value), (std::vector<RowId>{0, 2}));
        QCOMPARE(profile.histogram.back().label, "4");
        QCOMPARE(rowsInBin(file.table(), 6, profile.histogram.front()), std::vector<RowId>{3});
    }

    void nullIsNotTheEmptyString()
    {
        const Table table =
            decoded(Xlce{.rowSize = 12, .rows = {weapon(1, 1, Xlce::Null()), weapon(2, 1, Xlce::Text{""})}}).table();
        QCOMPARE(profileColumn(table, 2).distinct, 2U);
        QCOMPARE(rowsHolding(table, 2, Value()), std::vector<RowId>{0});
    }

    void itCanBeCancelled()
    {
        const std::stop_source source;
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, profileColumn(columnOf("u8", {1}), 0, source.get_token()));
    }

    void countsAgreeWithALoop()
    {
        QVERIFY(holdsForAll([] {
            const std::array<std::uint64_t, 4> extremes{0, ~0ULL, 1ULL << 63, drawBits()};
            std::vector<std::uint64_t> values(drawBelow(60));
            std::ranges::generate(values, [&] { return drawBelow(2) == 0 ? drawFrom(extremes) : drawBits(); });
            const Table table = columnOf(
                drawFrom(std::array{"u64", "i64", "i16", "f16", "f32", "f64", "bool8", "bits[2:5]", "raw[3]"}), values);
            const Kind kind = table.column(0).kind;
            std::map<Value, std::size_t> counts;
            std::size_t finite = 0;
            for (std::size_t row = 0; row < values.size(); ++row) {
                ++counts[table.value({row, 0})];
                const std::string text = cellText(table, {row, 0});
                finite += kind == Kind::Raw || text.find('n') != Bytes::npos ? 0U : 1U;
            }
            const Profile profile = profileColumn(table, 0);
            require(profile.distinct == counts.size(), "distinct");
            require(profile.commonest.size() == std::min(counts.size(), Profile::mostCommonest), "the list is full");
            for (const auto& [value, count] : profile.commonest) {
                require(counts.at(value) == count && rowsHolding(table, 0, value).size() == count, "a value's count");
                counts.erase(value);
                require(std::ranges::all_of(counts, [most = count](const auto& rest) { return rest.second <= most; }),
                        "none is commoner");
            }
            std::size_t binned = 0;
            for (const Profile::Bin& bin : profile.histogram) {
                require(rowsInBin(table, 0, bin).size() == bin.count, "a bin's count");
                binned += bin.count;
            }
            require(binned == finite && profile.histogram.size() <= Profile::mostBins,
                    "the bins hold each finite value");
        }));
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::ProfileTest)
#include "profile_test.moc"
