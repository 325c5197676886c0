#include "core/terrain/raster.h"
#include "tests/support/expectations.h"
#include "tests/support/tables.h"

namespace rowsmith::test {
namespace {

Terrain terrainOf(const Nfmap& map)
{
    return Terrain(decoded(map).table());
}

Pixel colourAt(const TableFile& file, const MapStyle& style, double worldX, double worldZ)
{
    Pixel pixel = 1;
    paintMap(Terrain(file.table()), style, {{sampleAt(worldX), sampleAt(worldZ)}, 1, {1, 1}}, &pixel);
    return pixel;
}

/// Row 3's zone bytes, from world (1, 0.5) on along X, half a unit each.
Nfmap islandWithBounds()
{
    Nfmap map = island();
    map.cell(3).bounds.replace(64 + 2, 5, "\x08\x10\x18\x09\x20");
    return map;
}

} // namespace

class TerrainTest : public QObject {
    Q_OBJECT

private slots:
    void probeInterpolatesOnTheServersTwoTriangles()
    {
        Nfmap map;
        std::vector<float>& heights = map.add(0, 0).heights;
        heights[0] = 0;
        heights[1] = 8;
        heights[17] = 16;
        heights[18] = 100;
        const Terrain terrain = terrainOf(map);
        QCOMPARE(terrain.probe(0.5, 1).height.value(), 10.0F);
        QCOMPARE(terrain.probe(1, 1).height.value(), 12.0F);
        QCOMPARE(terrain.probe(1.5, 1).height.value(), 33.0F);
        QCOMPARE(terrainOf(island()).probe(-0.5, 31.5).height.value(), 3.6875F);
    }

    void probeResolvesZonesAsTheServerDoes()
    {
        const Terrain terrain = terrainOf(islandWithBounds());
        for (const auto& [x, zone, road] : {std::tuple{0.9, 10U, false},
                                            {1.0, 11U, false},
                                            {1.5, 12U, false},
                                            {2.0, 12U, false},
                                            {2.9, 11U, true},
                                            {3.0, 10U, false},
                                            {40.0, 10U, false}}) {
            QCOMPARE(terrain.probe(x, 0.7).zone.value(), zone);
            QCOMPARE(terrain.probe(x, 0.7).road, road);
        }
    }

    void probeSaysWhereTheServerFindsNothing()
    {
        Nfmap map = island();
        map.cell(4).zones.reset();
        const Terrain terrain = terrainOf(map);
        QVERIFY(terrain.probe(31, 1).serverFindsHeight);
        const Terrain::Probe zoneless = terrain.probe(32, 1);
        QVERIFY(zoneless.row == 4U && zoneless.height && !zoneless.serverFindsHeight && !zoneless.zone);
        for (const double x : {64.0, -1e300, 1e300}) {
            QVERIFY(!terrain.probe(x, 1).row && !terrain.probe(x, 1).height);
        }
    }

