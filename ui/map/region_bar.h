#pragma once

#include "ui/common/callout.h"
#include "ui/map/map_view.h"
#include "ui/models/document.h"

#include <QToolBar>

class QLineEdit;

namespace rowsmith {

/// Raises, lowers or flattens the region that is selected in a map view, each as one undo step.
class RegionBar : public QWidget {
    Q_OBJECT

public:
    RegionBar(Document& document, MapView& view, QWidget* parent = nullptr);

    const QList<QAction*>& operations() const { return operations_; }

signals:
    /// What an operation really did, since heights are rounded as they are stored.
    void reported(const QString& outcome);

private:
    /// `newHeight` takes a sample's height and the number that the user typed.
    void addOperation(const char* id, const QString& text, const QString& tip, const QString& label,
                      const std::function<double(double, double)>& newHeight);
    void run(const QString& label, const std::function<double(double, double)>& newHeight);
    void showRegion();

    Document& document_;
    MapView& view_;
    QToolBar* tools_;
    QLineEdit* amount_;
    QLabel* extent_;
    Callout* callout_;
    QList<QAction*> operations_;
};

} // namespace rowsmith
