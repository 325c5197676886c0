#include "core/compare/byte_comparison.h"
#include "core/compare/sequence_alignment.h"
#include "tests/support/expectations.h"
#include "tests/support/property.h"
#include "tests/support/tables.h"

#include <fmt/format.h>

#include <set>

namespace rowsmith::test {
namespace {

using namespace std::string_literals;

ByteComparison sinceOpened(const TableFile& file, CompareMode mode)
{
    return {file.originalImage(), file.encode(), mode};
}

/// The names of the differences outside the header, with a bar after each.
std::string namesIn(const ByteComparison& comparison)
{
    std::string names;
    for (auto next = comparison.nextDifference(0); next; next = comparison.nextDifference(next->positions.end())) {
        names += next->name.starts_with("header") || next->name.starts_with("padding") ? "" : next->name + "|";
    }
    return names;
}

std::vector<std::uint64_t> drawSequence()
{
    std::vector<std::uint64_t> items(drawBelow(30));
    std::ranges::generate(items, [] { return drawBelow(8); });
    return items;
}

} // namespace

class CompareTest : public QObject {
    Q_OBJECT

private slots:
    void equalFilesHaveNoDifference()
    {
        for (const CompareMode mode : {CompareMode::ByOffset, CompareMode::ByStructure}) {
            const ByteComparison comparison = sinceOpened(decoded(creatures()), mode);
            QCOMPARE(comparison.summary(), "No differences");
            QVERIFY(!comparison.nextDifference(0) && !comparison.previousDifference(comparison.size()));
        }
    }

    void differencesAreNamedAndWalkedBothWays()
    {
        TableFile file = decoded(creatures());
        setCell(file, 0, "tame", "true");
        setCell(file, 2, "cost", "0x01000001");
        for (const CompareMode mode : {CompareMode::ByOffset, CompareMode::ByStructure}) {
            const ByteComparison comparison = sinceOpened(file, mode);
            QCOMPARE(namesIn(comparison), "row 0, tame|row 2, cost|");
            QCOMPARE(comparison.summary(), "3 bytes differ");
            const Difference last = comparison.previousDifference(comparison.size()).value();
            QCOMPARE(last.right, file.encode().findRow(2, 2).value());
            QCOMPARE(comparison.previousDifference(last.positions.start).value().name, "row 0, tame");
        }
    }

    void oneChangeAmongThousandsOfRowsIsFoundWhereverItIs()
    {
        Ltex texts;
        for (std::uint32_t id = 0; id < 3'000; ++id) {
            texts.rows.push_back({2 * id, QString::number(id).toStdU16String()});
        }
        for (const std::size_t row : {0U, 511U, 512U, 1'700U, 2'999U}) {
            TableFile file = decoded(texts);
            const Edit edit = setCell(file, row, "text", "changed");
            QCOMPARE(namesIn(sinceOpened(file, CompareMode::ByStructure)),
                     fmt::format("string of row {0}, text|", row));
            file.revert(edit);
            removeRows(file, {row});
            QCOMPARE(namesIn(sinceOpened(file, CompareMode::ByStructure)),
                     fmt::format("row {0} removed|string of row {0}, text removed|", row));
        }
    }

    void bytesThatOneFileLacksAreOneDifference()
    {
        const Image shorter = Image::ofBytes(tightCopy("abc"));
        const Image longer = Image::ofBytes(tightCopy("aBcde"));
        const ByteComparison comparison(shorter, longer, CompareMode::ByOffset);
        QCOMPARE(namesIn(comparison), "bytes|2 bytes at the end added|");
        QCOMPARE(comparison.summary(), "1 byte differs, 2 added");
        QVERIFY(!comparison.offsetAt(Side::Left, 3));
        QCOMPARE(ByteComparison(longer, Image::ofBytes({}), CompareMode::ByStructure).summary(),
                 "0 bytes differ, 5 removed");
    }

    void oneInsertedRowDoesNotPaintTheRest()
    {
        TableFile file = decoded(creatures());
        duplicateRow(file, 2, 1);
        const Image saved = decoded("saved.tbl", encoded(file)).originalImage();
        for (const Image& right : {file.encode(), saved}) {
            const ByteComparison aligned(file.originalImage(), right, CompareMode::ByStructure);
            EXPECT_CONTAINS(aligned.nextDifference(0).value().name, "header: RecordCount");
            EXPECT_CONTAINS(namesIn(aligned), "row 1 added|");
            QVERIFY(namesIn(aligned).find("|row") == std::string::npos);
            const std::size_t position = aligned.positionOf(Side::Left, file.originalImage().findRow(1).value().start);
            QCOMPARE(aligned.offsetAt(Side::Right, position).value(), right.findRow(2).value().start);
        }
        EXPECT_CONTAINS(namesIn(sinceOpened(file, CompareMode::ByOffset)), "row 2, cost");
    }

