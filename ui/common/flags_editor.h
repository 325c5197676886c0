#pragma once

#include "core/table/column.h"

#include <QLineEdit>
#include <QListWidget>
#include <QPointer>

namespace rowsmith {

/// Edits a number as text, with a list of its bits below. A click, or the arrows and Space, turns one on or off.
class FlagsEditor : public QLineEdit {
    Q_OBJECT

public:
    FlagsEditor(Column column, QWidget* parent);
    ~FlagsEditor() override;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void moveEvent(QMoveEvent* event) override;

private:
    std::optional<std::uint64_t> bits() const;
    void toggle(int bit);
    void showBits();
    void placeList();

    Column column_;
    /// A child of the window, so that a low view does not cut it off.
    QPointer<QListWidget> list_;
};

} // namespace rowsmith
