#pragma once

#include "tests/support/modelled_file.h"

/// What a ModelledFile must know about maps, whose columns take few values and whose edits reach further than asked.
namespace rowsmith::test {

/// A value that a map's column will mostly take, near the world's middle so that cells meet.
std::uint64_t drawMapValue(std::size_t column);

/// Completes a `row` of the model, as `before` plus the user's steps, with what may follow from them.
/// Where the rules leave a choice, it takes that of the `actual` row.
void followMapRules(ModelRow& row, const ModelRow& before, const ModelRow& actual);

} // namespace rowsmith::test
