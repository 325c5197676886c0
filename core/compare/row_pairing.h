#pragma once

#include "core/compare/slot_pairs.h"

#include <stop_token>

namespace rowsmith {

enum class PairBy : std::uint8_t {
    /// Two states of one open file: each row is itself, whatever became of its key. The rest go by key or content.
    Identity,
    /// Rows that repeat a key are paired in order.
    Key,
    /// Other tables refer to the rows by index, which is therefore the key.
    Position,
    /// With no key: equal rows are aligned, and then similar ones between them.
    Content,
};

/// How the rows of two files are matched; never `Identity`.
PairBy pairingOf(const Table& before, const Table& after);

/// Which row of one version is which of another.
struct RowPairing {
    RowPairing(const SlotPairs& tables, PairBy by, const std::stop_token& stop = {});

    PairBy by;
    /// By new row; `noRow` for one that was added.
    std::vector<std::uint32_t> oldRows;
    /// By old row; `noRow` for one that was removed.
    std::vector<std::uint32_t> newRows;
    /// By new row. The paired rows that have not moved are in the same order in both.
    std::vector<bool> moved;
    /// New rows outside it are already known to equal their partners.
    Range unsettled;

    /// The new table's rows from this one on were all added.
    std::size_t appendedFrom() const;
};

} // namespace rowsmith
