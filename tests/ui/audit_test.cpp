// Rules that hold for every part of the window, checked on a walk through all of its panes and dialogs.

#include "tests/ui/driver.h"
#include "ui/window/translations.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDockWidget>
#include <QFileDialog>
#include <QLibraryInfo>
#include <QLineEdit>
#include <QMenuBar>
#include <QMutex>
#include <QProcess>
#include <QProgressBar>
#include <QSpinBox>
#include <QTextDocument>
#include <QTranslator>

using namespace rowsmith;
using namespace rowsmith::test;

namespace {

/// In every name and text of the walk's files. It is a tag to a label or a tool tip, and a mnemonic to a menu.
const QString bait = "<h1>x&y";

using Visit = std::function<void(QWidget&)>;

/// Visits the widgets of each of our dialogs, and closes those that the Driver does not answer.
class DialogVisitor : public QObject {
public:
    explicit DialogVisitor(std::function<void(QWidget&)> visit) : visit_(std::move(visit))
    {
        QCoreApplication::instance()->installEventFilter(this);
    }

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        auto* const dialog = qobject_cast<QDialog*>(watched);
        if (event->type() == QEvent::Show && dialog != nullptr && qobject_cast<QFileDialog*>(dialog) == nullptr &&
            dialog->findChild<QProgressBar*>() == nullptr) {
            visit_(*dialog);
            ++count;
            if (qobject_cast<QMessageBox*>(dialog) == nullptr && qobject_cast<ChangePreview*>(dialog) == nullptr) {
                QTimer::singleShot(0, dialog, &QDialog::reject);
            }
        }
        return false;
    }

    int count = 0;

private:
    Visit visit_;
};

Tbl baitedTable(std::int64_t cost)
{
    const std::u16string text = bait.toStdU16String();
    return {.name = text,
            .columns = {{u"ID"}, {text, Tbl::Type::String}, {text + u"cost"}, {u"localizedTextIdName"}},
            .rows = {{1, text, cost, 2}, {2, text, 7, 9}}};
}

void walk(Driver& ui, const Visit& visit)
{
    const auto visitAll = [&](QWidget& top) {
        // A visit that fills a menu may delete others.
        const QList<QWidget*> widgets = top.findChildren<QWidget*>() << &top;
        for (const QPointer<QWidget>& widget : QList<QPointer<QWidget>>(widgets.begin(), widgets.end())) {
            if (widget && (widget->isVisibleTo(&top) || widget->inherits("QMenu"))) {
                visit(*widget);
            }
        }
    };
    const DialogVisitor dialogs(visitAll);
    const auto step = [&](const QString& action) {
        ui.trigger(action);
        visitAll(ui.window());
    };
    const auto everyPane = [&] {
        for (const Pane* pane : ui.window().panes()) {
            step(pane->parent()->objectName() + "Pane");
        }
        step("showGrid");
    };
    const QString name = bait + ".tbl";
    const std::string text = bait.toStdString();
    ui.folder().write(bait + "/schemas/" + bait + ".yaml", "match: {file: '*.tbl'}\nfields: [{name: '" + text +
                                                               "cost', doc: '" + text +
                                                               "', enum: e}]\nenums: {e: {7: '" + text + "'}}\n");
    ui.folder().write(bait + '/' + bait + ".bin", Ltex{.rows = {{2, bait.toStdU16String()}}}.bytes());
    ui.folder().write(bait + '/' + bait + "damaged.tbl", text);
    ui.folder().write("base/" + name, baitedTable(1).bytes());
    ui.folder().write("theirs/" + name, baitedTable(2).bytes());
    ui.folder().write(bait + ".csv", "ID," + text + "\n2," + text + "!\n");
    ui.folder().write(bait + ".rowpatch",
                      "rowsmith patch 1\ntable " + text + ".tbl\nset 1 " + text + " a -> " + text + '\n');
    visitAll(ui.window());

    ui.open(bait + '/' + name, baitedTable(3).bytes());
    ui.window().tabs().open(ui.folder().path(bait));
    ui.settle();
    ui.setCell(0, 1, bait + '2');
    ui.clickCell(0, 1);
    everyPane();
    for (const char* bar :
         {"find", "goTo", "operation", "filter", "goToOffset", "goToColumn", "quickOpen", "palette"}) {
        step(bar);
        ui.press("Esc");
    }
    step("compareCells");
    ui.setCell(0, 0, bait);
    visitAll(ui.window());
    ui.press("Esc");

    const auto stepPicking = [&](const QString& action, const QStringList& files) {
        std::ranges::for_each(files, [&](const QString& file) { ui.willPick(file); });
        step(action);
    };
    ui.clickCell(0, 3);
    step("editText");
    stepPicking("compareFile", {"base/" + name});
    stepPicking("merge", {"base/" + name, "theirs/" + name});
    stepPicking("compareTwoFiles", {"base/" + name, "theirs/" + name});
    stepPicking("applyPatch", {bait + ".rowpatch"});
    ui.willPick(bait + ".csv");
    ui.willAnswer(QMessageBox::Cancel);
    step("import");
    step("save");
    step("restore");
    step("undo");
    ui.willAnswer(QMessageBox::Discard);
    step("close");
    QCOMPARE(dialogs.count, 7);

    for (const char* sample : {"LanternIsle.nfmap", "outpost.pack"}) {
        QFile::copy(QDir(ROWSMITH_SAMPLES).filePath(sample), ui.folder().path(bait + sample));
        ui.window().tabs().open(ui.folder().path(bait + sample));
        everyPane();
        step("close");
    }
}

