#pragma once

#include "tests/bench/window_clock.h"
#include "ui/window/main_window.h"

#include <QJsonObject>

namespace rowsmith {

using Request = QJsonObject;
using Figures = QJsonObject;
/// By the name that a request gives as its "work". Work that does not apply throws Error.
using Works = std::map<QString, std::function<Figures(const Request&)>>;

/// The real window, and the clock that times it.
class BenchWindow {
public:
    BenchWindow();

    WindowClock& clock() { return clock_; }
    MainWindow& window() { return window_; }
    DocumentPage& page() const { return *window_.tabs().currentPage(); }
    Document& document() const { return page().document(); }
    GridView& grid() const { return page().grid(); }

    void trigger(const QString& action) const;
    /// Lets background work end, so that it does not slow the next measurement.
    void settle();

private:
    WindowClock clock_;
    MainWindow window_;
    /// Searching the window for one takes as long as the quickest work.
    mutable std::map<QString, QPointer<QAction>> actions_;
};

/// The work that has a target of its own.
Works targetWorks(BenchWindow& bench);
/// Any action of the menus, and what leads up to one.
Works actionWorks(BenchWindow& bench);

} // namespace rowsmith
