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
    setEnabled(document != nullptr);
    documentChanged();
}

} // namespace rowsmith
