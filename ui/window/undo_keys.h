#pragma once

#include <QLineEdit>
#include <QPointer>
#include <QUndoGroup>

namespace rowsmith {

/// Qt gives the keys for undo and redo to a text box that has the keyboard. Once a step has been made from the box, as
/// by Replace All, this passes them to the menu instead, until the user types there again.
class UndoKeys : public QObject {
public:
    explicit UndoKeys(QUndoGroup& group);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void watch(QLineEdit* box);

    QPointer<QLineEdit> box_;
};

} // namespace rowsmith
