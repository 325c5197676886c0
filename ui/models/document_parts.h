#pragma once

#include "core/recovery/unsaved_work.h"
#include "ui/models/document.h"

namespace rowsmith {

/// The file's own document, then those of its entries that have been opened.
std::vector<Document*> wholeAndParts(Document& file);

/// The document of an entry, which this opens, or for "" the file's own. Throws Error.
Document& partOrWhole(Document& file, const std::string& entry);

/// Edits or schemas, its own or its entries'.
bool hasUnsavedWork(Document& file);

SchemaTexts unsavedSchemasOf(Document& file);
/// Carries them into another document of the same file. Throws Error.
void restoreSchemas(Document& file, const SchemaTexts& schemas);

} // namespace rowsmith
