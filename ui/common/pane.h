#pragma once

#include "ui/models/selection.h"

#include <QPointer>
#include <QWidget>

namespace rowsmith {

/// A dock's content, which shows whichever document is in front.
class Pane : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    /// Both null for none.
    void setDocument(Document* document, Selection* selection);

    /// Commits text that is being typed in the pane. False if it is refused.
    virtual bool finishEditing() { return true; }

    /// Whether what it shows has yet to catch up.
    virtual bool isWorking() const { return false; }

    /// A dock that is behind another tab still counts as visible to Qt, so its owner tells.
    void setInSight(bool inSight);

protected:
    virtual bool needsDocument() const { return true; }
    virtual void sightChanged() {}
    bool isInSight() const { return inSight_; }
    /// Until the document changes, calls `follow` whenever anything but this pane moves the selection.
    void whenOthersPick(const std::function<void()>& follow);
    /// The last document's signals are already disconnected from this pane.
    virtual void documentChanged() = 0;

    Document* document() const { return document_; }
    Selection* selection() const { return selection_; }

private:
    QPointer<Document> document_;
    QPointer<Selection> selection_;
    bool inSight_ = false;
};

} // namespace rowsmith
