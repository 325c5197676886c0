#include "tests/ui/driver.h"

#include "ui/common/reference_editor.h"
#include "ui/common/text_editor.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>

namespace rowsmith::test {
namespace {

void fail(const std::string& why)
{
    QFAIL(why.c_str());
}

} // namespace

std::string listed(const QAbstractItemModel& model, int column, int role)
{
    QStringList cells;
    for (int row = 0; row < model.rowCount(); ++row) {
        cells.append(model.index(row, column).data(role).toString());
    }
    return cells.join(u'|').toStdString();
}

void inDialogOf(const std::function<void()>& cause, const std::function<void(QDialog&)>& work)
{
    bool wasShown = false;
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
        auto* const dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (dialog == nullptr || qobject_cast<QFileDialog*>(dialog) || qobject_cast<QMessageBox*>(dialog) ||
            dialog->findChild<CellView*>() == nullptr) {
            return;
        }
        watch.stop();
        wasShown = true;
        work(*dialog);
        if (dialog->isVisible()) {
            dialog->reject();
        }
    });
    watch.start(5);
    cause();
    QVERIFY(wasShown);
}

void inDialogOf(Driver& ui, const QString& action, const std::function<void(QDialog&)>& work)
{
    inDialogOf([&] { ui.trigger(action); }, work);
}

Driver::Driver()
{
    qputenv("XDG_CONFIG_HOME", QFile::encodeName(settings_.path()));
    // Queued, because a timer does not fire within its own slot, and an answer may raise another question.
    QObject::connect(&dialogWatch_, &QTimer::timeout, &dialogWatch_, [this] { answerDialog(); }, Qt::QueuedConnection);
    dialogWatch_.start(1);
    startAgain();
}

void Driver::startAgain()
{
    window_.reset();
    window_ = std::make_unique<MainWindow>();
    // The offscreen display is small, so the window would start maximised to it.
    window_->setWindowState(Qt::WindowNoState);
    window_->resize(1400, 900);
    window_->resetLayout();
    window_->show();
    settle();
}

Driver::~Driver()
{
    if (!answers_.empty() && !QTest::currentTestFailed()) {
        fail("an expected dialog never appeared");
    }
}

DocumentPage& Driver::page() const
{
    DocumentPage* const page = window_->tabs().currentPage();
    if (page == nullptr) {
        throw std::runtime_error("no file is open");
    }
    return *page;
}

QWidget& Driver::findWidget(const QString& name) const
{
    QWidget* found = nullptr;
    for (QWidget* widget : window_->findChildren<QWidget*>()) {
        if ((widget->objectName() == name || widget->accessibleName() == name) &&
            (found == nullptr || widget->isVisible())) {
            found = widget;
        }
    }
    if (found == nullptr) {
        throw std::runtime_error("no widget is named " + name.toStdString());
    }
    return *found;
}

void Driver::open(const QString& name, std::string_view bytes, std::string_view schema)
{
    if (!schema.empty()) {
        folder_.write("schemas/" + name + ".yaml", schema);
    }
    window_->tabs().open(folder_.write(name, bytes));
    settle();
}

void Driver::press(const QString& keys)
{
    for (const QString& name : keys.split(u' ')) {
        const QKeyCombination key = QKeySequence(name)[0];
        QTest::keyClick(window_->windowHandle(), key.key(), key.keyboardModifiers());
        settle();
    }
}

void Driver::type(const QString& text)
{
    for (const QChar character : text) {
        QTest::sendKeyEvent(QTest::Click, window_->windowHandle(), static_cast<Qt::Key>(character.toUpper().unicode()),
                            QString(character), Qt::NoModifier);
        settle();
    }
}

void Driver::enter(const QString& text)
{
    type(text);
    press("Return");
}

void Driver::click(const QWidget& widget, QPoint point, Qt::KeyboardModifiers modifiers)
{
    QTest::mouseClick(window_->windowHandle(), Qt::LeftButton, modifiers, widget.mapTo(window_.get(), point));
    settle();
}

void Driver::click(QAbstractItemView& view, int row, int column, Qt::KeyboardModifiers modifiers)
{
    const QModelIndex index = view.model()->index(row, column);
    view.scrollTo(index);
    click(*view.viewport(), (view.visualRect(index) & view.viewport()->rect()).center(), modifiers);
}

void Driver::clickByte(std::size_t offset)
{
    hex().reveal(offset);
    click(*hex().viewport(), hex().rectOf(offset).center());
}

void Driver::setCell(int row, int column, const QString& text)
{
    clickCell(row, column);
    enter(text);
}

void Driver::trigger(const QString& action)
{
    window_->findChild<QAction*>(action)->trigger();
    settle();
}

