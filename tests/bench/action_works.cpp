#include "core/bytes/error.h"
#include "tests/bench/bench_window.h"
#include "ui/history/stepping.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QJsonArray>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QProgressBar>

namespace rowsmith {
namespace {

/// While it lives, each dialog is answered as soon as it shows: with the next path, or else with yes.
class DialogAnswerer : public QObject {
public:
    explicit DialogAnswerer(QJsonArray paths) : paths_(std::move(paths)) { qApp->installEventFilter(this); }

    /// What the window said, if it reported a failure.
    const QString& failure() const { return failure_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (auto* const dialog = qobject_cast<QDialog*>(watched);
            dialog != nullptr && event->type() == QEvent::Show && dialog->findChild<QProgressBar*>() == nullptr) {
            QTimer::singleShot(0, dialog, [this, dialog] { answer(*dialog); });
        }
        return false;
    }

private:
    void answer(QDialog& dialog)
    {
        if (auto* const files = qobject_cast<QFileDialog*>(&dialog)) {
            if (paths_.isEmpty()) {
                failure_ = "it needs a file";
                dialog.reject();
            } else {
                files->findChild<QLineEdit*>("fileNameEdit")->setText(paths_.takeAt(0).toString());
                dialog.accept();
            }
            return;
        }
        if (const auto* const box = qobject_cast<QMessageBox*>(&dialog);
            box && box->icon() >= QMessageBox::Warning && box->buttons().size() == 1) {
            failure_ = box->text() + u' ' + box->informativeText();
        }
        const auto* const box = dialog.findChild<QDialogButtonBox*>();
        for (QAbstractButton* button : box != nullptr ? box->buttons() : QList<QAbstractButton*>()) {
            if (const auto role = box->buttonRole(button);
                button->isEnabled() && (role == QDialogButtonBox::AcceptRole || role == QDialogButtonBox::YesRole)) {
                button->click();
                return;
            }
        }
        dialog.reject();
    }

    QJsonArray paths_;
    QString failure_;
};

void gatherActionNames(const QWidget& menu, QJsonArray& names)
{
    for (const QAction* action : menu.actions()) {
        if (action->menu() != nullptr) {
            gatherActionNames(*action->menu(), names);
        } else if (!action->objectName().isEmpty()) {
            names.append(action->objectName());
        }
    }
}

/// Into the box that has the keyboard, followed by the key that carries it out.
void enterText(const QString& text)
{
    QWidget* const box = QApplication::focusWidget();
    auto* const editor = qobject_cast<QPlainTextEdit*>(box);
    if (editor != nullptr) {
        editor->setPlainText(text);
    } else if (auto* const line = qobject_cast<QLineEdit*>(box)) {
        line->selectAll();
        line->insert(text);
    } else {
        throw Error("nothing takes the text");
    }
    QKeyEvent press(QEvent::KeyPress, Qt::Key_Return, editor != nullptr ? Qt::ControlModifier : Qt::NoModifier);
    QCoreApplication::sendEvent(box, &press);
}

/// Until the background work that follows has ended too, and the window has painted.
Figures timeUntilSettled(BenchWindow& bench, const Request& request, const std::function<void()>& work)
{
    const DialogAnswerer answerer(request["paths"].toArray());
    bench.clock().start();
    work();
    bench.settle();
    QCoreApplication::processEvents();
    const double time = bench.clock().untilPainted({});
    if (!answerer.failure().isEmpty()) {
        throw Error(answerer.failure().toStdString());
    }
    return {{"time", time}, {"step", bench.document().undoStack().index()}};
}

Figures runAction(BenchWindow& bench, const Request& request)
{
    const QString name = request["name"].toString();
    if (!bench.window().findChild<QAction*>(name)->isEnabled()) {
        throw Error("it is disabled");
    }
    return timeUntilSettled(bench, request, [&] {
        bench.trigger(name);
        if (request.contains("text")) {
            enterText(request["text"].toString());
        }
    });
}

/// Every row of the columns from "first" to "last", or one "row" of them. The grid takes the keyboard.
Figures selectCells(BenchWindow& bench, const Request& request)
{
    bench.window().activateWindow();
    bench.clock().waitFor([&] { return bench.window().isActiveWindow(); });
    GridView& grid = bench.grid();
    const TableModel& model = grid.tableModel();
    const QModelIndex first = model.index(request["row"].toInt(0), request["first"].toInt());
    grid.setFocus();
    grid.goTo(first);
    grid.selectionModel()->select(
        {first, model.index(request["row"].toInt(model.rowCount() - 1), request["last"].toInt())},
        QItemSelectionModel::ClearAndSelect);
    return {{"rows", model.rowCount()}};
}

/// Each is a step of its own, in another row.
Figures typeCells(BenchWindow& bench, const Request& request)
{
    return timeUntilSettled(bench, request, [&] {
        TableModel& model = bench.grid().tableModel();
        for (int nth = 0; nth < request["count"].toInt(); ++nth) {
            model.setData(model.index(nth * 37 % model.rowCount(), request["column"].toInt()),
                          QString::number(1'000'000 + nth), Qt::EditRole);
            QCoreApplication::processEvents();
        }
    });
}

} // namespace

Works actionWorks(BenchWindow& bench)
{
    return {
        {"actionNames",
         [&](const Request&) {
             QJsonArray names;
             gatherActionNames(*bench.window().menuBar(), names);
             return Figures{{"names", names}};
         }},
        {"action", [&](const Request& request) { return runAction(bench, request); }},
        {"select", [&](const Request& request) { return selectCells(bench, request); }},
        {"typeCells", [&](const Request& request) { return typeCells(bench, request); }},
        {"goToStep",
         [&](const Request& request) {
             return timeUntilSettled(bench, request,
                                     [&] { stepTo(bench.document(), request["step"].toInt(), &bench.window()); });
         }},
    };
}

} // namespace rowsmith
