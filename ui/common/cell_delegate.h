#pragma once

#include <QPointer>
#include <QStyledItemDelegate>
#include <QWidget>

class QKeyEvent;

namespace rowsmith {

/// Paints cells with their marks, and edits them as text with the editor that suits their type. See CellRole.
class CellDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    using QStyledItemDelegate::QStyledItemDelegate;

    static constexpr int padding = 6;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;

    /// Commits and closes the open editor, if there is one. If its text is refused it stays open, and this is false.
    bool finishEditing();
    /// A closed editor is hidden until it is deleted.
    bool isEditing() const { return editor_ && !editor_->isHidden(); }

signals:
    void refused(const QModelIndex& index, const QString& reason) const;
    /// An edit was finished with a key that also moves on.
    void movedOn(int key);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override;

private:
    bool commit();
    bool handleKey(QWidget* editor, const QKeyEvent& event);

    mutable QPointer<QWidget> editor_;
    mutable QString openedWith_;
    mutable bool wasRefused_ = false;
};

} // namespace rowsmith