QString placeOf(const QObject& object)
{
    const QString here =
        object.metaObject()->className() + (object.objectName().isEmpty() ? "" : u' ' + object.objectName());
    return object.parent() == nullptr || object.parent()->parent() == nullptr
               ? here
               : placeOf(*object.parent()) + " > " + here;
}

/// A button of a tab bar, the box of a drop-down and the like, which Qt makes and names.
bool isPartOfQtsWidget(const QWidget& widget)
{
    const QObject* const parent = widget.parent();
    const bool isDocksTabs = widget.inherits("QTabBar") && qobject_cast<const QMainWindow*>(parent) != nullptr;
    return isDocksTabs || widget.objectName().startsWith("qt_") ||
           (parent != nullptr &&
            (parent->inherits("QTabBar") || parent->inherits("QComboBox") || parent->inherits("QLineEdit")));
}

QList<QAction*> actionsBelow(const QWidget& menu)
{
    QList<QAction*> actions;
    for (QAction* action : menu.actions()) {
        actions << action << (action->menu() != nullptr ? actionsBelow(*action->menu()) : QList<QAction*>());
    }
    return actions;
}

/// Those of the widget, its tabs, its actions, and the first cells and the headers of its model.
QStringList toolTipsOf(const QWidget& widget)
{
    QStringList tips{widget.toolTip()};
    const auto* const tabs = qobject_cast<const QTabBar*>(&widget);
    for (int tab = 0; tabs != nullptr && tab < tabs->count(); ++tab) {
        tips << tabs->tabToolTip(tab);
    }
    if (const auto* const view = qobject_cast<const QAbstractItemView*>(&widget);
        view != nullptr && view->model() != nullptr) {
        const QAbstractItemModel& model = *view->model();
        // A list's model hides columnCount, so the columns are counted by trying them.
        for (int column = 0; model.hasIndex(0, column); ++column) {
            tips << model.headerData(column, Qt::Horizontal, Qt::ToolTipRole).toString();
            for (int row = 0; row < std::min(model.rowCount(), 5); ++row) {
                tips << model.index(row, column).data(Qt::ToolTipRole).toString();
            }
        }
    }
    return tips;
}

