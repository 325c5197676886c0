#include "core/workspace/row_finder.h"

namespace rowsmith {

bool takesReferences(const Table& table)
{
    const Column* const key = table.layout().key();
    return key == nullptr ? !table.columns().empty() : key->isInteger();
}

std::uint64_t numberOfRow(const Table& table, std::size_t row)
{
    const Column* const key = table.layout().key();
    return key == nullptr ? row : integerOf(*key, key->bitsIn(table.row(row)));
}

RowFinder::RowFinder(Table table) : table_(std::move(table))
{
    if (const Column* const key = table_.layout().key(); key != nullptr && key->isInteger()) {
        index_.emplace(table_);
    }
}

bool RowFinder::haveSameKeys(const Table& one, const Table& other)
{
    const Column* const key = one.layout().key();
    if (one.rowCount() != other.rowCount()) {
        return false;
    }
    for (std::size_t row = 0; key != nullptr && key->isInteger() && row < one.rowCount(); ++row) {
        if (one.row(row) != other.row(row) && key->bitsIn(one.row(row)) != key->bitsIn(other.row(row))) {
            return false;
        }
    }
    return true;
}

std::optional<std::uint32_t> RowFinder::find(std::uint64_t number) const
{
    const Column* const key = table_.layout().key();
    if (key == nullptr) {
        return number < table_.rowCount() ? std::optional(static_cast<std::uint32_t>(number)) : std::nullopt;
    }
    if (!index_) {
        return std::nullopt;
    }
    const std::optional<std::uint64_t> bits = bitsOfInteger(*key, number);
    return bits ? index_->firstWith(*bits) : std::nullopt;
}

} // namespace rowsmith
