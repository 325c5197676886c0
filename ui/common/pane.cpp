#include "ui/common/pane.h"

namespace rowsmith {

void Pane::setDocument(Document* document, Selection* selection)
{
    if (document_ && selection_) {
        document_->disconnect(this);
        selection_->disconnect(this);
    }
    document_ = document;
    selection_ = selection;
    setEnabled(document != nullptr || !needsDocument());
    documentChanged();
}

void Pane::setInSight(bool inSight)
{
    if (std::exchange(inSight_, inSight) != inSight) {
        sightChanged();
    }
}

void Pane::whenOthersPick(const std::function<void()>& follow)
{
    connect(selection_, &Selection::moved, this, [this, follow](const QObject* picker) {
        if (picker != this) {
            follow();
        }
    });
}

} // namespace rowsmith