/// The texts in which & marks a mnemonic.
QStringList captionsOf(const QWidget& widget)
{
    QStringList captions;
    if (const auto* const button = qobject_cast<const QAbstractButton*>(&widget)) {
        captions << button->text();
    }
    const auto* const tabs = qobject_cast<const QTabBar*>(&widget);
    for (int tab = 0; tabs != nullptr && tab < tabs->count(); ++tab) {
        captions << tabs->tabText(tab);
    }
    std::ranges::transform(widget.actions(), std::back_inserter(captions), &QAction::text);
    return captions;
}

void expectNone(QStringList faults)
{
    faults.removeDuplicates();
    QVERIFY2(faults.isEmpty(), qPrintable(u'\n' + faults.join(u'\n')));
}

int runQtTool(const QString& name, const QStringList& arguments)
{
    return QProcess::execute(QLibraryInfo::path(QLibraryInfo::BinariesPath) + u'/' + name,
                             QStringList("-silent") + arguments);
}

/// Asked last, so it hears of each of our strings that the translation lacks.
class MissedStrings : public QTranslator {
public:
    bool isEmpty() const override { return false; }
    QString translate(const char* context, const char* text, const char* /*comment*/, int /*count*/) const override
    {
        if (context[0] != 'Q' && qstrcmp(context, "CloseButton") != 0) {
            const QMutexLocker lock(&mutex_);
            missed << QString("not found by lupdate: %1: %2").arg(context, text);
        }
        return {};
    }

    mutable QStringList missed;

private:
    mutable QMutex mutex_;
};

} // namespace

class AuditTest : public QObject {
    Q_OBJECT

private slots:
    void textFromAFileStaysText()
    {
        QStringList faults;
        QSet<QString> seen;
        const auto check = [&](const QString& kind, const QWidget& widget, const QString& text, bool isSafe) {
            if (text.contains("h1")) {
                seen << kind;
                if (!isSafe) {
                    faults << QString("%1 of %2: %3").arg(kind, placeOf(widget), text);
                }
            }
        };
        Driver ui;
        walk(ui, [&](QWidget& widget) {
            if (auto* const menu = qobject_cast<QMenu*>(&widget); menu != nullptr && !menu->isVisible()) {
                emit menu->aboutToShow();
            }
            // Also those that show none of the bait just now.
            if (const auto* const label = qobject_cast<QLabel*>(&widget);
                label != nullptr && !isPartOfQtsWidget(widget)) {
                check("label", widget, label->text() + "h1",
                      label->textFormat() == Qt::PlainText && label->buddy() == nullptr);
            }
            for (const QString& tip : toolTipsOf(widget)) {
                check("tool tip", widget, tip, !tip.contains("<h1") && Qt::mightBeRichText(tip));
            }
            for (const QString& caption : captionsOf(widget)) {
                check(widget.metaObject()->className(), widget, caption, !caption.contains("x&y"));
            }
        });
        QVERIFY(seen.contains({"label", "tool tip", "QMenu", "QTabBar"}));
        expectNone(faults);
    }

    void everyControlHasAnAccessibleName()
    {
        QStringList faults;
        Driver ui;
        walk(ui, [&](const QWidget& widget) {
            const auto* const button = qobject_cast<const QAbstractButton*>(&widget);
            const bool isControl =
                button != nullptr || ((widget.focusPolicy() & Qt::TabFocus) != 0 && widget.focusProxy() == nullptr);
            if (isControl && !isPartOfQtsWidget(widget) && widget.accessibleName().isEmpty() &&
                (button == nullptr || button->text().isEmpty())) {
                faults << placeOf(widget);
            }
        });
        expectNone(faults);
    }

