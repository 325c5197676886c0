#pragma once

#include "tests/support/expectations.h"
#include "tests/support/folder.h"
#include "tests/support/made_up_files.h"
#include "ui/common/change_preview.h"
#include "ui/window/main_window.h"

#include <QMessageBox>

#include <deque>

namespace rowsmith::test {

/// A column of a model, with a bar between the cells.
std::string listed(const QAbstractItemModel& model, int column, int role = Qt::DisplayRole);

/// Works the real main window as a user does, on files and settings of its own.
///
/// Each step returns once background work has finished. A box that no answer was queued for fails the test, and so
/// does an answer that is never asked for.
class Driver {
public:
    /// How long to wait for what must happen, on a loaded machine.
    static constexpr int patienceMs = 120'000;

    Driver();
    ~Driver();

    /// Ends the window without closing it, as a crash would, and starts another.
    void startAgain();

    const Folder& folder() const { return folder_; }
    MainWindow& window() const { return *window_; }
    DocumentPage& page() const;
    Document& document() const { return page().document(); }
    GridView& grid() const { return page().grid(); }
    ByteView& hex() const { return window_->hexPane().view(); }
    /// By object name or accessible name; of several, the visible one.
    template <typename Widget>
    Widget& find(const QString& name) const
    {
        return dynamic_cast<Widget&>(findWidget(name));
    }

    /// Writes a file, and its schema where it will be found, and opens it.
    void open(const QString& name, std::string_view bytes, std::string_view schema = {});
    void open(const Tbl& table) { open("creatures.tbl", table.bytes()); }
    void open(const Xlce& table, std::string_view schema = weaponsSchema)
    {
        open("weapons.xlc", table.bytes(), schema);
    }

    /// "Ctrl+S", or several with spaces between: "Down Down F2".
    void press(const QString& keys);
    void type(const QString& text);
    /// Types and presses Enter.
    void enter(const QString& text);
    void click(const QWidget& widget, QPoint point, Qt::KeyboardModifiers modifiers = {});
    void click(const QWidget& widget) { click(widget, widget.rect().center()); }
    void click(QAbstractItemView& view, int row, int column, Qt::KeyboardModifiers modifiers = {});
    void clickCell(int row, int column, Qt::KeyboardModifiers modifiers = {}) { click(grid(), row, column, modifiers); }
    void clickByte(std::size_t offset);
    void setCell(int row, int column, const QString& text);
    /// For an action with no shortcut.
    void trigger(const QString& action);
    void settle();

    /// These queue the answer to the next message box, preview or file dialog.
    void willAnswer(QMessageBox::StandardButton button) { answers_.emplace_back(button); }
    void willPick(const QString& name) { answers_.emplace_back(folder_.path(name)); }
    /// For the next dialog that edits a text, whose old text becomes the message.
    void willWrite(const QString& text) { text_ = text; }
    /// The text of the last message box, or a preview's summary and then its columns.
    const std::string& message() const { return message_; }

    std::string column(int column) const { return listed(*grid().model(), column); }
    /// "row,column" in the view.
    std::string current() const;
    std::string label(const QString& name) const { return find<QLabel>(name).text().toStdString(); }
    /// Null if none is showing.
    const Callout* callout() const;
    std::string calloutText() const { return callout() ? callout()->text().toStdString() : ""; }
    /// Whether the keyboard is in a cell's editor.
    bool isEditing() const;
    /// What the hex pane shows, and Save would write.
    std::string bytes() const;
    std::string selectedBytes() const;

private:
    QWidget& findWidget(const QString& name) const;
    bool isBusy() const;
    void answerDialog();
    void answerPreview(ChangePreview& preview);

    Folder folder_;
    Folder settings_;
    UserDataFolder data_;
    std::unique_ptr<MainWindow> window_;
    std::deque<std::variant<QMessageBox::StandardButton, QString>> answers_;
    std::optional<QString> text_;
    std::string message_;
    QTimer dialogWatch_;
};

/// Works the dialog with a list that something shows, after any file dialogs.
void inDialogOf(const std::function<void()>& cause, const std::function<void(QDialog&)>& work);
void inDialogOf(Driver& ui, const QString& action, const std::function<void(QDialog&)>& work);

} // namespace rowsmith::test
