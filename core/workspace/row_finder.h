#pragma once

#include "core/table/keys.h"

namespace rowsmith {

/// An integer cell's value, in a form that is the same for columns of any width.
inline std::uint64_t integerOf(const Column& column, std::uint64_t bits)
{
    return column.kind == Kind::Signed ? static_cast<std::uint64_t>(column.signExtend(bits)) : bits;
}

/// The inverse; nothing if the column cannot hold the number.
inline std::optional<std::uint64_t> bitsOfInteger(const Column& column, std::uint64_t number)
{
    const std::uint64_t bits = number & column.mask();
    return integerOf(column, bits) == number ? std::optional(bits) : std::nullopt;
}

/// Whether numbers in other tables can mean its rows: it has an integer key, or no key, so that they go by position.
bool takesReferences(const Table& table);

/// The number by which other tables refer to a row of such a table.
std::uint64_t numberOfRow(const Table& table, std::size_t row);

/// Finds the row that a reference means. Threads may share it.
class RowFinder {
public:
    explicit RowFinder(Table table);

    /// Whether a finder for one state of a table serves for the other.
    static bool haveSameKeys(const Table& one, const Table& other);

    const Table& table() const { return table_; }
    std::optional<std::uint32_t> find(std::uint64_t number) const;

private:
    Table table_;
    std::optional<KeyIndex> index_;
};

} // namespace rowsmith
