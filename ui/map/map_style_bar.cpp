#include "ui/map/map_style_bar.h"

#include "ui/common/dialogs.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QMenu>
#include <QToolButton>
#include <QWidgetAction>

namespace rowsmith {

MapStyleBar::MapStyleBar(MapView& view, QWidget* parent) : QToolBar(parent), view_(view), layer_(new QComboBox)
{
    layer_->setObjectName("mapLayer");
    layer_->setAccessibleName(tr("Layer"));
    layer_->addItems({tr("Heights"), tr("Zones"), tr("Change")});
    addWidget(layer_);
    connect(layer_, &QComboBox::currentIndexChanged, this, &MapStyleBar::apply);

    QMenu* const menu = addDropDown(tr("S&how"));
    shading_ = addSwitch(*menu, "mapShading", tr("&Hill Shading"), true);
    roads_ = addSwitch(*menu, "mapRoads", tr("Road &March"), false);
    connect(addSwitch(*menu, "mapLines", tr("Grid and Cell &Lines"), true), &QAction::toggled, &view,
            &MapView::setLinesShown);

    QMenu* const range = addDropDown(tr("Ra&nge"));
    low_ = addLimit(*range, tr("Lowest"), tr("The height at the dark end of the colours"));
    high_ = addLimit(*range, tr("Highest"), tr("The height at the light end of the colours"));
    automatic_ = range->addAction(tr("&Automatic Colour Range"), this, &MapStyleBar::apply);
    automatic_->setCheckable(true);
    automatic_->setChecked(true);
    addSeparator();
    apply();
}

/// A narrow toolbar hides its widgets, but still offers its menus.
QMenu* MapStyleBar::addDropDown(const QString& title)
{
    auto* const menu = new QMenu(title, this);
    QAction* const action = menus_.emplace_back(menu->menuAction());
    action->setIconText(action->iconText() + u' ');
    addAction(action);
    qobject_cast<QToolButton*>(widgetForAction(action))->setPopupMode(QToolButton::InstantPopup);
    return menu;
}

QAction* MapStyleBar::addSwitch(QMenu& menu, const char* id, const QString& text, bool on)
{
    QAction* const action = menu.addAction(text, this, &MapStyleBar::apply);
    action->setObjectName(id);
    action->setCheckable(true);
    action->setChecked(on);
    return action;
}

QDoubleSpinBox* MapStyleBar::addLimit(QMenu& menu, const QString& label, const QString& name)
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
    // An item of its own, since in a menu Tab goes from item to item.
    auto* const line = new QWidget;
    line->setFocusPolicy(Qt::TabFocus);
    line->setFocusProxy(box);
    auto* const layout = new QHBoxLayout(line);
    layout->setContentsMargins(8, 3, 8, 3);
    layout->addWidget(plainLabel(label), 1);
    layout->addWidget(box);
    auto* const item = new QWidgetAction(&menu);
    item->setDefaultWidget(line);
    menu.addAction(item);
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