void Driver::settle()
{
    QCoreApplication::processEvents();
    // With no window manager, nothing else gives the window the keyboard back after a dialog.
    if (window_->isVisible() && !window_->isActiveWindow()) {
        window_->activateWindow();
    }
    QVERIFY(QTest::qWaitFor([this] { return !isBusy(); }, patienceMs));
}

bool Driver::isBusy() const
{
    return (window_->isVisible() && QApplication::activeWindow() != window_.get()) ||
           (window_->tabs().currentPage() != nullptr &&
            (!document().reviewIsCurrent() || !document().root().reviewIsCurrent() || page().isCatchingUp())) ||
           window_->findChild<StatusLine*>()->isSumming() || window_->comparePane().isComparing() ||
           window_->schemaPane().isApplying() || window_->profilePane().isProfiling() ||
           window_->findChild<PoolModel*>()->isFiltering() || window_->navigator().isLabelling() ||
           std::ranges::any_of(window_->panes(), &Pane::isWorking) ||
           std::ranges::any_of(window_->findChildren<ReferenceEditor*>(), &ReferenceEditor::isCompleting);
}

/// A progress dialog is left to close by itself.
void Driver::answerDialog()
{
    QWidget* const modal = QApplication::activeModalWidget();
    if (auto* const preview = qobject_cast<ChangePreview*>(modal)) {
        answerPreview(*preview);
        return;
    }
    if (auto* const editor = modal != nullptr ? modal->findChild<TextEditor*>() : nullptr; editor != nullptr && text_) {
        message_ = editor->exactText().toStdString();
        editor->setExactText(std::exchange(text_, std::nullopt).value_or(QString()));
        modal->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
        return;
    }
    auto* const box = qobject_cast<QMessageBox*>(modal);
    QDialog* const dialog = box ? static_cast<QDialog*>(box) : qobject_cast<QFileDialog*>(modal);
    if (dialog == nullptr) {
        return;
    }
    if (box) {
        message_ = box->text().toStdString();
        const bool isQtsOwn = qobject_cast<QFileDialog*>(box->parentWidget()) != nullptr;
        if (!isQtsOwn && box->textFormat() != Qt::PlainText) {
            fail("a box may take its text for HTML: " + message_);
        }
    }
    if (answers_.empty() || std::holds_alternative<QString>(answers_.front()) == (box != nullptr)) {
        fail("unexpected dialog: " + (box ? message_ : dialog->windowTitle().toStdString()));
        dialog->done(QDialog::Rejected);
        return;
    }
    const auto answer = answers_.front();
    answers_.pop_front();
    if (box == nullptr) {
        // A selected file outranks the name. Typing deselects it, but setText does so only with the focus.
        dialog->findChild<QAbstractItemView*>("listView")->clearSelection();
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(std::get<QString>(answer));
        dialog->accept();
    } else if (QAbstractButton* const button = box->button(std::get<QMessageBox::StandardButton>(answer))) {
        button->click();
    }
}

void Driver::answerPreview(ChangePreview& preview)
{
    message_ = preview.findChild<QLabel*>("previewSummary")->text().toStdString();
    for (int column = 0; column < 4; ++column) {
        message_ += '\n' + listed(*preview.findChild<CellView*>()->model(), column);
    }
    if (answers_.empty() || std::holds_alternative<QString>(answers_.front())) {
        fail("unexpected preview: " + message_);
        preview.reject();
        return;
    }
    const auto button =
        static_cast<QDialogButtonBox::StandardButton>(std::get<QMessageBox::StandardButton>(answers_.front()));
    answers_.pop_front();
    preview.findChild<QDialogButtonBox*>()->button(button)->click();
}

std::string Driver::current() const
{
    const QModelIndex index = grid().currentIndex();
    return std::to_string(index.row()) + "," + std::to_string(index.column());
}

const Callout* Driver::callout() const
{
    const QList<Callout*> all = window_->findChildren<Callout*>();
    const auto shown = std::ranges::find_if(all, &QWidget::isVisible);
    return shown == all.end() ? nullptr : *shown;
}

bool Driver::isEditing() const
{
    const QWidget* const focused = QApplication::focusWidget();
    return focused != nullptr && std::ranges::any_of(window_->findChildren<CellView*>(), [&](const CellView* view) {
               return view->viewport()->isAncestorOf(focused);
           });
}

std::string Driver::bytes() const
{
    const Image& image = hex().content().value().image;
    return image.bytes({0, image.size()});
}

std::string Driver::selectedBytes() const
{
    return bytes().substr(hex().selected().start, hex().selected().size);
}

} // namespace rowsmith::test
