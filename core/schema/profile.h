#pragma once

#include "core/table/table.h"

#include <stop_token>

namespace rowsmith {

/// What one column holds, over all rows. Values are told apart by their bits, so 0.0 and -0.0 are two.
struct Profile {
    struct Frequency {
        Value value;
        std::size_t count = 0;
    };
    /// Both ends belong to it. They are a numeric column's stored bits, or a string's length in code units.
    struct Bin {
        std::uint64_t lowest = 0;
        std::uint64_t highest = 0;
        std::size_t count = 0;
        /// "10 to 19", "7"
        std::string label;
    };
    static constexpr std::size_t mostCommonest = 20;
    static constexpr std::size_t mostBins = 32;

    std::size_t rows = 0;
    /// NaNs and null strings aside. Text is ordered by code unit.
    std::optional<Value> minimum;
    std::optional<Value> maximum;
    std::size_t distinct = 0;
    /// Rows that hold 0, an empty or null string, or raw zeros.
    std::size_t zeros = 0;
    /// The commonest first.
    std::vector<Frequency> commonest;
    /// Ascending and of equal width, over the finite numbers or the strings' lengths. A raw column has none.
    std::vector<Bin> histogram;
    /// Of a numeric column: the bits that differ between rows, and those that are set in every row.
    std::uint64_t varyingBits = 0;
    std::uint64_t alwaysSetBits = 0;

    double zeroShare() const { return rows == 0 ? 0 : static_cast<double>(zeros) / static_cast<double>(rows); }
};

/// Throws Cancelled.
Profile profileColumn(const Table& table, std::size_t column, const std::stop_token& stop = {});

/// In row order.
std::vector<RowId> rowsHolding(const Table& table, std::size_t column, const Value& value);
std::vector<RowId> rowsInBin(const Table& table, std::size_t column, const Profile::Bin& bin);

} // namespace rowsmith
