#include "core/terrain/raster.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"

#include <algorithm>
#include <cmath>

namespace rowsmith {
namespace {

/// Where a line or column of pixels falls along one axis.
struct Tap {
    int cell;
    int step;
    float fraction;
    int bound;

    explicit Tap(double sample)
    {
        sample = std::clamp(sample, -1.0, double{cellsAcross * stepsInCell + 1});
        cell = static_cast<int>(std::floor(sample / stepsInCell));
        const double within = sample - cell * stepsInCell;
        step = static_cast<int>(within);
        fraction = static_cast<float>(within - step);
        bound = static_cast<int>(within * boundsInCell / stepsInCell);
    }

    bool isOnCellStart() const { return step == 0 && fraction == 0; }
    /// The same place, as the far edge of the cell before.
    Tap inCellBefore() const
    {
        Tap before = *this;
        --before.cell;
        before.step = stepsInCell - 1;
        before.fraction = 1;
        before.bound = boundsInCell - 1;
        return before;
    }
};

/// A cell's data, fetched once for the pixels of a line that fall in it.
struct CellData {
    const char* row = nullptr;
    RowId id = 0;
    Bytes heights;

    CellData(const Terrain& terrain, CellPoint point)
    {
        if (const std::optional<std::size_t> found = terrain.rowAt(point)) {
            id = terrain.table().idAt(*found);
            row = terrain.table().rowWithId(id);
            heights = terrain.table().blockIn(row, terrain.table().layout().blocks()[MapRow::Heights]);
        }
    }
};

Facet facetAt(Bytes heights, const Tap& x, const Tap& z)
{
    return facetOf(cornersIn(heights, z.step, x.step), x.fraction, z.fraction);
}

/// The stored sample itself where a pixel falls on one, so that neither rounding nor a broken neighbour touches it.
float heightAt(Bytes heights, const Tap& x, const Tap& z)
{
    const bool onSample = x.fraction == std::floor(x.fraction) && z.fraction == std::floor(z.fraction);
    return onSample ? heightIn(heights, sampleIndex(z.step + static_cast<int>(z.fraction),
                                                    x.step + static_cast<int>(x.fraction)))
                    : facetAt(heights, x, z).height;
}

/// A sample on the edge of a cell with no heights still shows if a cell to its left or above has it.
template <typename Value, typename Shader>
void paintFarEdges(const Terrain& terrain, std::span<const Tap> columns, const Tap& z, Value* out, Shader& shade)
{
    for (const auto& [fromLeft, fromAbove] : {std::pair{true, true}, {true, false}, {false, true}}) {
        if ((fromLeft && !columns.front().isOnCellStart()) || (fromAbove && !z.isOnCellStart())) {
            continue;
        }
        const Tap line = fromAbove ? z.inCellBefore() : z;
        const CellData cell(terrain, {columns.front().cell - (fromLeft ? 1 : 0), line.cell});
        for (std::size_t at = 0; !cell.heights.empty() && at < (fromLeft ? 1 : columns.size()); ++at) {
            out[at] = shade(cell, fromLeft ? columns[at].inCellBefore() : columns[at], line);
        }
    }
}

/// Calls a copy of `shader` for each pixel that falls on a cell. The rest are 0.
template <typename Value, typename Shader>
void paint(const Terrain& terrain, const MapWindow& window, Value* pixels, const std::stop_token& stop,
           const Shader& shader)
{
    std::vector<Tap> columns;
    std::vector<Range> runs;
    for (int x = 0; x < window.size.width(); ++x) {
        const Tap tap(window.origin.x() + x * window.step);
        if (columns.empty() || columns.back().cell != tap.cell) {
            runs.push_back({columns.size(), 0});
        }
        columns.push_back(tap);
        ++runs.back().size;
    }
    forEachPiece(static_cast<std::size_t>(std::max(window.size.height(), 0)), 16, [&](Range lines) {
        throwIfCancelled(stop);
        Shader shade = shader;
        std::fill_n(pixels + lines.start * columns.size(), lines.size * columns.size(), 0);
        for (std::size_t line = lines.start; line < lines.end(); ++line) {
            const Tap z(window.origin.y() + static_cast<double>(line) * window.step);
            Value* const out = pixels + line * columns.size();
            for (const Range& run : runs) {
                const CellData cell(terrain, {columns[run.start].cell, z.cell});
                for (std::size_t x = run.start; cell.row != nullptr && x < run.end(); ++x) {
                    out[x] = shade(cell, columns[x], z);
                }
                if (cell.heights.empty()) {
                    paintFarEdges(terrain, std::span(columns).subspan(run.start, run.size), z, out + run.start, shade);
                }
            }
        }
    });
}

/// Between 0 and 1; 0 for a NaN.
float clamped(float fraction)
{
    return fraction > 0 ? std::min(fraction, 1.0F) : 0;
}

/// Lit from the top left. Flat ground keeps its colour.
Pixel shaded(Pixel colour, const Facet& facet)
{
    const float slopeX = facet.riseX / static_cast<float>(unitsInStep);
    const float slopeZ = facet.riseZ / static_cast<float>(unitsInStep);
    const float light = (1 + 0.8F * (slopeX + slopeZ)) / std::sqrt(1 + slopeX * slopeX + slopeZ * slopeZ);
    const auto scale = static_cast<Pixel>(256 * (0.45F + 0.55F * 1.25F * clamped(light / 1.25F)));
    const auto channel = [&](unsigned shift) {
        return std::min<Pixel>((colour >> shift & 0xff) * scale >> 8, 0xff) << shift;
    };
    return 0xff00'0000 | channel(16) | channel(8) | channel(0);
}

class ColourShader {
public:
    ColourShader(const Table& table, const MapStyle& style)
        : table_(table), blocks_(table.layout().blocks()), style_(style), perHeight_(1 / (style.high - style.low))
    {
    }

