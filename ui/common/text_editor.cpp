#include "ui/common/text_editor.h"

namespace rowsmith {

TextEditor::TextEditor(QWidget* parent) : QPlainTextEdit(parent)
{
    document()->setDocumentMargin(2);
    setTabChangesFocus(true);
    setFrameStyle(QFrame::Box | QFrame::Plain);
    setLineWidth(1);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QPlainTextEdit::textChanged, this, &TextEditor::fitText);
}

void TextEditor::setExactText(QString text)
{
    standIns_.clear();
    char16_t standIn = u'⇤';
    for (const QChar fragile : {QChar(u'\r'), QChar(QChar::ParagraphSeparator), QChar(0xfdd0), QChar(0xfdd1)}) {
        if (text.contains(fragile)) {
            while (text.contains(QChar(standIn))) {
                ++standIn;
            }
            text.replace(fragile, QChar(standIn));
            standIns_.emplace_back(fragile, QChar(standIn));
        }
    }
    setPlainText(text);
}

QString TextEditor::exactText() const
{
    // toPlainText would also turn no-break spaces into spaces.
    QString text = document()->toRawText().replace(QChar::ParagraphSeparator, u'\n');
    for (const auto& [fragile, standIn] : standIns_) {
        text.replace(standIn, fragile);
    }
    return text;
}

void TextEditor::cover(const QRect& cell)
{
    cell_ = cell;
    fitText();
}

void TextEditor::fitText()
{
    if (cell_.isNull()) {
        return;
    }
    constexpr qsizetype longestMeasured = 2'000;
    const QSize room = parentWidget()->size();
    const int border = 2 * (frameWidth() + static_cast<int>(document()->documentMargin()));
    const int slack = 3 * fontMetrics().averageCharWidth();
    const int widest = std::min(std::max(cell_.width(), 80 * fontMetrics().averageCharWidth()), room.width());
    const QRect text =
        fontMetrics().boundingRect(0, 0, widest - border - slack, 0, Qt::TextWordWrap | Qt::TextExpandTabs,
                                   toPlainText().left(longestMeasured) + u' ');
    const int width = std::min(std::max(cell_.width(), text.width() + border + slack), widest);
    const int height = std::min(std::max(cell_.height(), text.height() + border + 2), room.height());
    setGeometry(std::max(0, std::min(cell_.left(), room.width() - width)),
                std::max(0, std::min(cell_.top(), room.height() - height)), width, height);
}

} // namespace rowsmith