    void rowsWithoutAKeyAlignByContent()
    {
        const Xlce before{.rowSize = 2, .rows = {{"aa"s}, {"bb"s}, {"cc"s}, {"dd"s}}};
        const Xlce after{.rowSize = 2, .rows = {{"bb"s}, {"cc"s}, {"dD"s}}};
        const ByteComparison comparison(decoded(before, "").originalImage(), decoded(after, "").originalImage(),
                                        CompareMode::ByStructure);
        QCOMPARE(namesIn(comparison), "row 0 removed|row 2, unk_0x01|");
    }

    void aPointerThatOnlyMovedIsNoDifference()
    {
        TableFile file = decoded(weapons());
        setCell(file, 0, "name", "Daggers");
        QCOMPARE(namesIn(sinceOpened(file, CompareMode::ByStructure)), "string of row 0, name|");
        EXPECT_CONTAINS(namesIn(sinceOpened(file, CompareMode::ByOffset)), "row 1, name|row 2, name|");
    }

    void largeFilesAgreeWithALoop()
    {
        const std::string left(5000000, 'a');
        std::string right = left;
        std::size_t changed = 0;
        for (std::size_t at = 0; at < right.size(); at += 1 + at / 100, ++changed) {
            right[at] = 'b';
        }
        const ByteComparison comparison(Image::ofBytes(tightCopy(left)), Image::ofBytes(tightCopy(right)),
                                        CompareMode::ByOffset);
        QCOMPARE(comparison.changedBytes(), changed);
        QVERIFY(comparison.isMarked(right.rfind('b')));

        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, ByteComparison(comparison.image(Side::Left), comparison.image(Side::Right),
                                                           CompareMode::ByOffset, stop.get_token()));
    }

    void sequencesAlignAroundInsertionsAndMoves()
    {
        using Items = std::vector<std::uint64_t>;
        QCOMPARE(alignSequences(Items{1, 2, 3}, Items{1, 9, 2, 3}), (std::vector<Match>{{0, 0, 1}, {1, 2, 2}}));
        QCOMPARE(alignSequences(Items{1, 2, 3, 4}, Items{2, 3, 4, 1}), (std::vector<Match>{{1, 0, 3}}));
        QCOMPARE(alignSequences(Items{7, 0, 0, 8}, Items{5, 6, 0, 0}), (std::vector<Match>{{1, 2, 2}}));
        QVERIFY(alignSequences(Items{1}, Items{}).empty());
    }

    void matchesAscendAndPairEqualItems()
    {
        QVERIFY(holdsForAll([] {
            const std::vector<std::uint64_t> left = drawSequence();
            const std::vector<std::uint64_t> right = drawSequence();
            Match end{};
            for (const Match& match : alignSequences(left, right)) {
                require(match.count != 0 && match.left >= end.left && match.right >= end.right, "matches ascend");
                for (std::size_t nth = 0; nth < match.count; ++nth) {
                    require(left.at(match.left + nth) == right.at(match.right + nth), "matched items are equal");
                }
                end = {match.left + match.count, match.right + match.count, 0};
            }
        }));
    }

    void marksBehaveAsASet()
    {
        QVERIFY(holdsForAll([] {
            constexpr std::size_t size = 4 * Marks::blockSize;
            const auto nearABlocksEdge = [] { return (1 + drawBelow(3)) * Marks::blockSize - 100 + drawBelow(200); };
            Marks marks(size);
            std::set<std::size_t> model;
            for (int round = 0; round < 10; ++round) {
                const Range range{nearABlocksEdge(), drawBelow(150)};
                const bool clears = drawBelow(3) == 0;
                clears ? marks.clear(range) : marks.set(range);
                for (std::size_t at = range.start; at < range.end(); ++at) {
                    model.insert(at);
                    model.erase(clears ? at : size);
                }
                const std::size_t probe = nearABlocksEdge();
                const auto after = model.lower_bound(probe);
                require(marks.count() == model.size() && marks.has(probe) == model.contains(probe),
                        "both hold the same");
                require(marks.firstIn({probe, size - probe}).value_or(size) == (after == model.end() ? size : *after),
                        "firstIn agrees");
                require(marks.lastIn({0, probe}).value_or(size) == (after == model.begin() ? size : *std::prev(after)),
                        "lastIn agrees");
            }
        }));
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::CompareTest)
#include "compare_test.moc"