    /// The cells lie in two grids side by side along X, one of them with a far edge on the image's own.
    void theImageIsInWorldOrientationWithMissingCellsEmpty()
    {
        const std::array cells{QPoint(-1, 0), QPoint(0, 0), QPoint(0, 2), QPoint(3, 1), QPoint(15, 15)};
        Nfmap map;
        for (const QPoint& cell : cells) {
            map.add(cell.x(), cell.y());
        }
        const Terrain terrain = terrainOf(map);
        const MapWindow whole = wholeMap(terrain);
        QCOMPARE(whole.size, QSize(513, 257));
        QCOMPARE(QPointF(worldAt(whole.origin.x()), worldAt(whole.origin.y())), QPointF(-512, 0));
        std::vector<std::uint16_t> greys(std::size_t{513} * 257, 1);
        std::vector<Pixel> colours(greys.size(), 1);
        // A quarter of a unit is one step of grey.
        paintGrey(terrain, {.low = -100, .high = 16'283.75F}, whole, greys.data());
        paintMap(terrain, defaultStyle(terrain), whole, colours.data());
        for (std::size_t at = 0; at < greys.size(); ++at) {
            const QPoint world(2 * static_cast<int>(at % 513) - 512, 2 * static_cast<int>(at / 513));
            const bool present = std::ranges::any_of(
                cells, [&](QPoint cell) { return QRect(32 * cell, QSize(33, 33)).contains(world); });
            QCOMPARE(float(greys[at]), present ? 4 * (slopeHeight(world.x(), world.y()) + 100) : 0);
            QCOMPARE(colours[at] >> 24, present ? 0xffU : 0U);
        }
    }

    /// An image of every sample would take 4 GiB.
    void theWholeWorldFitsASmallWindow()
    {
        Nfmap map;
        map.add(-1024, -1024);
        map.add(1023, 1023);
        const Terrain terrain = terrainOf(map);
        QCOMPARE(terrain.sampleBounds(), QRect(0, 0, 32'769, 32'769));
        QVERIFY(terrain.rowAt({2047, 2047}) == 1U && !terrain.rowAt({2047, 0}) && !terrain.rowAt({2048, 2047}));
        std::vector<Pixel> pixels(std::size_t{65} * 65, 1);
        paintMap(terrain, defaultStyle(terrain), {{0, 0}, 512, {65, 65}}, pixels.data());
        QVERIFY(pixels.front() != 0 && pixels.back() != 0);
        QCOMPARE(std::ranges::count(pixels, 0U), std::ssize(pixels) - 2);
    }

    void heightsRunAlongTheRampAndAreLitFromTheTopLeft()
    {
        Nfmap map = island();
        map.cell(1) = {.y = 15};
        map.cell(4).heights.assign(sampleCount, 8);
        std::ranges::reverse(map.cell(2).heights);
        const TableFile file = decoded(map);
        const MapStyle flat{.low = 0, .high = 16, .shading = false};
        QCOMPARE(colourAt(file, flat, -10, -10), heightRamp().front());
        QCOMPARE(colourAt(file, flat, 8, 0), heightRamp()[63]);
        QCOMPARE(colourAt(file, flat, 70, 40), heightRamp().back());
        QCOMPARE(colourAt(file, flat, 10, -10), blankColour);
        const auto addedGreen = [&](double x) {
            const auto green = [](Pixel pixel) { return static_cast<int>(pixel >> 8 & 0xff); };
            return green(colourAt(file, {.low = 0, .high = 16}, x, 10)) - green(colourAt(file, flat, x, 10));
        };
        QVERIFY(addedGreen(10) > 1 && std::abs(addedGreen(40)) <= 1 && addedGreen(-10) < -1);
    }

    void theRangeLeavesOutHeightsThatAreNotFinite()
    {
        Nfmap map = island();
        map.cell(5).heights[288] = std::numeric_limits<float>::infinity();
        map.cell(0).heights[20] = std::numeric_limits<float>::quiet_NaN();
        QCOMPARE(terrainOf(map).heightRange().value(), std::pair(-20.0F, 55.75F));
        QVERIFY(!terrainOf({}).heightRange());
    }

    void zonesAndRoadsShowWhatTheProbeFinds()
    {
        Nfmap map = islandWithBounds();
        map.cell(4).zones.reset();
        const TableFile file = decoded(map);
        MapStyle style{.layer = MapLayer::Zones, .shading = false};
        QCOMPARE(colourAt(file, style, 0.7, 1.7), zoneColour(10));
        QCOMPARE(colourAt(file, style, 1.7, 0.7), zoneColour(12));
        QCOMPARE(colourAt(file, style, 2.7, 0.7), zoneColour(11));
        QCOMPARE(colourAt(file, style, 40, 1), blankColour);
        style.roads = true;
        QCOMPARE(colourAt(file, style, 2.7, 0.7), roadColour);
        QCOMPARE(colourAt(file, style, 1.2, 0.7), zoneColour(11));
        QVERIFY(zoneColour(10) != zoneColour(11) && zoneColour(11) != zoneColour(12));
    }

    void theChangeLayerTellsEachKindOfEdit()
    {
        TableFile file = decoded(island());
        setCell(file, 3, "height[4][8]", "29");
        setCell(file, 3, "height[8][4]", "-14");
        setCell(file, 3, "bound[60][61]", "1");
        setCell(file, 4, "zone0", "77");
        setCell(file, 5, "cellY", "3");
        QCOMPARE(largestChange(file.table()), 20.0F);
        const MapStyle style{.layer = MapLayer::Change, .largestChange = 20, .shading = false};
        QCOMPARE(colourAt(file, style, 16, 8), changeRamp().back());
        QCOMPARE(colourAt(file, style, 8, 16), changeRamp().front());
        QCOMPARE(colourAt(file, style, 24, 24), changeRamp()[127]);
        QCOMPARE(colourAt(file, style, -8, -8), changeRamp()[127]);
        QCOMPARE(colourAt(file, style, 30.7, 30.2), changedBoundColour);
        QCOMPARE(colourAt(file, style, 40, 8), changedBoundColour);
        QCOMPARE(colourAt(file, style, 70, 100), addedColour);
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::TerrainTest)
#include "terrain_test.moc"
