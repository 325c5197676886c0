// A seeded random walk through the window, which seldom waits for background work. Every saved file is checked against
// a plain list of rows, written out by code that the product does not share. ROWSMITH_WALKS=N takes more walks.

#include "tests/ui/driver.h"
#include "ui/models/document_parts.h"

#include <QAction>
#include <QClipboard>
#include <QPlainTextEdit>

#include <fmt/format.h>

#include <random>

using namespace rowsmith;
using namespace rowsmith::test;

namespace {

enum WalkColumn : std::uint8_t { Id, Number, Text };
enum class Shape : std::uint8_t { Tbl, Xlce, Pack };

struct ModelRow {
    int id;
    int number;
    QString text;
};
using Rows = std::vector<ModelRow>;

struct ModelFile {
    QString name;
    Shape shape;
    Rows onDisk;
    /// While it is open: the rows after each undo step, and how many steps are in effect.
    std::vector<Rows> history;
    std::size_t step = 0;

    const Rows& rows() const { return history.at(step); }

    std::string bytesOf(const Rows& all) const
    {
        Tbl tbl{.columns = {{u"id"}, {u"attack"}, {u"name", Tbl::Type::String}}};
        Xlce xlce{.rowSize = weapons().rowSize};
        for (const auto& [id, number, text] : all) {
            tbl.rows.push_back({id, number, text.toStdU16String()});
            xlce.rows.push_back(weapon(static_cast<std::uint16_t>(id), static_cast<std::uint16_t>(number),
                                       Xlce::Text{text.toStdString()}));
        }
        if (shape == Shape::Pack) {
            return pakd({"an entry of 16 b", xlce.bytes()});
        }
        return shape == Shape::Tbl ? tbl.bytes() : xlce.bytes();
    }
};

class Walk {
public:
    explicit Walk(unsigned seed) : random_(seed)
    {
        ui_.folder().write("schemas/b.yaml", std::string(weaponsSchema) + "match: {file: b.xlc}\n");
        ui_.folder().write("schemas/c.yaml", std::string(weaponsSchema) + "match: {file: c.pack, entry: 1}\n");
        for (ModelFile& file : files_) {
            for (int id = 1; id <= 1'000; ++id) {
                file.onDisk.push_back({id, below(100), QString("name %1").arg(below(300))});
            }
            ui_.folder().write(file.name, file.bytesOf(file.onDisk));
        }
    }

    void step()
    {
        static constexpr std::array steps{
            &Walk::type,         &Walk::type,      &Walk::paste,     &Walk::paste, &Walk::duplicate, &Walk::remove,
            &Walk::sort,         &Walk::filter,    &Walk::undo,      &Walk::undo,  &Walk::redo,      &Walk::showPane,
            &Walk::changeSchema, &Walk::switchTab, &Walk::switchTab, &Walk::close, &Walk::save,      &Walk::saveAll};
        // A dialog has taken the keyboard, which settling gives back.
        if (!ui_.window().isActiveWindow()) {
            ui_.settle();
        }
        if (tabs().count() == 0 || !ui_.document().file().holdsTable()) {
            switchTab();
        }
        (this->*steps.at(index(steps.size())))();
        // Within a step no event is taken, so the rows that it picks are those that it acts on.
        if (const int pause = below(10); pause == 0) {
            ui_.settle();
        } else if (pause < 6) {
            QTest::qWait(below(4));
        }
    }

    void saveAll()
    {
        act("saveAll");
        for (ModelFile& file : files_) {
            file.onDisk = file.history.empty() ? file.onDisk : file.rows();
        }
        checkDisk();
    }

    const QStringList& trail() const { return trail_; }

private:
    int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
    std::size_t index(std::size_t limit) { return random_() % limit; }
    DocumentTabs& tabs() const { return ui_.window().tabs(); }
    const QAbstractItemModel& view() const { return *ui_.grid().model(); }
    int idAt(int viewRow) const { return view().index(viewRow, Id).data(Qt::EditRole).toInt(); }
    ModelFile& inFront() { return *std::ranges::find(files_, ui_.document().root().name(), &ModelFile::name); }

    void act(const QString& action)
    {
        trail_.append(action);
        ui_.window().findChild<QAction*>(action)->trigger();
    }

