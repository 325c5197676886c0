#pragma once

#include "core/table/column.h"
#include "ui/common/list_editor.h"

namespace rowsmith {

/// Edits a number as text, with a list of its bits below. A click, or the arrows and Space, turns one on or off.
class FlagsEditor : public ListEditor {
    Q_OBJECT

public:
    FlagsEditor(Column column, QWidget* parent);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::optional<std::uint64_t> bits() const;
    void toggle(int bit);
    void showBits();

    Column column_;
};

} // namespace rowsmith
