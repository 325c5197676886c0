#include "ui/sql/sql_editor.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QRegularExpression>
#include <QScrollBar>
#include <QStringListModel>
#include <QTextBlock>

namespace rowsmith {

SqlEditor::SqlEditor(std::function<QStringList(const QString&)> names)
    : names_(std::move(names)), offered_(new QStringListModel(this)), completer_(new QCompleter(offered_, this))
{
    setTabChangesFocus(true);
    completer_->setWidget(this);
    completer_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this,
            [this](const QString& name) { partialName().insertText(name); });
}

QTextCursor SqlEditor::partialName() const
{
    static const QRegularExpression ending(R"re((?:(?<![\w"])")?\w*$)re",
                                           QRegularExpression::UseUnicodePropertiesOption);
    QTextCursor cursor = textCursor();
    const qsizetype size = ending.match(cursor.block().text().left(cursor.positionInBlock())).capturedLength();
    cursor.setPosition(cursor.position() - static_cast<int>(size), QTextCursor::KeepAnchor);
    return cursor;
}

void SqlEditor::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const bool enter = key == Qt::Key_Return || key == Qt::Key_Enter;
    const bool control = event->modifiers().testFlag(Qt::ControlModifier);
    const bool offering = completer_->popup()->isVisible();
    if (offering && !control &&
        (key == Qt::Key_Tab || key == Qt::Key_Escape || (enter && completer_->popup()->currentIndex().row() > 0))) {
        // The completer takes what the editor ignores. Enter takes only a name that was moved to, since it also ends
        // lines.
        event->ignore();
    } else if (control && enter) {
        completer_->popup()->hide();
        emit runWanted();
    } else if (control && (key == Qt::Key_Up || key == Qt::Key_Down)) {
        emit historyWanted(key == Qt::Key_Up ? 1 : -1);
    } else if (control && key == Qt::Key_Space) {
        offerNames(true);
    } else {
        QPlainTextEdit::keyPressEvent(event);
        if (offering || (!control && !event->text().isEmpty() && event->text().front().isPrint())) {
            offerNames(false);
        }
    }
}

bool SqlEditor::focusNextPrevChild(bool next)
{
    return !completer_->popup()->isVisible() && QPlainTextEdit::focusNextPrevChild(next);
}

void SqlEditor::offerNames(bool asked)
{
    const QString typed = partialName().selectedText().remove(u'"');
    const bool inText = toPlainText().left(textCursor().position()).count(u'\'') % 2 == 1;
    QStringList names = asked || (typed.size() >= 2 && !inText) ? names_(toPlainText()) : QStringList();
    names.removeIf([&](const QString& name) {
        return !QStringView(name).mid(name.startsWith(u'"') ? 1 : 0).startsWith(typed, Qt::CaseInsensitive) ||
               name == typed;
    });
    names.removeDuplicates();
    offered_->setStringList(names);
    QAbstractItemView& popup = *completer_->popup();
    if (names.isEmpty()) {
        popup.hide();
        return;
    }
    QRect place = cursorRect();
    place.setWidth(popup.sizeHintForColumn(0) + 2 * popup.verticalScrollBar()->sizeHint().width());
    completer_->complete(place);
    popup.setCurrentIndex(popup.model()->index(0, 0));
}

} // namespace rowsmith
