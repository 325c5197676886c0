#include "core/bytes/limits.h"
#include "tests/support/expectations.h"
#include "tests/support/tables.h"

namespace rowsmith::test {
namespace {

constexpr std::size_t mostUnits = limits::stringSize / 2;

/// A pool of one string of each length, and rows that point at these code units of it.
Ltex pointingAt(const std::vector<std::size_t>& lengths, const std::vector<std::size_t>& units)
{
    Ltex table;
    for (const std::size_t length : lengths) {
        table.pool += std::u16string(length, u'a') + u'\0';
    }
    for (const std::size_t at : units) {
        table.rows.push_back({static_cast<std::uint32_t>(table.rows.size()), PoolAt{at}});
    }
    return table;
}

} // namespace

class TextLimitsTest : public QObject {
    Q_OBJECT

private slots:
    void theLongestStringIsFoundWhereverItLies()
    {
        for (const std::size_t before : {std::size_t{0}, mostUnits / 2 - 1, mostUnits / 2}) {
            const TableFile file = decoded(pointingAt({before, mostUnits, 3}, {0, before + 1}));
            QCOMPARE(std::get<std::string>(file.table().value({1, 1})).size(), limits::stringSize);
            EXPECT_ERROR(decoded(pointingAt({before, mostUnits + 1, 3}, {0, before + 1})),
                         "the string of row 1, text has 1,048,578 bytes, past the limit of 1,048,576");
        }
    }

    void aLongStringThatNoCellUsesIsKept()
    {
        const Ltex table = pointingAt({1, mostUnits + 1}, {0});
        QVERIFY(encoded(decoded(table)) == table.bytes());
    }

    void sharedTextIsCountedExactly()
    {
        constexpr std::size_t rows = 2'000;
        constexpr std::size_t length = 50'000;
        constexpr std::size_t most = limits::textSize(8 * rows + 2 * (length + 1)) / 2;
        // Whole uses, then a tail that makes up the rest, then empty ones.
        std::vector<std::size_t> units(most / length, 0);
        units.push_back(length - most % length);
        units.resize(rows, length);
        QCOMPARE(decoded(pointingAt({length}, units)).table().rowCount(), rows);
        --units.back();
        EXPECT_ERROR(decoded(pointingAt({length}, units)), "by row 1999 their text is past the limit");
    }

    void aShortStringBesideALongOneMayBeUsedOften()
    {
        std::vector<std::size_t> units(5'000, 0);
        units.back() = 2;
        QCOMPARE(decoded(pointingAt({1, 100'000}, units)).table().rowCount(), units.size());
    }

    void whatAnEditTakesReadsBack()
    {
        for (TableFile file : {decoded(creatures()), decoded(weapons()), decoded(potions())}) {
            const std::string longest(limits::stringSize / file.table().strings().encoding().unit(), 'a');
            setCell(file, 1, "name", longest);
            QVERIFY_THROWS_NO_EXCEPTION(file.verify(file.encode().flatten()));
            EXPECT_ERROR(setCell(file, 1, "name", longest + 'a'), "past the limit of 1,048,576");
        }
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::TextLimitsTest)
#include "text_limits_test.moc"
