// Drives the real window for bench.py. Each line of input is a JSON request, such as {"work": "sort", "column": 3},
// and is answered by a line of figures in milliseconds, or by {"skipped": reason}.

#include "core/bytes/error.h"
#include "core/query/clipboard.h"
#include "tests/bench/window_clock.h"
#include "ui/common/change_preview.h"
#include "ui/common/task.h"
#include "ui/models/cell_roles.h"
#include "ui/models/open_tables.h"
#include "ui/window/main_window.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QJsonDocument>
#include <QJsonObject>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollBar>
#include <QTemporaryDir>

#include <iostream>

namespace rowsmith {
namespace {

using Request = QJsonObject;
using Figures = QJsonObject;

class WindowBench {
public:
    WindowBench()
    {
        clock_.start();
        window_.show();
        window_.activateWindow();
        clock_.untilPainted({&window_});
    }

    Figures answer(const Request& request)
    {
        const std::map<QString, std::function<Figures()>> works{
            {"open", [&] { return open(request["path"].toString()); }},
            {"scrollGrid", [&] { return scroll(grid()); }},
            {"scrollSelectedGrid", [&] { return scrollSelectedGrid(); }},
            {"scrollHex", [&] { return scroll(window_.hexPane().view()); }},
            {"scrollPool", [&] { return scroll(poolView()); }},
            {"wholeMap", [&] { return wholeMap(); }},
            {"panMap", [&] { return moveMap([](MapCamera& camera) { camera.panBy({-23, -11}); }); }},
            {"zoomMap", [&] { return moveMap([](MapCamera& camera) { camera.zoomBy(1.9, {300, 200}); }); }},
            {"selectAll", [&] { return selectWithControl(Qt::Key_A); }},
            {"selectColumn", [&] { return selectWithControl(Qt::Key_Space); }},
            {"sort", [&] { return sort(request["column"].toInt()); }},
            {"filter", [&] { return filter(request["boxes"].toObject()); }},
            {"find", [&] { return findAbsentText(); }},
            {"paste", [&] { return paste(); }},
            {"update", [&] { return update(request["assignment"].toString()); }},
            {"edit", [&] { return editAndUndo(request); }},
            {"insertRow", [&] { return insertRow(); }},
            {"compareByOffset", [&] { return compare(request, CompareMode::ByOffset); }},
            {"compareByStructure", [&] { return compare(request, CompareMode::ByStructure); }},
            {"save", [&] { return save(request); }},
        };
        clock_.resetLongestStall();
        try {
            Figures figures = works.at(request["work"].toString())();
            settle();
            figures["stall"] = clock_.longestStall();
            return figures;
        } catch (const Error& error) {
            return {{"skipped", error.what()}};
        }
    }

private:
    Document& document() const { return window_.tabs().currentPage()->document(); }
    GridView& grid() const { return window_.tabs().currentPage()->grid(); }
    QWidget* hexViewport() const { return window_.hexPane().view().viewport(); }
    PoolModel* poolModel() const { return window_.poolPane().findChild<PoolModel*>(); }
    void trigger(const char* action) const { window_.findChild<QAction*>(action)->trigger(); }

    CellView& poolView() const
    {
        if (poolModel()->rowCount() == 0) {
            throw Error("it has no strings");
        }
        const QList<CellView*> views = window_.poolPane().findChildren<CellView*>();
        return **std::ranges::find(views, poolModel(), &CellView::model);
    }

    /// Lets background work end, so that it does not slow the next measurement.
    void settle()
    {
        const MapPanel* const map = window_.tabs().currentPage()->map();
        QGuiApplication::sync();
        clock_.waitFor([&] {
            return document().reviewIsCurrent() && !window_.tabs().currentPage()->isCatchingUp() &&
                   !poolModel()->isFiltering() && !window_.navigator().isLabelling() &&
                   !window_.comparePane().isComparing() && (map == nullptr || map->view().isSharp());
        });
        QGuiApplication::sync();
    }

    QModelIndex goTo(int row, int column)
    {
        const QModelIndex index = grid().tableModel().index(row, column);
        grid().goTo(index);
        settle();
        return index;
    }

    QModelIndex goTo(const Request& cell) { return goTo(cell["row"].toInt(), cell["column"].toInt()); }
    void goToMiddle() { goTo(grid().tableModel().rowCount() / 2, firstScrollingColumn()); }

    int firstScrollingColumn() const { return static_cast<int>(document().table().layout().traits().keyWidth); }

