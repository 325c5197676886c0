#include "core/bytes/error.h"
#include "core/query/clipboard.h"
#include "tests/bench/bench_window.h"
#include "ui/common/change_preview.h"
#include "ui/common/task.h"
#include "ui/models/cell_roles.h"
#include "ui/models/open_tables.h"

#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollBar>

namespace rowsmith {
namespace {

class TargetWorks {
public:
    explicit TargetWorks(BenchWindow& bench) : bench_(bench), clock_(bench.clock()), window_(bench.window()) {}

    Works list()
    {
        return {
            {"open", [this](const Request& request) { return open(request["path"].toString()); }},
            {"scrollGrid", [this](const Request&) { return scroll(grid()); }},
            {"scrollSelectedGrid", [this](const Request&) { return scrollSelectedGrid(); }},
            {"scrollHex", [this](const Request&) { return scroll(window_.hexPane().view()); }},
            {"scrollPool", [this](const Request&) { return scroll(poolView()); }},
            {"wholeMap", [this](const Request&) { return wholeMap(); }},
            {"panMap", [this](const Request&) { return moveMap([](MapCamera& camera) { camera.panBy({-23, -11}); }); }},
            {"zoomMap",
             [this](const Request&) { return moveMap([](MapCamera& camera) { camera.zoomBy(1.9, {300, 200}); }); }},
            {"selectAll", [this](const Request&) { return selectWithControl(Qt::Key_A); }},
            {"selectColumn", [this](const Request&) { return selectWithControl(Qt::Key_Space); }},
            {"sort", [this](const Request& request) { return sort(request["column"].toInt()); }},
            {"filter", [this](const Request& request) { return filter(request["boxes"].toObject()); }},
            {"find", [this](const Request&) { return findAbsentText(); }},
            {"paste", [this](const Request&) { return paste(); }},
            {"update", [this](const Request& request) { return update(request["assignment"].toString()); }},
            {"edit", [this](const Request& request) { return editAndUndo(request); }},
            {"insertRow", [this](const Request&) { return insertRow(); }},
            {"compareByOffset", [this](const Request& request) { return compare(request, CompareMode::ByOffset); }},
            {"compareByStructure",
             [this](const Request& request) { return compare(request, CompareMode::ByStructure); }},
            {"save", [this](const Request& request) { return save(request); }},
        };
    }

private:
    Document& document() const { return bench_.document(); }
    GridView& grid() const { return bench_.grid(); }
    QWidget* hexViewport() const { return window_.hexPane().view().viewport(); }
    PoolModel* poolModel() const { return window_.poolPane().findChild<PoolModel*>(); }

    CellView& poolView() const
    {
        if (poolModel()->rowCount() == 0) {
            throw Error("it has no strings");
        }
        const QList<CellView*> views = window_.poolPane().findChildren<CellView*>();
        return **std::ranges::find(views, poolModel(), &CellView::model);
    }

    QModelIndex goTo(int row, int column)
    {
        const QModelIndex index = grid().tableModel().index(row, column);
        grid().goTo(index);
        bench_.settle();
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
        bench_.settle();
        bench_.trigger("undo");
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
        const MapPanel* const map = bench_.page().map();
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
        bench_.trigger("sortAscending");
        const double time = clock_.untilPainted({grid().viewport()});
        bench_.trigger("fileOrder");
        return {{"time", time}};
    }

    /// From the last box being filled in.
    Figures filter(const QJsonObject& boxes)
    {
        RowFiltering& filtering = bench_.page().filtering();
        for (const QString& column : boxes.keys()) {
            bench_.settle();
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
        FindBar& bar = bench_.page().findBar();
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
        return changeAndUndo([&] { bench_.trigger("paste"); });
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
        bench_.settle();
        figures["undone"] = showing([&] { bench_.trigger("undo"); }).value("hex");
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
        bench_.settle();
        const QWidget* const bytes = pane.findChild<ByteView*>()->viewport();
        const QObject scope;
        QObject::connect(&pane, &ComparePane::busyChanged, &scope, [&] { clock_.forgetPaintOf(bytes); });
        clock_.start();
        bench_.trigger("compare");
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
        bench_.settle();
        clock_.start();
        window_.tabs().saveAs(bench_.page(), request["path"].toString());
        const double time = clock_.untilPainted({});
        undo();
        return {{"time", time}};
    }

    BenchWindow& bench_;
    WindowClock& clock_;
    MainWindow& window_;
};

} // namespace

Works targetWorks(BenchWindow& bench)
{
    static TargetWorks works(bench);
    return works.list();
}

} // namespace rowsmith
