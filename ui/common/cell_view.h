#pragma once

#include "ui/common/callout.h"
#include "ui/common/cell_delegate.h"
#include "ui/common/sheet_view.h"

namespace rowsmith {

/// The look and the editing habits that all of the window's tables share.
class CellView : public SheetView {
    Q_OBJECT

public:
    explicit CellView(QWidget* parent = nullptr);

    /// A list: whole rows are selected, one at a time, and the last column takes the spare width.
    void behaveAsList();
    /// In average characters.
    void setColumnWidths(std::initializer_list<int> characters);
    int widthOf(int characters) const;
    /// What is shown while there are no rows.
    void setPlaceholder(const QString& text);

    /// Up, Down and the page keys in a box above the list move in the list.
    void takeArrowsFrom(QWidget& box);

    /// See CellDelegate::finishEditing.
    bool finishEditing() { return delegate_->finishEditing(); }
    bool isEditing() const { return delegate_->isEditing(); }
    void explainBeside(const QModelIndex& index, const QString& reason);

    using SheetView::edit;

public slots:
    /// Puts the selection on the clipboard as a spreadsheet would.
    virtual void copy();

protected:
    /// After an edit that was finished with Enter, Tab or an arrow.
    void moveOn(int key);

    bool edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void dataChanged(const QModelIndex& topLeft, const QModelIndex& bottomRight, const QList<int>& roles) override;
    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;

private:
    CellDelegate* delegate_;
    Callout* callout_;
    QString placeholder_;
};

} // namespace rowsmith
