#pragma once

#include <QLabel>
#include <QTimer>

namespace rowsmith {

/// A note beside the thing that it is about, such as why an edit was refused. It goes by itself after a while.
class Callout : public QLabel {
    Q_OBJECT

public:
    /// It floats over the window of `owner`.
    explicit Callout(QWidget* owner);

    /// `target` is in the coordinates of `widget`.
    void showBeside(const QWidget& widget, QRect target, const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* owner_;
    QTimer timeout_;
};

} // namespace rowsmith
