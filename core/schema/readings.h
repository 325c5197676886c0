#pragma once

#include "core/table/table.h"

namespace rowsmith {

/// Some bytes of every row, read as one type.
struct Reading {
    /// With its type and offset but no name; ready for `withField` once it has one.
    Column column;
    bool plausible = false;
    /// "0 to 250; starts 100, 250, 0"
    std::string summary;
};

/// Each type that is as wide as `bytesInRow`, the likeliest first. `raw[n]` is always among them, and `str_ofs64` only
/// if every value but 0 is the offset of a pooled string. Throws Error if the bytes are not within a row.
std::vector<Reading> readingsOf(const Table& table, Range bytesInRow);

} // namespace rowsmith
