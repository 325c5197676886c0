#pragma once

#include <QElapsedTimer>
#include <QPointer>
#include <QSet>
#include <QTimer>
#include <QWidget>

#include <functional>

namespace rowsmith {

/// Turns the event loop, and times how long work takes to reach the screen and how long the loop stands still.
/// Times are in milliseconds.
class WindowClock : public QObject {
public:
    WindowClock();

    /// Starts a measurement. Nothing counts as painted yet.
    void start();
    void forgetPaintOf(const QWidget* widget) { painted_.remove(widget); }
    /// The time from `start` until the widgets have painted and the X server has taken all that was drawn.
    double untilPainted(std::initializer_list<const QWidget*> widgets);
    void waitFor(const std::function<bool()>& isDone);

    void resetLongestStall();
    double longestStall();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void noteTurn();
    void stopAtMessage();

    QElapsedTimer sinceStart_;
    QElapsedTimer sinceTurn_;
    QTimer heartbeat_;
    QTimer watchdog_;
    QPointer<const QWidget> lastMessage_;
    QSet<const QObject*> painted_;
    double longestStall_ = 0;
};

} // namespace rowsmith
