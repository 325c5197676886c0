#include "core/table/keys.h"
#include "core/terrain/map_edits.h"
#include "tests/support/expectations.h"
#include "tests/support/property.h"
#include "tests/support/tables.h"

namespace rowsmith::test {
namespace {

/// Samples, counted from the world's middle.
QRect region(int x, int z, int width, int height)
{
    return {16'384 + x, 16'384 + z, width, height};
}

void raise(EditBuilder& edit, QRect samples, double amount)
{
    changeHeights(edit, Terrain(edit.draft()), samples, [&](float height) { return height + amount; });
}

float heightOf(const TableFile& file, std::size_t row, int line, int column)
{
    const Table& table = file.table();
    return heightIn(table.blockIn(table.row(row), table.layout().blocks()[MapRow::Heights]), sampleIndex(line, column));
}

/// Places each sample by the server's formula, so that it rests on neither Terrain nor findSeams.
void requireNoSeam(const TableFile& file)
{
    std::map<std::pair<std::uint32_t, std::uint32_t>, float> seen;
    for (std::size_t row = 0; row < file.table().rowCount(); ++row) {
        const MapRow cell = mapRowAt(file.table(), row);
        for (int index = 0; cell.has(MapRow::Height) && index < 17 * 17; ++index) {
            const std::pair world{cell.gridY * 512 + cell.cellX * 32 + 2 * static_cast<std::uint32_t>(index % 17),
                                  cell.gridX * 512 + cell.cellY * 32 + 2 * static_cast<std::uint32_t>(index / 17)};
            const float height = heightOf(file, row, index / 17, index % 17);
            require(seen.try_emplace(world, height).first->second == height, "every copy of a sample agrees");
        }
    }
}

void drawHeightEdit(EditBuilder& edit)
{
    const auto drawInt = [](std::size_t limit) { return static_cast<int>(drawBelow(limit)); };
    const std::size_t row = drawBelow(edit.draft().rowCount());
    const Block& heights = edit.draft().layout().blocks()[MapRow::Heights];
    const std::size_t index = sampleIndex(drawFrom(std::array{0, 16, 5}), drawFrom(std::array{0, 16, 5}));
    switch (drawBelow(7) / 2) {
    case 0:
        edit.setNamed(row, heights.nameOf(index), std::to_string(drawBelow(500)));
        break;
    case 1:
        edit.setBytes(row, heights.offset + index * heights.element.size + drawBelow(2), drawBytes(1));
        break;
    case 2:
        raise(edit, region(drawInt(70) - 20, drawInt(50) - 20, 1 + drawInt(30), 1 + drawInt(30)), drawInt(99) / 7.0);
        break;
    default:
        edit.setNamed(row, "flags", mapRowAt(edit.draft(), row).has(MapRow::Height) ? "0" : "3");
    }
}

} // namespace

class NfmapTest : public QObject {
    Q_OBJECT

private slots:
    void aCellIsARowWithAKeyOfFourColumns()
    {
        const TableFile file = decoded(island());
        QCOMPARE(columnText(file, "flags"), "3|3|3|19|3|3");
        QCOMPARE(columnText(file, "minHeight"), "-20|-4|-16|0|16|36");
        QCOMPARE(columnText(file, "maxHeight"), "0|16|4|20|36|56");
        QCOMPARE(keyText(file.table(), 1), "63,64,0,15");
        QCOMPARE(rowsWithKey(file.table(), "64,64,2,1"), std::vector<std::size_t>{5});
        EXPECT_ERROR(rowsWithKey(file.table(), "64,64"), "write gridX,gridY,cellX,cellY");
        EXPECT_CONTAINS(factsText(file), "Grids: 4\nHeights: -20 to 56");
    }

    void oldVersionsAndFlagsWithNoBlockAreRefusedByName()
    {
        EXPECT_ERROR(decoded(Nfmap{.version = 1}), "offset 0x4: this is a version 1 map");
        EXPECT_ERROR(decoded(Nfmap{.version = 2}), "offset 0x4: this is a version 2 map");
        Nfmap map = island();
        map.cell(2).otherFlags = 0x04;
        EXPECT_ERROR(decoded(map), "flag 0x04 (Aura)");
        map.cell(2).otherFlags = 0x08;
        EXPECT_ERROR(decoded(map), "flag 0x08 (Liquid)");
    }

