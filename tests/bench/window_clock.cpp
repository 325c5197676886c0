#include "tests/bench/window_clock.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QMessageBox>

#include <algorithm>

namespace rowsmith {
namespace {

using namespace std::chrono_literals;

double millisecondsOf(const QElapsedTimer& timer)
{
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

} // namespace

WindowClock::WindowClock()
{
    QCoreApplication::instance()->installEventFilter(this);
    connect(&heartbeat_, &QTimer::timeout, this, &WindowClock::noteTurn);
    heartbeat_.setTimerType(Qt::PreciseTimer);
    heartbeat_.start(1ms);
    connect(&watchdog_, &QTimer::timeout, this, &WindowClock::stopAtMessage);
    watchdog_.start(1s);
    resetLongestStall();
}

void WindowClock::start()
{
    painted_.clear();
    sinceStart_.start();
}

double WindowClock::untilPainted(std::initializer_list<const QWidget*> widgets)
{
    waitFor([&] { return std::ranges::all_of(widgets, [&](const QWidget* one) { return painted_.contains(one); }); });
    QGuiApplication::sync();
    return millisecondsOf(sinceStart_);
}

void WindowClock::waitFor(const std::function<bool()>& isDone)
{
    const QDeadlineTimer deadline(60s);
    while (!isDone()) {
        if (deadline.hasExpired()) {
            qFatal("The window did not finish within a minute.");
        }
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

void WindowClock::resetLongestStall()
{
    longestStall_ = 0;
    sinceTurn_.start();
}

double WindowClock::longestStall()
{
    noteTurn();
    return longestStall_;
}

bool WindowClock::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Paint) {
        painted_.insert(watched);
    }
    return false;
}

void WindowClock::noteTurn()
{
    longestStall_ = std::max(longestStall_, millisecondsOf(sinceTurn_));
    sinceTurn_.start();
}

/// Nobody would ever answer a message that is still there.
void WindowClock::stopAtMessage()
{
    const auto* const box = qobject_cast<const QMessageBox*>(QApplication::activeModalWidget());
    if (box != nullptr && std::exchange(lastMessage_, box) == box) {
        qFatal("The window says: %s %s", qPrintable(box->text()), qPrintable(box->informativeText()));
    }
}

} // namespace rowsmith