    /// As a cell's editor does when it commits.
    void type(const QModelIndex& index, const Request& request) const
    {
        if (!grid().tableModel().setData(index, request["text"].toString(), Qt::EditRole)) {
            throw Error(index.data(RefusalRole).toString().toStdString());
        }
    }

    void undo()
    {
        settle();
        trigger("undo");
    }

    /// The median of many frames. `move` changes what the viewport shows.
    Figures frames(const QWidget* viewport, const std::function<void()>& move)
    {
        std::array<double, 11> times{};
        for (double& time : times) {
            clock_.start();
            move();
            time = clock_.untilPainted({viewport});
        }
        std::ranges::sort(times);
        return {{"time", times[times.size() / 2]}};
    }

    /// The time until the grid shows a change, and until the hex pane does too.
    Figures showing(const std::function<void()>& change)
    {
        const QObject scope;
        QObject::connect(&document(), &Document::imageChanged, &scope, [&] { clock_.forgetPaintOf(hexViewport()); });
        clock_.start();
        change();
        const double inGrid = clock_.untilPainted({grid().viewport()});
        clock_.waitFor([&] { return !document().isEncoding(); });
        return {{"grid", inGrid}, {"hex", clock_.untilPainted({hexViewport()})}};
    }

    Figures open(const QString& path)
    {
        clock_.start();
        window_.tabs().open(path);
        return {{"time", clock_.untilPainted({grid().viewport()})}};
    }

    /// Each frame jumps as a dragged scroll bar does, so nothing of the last one can be reused.
    Figures scroll(const QAbstractScrollArea& view)
    {
        QScrollBar& bar = *view.verticalScrollBar();
        if (bar.maximum() < 2 * bar.pageStep() || bar.maximum() == 0) {
            throw Error("there is too little to scroll");
        }
        const int step = std::max(bar.pageStep(), bar.maximum() / 97);
        return frames(view.viewport(), [&] { bar.setValue((bar.value() + step) % bar.maximum()); });
    }

    Figures scrollSelectedGrid()
    {
        selectWithControl(Qt::Key_A);
        return scroll(grid());
    }

    MapView& mapView() const
    {
        const MapPanel* const map = window_.tabs().currentPage()->map();
        if (map == nullptr) {
            throw Error("it is no map");
        }
        return map->view();
    }

    /// From the table alone, as on opening, to a sharp picture of all of it.
    Figures wholeMap()
    {
        MapView& view = mapView();
        clock_.start();
        view.setTerrain(Terrain(document().table()));
        view.setMapStyle(defaultStyle(view.terrain()));
        view.fitAll();
        clock_.waitFor([&] { return view.isSharp(); });
        clock_.forgetPaintOf(&view);
        view.update();
        return {{"time", clock_.untilPainted({&view})}};
    }

    Figures moveMap(const std::function<void(MapCamera&)>& move)
    {
        MapView& view = mapView();
        view.fitAll();
        return frames(&view, [&] { view.moveCamera(move); });
    }

    Figures selectWithControl(Qt::Key key)
    {
        goToMiddle();
        QKeyEvent press(QEvent::KeyPress, key, Qt::ControlModifier);
        clock_.start();
        QCoreApplication::sendEvent(&grid(), &press);
        return {{"time", clock_.untilPainted({grid().viewport()})}};
    }

    Figures sort(int column)
    {
        goTo(0, column);
        clock_.start();
        trigger("sortAscending");
        const double time = clock_.untilPainted({grid().viewport()});
        trigger("fileOrder");
        return {{"time", time}};
    }

    /// From the last box being filled in.
    Figures filter(const QJsonObject& boxes)
    {
        RowFiltering& filtering = window_.tabs().currentPage()->filtering();
        for (const QString& column : boxes.keys()) {
            settle();
            clock_.start();
            filtering.setBox(column.toUInt(), boxes[column].toString());
            clock_.waitFor([&] { return !filtering.isRunning(); });
        }
        clock_.forgetPaintOf(grid().viewport());
        grid().viewport()->update();
        const double time = clock_.untilPainted({grid().viewport()});
        filtering.clear();
        return {{"time", time}};
    }

    /// Text that no cell has, so that every one is looked at.
    Figures findAbsentText()
    {
        FindBar& bar = window_.tabs().currentPage()->findBar();
        goTo(0, 0);
        bar.findChild<QLineEdit*>()->setText("quixotic zephyr");
        clock_.start();
        bar.findAgain(FindDirection::Next);
        const double time = clock_.untilPainted({&bar});
        bar.hide();
        return {{"time", time}};
    }

