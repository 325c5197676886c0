#pragma once

#include "ui/models/document.h"

namespace rowsmith {

/// An edit that its document's file, as it is now, has prepared.
struct DocumentEdit {
    Document* document;
    Edit edit;
};

/// Makes edits of several documents one step, which is undone and redone in all of them together.
/// `origin`, where the user asked for it, can undo it too.
void pushTogether(const QString& label, std::vector<DocumentEdit> edits, Document* origin = nullptr);

/// The files that the steps on the way to `steps` also changed, and that have been closed since.
QStringList closedSharers(const Document& document, int steps);

/// Undoes or redoes until `steps` of the document's are in effect. Throws an Error that says what stands in the way of
/// a step that other open documents share; the steps before it stay done.
void goToStep(Document& document, int steps);

} // namespace rowsmith
