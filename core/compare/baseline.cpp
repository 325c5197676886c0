#include "core/compare/baseline.h"

namespace rowsmith {

Baseline::Baseline(Table untouched, const Table& table, const std::stop_token& stop)
    : tables_(std::move(untouched), table), oldRows_(table.idCount(), noRow), columns_(table.columns().size())
{
    const RowPairing pairing(tables_, pairingOf(tables_.before(), table), stop);
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        oldRows_[table.idAt(row)] = pairing.oldRows[row];
    }
    for (const SlotPair& pair : tables_.all()) {
        if (pair.after->part == Slot::Part::Column) {
            columns_[pair.after->owner] = &pair;
        }
    }
}

bool Baseline::differs(const Table& table, RowId id, std::size_t column) const
{
    return !isAdded(id) && columns_[column] != nullptr &&
           columns_[column]->differs(tables_.before(), tables_.before().row(oldRows_[id]), table, table.rowWithId(id));
}

bool Baseline::rowDiffers(const Table& table, RowId id) const
{
    return !isAdded(id) && std::ranges::any_of(tables_.all(), [&](const SlotPair& pair) {
        return pair.differs(tables_.before(), tables_.before().row(oldRows_[id]), table, table.rowWithId(id));
    });
}

std::optional<std::string> Baseline::oldText(RowId id, std::size_t column) const
{
    if (isAdded(id) || columns_[column] == nullptr) {
        return std::nullopt;
    }
    return columns_[column]->before->textIn(tables_.before(), tables_.before().row(oldRows_[id]));
}

} // namespace rowsmith
