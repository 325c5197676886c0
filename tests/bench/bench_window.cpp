// Drives the real window for bench.py. Each line of input is a JSON request, such as {"work": "sort", "column": 3},
// and is answered by a line of figures in milliseconds, or by {"skipped": reason}.

#include "tests/bench/bench_window.h"

#include "core/bytes/error.h"

#include <QAction>
#include <QApplication>
#include <QJsonDocument>
#include <QTemporaryDir>

#include <iostream>

namespace rowsmith {

BenchWindow::BenchWindow()
{
    clock_.start();
    window_.show();
    window_.activateWindow();
    clock_.untilPainted({&window_});
}

void BenchWindow::trigger(const QString& action) const
{
    QPointer<QAction>& known = actions_[action];
    known = known ? known.data() : window_.findChild<QAction*>(action);
    known->trigger();
}

void BenchWindow::settle()
{
    QGuiApplication::sync();
    clock_.waitFor([&] {
        return window_.tabs().currentPage() == nullptr ||
               (document().reviewIsCurrent() && !page().isCatchingUp() &&
                !window_.poolPane().findChild<PoolModel*>()->isFiltering() && !window_.navigator().isLabelling() &&
                !window_.comparePane().isComparing() && (page().map() == nullptr || page().map()->view().isSharp()));
    });
    QGuiApplication::sync();
}

namespace {

void answerRequests()
{
    BenchWindow bench;
    Works works = targetWorks(bench);
    works.merge(actionWorks(bench));
    for (std::string line; std::getline(std::cin, line);) {
        const Request request = QJsonDocument::fromJson(QByteArray::fromStdString(line)).object();
        bench.clock().resetLongestStall();
        Figures figures;
        try {
            figures = works.at(request["work"].toString())(request);
            bench.settle();
            figures["stall"] = bench.clock().longestStall();
        } catch (const Error& error) {
            figures = {{"skipped", error.what()}};
        }
        std::cout << QJsonDocument(figures).toJson(QJsonDocument::Compact).toStdString() << '\n' << std::flush;
    }
}

} // namespace
} // namespace rowsmith

int main(int argc, char** argv)
{
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toLocal8Bit());
    qputenv("XDG_DATA_HOME", settings.path().toLocal8Bit());
    const QApplication application(argc, argv);
    rowsmith::answerRequests();
}
