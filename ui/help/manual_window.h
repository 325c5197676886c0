#pragma once

#include "ui/help/manual_view.h"

#include <QDialog>

namespace rowsmith {

/// The manual, with the pages that the README lists at its side.
class ManualWindow : public QDialog {
    Q_OBJECT

public:
    /// Shows the one that `owner` has, or a new one. With no `path`, it stays at its page.
    static void open(QWidget& owner, const QString& path = {});

private:
    explicit ManualWindow(QWidget& owner);

    ManualView* view_;
};

} // namespace rowsmith
