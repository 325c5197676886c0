#include "ui/map/map_overlays.h"

#include <QCoreApplication>
#include <QImage>
#include <QPainter>
#include <QPalette>

#include <cmath>

namespace rowsmith::overlays {
namespace {

class Words {
    Q_DECLARE_TR_FUNCTIONS(MapView)
};

QRect visibleSamplesOf(const MapCamera& camera, const Terrain& terrain)
{
    return camera.visibleSamples().toAlignedRect().adjusted(0, 0, 1, 1) & terrain.cellBounds();
}

QString figure(double number)
{
    return QString::number(number, 'g', 7);
}

/// 1, 2 or 5 times a power of ten, and no more than `most`.
double roundLength(double most)
{
    const double power = std::pow(10, std::floor(std::log10(most)));
    for (const double multiple : {5, 2}) {
        if (multiple * power <= most) {
            return multiple * power;
        }
    }
    return power;
}

/// Paints the lines of a legend from the top down, or with no painter only measures them.
class LegendWriter {
public:
    LegendWriter(QPainter* painter, QRect room, int lineHeight) : painter_(painter), line_(room)
    {
        line_.setHeight(lineHeight);
    }

    int bottom() const { return line_.top(); }

    void text(const QString& left, const QString& right = {})
    {
        if (painter_) {
            painter_->drawText(line_, Qt::AlignLeft | Qt::AlignVCenter, left);
            painter_->drawText(line_, Qt::AlignRight | Qt::AlignVCenter, right);
        }
        line_.translate(0, line_.height());
    }

    void ramp(const Ramp& colours, const QString& low, const QString& high)
    {
        const int height = line_.height() * 2 / 3;
        if (painter_) {
            painter_->drawImage(QRect(line_.topLeft(), QSize(line_.width(), height)),
                                QImage(reinterpret_cast<const uchar*>(colours.data()), static_cast<int>(colours.size()),
                                       1, QImage::Format_RGB32));
        }
        line_.translate(0, height);
        text(low, high);
    }

    void swatch(Pixel colour, const QString& meaning)
    {
        if (painter_) {
            painter_->fillRect(line_.left(), line_.top() + 3, line_.height() - 6, line_.height() - 6, QColor(colour));
            painter_->drawText(line_.adjusted(line_.height(), 0, 0, 0), Qt::AlignVCenter, meaning);
        }
        line_.translate(0, line_.height());
    }

