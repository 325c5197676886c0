#pragma once

#include <QLineEdit>
#include <QListWidget>
#include <QPointer>

namespace rowsmith {

/// A cell's editor with a list below it, which never takes the keyboard. Up and Down move in the list.
class ListEditor : public QLineEdit {
    Q_OBJECT

public:
    ListEditor(const QString& listName, QWidget* parent);
    ~ListEditor() override;

    bool offersList() const { return list_->count() != 0; }
    /// What the cell is to hold.
    virtual QString value() { return text(); }

protected:
    QListWidget& list() const { return *list_; }
    /// Call when the list has other items.
    void placeList();

    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void moveEvent(QMoveEvent* event) override;

private:
    /// A child of the window, so that a low view does not cut it off.
    QPointer<QListWidget> list_;
};

} // namespace rowsmith