    void everyActionIsInAMenuWithKeysOfItsOwn()
    {
        QStringList faults;
        Driver ui;
        walk(ui, [&](const QWidget& widget) {
            const QList<QAction*> offered = actionsBelow(*ui.window().menuBar());
            QMap<QKeySequence, QString> mnemonics;
            for (QAction* action : widget.actions()) {
                if (!action->text().isEmpty() && !offered.contains(action) && widget.window() == &ui.window()) {
                    faults << action->text() + " is only in " + placeOf(widget);
                }
                const QKeySequence mnemonic = QKeySequence::mnemonic(action->text());
                if (!widget.inherits("QToolBar") && !mnemonic.isEmpty() && mnemonics.contains(mnemonic)) {
                    faults << action->text() + " shares its letter with " + mnemonics[mnemonic];
                }
                mnemonics[mnemonic] = action->text();
            }
        });
        QMap<QKeySequence, QString> owners;
        for (const QAction* action : actionsBelow(*ui.window().menuBar())) {
            for (const QKeySequence& keys : action->shortcuts()) {
                if (owners.contains(keys)) {
                    faults << action->text() + " shares its keys with " + owners[keys];
                }
                owners[keys] = action->objectName();
            }
        }
        expectNone(faults);
        using Key = QKeySequence;
        for (const auto& [key, id] : {std::pair{Key::Open, "open"},
                                      {Key::Save, "save"},
                                      {Key::Undo, "undo"},
                                      {Key::Redo, "redo"},
                                      {Key::Cut, "cut"},
                                      {Key::Copy, "copy"},
                                      {Key::Paste, "paste"},
                                      {Key::SelectAll, "selectAll"},
                                      {Key::Find, "find"},
                                      {Key::HelpContents, "manual"},
                                      {Key::NextChild, "nextTab"},
                                      {Key::Back, "back"}}) {
            QCOMPARE(owners.value(key), id);
        }
    }

    void menuPressesTheGridsOwnKeys()
    {
        Driver ui;
        ui.open(creatures());
        for (const auto& [action, cells] : {std::pair{"selectColumn", 3}, {"selectAll", 21}, {"selectRows", 7}}) {
            ui.clickCell(1, 1);
            ui.trigger(action);
            QCOMPARE(ui.grid().selectionModel()->selectedIndexes().size(), cells);
        }
        ui.trigger("editCell");
        QVERIFY(ui.isEditing());
    }

    /// The translation is made as the manual says, and is English with a mark before each string.
    void translationReachesEveryString()
    {
        const Folder data;
        const QString source = ROWSMITH_SAMPLES "/../..";
        const QString strings = data.path("rowsmith_de.ts");
        QDir(data.path()).mkpath("rowsmith/translations");
        QCOMPARE(runQtTool("lupdate", {"-I", source, source + "/ui", "-ts", strings}), 0);
        QCOMPARE(runQtTool("lrelease", {"-markuntranslated", "~", strings, "-qm",
                                        data.path("rowsmith/translations/rowsmith_de.qm")}),
                 0);

        MissedStrings last;
        QCoreApplication::installTranslator(&last);
        QLocale::setDefault(QLocale::German);
        qputenv("XDG_DATA_HOME", QFile::encodeName(data.path()));
        installTranslations();
        QStringList faults;
        Driver ui;
        walk(ui, [&](const QWidget& widget) {
            if (isPartOfQtsWidget(widget) ||
                (widget.parent() != nullptr && widget.parent()->inherits("QDialogButtonBox"))) {
                return;
            }
            const QStringList texts = captionsOf(widget)
                                      << widget.accessibleName() << widget.toolTip() << widget.windowTitle()
                                      << widget.property("placeholderText").toString();
            for (const QString& text : texts) {
                if (text.contains(QRegularExpression("^[^~]*[A-Z][a-z][^~]*$")) &&
                    !text.contains(QRegularExpression("h1|Rowsmith"))) {
                    faults << QString("not translatable: %1 in %2").arg(text, placeOf(widget));
                }
            }
        });
        QCOMPARE(ui.window().findChild<QAction*>("open")->text(), "~&Open…");
        expectNone(faults + last.missed);
    }

    void cleanup()
    {
        qDeleteAll(QCoreApplication::instance()->findChildren<QTranslator*>());
        QLocale::setDefault(QLocale::system());
    }
};

QTEST_MAIN(AuditTest)
#include "audit_test.moc"