    void editsThatTheServerWouldTripOverAreRefused()
    {
        TableFile file = decoded(island());
        setCell(file, 0, "flags", "2");
        const std::vector<std::array<const char*, 3>> cases{{"flags", "1", "Zone (1) without Height (2)"},
                                                            {"flags", "6", "can only be a sum of"},
                                                            {"zone1", "5", "no Zone block"},
                                                            {"gridY", "128", "gridY is 0 to 127"},
                                                            {"cellX", "16", "cellX is 0 to 15"},
                                                            {"minHeight", "1", "cannot be set"},
                                                            {"bound[0][0]", "1", "no bound block"},
                                                            {"height[17][0]", "1", "no column named"},
                                                            {"height[1][1]", "inf", "must be a finite number"},
                                                            {"height[1][1]", "65520", "too large"}};
        for (const auto& each : cases) {
            EXPECT_ERROR(setCell(file, 0, each[0], each[1]), each[2]);
        }
        EXPECT_ERROR(setCell(file, 4, "cellX", "0"), "row 3 already has gridX,gridY,cellX,cellY 64,64,0,0");
        EXPECT_ERROR(change(file, [](EditBuilder& edit) { raise(edit, region(1, 1, 1, 1), 70'000); }),
                     "row 3, height[1][1]: a height of 70001.2 is too large for f16");
    }

    void flagsAddAndRemoveBlocks()
    {
        Nfmap map = island();
        TableFile file = decoded(map);
        setCell(file, 3, "flags", "0");
        setCell(file, 4, "flags", "18");
        setCell(file, 4, "bound[1][2]", "0x11");
        map.cell(3) = {};
        map.cell(4).zones.reset();
        map.cell(4).bounds = patched(std::string(4'096, '\0'), 66, 0x11, 1);
        QCOMPARE(encoded(file), map.bytes());
        setCell(file, 3, "flags", "19");
        setCell(file, 4, "flags", "3");
        QCOMPARE(encoded(file), island().bytes());
    }

    void newHeightsAreZeroButForTheNeighboursEdges()
    {
        Nfmap map = island();
        map.cell(4) = {.x = 1};
        TableFile file = decoded(map);
        setCell(file, 4, "flags", "2");
        QCOMPARE(heightOf(file, 4, 5, 0), slopeHeight(32, 10));
        QCOMPARE(heightOf(file, 4, 16, 16), slopeHeight(64, 32));
        QCOMPARE(heightOf(file, 4, 5, 1), 0.0F);
    }

    void aCellMovesToItsGridAndAGridGoesWithItsLastCell()
    {
        Nfmap map = island();
        TableFile file = decoded(map);
        setCell(file, 0, "gridX", "64");
        map.grids[2].cells.insert(map.grids[2].cells.begin(), map.cell(0));
        setCell(file, 3, "gridY", "7");
        map.grids.push_back({64, 7, {map.grids[3].cells.front()}});
        map.grids[3].cells.erase(map.grids[3].cells.begin());
        map.grids.erase(map.grids.begin());
        QCOMPARE(encoded(file), map.bytes());
    }

    void aHeightIsRoundedAsTheFileStoresIt()
    {
        for (const auto& [version, stored] : {std::pair{4U, 1000.5F}, {3U, 1000.3F}}) {
            TableFile file = decoded(Nfmap{.version = version, .grids = island().grids});
            setCell(file, 3, "height[1][2]", "1000.3");
            QCOMPARE(heightOf(file, 3, 1, 2), stored);
            QCOMPARE(mapRowAt(file.table(), 3).maxHeight, stored);
            change(file, [](EditBuilder& edit) { raise(edit, region(2, 2, 1, 1), 1000.3 - slopeHeight(4, 4)); });
            QCOMPARE(heightOf(file, 3, 2, 2), stored);
        }
    }

    void everyCopyOfAnEdgeSampleFollows()
    {
        Nfmap map = island();
        TableFile file = decoded(map);
        setCell(file, 3, "height[0][0]", "99");
        setCell(file, 5, "height[0][0]", "-99");
        map.cell(0).heights[288] = map.cell(1).heights[272] = map.cell(2).heights[16] = map.cell(3).heights[0] = 99;
        map.cell(4).heights[288] = map.cell(5).heights[0] = -99;
        QCOMPARE(encoded(file), map.bytes());
        QCOMPARE(columnText(file, "maxHeight"), "99|99|99|99|35.75|56");
    }

    void oneEditCannotGiveASharedSampleTwoHeights()
    {
        const auto setBoth = [](std::string_view left, std::string_view right) {
            return decoded(island()).prepare([&](EditBuilder& edit) {
                edit.setNamed(3, "height[5][16]", left);
                edit.setNamed(4, "height[5][0]", right);
            });
        };
        QVERIFY(!setBoth("1", "1").isEmpty());
        EXPECT_ERROR(setBoth("1", "2"), "row 3, height[5][16]: row 4 shares this sample");
    }

    void newHeightsTakeNoEdgeFromACellThatLosesItsOwn()
    {
        Nfmap map = island();
        map.cell(0) = {.x = 15, .y = 15};
        map.cell(1) = {.y = 15};
        TableFile file = decoded(map);
        change(file, [](EditBuilder& edit) {
            edit.setNamed(0, "flags", "2");
            edit.setNamed(2, "height[0][16]", "99");
            edit.setNamed(2, "flags", "0");
        });
        QCOMPARE(heightOf(file, 0, 16, 16), heightOf(file, 3, 0, 0));
    }

    void aRegionIsRaisedOnceAndNothingElse()
    {
        TableFile file = decoded(island());
        change(file, [](EditBuilder& edit) { raise(edit, region(-1, 0, 2, 2), 8); });
        QCOMPARE(heightOf(file, 0, 16, 16), 8.0F);
        QCOMPARE(heightOf(file, 2, 1, 15), slopeHeight(-2, 2) + 8);
        QCOMPARE(countChanges(file.table()).changedSamples, 9U);
        QVERIFY(file.prepare([](EditBuilder& edit) { raise(edit, region(900, 0, 9, 9), 8); }).isEmpty());
    }

    void noSeriesOfHeightEditsOpensASeam()
    {
        int taken = 0;
        QVERIFY(holdsForAll([&] {
            TableFile file = decoded(Nfmap{.version = drawFrom(std::array{3U, 4U}), .grids = island().grids});
            for (int round = 0; round < 10; ++round) {
                errorOf([&] {
                    change(file, [](EditBuilder& edit) {
                        for (std::size_t steps = 1 + drawBelow(3); steps > 0; --steps) {
                            drawHeightEdit(edit);
                        }
                    });
                    ++taken;
                });
                requireNoSeam(file);
            }
            require(problemsText(file).find("seam") == Bytes::npos, "check finds no seam either");
        }));
        QVERIFY(taken > 300);
    }

    void checkFindsSeamsAlongEdgesAndAtLoneCorners()
    {
        Nfmap map = island();
        QCOMPARE(problemsText(decoded(map)), "");
        map.cell(3).heights[3] = map.cell(3).heights[4] = map.cell(5).heights[0] = 99;
        QCOMPARE(problemsText(decoded(map)),
                 "row 1, gridX: warning: a seam of 2 samples between cells 63,64,0,15 and 64,64,0,0 (row 3): "
                 "height[16][3] is 3 here and 99 there\n"
                 "row 4, gridX: warning: a seam of 1 sample between cells 64,64,1,0 and 64,64,2,1 (row 5): "
                 "height[16][16] is 36 here and 99 there\n");
    }

    void checkFindsWhatTheServerWouldThrowOn()
    {
        Nfmap map{.version = 3, .build = 7, .grids = island().grids, .trailing = "end"};
        map.cell(0).heights.clear();
        map.cell(1).x = 16;
        map.cell(2).heights[20] = std::numeric_limits<float>::quiet_NaN();
        map.add(1, 0);
        map.grids.insert(map.grids.end(), {{63, 63}, {128, 0}});
        const std::string problems = problemsText(decoded(map));
        for (const char* part :
             {"warning: this is a version 3 map", "error: the client build is 7", "error: 3 trailing bytes",
              "row 0, flags: error: the server throws on a cell that has Zone without Height",
              "row 1, cellX: error: cell 63,64,16,15 is outside", "row 2, maxHeight: warning: a height is infinite",
              "row 6, gridX: error: repeated id: row 4", "error: grid 63,63 is repeated",
              "error: grid 128,0 is outside the world"}) {
            EXPECT_CONTAINS(problems, part);
        }
    }

    void theSeamsOfADuplicatedCellCanBeClosed()
    {
        TableFile file = decoded(island());
        duplicateRow(file, 3, 4);
        EXPECT_CONTAINS(problemsText(file), "a seam of");
        for (int round = 0; round < 8 && !file.findProblems().empty(); ++round) {
            change(file, file.findProblems().front().fix);
        }
        QCOMPARE(problemsText(file), "");
        QCOMPARE(countChanges(file.table()).changedSamples, 0U);
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::NfmapTest)
#include "nfmap_test.moc"
