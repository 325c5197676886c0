#pragma once

#include "core/bytes/bytes.h"

#include <stop_token>
#include <vector>

namespace rowsmith {

/// Some thousands of evenly spaced rows, in order, and enough others that each bit that varies at all varies in them.
class RowSample {
public:
    /// `rows` holds at least one whole row. Throws Cancelled.
    RowSample(Bytes rows, std::size_t stride, const std::stop_token& stop);

    /// At most 8 bytes of each sampled row, as a number.
    std::vector<std::uint64_t> values(Range bytes) const;
    /// The same, ascending and each once.
    std::vector<std::uint64_t> distinct(Range bytes) const;

    /// These two hold for all the rows.
    bool isConstant(Range bytes) const { return allZero(Bytes(varying_).substr(bytes.start, bytes.size)); }
    bool isZero(Range bytes) const { return isConstant(bytes) && allZero({rows_.front() + bytes.start, bytes.size}); }

private:
    std::vector<const char*> rows_;
    /// For each byte of a row, the bits that differ between rows.
    std::string varying_;
};

} // namespace rowsmith
