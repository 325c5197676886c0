#pragma once

#include "core/mods/merge.h"
#include "ui/models/document.h"

namespace rowsmith {

/// Makes a merge's changes in the document that was its "ours", to be undone together. Returns whether anything
/// changed. Throws Error.
bool applyMerge(const Merge& merge, Document& document, const QString& label);

} // namespace rowsmith
