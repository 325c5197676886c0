#pragma once

#include <QPlainTextEdit>

class QCompleter;
class QStringListModel;

namespace rowsmith {

/// A place to type SQL, which completes names as they are typed and on Ctrl+Space.
class SqlEditor : public QPlainTextEdit {
    Q_OBJECT

public:
    /// `names` gives those worth offering for the text so far, each as it must be typed.
    explicit SqlEditor(std::function<QStringList(const QString& sql)> names);

signals:
    /// Ctrl+Enter.
    void runWanted();
    /// Ctrl+Up gives 1, for an earlier statement, and Ctrl+Down -1.
    void historyWanted(int step);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    /// Selects the part of a name that lies before the cursor.
    QTextCursor partialName() const;
    void offerNames(bool asked);

    std::function<QStringList(const QString&)> names_;
    QStringListModel* offered_;
    QCompleter* completer_;
};

} // namespace rowsmith