    /// 10,000 rows of up to 50 columns after the key, pasted one row further down.
    Figures paste()
    {
        const Sheet sheet = grid().sheet();
        const auto first = static_cast<std::size_t>(firstScrollingColumn());
        const auto isFixed = [](const Column& column) { return column.derived; };
        const auto end = static_cast<std::size_t>(std::ranges::find_if(sheet.table.columns(), isFixed) -
                                                  sheet.table.columns().begin());
        const Area block{{0, std::min<std::size_t>(10'000, sheet.ids().size() - 1)},
                         {first, std::min<std::size_t>(50, end - first)}};
        QApplication::clipboard()->setText(QString::fromStdString(copyCells(sheet, {block})));
        goTo(1, firstScrollingColumn());
        grid().setFocus();
        return changeAndUndo([&] { trigger("paste"); });
    }

    /// What the console does, without waiting for an answer to its preview.
    Figures update(const QString& assignment)
    {
        return changeAndUndo([&] {
            const std::vector<NamedTable> tables = namedTablesOf(window_.tabs().files());
            const std::string sql = "UPDATE " + nameForTyping(tables.front().name) + " SET " + assignment.toStdString();
            const SqlOutcome outcome = Task<SqlOutcome>([&](const std::stop_token& stop) {
                                           return runSql(catalogOf(tables), sql, stop);
                                       }).await(&window_, "SQL");
            ChangePreview(&window_, "SQL").showChanges({{"table", &outcome.changes.begin()->second}});
            document().push("SQL", outcome.changes.begin()->second.edit());
        });
    }

    Figures changeAndUndo(const std::function<void()>& change)
    {
        const int steps = document().undoStack().index();
        clock_.start();
        change();
        if (document().undoStack().index() == steps) {
            throw Error("it changed nothing");
        }
        clock_.forgetPaintOf(grid().viewport());
        const double time = clock_.untilPainted({grid().viewport()});
        undo();
        return {{"time", time}};
    }

    Figures editAndUndo(const Request& request)
    {
        const QModelIndex index = goTo(request);
        Figures figures = showing([&] { type(index, request); });
        settle();
        figures["undone"] = showing([&] { trigger("undo"); }).value("hex");
        return figures;
    }

    /// The menu's command, without the question that it asks where rows go by position.
    Figures insertRow()
    {
        goToMiddle();
        const int row = grid().currentIndex().row();
        Figures figures = showing([&] {
            grid().tableModel().addRows(
                "insertion", row, [row](EditBuilder& edit) { edit.insertRows(static_cast<std::size_t>(row), 1); });
            grid().goTo(grid().tableModel().indexOf(static_cast<RowId>(document().table().idCount() - 1),
                                                    static_cast<std::size_t>(firstScrollingColumn())));
        });
        undo();
        return figures;
    }

    Figures compare(const Request& request, CompareMode mode)
    {
        ComparePane& pane = window_.comparePane();
        pane.setMode(mode);
        type(goTo(request), request);
        settle();
        const QWidget* const bytes = pane.findChild<ByteView*>()->viewport();
        const QObject scope;
        QObject::connect(&pane, &ComparePane::busyChanged, &scope, [&] { clock_.forgetPaintOf(bytes); });
        clock_.start();
        trigger("compare");
        clock_.waitFor([&] { return !pane.isComparing() && pane.comparison() != nullptr; });
        const double time = clock_.untilPainted({bytes});
        if (pane.comparison()->isIdentical() || pane.comparison()->mode() != mode) {
            qFatal("The comparison is not the one that was asked for.");
        }
        window_.bringForward(window_.hexPane());
        undo();
        return {{"time", time}};
    }

    Figures save(const Request& request)
    {
        type(goTo(request), request);
        settle();
        clock_.start();
        window_.tabs().saveAs(*window_.tabs().currentPage(), request["path"].toString());
        const double time = clock_.untilPainted({});
        undo();
        return {{"time", time}};
    }

    WindowClock clock_;
    MainWindow window_;
};

} // namespace
} // namespace rowsmith

int main(int argc, char** argv)
{
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toLocal8Bit());
    qputenv("XDG_DATA_HOME", settings.path().toLocal8Bit());
    const QApplication application(argc, argv);
    rowsmith::WindowBench bench;
    for (std::string line; std::getline(std::cin, line);) {
        const QJsonObject figures = bench.answer(QJsonDocument::fromJson(QByteArray::fromStdString(line)).object());
        std::cout << QJsonDocument(figures).toJson(QJsonDocument::Compact).toStdString() << '\n' << std::flush;
    }
}
