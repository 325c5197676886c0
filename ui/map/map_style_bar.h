#pragma once

#include "ui/map/map_view.h"

#include <QToolBar>

class QComboBox;
class QDoubleSpinBox;

namespace rowsmith {

/// Chooses what a map view shows: the layer, what lies over it, and the range of heights that the colours span.
class MapStyleBar : public QToolBar {
    Q_OBJECT

public:
    explicit MapStyleBar(MapView& view, QWidget* parent = nullptr);

    /// Call also when the view has a new terrain: the range follows the heights until the user sets it.
    void apply();

    const QList<QAction*>& menus() const { return menus_; }

private:
    QMenu* addDropDown(const QString& title);
    QAction* addSwitch(QMenu& menu, const char* id, const QString& text, bool on);
    QDoubleSpinBox* addLimit(QMenu& menu, const QString& label, const QString& name);

    MapView& view_;
    QComboBox* layer_;
    QList<QAction*> menus_;
    QAction* shading_ = nullptr;
    QAction* roads_ = nullptr;
    QAction* automatic_ = nullptr;
    QDoubleSpinBox* low_ = nullptr;
    QDoubleSpinBox* high_ = nullptr;
};

} // namespace rowsmith