    Pixel operator()(const CellData& cell, const Tap& x, const Tap& z)
    {
        const Facet facet = cell.heights.empty() ? Facet() : facetAt(cell.heights, x, z);
        Pixel colour = blankColour;
        if (style_.roads && isRoad(boundIn(cell.row, x, z))) {
            colour = roadColour;
        } else if (style_.layer == MapLayer::Zones) {
            colour = zoneAt(cell, x, z);
        } else if (style_.layer == MapLayer::Change) {
            colour = changeAt(cell, x, z);
        } else if (!cell.heights.empty()) {
            colour = pick(heights_, (facet.height - style_.low) * perHeight_);
        }
        return style_.shading ? shaded(colour, facet) : colour;
    }

private:
    static Pixel pick(const Ramp& ramp, float fraction)
    {
        return ramp[static_cast<std::size_t>(255.99F * clamped(fraction))];
    }

    char boundIn(const char* row, const Tap& x, const Tap& z) const
    {
        const Bytes bounds = table_.blockIn(row, blocks_[MapRow::Bounds]);
        return bounds.empty()
                   ? '\0'
                   : bounds[static_cast<std::size_t>(z.bound) * boundsInCell + static_cast<std::size_t>(x.bound)];
    }

    Pixel zoneAt(const CellData& cell, const Tap& x, const Tap& z)
    {
        const auto row = load<MapRow>(cell.row);
        if (!row.has(MapRow::Zone)) {
            return blankColour;
        }
        const std::uint32_t zone = row.zoneFor(boundIn(cell.row, x, z));
        auto& [known, colour] = zoneColours_[zone % zoneColours_.size()];
        if (colour == 0 || known != zone) {
            known = zone;
            colour = zoneColour(zone);
        }
        return colour;
    }

    Pixel changeAt(const CellData& cell, const Tap& x, const Tap& z) const
    {
        const char* const original = table_.originalRow(cell.id);
        if (original == cell.row) {
            return pick(changes_, 0.5F);
        }
        if (original == nullptr || std::memcmp(original, cell.row, offsetof(MapRow, zones)) != 0) {
            return addedColour;
        }
        const Bytes was = table_.blockIn(original, blocks_[MapRow::Heights]);
        const float change = was.data() == cell.heights.data() ? 0 : heightAt(cell.heights, x, z) - heightAt(was, x, z);
        if (change != 0) {
            // The least change is already plain to see.
            return pick(changes_, 0.5F + std::copysign(0.12F, change) + 0.38F * change / style_.largestChange);
        }
        const char bound = boundIn(cell.row, x, z);
        const bool rezoned = bound != boundIn(original, x, z) ||
                             load<MapRow>(cell.row).zoneFor(bound) != load<MapRow>(original).zoneFor(bound);
        return rezoned ? changedBoundColour : pick(changes_, 0.5F);
    }

    const Table& table_;
    const std::vector<Block>& blocks_;
    MapStyle style_;
    float perHeight_;
    const Ramp& heights_ = heightRamp();
    const Ramp& changes_ = changeRamp();
    std::array<std::pair<std::uint32_t, Pixel>, 64> zoneColours_{};
};

} // namespace

MapStyle defaultStyle(const Terrain& terrain)
{
    const auto [low, high] = terrain.heightRange().value_or(std::pair(0.0F, 0.0F));
    return {.low = low, .high = high};
}

float largestChange(const Table& table)
{
    const Block& heights = table.layout().blocks()[MapRow::Heights];
    float largest = 0;
    for (const RowId id : table.order()) {
        if (!table.mayBeEdited(id) || table.originalRow(id) == nullptr) {
            continue;
        }
        const Bytes was = table.blockIn(table.originalRow(id), heights);
        const Bytes now = table.blockIn(table.rowWithId(id), heights);
        for (std::size_t index = 0; was.data() != now.data() && was.size() == now.size() && index < sampleCount;
             ++index) {
            const float change = std::abs(heightIn(now, index) - heightIn(was, index));
            largest = std::isfinite(change) ? std::max(largest, change) : largest;
        }
    }
    return largest;
}

void paintMap(const Terrain& terrain, const MapStyle& style, const MapWindow& window, Pixel* pixels,
              const std::stop_token& stop)
{
    paint(terrain, window, pixels, stop, ColourShader(terrain.table(), style));
}

void paintGrey(const Terrain& terrain, const MapStyle& style, const MapWindow& window, std::uint16_t* pixels,
               const std::stop_token& stop)
{
    paint(terrain, window, pixels, stop, [style](const CellData& cell, const Tap& x, const Tap& z) {
        const double fraction = cell.heights.empty() ? 0
                                                     : (double{heightAt(cell.heights, x, z)} - style.low) /
                                                           (double{style.high} - style.low);
        return static_cast<std::uint16_t>(fraction > 0 ? std::rint(65'535 * std::min(fraction, 1.0)) : 0);
    });
}

} // namespace rowsmith
