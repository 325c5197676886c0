#pragma once

#include <QPlainTextEdit>

namespace rowsmith {

/// An editor for a string of any number of lines that gives back exactly the characters it was given.
class TextEditor : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit TextEditor(QWidget* parent = nullptr);

    void setExactText(QString text);
    QString exactText() const;

    /// Covers `cell`, and grows from there to fit the text within its parent.
    void cover(const QRect& cell);

private:
    void fitText();

    /// Characters that a QTextDocument would turn into line breaks, each with the one that stands in for it.
    QList<std::pair<QChar, QChar>> standIns_;
    QRect cell_;
};

} // namespace rowsmith
