#pragma once

#include "ui/common/callout.h"
#include "ui/common/pane.h"
#include "ui/common/steady_label.h"
#include "ui/hex/byte_inspector.h"
#include "ui/hex/byte_view.h"

class QLineEdit;

namespace rowsmith {

/// The bytes that Save would write, with the name and the values of the one under the cursor.
class HexPane : public Pane {
    Q_OBJECT

public:
    explicit HexPane(QWidget* parent = nullptr);

    ByteView& view() const { return *view_; }
    void askForOffset();
    bool finishEditing() override;

protected:
    void documentChanged() override;

private:
    QWidget* makeSidebar();
    void showImage();
    void followSelection(bool reveal);
    void describeCursor();
    void pick(std::size_t offset, bool extending);
    void goToTypedOffset();
    bool mayTypeAt(std::size_t offset);
    void overwrite(std::size_t offset, char byte);
    void explain(std::size_t offset, const QString& reason);

    ByteView* view_;
    QLineEdit* offset_;
    SteadyLabel* name_;
    SteadyLabel* detail_;
    ByteInspector* inspector_;
    Callout* callout_;
};

} // namespace rowsmith