    /// Goes to a cell of a row in sight. Nothing if the filter leaves none.
    std::optional<int> pickRow(int column)
    {
        ui_.window().finishEditing();
        ui_.page().setFocus();
        if (view().rowCount() == 0) {
            return std::nullopt;
        }
        const int row = below(view().rowCount());
        ui_.grid().goTo(view().index(row, column));
        return row;
    }

    /// The rows of a new undo step, to be changed.
    Rows& newStep()
    {
        ModelFile& file = inFront();
        file.history.resize(file.step + 1);
        file.history.push_back(file.rows());
        return file.history[++file.step];
    }
    static Rows::iterator withId(Rows& rows, int id) { return std::ranges::find(rows, id, &ModelRow::id); }

    /// Gives a cell a value that it cannot have had, so that the edit is a step, and returns that as text.
    QString renew(ModelRow& row, int column)
    {
        ++fresh_;
        if (column == Number) {
            return QString::number(row.number = fresh_);
        }
        return row.text = QString("new %1").arg(fresh_) + QString(below(40), u'x');
    }

    void type()
    {
        const int column = Number + below(2);
        if (const std::optional<int> row = pickRow(column)) {
            const QString text = renew(*withId(newStep(), idAt(*row)), column);
            trail_.append("type " + text);
            QTest::keyClick(&ui_.grid(), text.front().toLatin1());
            QTest::keyClicks(ui_.grid().viewport()->focusWidget(), text.mid(1));
            // Else whatever comes next finds the editor open.
            if (below(2) == 0) {
                QVERIFY(ui_.window().finishEditing());
            }
        }
    }

    void paste()
    {
        if (const std::optional<int> first = pickRow(Number)) {
            Rows& rows = newStep();
            QString text;
            for (int row = *first, end = std::min(row + 1 + below(20), view().rowCount()); row < end; ++row) {
                ModelRow& target = *withId(rows, idAt(row));
                text += renew(target, Number) + u'\t';
                text += renew(target, Text) + u'\n';
            }
            QApplication::clipboard()->setText(text);
            act("paste");
        }
    }

    void duplicate()
    {
        if (const std::optional<int> row = pickRow(Number)) {
            Rows& rows = newStep();
            const auto source = withId(rows, idAt(*row));
            const ModelRow copy{std::ranges::max(rows, {}, &ModelRow::id).id + 1, source->number, source->text};
            rows.insert(inFront().shape == Shape::Tbl ? source + 1 : rows.end(), copy);
            act("duplicate");
        }
    }

    void remove()
    {
        if (const std::optional<int> row = pickRow(Number)) {
            Rows& rows = newStep();
            if (const auto next = rows.erase(withId(rows, idAt(*row)));
                inFront().shape != Shape::Tbl && next != rows.end()) {
                ui_.willAnswer(QMessageBox::Yes);
            }
            act("delete");
        }
    }

    void sort()
    {
        pickRow(below(3));
        act(std::array{"sortAscending", "sortDescending", "fileOrder"}.at(index(3)));
    }

    void filter()
    {
        if (const int kind = below(4); kind < 2) {
            act(kind == 0 ? "changedOnly" : "allRows");
        } else {
            trail_.append("filter");
            ui_.window().finishEditing();
            ui_.page().filtering().setBox(kind == 2 ? Number : Text,
                                          (kind == 2 ? ">" : "") + QString::number(below(99)));
        }
    }

    void undo()
    {
        // With nothing to undo the action is off, and would not commit what is being typed.
        ui_.window().finishEditing();
        inFront().step -= inFront().step > 0 ? 1U : 0U;
        act("undo");
    }

    void redo()
    {
        inFront().step += inFront().step + 1 < inFront().history.size() ? 1U : 0U;
        act("redo");
    }

    void showPane()
    {
        ui_.window().finishEditing();
        const QList<Pane*>& panes = ui_.window().panes();
        act(panes[below(static_cast<int>(panes.size()))]->parent()->objectName() + "Pane");
    }

