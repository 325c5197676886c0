#pragma once

#include "core/terrain/png_export.h"
#include "ui/common/callout.h"
#include "ui/map/map_style_bar.h"
#include "ui/models/selection.h"

class QLineEdit;

namespace rowsmith {

/// A map document's view and its tools, kept in step with the edits and the selection. Its actions are for a menu.
class MapPanel : public QWidget {
    Q_OBJECT

public:
    MapPanel(Document& document, Selection& selection, QWidget* parent = nullptr);

    MapView& view() const { return *view_; }
    void askForPosition();
    /// In the view's present style. Asks for the file and the kind if `path` is empty.
    void exportImage(QString path = {}, PngKind kind = PngKind::Colour);

private:
    void followEdit(const Edit& edit);
    void followSelection(bool reveal);
    void describe(QPointF sample);
    void pick(QPointF sample);
    void goToTypedPosition();

    Document& document_;
    Selection& selection_;
    MapView* view_;
    MapStyleBar* styleBar_;
    QLineEdit* position_;
    QLabel* readout_;
    Callout* callout_;
    std::optional<RowId> selectedRow_;
};

} // namespace rowsmith
