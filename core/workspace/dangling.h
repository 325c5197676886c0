#pragma once

#include "core/workspace/references.h"

namespace rowsmith {

/// Cells of one column that refer to rows that are not there.
struct Dangling {
    std::size_t column = 0;
    /// They did not dangle in the files as opened.
    bool isNew = false;
    /// Ascending, and never none.
    std::vector<std::uint32_t> rows;
    /// Their bits, each once and ascending.
    std::vector<std::uint64_t> values;
};

/// A reference with its target's rows as they are, and as they were when opened.
struct CheckedReference {
    Reference reference;
    std::shared_ptr<const RowFinder> rows;
    std::shared_ptr<const RowFinder> openedRows;
};

/// For each reference, its groups: the new cells if there are any, then the others if there are any.
std::vector<std::vector<Dangling>> findDangling(const Table& table, std::span<const CheckedReference> references);

} // namespace rowsmith