    /// The pane applies its text a moment later. Each leaves the values as they are, or is faulty.
    void changeSchema()
    {
        ui_.window().finishEditing();
        act("schemaPane");
        QString text = QString::fromUtf8(weaponsSchema.data());
        text.replace("attack", QString("power%1").arg(++fresh_)).replace("i16", below(2) == 0 ? "u16" : "i16");
        if (inFront().shape == Shape::Tbl) {
            text = QString("name: a\nfields: [{name: attack, note: n%1}]\n").arg(fresh_);
        }
        ui_.find<QPlainTextEdit>("Schema text").setPlainText(below(5) == 0 ? text + "oops: [" : text);
    }

    void switchTab()
    {
        ModelFile& file = files_.at(index(files_.size()));
        trail_.append("open " + file.name);
        QVERIFY(ui_.window().finishEditing());
        if (file.history.empty()) {
            file.history = {file.onDisk};
            file.step = 0;
        }
        tabs().open(ui_.folder().path(file.name));
        if (auto* const pack = qobject_cast<PackDocument*>(&ui_.document())) {
            tabs().openEntry(*pack, "1");
        }
    }

    void close()
    {
        QVERIFY(ui_.window().finishEditing());
        ModelFile& file = inFront();
        // An entry's tab may close alone, and its edits then stay with the pack.
        if (file.shape == Shape::Pack && below(2) == 0) {
            act("close");
            return;
        }
        tabs().open(ui_.folder().path(file.name));
        if (!unsavedSchemasOf(ui_.document()).empty()) {
            ui_.willAnswer(QMessageBox::Discard);
        }
        if (ui_.document().isModified()) {
            const bool saves = below(2) == 0;
            ui_.willAnswer(saves ? QMessageBox::Save : QMessageBox::Discard);
            file.onDisk = saves ? file.rows() : file.onDisk;
        } else {
            QVERIFY(file.bytesOf(file.rows()) == file.bytesOf(file.onDisk));
        }
        file.history.clear();
        act("close");
        checkDisk();
    }

    void save()
    {
        // In the schema's editor, the key would save that.
        if (ui_.window().schemaPane().isAncestorOf(QApplication::focusWidget())) {
            ui_.page().setFocus();
        }
        inFront().onDisk = inFront().rows();
        act("save");
        checkDisk();
        checkView();
    }

    void checkDisk() const
    {
        for (const ModelFile& file : files_) {
            const std::string found = ui_.folder().read(file.name);
            const std::string expected = file.bytesOf(file.onDisk);
            QVERIFY2(found == expected, fmt::format("{} has {} bytes for {}, and differs from offset {}",
                                                    file.name.toStdString(), found.size(), expected.size(),
                                                    std::ranges::mismatch(found, expected).in1 - found.begin())
                                            .c_str());
        }
    }

    void checkView()
    {
        Rows rows = inFront().rows();
        for (int row = 0; row < std::min(50, view().rowCount()); ++row) {
            const auto expected = withId(rows, idAt(row));
            QVERIFY(expected != rows.end());
            QCOMPARE(view().index(row, Number).data(Qt::EditRole).toInt(), expected->number);
            QCOMPARE(view().index(row, Text).data(Qt::EditRole).toString(), expected->text);
        }
    }

    Driver ui_;
    std::mt19937 random_;
    std::array<ModelFile, 3> files_{{{"a.tbl", Shape::Tbl}, {"b.xlc", Shape::Xlce}, {"c.pack", Shape::Pack}}};
    int fresh_ = 100;
    QStringList trail_;
};

} // namespace

class WalkTest : public QObject {
    Q_OBJECT

private slots:
    void savedFilesMatchTheModel_data()
    {
        QTest::addColumn<unsigned>("seed");
        for (int seed = 1; seed <= std::max(2, qEnvironmentVariableIntValue("ROWSMITH_WALKS")); ++seed) {
            QTest::addRow("%d", seed) << static_cast<unsigned>(seed);
        }
    }

    void savedFilesMatchTheModel()
    {
        QFETCH(const unsigned, seed);
        Walk walk(seed);
        for (int step = 0; step < 300 && !QTest::currentTestFailed(); ++step) {
            walk.step();
        }
        walk.saveAll();
        if (QTest::currentTestFailed()) {
            qInfo() << "The last steps:" << walk.trail().last(std::min<qsizetype>(40, walk.trail().size()));
        }
    }
};

QTEST_MAIN(WalkTest)
#include "walk_test.moc"
