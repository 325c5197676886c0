#include "ui/map/map_panel.h"

#include "core/bytes/error.h"
#include "core/table/number_text.h"
#include "ui/common/dialogs.h"
#include "ui/common/task.h"
#include "ui/map/region_bar.h"

#include <QBoxLayout>
#include <QDir>
#include <QFileInfo>
#include <QLineEdit>
#include <QRegularExpression>

namespace rowsmith {
namespace {

/// What rounds to zero has no sign.
QString fixedText(double number, int decimals)
{
    const QString text = QString::number(number, 'f', decimals);
    return text.toDouble() == 0 ? QString::number(0.0, 'f', decimals) : text;
}

/// "X Z", or "X Y Z" as the game prints a position, whose Y is the height.
QPointF parsePosition(const QString& text)
{
    static const QRegularExpression separators("[\\s,;]+");
    const QStringList numbers = text.split(separators, Qt::SkipEmptyParts);
    if (numbers.size() != 2 && numbers.size() != 3) {
        throw Error("write a position as X Z, or as X Y Z, with decimal points");
    }
    const auto coordinate = [](const QString& number) {
        const auto world = std::bit_cast<double>(parseNumber({.kind = Kind::Float, .size = 8}, number.toStdString()));
        if (!(std::abs(world) <= -worldAt(0))) {
            throw Error("the world runs from -32768 to 32768");
        }
        return sampleAt(world);
    };
    return {coordinate(numbers.front()), coordinate(numbers.back())};
}

} // namespace

MapPanel::MapPanel(Document& document, Selection& selection, QWidget* parent)
    : QWidget(parent), document_(document), selection_(selection), view_(new MapView(Terrain(document.table()))),
      styleBar_(new MapStyleBar(*view_)), position_(new QLineEdit), readout_(plainLabel()), callout_(new Callout(this))
{
    position_->setObjectName("mapPosition");
    position_->setPlaceholderText(tr("Go to X Z"));
    position_->setAccessibleName(tr("Go to a world position"));
    position_->setMinimumWidth(10 * fontMetrics().horizontalAdvance(u'0'));
    position_->setMaximumWidth(16 * fontMetrics().horizontalAdvance(u'0'));
    QAction* const fit = styleBar_->addAction(tr("Show the &Whole Map"), view_, &MapView::fitAll);
    fit->setObjectName("fitMap");
    fit->setIconText(tr("Fit"));
    fit->setToolTip(tr("Show the whole map (Home)"));
    auto* const regionBar = new RegionBar(document, *view_);
    readout_->setObjectName("mapReadout");
    readout_->setMargin(3);
    readout_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFocusProxy(view_);
    addActions(QList{fit} + regionBar->actions() + regionBar->operations());
    auto* const separator = new QAction(this);
    separator->setSeparator(true);
    addAction(separator);
    addActions(styleBar_->menus());

    // A narrow toolbar hides its fields, and this one has a shortcut.
    auto* const top = new QHBoxLayout;
    top->addWidget(styleBar_, 1);
    top->addWidget(position_);
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(view_, 1);
    layout->addWidget(readout_);
    layout->addWidget(regionBar);

    connect(&document, &Document::edited, this, &MapPanel::followEdit);
    connect(&selection, &Selection::moved, this, [this](const QObject* picker) { followSelection(picker != this); });
    connect(view_, &MapView::pointed, this, &MapPanel::describe);
    connect(view_, &MapView::picked, this, &MapPanel::pick);
    connect(position_, &QLineEdit::returnPressed, this, &MapPanel::goToTypedPosition);
    connect(regionBar, &RegionBar::reported, readout_, &QLabel::setText);
}

void MapPanel::askForPosition()
{
    position_->setFocus();
    position_->selectAll();
}

void MapPanel::exportImage(QString path, PngKind kind)
{
    if (path.isEmpty()) {
        const QFileInfo source(document_.path());
        const SaveChoice choice =
            askWhereToSave(this, tr("Export Image"), source.dir().filePath(source.completeBaseName() + ".png"),
                           tr("Colour, as shown (*.png);;16-bit grey, lowest to highest (*.png)"));
        if (choice.path.isEmpty()) {
            return;
        }
        path = choice.path;
        kind = choice.filter == 0 ? PngKind::Colour : PngKind::Grey16;
    }
    const MapStyle style = kind == PngKind::Grey16 ? defaultStyle(view_->terrain()) : view_->mapStyle();
    attempt(this, tr("No image was exported."), [&] {
        Task<void>([=, terrain = view_->terrain()](const std::stop_token& stop) {
            exportMapImage(terrain, style, kind, path, stop);
        }).await(this, tr("Drawing the map…"));
        const QString range = style.layer != MapLayer::Heights
                                  ? QString()
                                  : tr(" It spans heights from %1 to %2.")
                                        .arg(QString::number(style.low, 'g', 9), QString::number(style.high, 'g', 9));
        readout_->setText(tr("Exported %1.").arg(QFileInfo(path).fileName()) + range);
    });
}

void MapPanel::followEdit(const Edit& edit)
{
    const Table& table = document_.table();
    view_->setTerrain(edit.reshapesFile() ? Terrain(table) : view_->terrain().withTable(table));
    styleBar_->apply();
    readout_->clear();
    followSelection(false);
}

void MapPanel::followSelection(bool reveal)
{
    const Table& table = view_->terrain().table();
    const std::optional<RowId> id = selection_.rowId();
    const std::optional<std::size_t> row = id ? table.rowOf(*id) : std::nullopt;
    const std::optional<CellPoint> cell = row ? mapRowAt(table, *row).point() : std::nullopt;
    const Block& heights = table.layout().blocks()[MapRow::Heights];
    std::optional<QPoint> sample;
    if (const std::size_t offset = selection_.rowOffset().value_or(0); cell && heights.range().contains(offset)) {
        sample = sampleOf(*cell, (offset - heights.offset) / heights.element.size);
    }
    view_->setCurrent(cell, sample);
    if (std::exchange(selectedRow_, id) == id && !sample) {
        return;
    }
    if (cell && reveal) {
        view_->reveal(sample.value_or(samplesOf(*cell).center()));
    }
}

void MapPanel::describe(QPointF sample)
{
    const double x = worldAt(sample.x());
    const double z = worldAt(sample.y());
    const Terrain::Probe probe = view_->terrain().probe(x, z);
    const int decimals = view_->camera().scale() < 20 ? 1 : 2;
    QStringList parts{tr("X %1  Z %2").arg(fixedText(x, decimals), fixedText(z, decimals))};
    if (!probe.row) {
        parts.append(probe.cell.isInWorld() ? tr("no cell") : tr("outside the world"));
    } else if (!probe.height) {
        parts.append(tr("no height"));
    } else {
        const QString height = fixedText(*probe.height, 3);
        parts.append(probe.serverFindsHeight ? tr("height %1").arg(height)
                                             : tr("no height to the server (%1)").arg(height));
    }
    if (probe.row) {
        parts.append((probe.zone ? tr("zone %1").arg(*probe.zone) : tr("no zone")) + (probe.road ? tr(", road") : ""));
    }
    if (probe.cell.isInWorld()) {
        MapRow place{};
        place.moveTo(probe.cell);
        parts << tr("grid %1,%2").arg(place.gridX).arg(place.gridY)
              << tr("cell %1,%2").arg(place.cellX).arg(place.cellY);
    }
    readout_->setText(parts.join(" · "));
}

void MapPanel::pick(QPointF sample)
{
    describe(sample);
    const Terrain& terrain = view_->terrain();
    const Terrain::Probe probe = terrain.probe(worldAt(sample.x()), worldAt(sample.y()));
    if (!probe.row) {
        return;
    }
    const RowId id = terrain.table().idAt(*probe.row);
    // From afar a click means the cell; once its samples can be told apart, the nearest of them.
    if (probe.height && view_->camera().scale() >= 4) {
        const Block& heights = terrain.table().layout().blocks()[MapRow::Heights];
        const std::size_t index = indexOfSample(probe.cell, sample.toPoint());
        selection_.pickRowByte(id, heights.offset + index * heights.element.size, this);
    } else {
        selection_.pickCell(id, {}, this);
    }
}

void MapPanel::goToTypedPosition()
{
    constexpr double closeEnough = 8;
    try {
        const QPointF sample = parsePosition(position_->text());
        view_->moveCamera([&](MapCamera& camera) {
            camera.zoomBy(std::max(1.0, closeEnough / camera.scale()), {});
            camera.centreOn(sample);
        });
        callout_->hide();
        view_->setFocus();
        pick(sample);
    } catch (const Error& error) {
        callout_->showBeside(*position_, position_->rect(), asSentence(error.what()));
    }
}

} // namespace rowsmith
