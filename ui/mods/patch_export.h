#pragma once

#include "core/compare/file_diff.h"

class QWidget;

namespace rowsmith {

QString patchFileFilters();

/// Asks where, and tells of what the patch leaves out. Returns the file's name, or nothing if the user cancels.
/// Throws Error.
QString savePatchOf(const std::vector<FileDifference>& differences, const QString& suggestion, QWidget* parent);

} // namespace rowsmith