    void scaleBar(double pixelsInUnit)
    {
        const double units = roundLength(line_.width() / 2.0 / pixelsInUnit);
        if (painter_) {
            painter_->fillRect(QRectF(line_.left(), line_.center().y(), units * pixelsInUnit, 3),
                               painter_->pen().color());
        }
        text({}, units == 1 ? Words::tr("1 unit") : Words::tr("%1 units").arg(figure(units)));
    }

private:
    QPainter* painter_;
    QRect line_;
};

/// The zones that cover most of the view, by a coarse sampling of it.
std::vector<std::uint32_t> mainZones(const MapCamera& camera, const Terrain& terrain)
{
    constexpr int across = 40;
    constexpr std::size_t most = 6;
    const QRectF seen = camera.visibleSamples() & spanOf(terrain.cellBounds());
    std::map<std::uint32_t, int> counts;
    for (int z = 0; z < across; ++z) {
        for (int x = 0; x < across; ++x) {
            const QPointF sample =
                seen.topLeft() + QPointF((x + 0.5) * seen.width(), (z + 0.5) * seen.height()) / across;
            if (const std::optional<std::uint32_t> zone =
                    terrain.probe(worldAt(sample.x()), worldAt(sample.y())).zone) {
                ++counts[*zone];
            }
        }
    }
    std::vector<std::uint32_t> zones;
    std::ranges::transform(counts, std::back_inserter(zones), [](const auto& count) { return count.first; });
    std::ranges::sort(zones, std::greater(), [&](std::uint32_t zone) { return counts[zone]; });
    zones.resize(std::min(zones.size(), most));
    std::ranges::sort(zones);
    return zones;
}

int writeLegend(LegendWriter legend, const MapCamera& camera, const MapStyle& style,
                std::span<const std::uint32_t> zones)
{
    const QString axes = "+X →  +Z ↓";
    switch (style.layer) {
    case MapLayer::Heights:
        legend.text(Words::tr("Height"), axes);
        legend.ramp(heightRamp(), figure(style.low), figure(style.high));
        break;
    case MapLayer::Zones:
        legend.text(Words::tr("Zones"), axes);
        for (const std::uint32_t zone : zones) {
            legend.swatch(zoneColour(zone), QString::number(zone));
        }
        legend.swatch(blankColour, Words::tr("No zone"));
        break;
    case MapLayer::Change:
        legend.text(Words::tr("Change"), axes);
        legend.ramp(changeRamp(), figure(-style.largestChange), u'+' + figure(style.largestChange));
        legend.swatch(changedBoundColour, Words::tr("Zone or road changed"));
        legend.swatch(addedColour, Words::tr("Cell added or moved"));
        break;
    }
    if (style.roads) {
        legend.swatch(roadColour, Words::tr("Road march"));
    }
    legend.scaleBar(camera.scale() / unitsInStep);
    return legend.bottom();
}

} // namespace

void paintLoneGrids(QPainter& painter, const MapCamera& camera, const Terrain& terrain)
{
    constexpr int last = cellsInGrid - 1;
    for (int z = 0; z < cellsAcross && camera.scale() * stepsInCell * cellsInGrid < 8; z += cellsInGrid) {
        for (int x = 0; x < cellsAcross; x += cellsInGrid) {
            if (terrain.hasGridAt({x, z}) && !terrain.hasGridAt({x - 1, z}) && !terrain.hasGridAt({x, z - 1}) &&
                !terrain.hasGridAt({x + cellsInGrid, z}) && !terrain.hasGridAt({x, z + cellsInGrid})) {
                paintOutline(painter, camera.toView(spanOf(samplesOf({x, z}) | samplesOf({x + last, z + last}))),
                             Qt::DotLine);
            }
        }
    }
}

void paintLines(QPainter& painter, const MapCamera& camera, const Terrain& terrain, const QPalette& palette)
{
    constexpr double closest = 8;
    const QRect samples = visibleSamplesOf(camera, terrain);
    const QRectF box = camera.toView(spanOf(samples));
    for (const int spacing : {stepsInCell, stepsInCell * cellsInGrid}) {
        if (samples.isEmpty() || spacing * camera.scale() < closest) {
            continue;
        }
        QColor ink = palette.color(QPalette::Text);
        ink.setAlpha(spacing == stepsInCell ? 55 : 160);
        for (int x = (samples.left() + spacing - 1) / spacing * spacing; x <= samples.right(); x += spacing) {
            painter.fillRect(QRectF(std::floor(camera.toView(QPointF(x, 0)).x()), box.top(), 1, box.height()), ink);
        }
        for (int z = (samples.top() + spacing - 1) / spacing * spacing; z <= samples.bottom(); z += spacing) {
            painter.fillRect(QRectF(box.left(), std::floor(camera.toView(QPointF(0, z)).y()), box.width(), 1), ink);
        }
    }
}

void paintSamples(QPainter& painter, const MapCamera& camera, const Terrain& terrain, const QPalette& palette)
{
    const QFontMetrics metrics = painter.fontMetrics();
    const int labelWidth = metrics.horizontalAdvance("-000.0000");
    if (camera.scale() < labelWidth / 2.0) {
        return;
    }
    QColor backing = palette.color(QPalette::Base);
    backing.setAlpha(215);
    painter.setPen(palette.color(QPalette::Text));
    const QRect samples = visibleSamplesOf(camera, terrain);
    for (int z = samples.top(); z <= samples.bottom(); ++z) {
        for (int x = samples.left(); x <= samples.right(); ++x) {
            const std::vector<Terrain::Copy> copies = terrain.copiesOf({x, z});
            if (copies.empty()) {
                continue;
            }
            const QPoint point = camera.toView(QPointF(x, z)).toPoint();
            painter.fillRect(point.x() - 2, point.y() - 2, 5, 5, Qt::white);
            painter.fillRect(point.x() - 1, point.y() - 1, 3, 3, Qt::black);
            if (camera.scale() >= labelWidth + 4) {
                const QString text = figure(copies.front().height);
                const int width = metrics.horizontalAdvance(text);
                painter.fillRect(point.x() - width / 2 - 2, point.y() + 5, width + 4, metrics.height(), backing);
                painter.drawText(point.x() - width / 2, point.y() + 5 + metrics.ascent(), text);
            }
        }
    }
}

void paintOutline(QPainter& painter, QRectF box, Qt::PenStyle style)
{
    constexpr double smallest = 7;
    const QPointF centre = box.center();
    box.setSize(box.size().expandedTo({smallest, smallest}));
    box.moveCenter(centre);
    // Dashes are costly along an edge that runs far out of sight.
    box &= QRectF(painter.window()).adjusted(-4, -4, 4, 4);
    if (box.isEmpty()) {
        return;
    }
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(Qt::black, 3, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(box.toRect());
    painter.setPen(QPen(Qt::white, 1, style));
    painter.drawRect(box.toRect());
}

void paintLegend(QPainter& painter, const MapCamera& camera, const Terrain& terrain, const MapStyle& style,
                 const QPalette& palette)
{
    constexpr int margin = 6;
    const int lineHeight = painter.fontMetrics().height();
    QRect room(2 * margin, 0, 10 * lineHeight, 0);
    const std::vector<std::uint32_t> zones =
        style.layer == MapLayer::Zones ? mainZones(camera, terrain) : std::vector<std::uint32_t>();
    room.setHeight(writeLegend({nullptr, room, lineHeight}, camera, style, zones));
    room.moveBottom(static_cast<int>(camera.viewSize().height()) - 2 * margin);
    QColor backing = palette.color(QPalette::Window);
    backing.setAlpha(235);
    painter.fillRect(room.adjusted(-margin, -margin / 2, margin, margin / 2), backing);
    painter.setPen(palette.color(QPalette::WindowText));
    writeLegend({&painter, room, lineHeight}, camera, style, zones);
}

} // namespace rowsmith::overlays
