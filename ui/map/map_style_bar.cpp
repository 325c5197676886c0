#include "ui/map/map_style_bar.h"

#include "ui/common/dialogs.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QMenu>
#include <QToolButton>

namespace rowsmith {

MapStyleBar::MapStyleBar(MapView& view, QWidget* parent) : QToolBar(parent), view_(view), layer_(new QComboBox)
{
    layer_->setObjectName("mapLayer");
    layer_->setAccessibleName(tr("Layer"));
    layer_->addItems({tr("Heights"), tr("Zones"), tr("Change")});
    addWidget(layer_);
    connect(layer_, &QComboBox::currentIndexChanged, this, &MapStyleBar::apply);

    auto* const shown = new QToolButton;
    auto* const menu = new QMenu(shown);
    shown->setText(tr("Show") + u' ');
    shown->setMenu(menu);
    shown->setPopupMode(QToolButton::InstantPopup);
    addWidget(shown);
    shading_ = addSwitch(*menu, "mapShading", tr("&Hill Shading"), true);
    roads_ = addSwitch(*menu, "mapRoads", tr("Road &March"), false);
    connect(addSwitch(*menu, "mapLines", tr("Grid and Cell &Lines"), true), &QAction::toggled, &view,
            &MapView::setLinesShown);

    addSeparator();
    low_ = addLimit(tr("The height at the dark end of the colours"));
    addWidget(plainLabel(tr(" to ")));
    high_ = addLimit(tr("The height at the light end of the colours"));
    automatic_ = switches_.emplace_back(addAction(tr("&Automatic Colour Range"), this, &MapStyleBar::apply));
    automatic_->setIconText(tr("Auto"));
    automatic_->setToolTip(tr("Spread the colours from the lowest height to the highest"));
    automatic_->setCheckable(true);
    automatic_->setChecked(true);
    addSeparator();
    apply();
}

QAction* MapStyleBar::addSwitch(QMenu& menu, const char* id, const QString& text, bool on)
{
    QAction* const action = switches_.emplace_back(menu.addAction(text, this, &MapStyleBar::apply));
    action->setObjectName(id);
    action->setCheckable(true);
    action->setChecked(on);
    return action;
}

QDoubleSpinBox* MapStyleBar::addLimit(const QString& name)
{
    auto* const box = new QDoubleSpinBox;
    box->setLocale(QLocale::c());
    box->setRange(-99'999, 99'999);
    box->setDecimals(1);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setKeyboardTracking(false);
    box->setAlignment(Qt::AlignRight);
    box->setToolTip(name);
    box->setAccessibleName(name);
    addWidget(box);
    connect(box, &QDoubleSpinBox::valueChanged, this, [this] {
        automatic_->setChecked(false);
        apply();
    });
    return box;
}

void MapStyleBar::apply()
{
    const auto [low, high] = std::minmax({low_->value(), high_->value()});
    MapStyle style{.low = static_cast<float>(low), .high = static_cast<float>(high)};
    if (automatic_->isChecked()) {
        style = defaultStyle(view_.terrain());
        const QSignalBlocker quietLow(low_);
        const QSignalBlocker quietHigh(high_);
        low_->setValue(style.low);
        high_->setValue(style.high);
    }
    style.layer = static_cast<MapLayer>(layer_->currentIndex());
    style.shading = shading_->isChecked();
    style.roads = roads_->isChecked();
    if (const float change = style.layer == MapLayer::Change ? largestChange(view_.terrain().table()) : 0; change > 0) {
        style.largestChange = change;
    }
    view_.setMapStyle(style);
}

} // namespace rowsmith
