#pragma once

#include <QString>

class QWidget;

namespace rowsmith {

class Document;

/// Saves a document and marks it so. It asks first if that would replace bytes of its own file that it has not seen.
/// Throws Error or Cancelled.
void writeGuarded(Document& document, const QString& path, QWidget* parent);

} // namespace rowsmith
