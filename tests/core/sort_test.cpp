#include "core/query/sort.h"
#include "tests/support/expectations.h"
#include "tests/support/tables.h"

#include <numeric>
#include <random>

namespace rowsmith::test {
namespace {

using Ids = QList<RowId>;

TableFile columnOf(Tbl::Type type, const std::vector<Tbl::Cell>& cells, std::string_view schema = {})
{
    Tbl table{.columns = {{u"ID"}, {u"v", type}}};
    for (const Tbl::Cell& cell : cells) {
        table.rows.push_back({std::ssize(table.rows), cell});
    }
    return decoded("a.tbl", table.bytes(), schema);
}

Ids sortedBy(const TableFile& file, std::size_t column, bool descending, const std::stop_token& stop = {})
{
    return sortedIds(file.table(), file.table().column(column), descending, stop);
}

Ids ascending(const TableFile& file)
{
    return sortedBy(file, 1, false);
}

template <typename Key>
Ids stablySorted(const std::vector<Key>& keys, bool descending)
{
    Ids ids(std::ssize(keys));
    std::iota(ids.begin(), ids.end(), 0);
    std::ranges::stable_sort(
        ids, [&](RowId one, RowId other) { return descending ? keys[other] < keys[one] : keys[one] < keys[other]; });
    return ids;
}

} // namespace

class SortTest : public QObject {
    Q_OBJECT

private slots:
    void numbersSortByTheValueShown()
    {
        QCOMPARE(ascending(columnOf(Tbl::Type::U32, {10, -1, 9})), (Ids{2, 0, 1}));
        QCOMPARE(ascending(columnOf(Tbl::Type::U32, {10, -1, 9}, "fields: [{name: v, show: signed}]")), (Ids{1, 2, 0}));
        QCOMPARE(ascending(columnOf(Tbl::Type::U64, {9007199254740993, 9007199254740992})), (Ids{1, 0}));
        QCOMPARE(ascending(columnOf(Tbl::Type::F32, {0x7fc00000, 0.5F, -1.0F, 0x7f800000, -2.0F, 0.0F})),
                 (Ids{4, 2, 5, 1, 3, 0}));
    }

    void textSortsWithoutRegardToCase()
    {
        QCOMPARE(ascending(columnOf(Tbl::Type::String, {u"b", u"Éz", u"A", u"", u"éa", u"B", u"ab"})),
                 (Ids{3, 2, 6, 0, 5, 4, 1}));
    }

    void sortingGivesRowIdsAndLeavesTheTableAlone()
    {
        TableFile file = decoded(weapons());
        removeRows(file, {0});
        insertRows(file, 0);
        QCOMPARE(sortedBy(file, 1, true), (Ids{1, 2, 3}));
        QCOMPARE(columnText(file, "attack"), "0|12|9");
        removeRows(file, {0, 1, 2});
        QCOMPARE(sortedBy(file, 2, false), Ids());
    }

    void largeTablesAgreeWithAStableSort()
    {
        std::mt19937_64 random(1);
        std::vector<std::uint64_t> numbers;
        std::vector<std::u16string> texts;
        Tbl table{.columns = {{u"ID"}, {u"number", Tbl::Type::U64}, {u"text", Tbl::Type::String}}};
        for (std::uint32_t row = 0; row < 20000; ++row) {
            numbers.push_back(random() & 0xf000'0300'00f0'0003);
            texts.emplace_back(random() % 30, u'a');
            for (std::uint64_t count = random() % 7; count > 0; --count) {
                texts.back() += std::u16string_view(u"\x01 ~éê검겁\uffff")[random() % 8];
            }
            table.rows.push_back({row, static_cast<std::int64_t>(numbers.back()), texts.back()});
        }
        const TableFile file = decoded(table);
        for (const bool descending : {false, true}) {
            QCOMPARE(sortedBy(file, 1, descending), stablySorted(numbers, descending));
            QCOMPARE(sortedBy(file, 2, descending), stablySorted(texts, descending));
        }
    }

    void aTableLongEnoughToBeSortedInPartsAgreesToo()
    {
        std::mt19937 random(2);
        std::vector<std::string> keys;
        std::string bytes = "xlce" + littleEndian(500'000, 4) + littleEndian(16, 4) + littleEndian(10, 4);
        while (keys.size() < 500'000) {
            const std::uint64_t first = random() % 3 == 0 ? 0 : random() % 256;
            bytes += keys.emplace_back(littleEndian(first, 8) + littleEndian(random() % 999, 2));
        }
        const TableFile file = decoded("a.xlc", bytes, "fields: [{name: key, type: 'raw[10]'}]");
        QVERIFY(sortedBy(file, 0, true) == stablySorted(keys, true));
    }

    void aStringMayBeAnotherWithNulsAdded()
    {
        const std::u16string padded = u"ab" + std::u16string(20, u'\0') + u"z";
        const Ntf table{.types = {Ntf::Type::String}, .rows = {{padded}, {u"ab"}, {u"aa"}}};
        QCOMPARE(sortedBy(decoded(table, ""), 0, false), (Ids{2, 1, 0}));
    }

    void sortingCanBeCancelled()
    {
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, sortedBy(decoded(creatures()), 1, false, stop.get_token()));
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::SortTest)
#include "sort_test.moc"
