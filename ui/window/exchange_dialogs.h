#pragma once

#include "ui/models/document.h"

class QWidget;

namespace rowsmith {

// Each asks for the file, shows any failure, and returns what to say of it; nothing if it was not done.

/// Shows what would change first, and makes it one undo step.
QString askToImport(Document& document, QWidget* parent);
/// A pack goes into one database, or a folder of the name that is given.
QString askToExport(Document& document, QWidget* parent);

} // namespace rowsmith
