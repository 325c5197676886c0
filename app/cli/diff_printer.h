#pragma once

#include "core/compare/file_diff.h"

namespace rowsmith::cli {

/// To standard output, in colour if that is a terminal and NO_COLOR is not set.
void printDifferences(std::span<const FileDifference> differences);

} // namespace rowsmith::cli
