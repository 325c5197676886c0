#pragma once

#include "ui/models/document.h"

class QWidget;

namespace rowsmith {

/// Undoes or redoes until `steps` of the document's are in effect. It says what stands in the way, and asks before it
/// takes other unsaved edits along.
void stepTo(Document& document, int steps, QWidget* parent);

} // namespace rowsmith
