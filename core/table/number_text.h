#pragma once

#include "core/table/column.h"

namespace rowsmith {

/// The most that a NumberWriter writes.
constexpr std::size_t longestNumberText = 32;

/// Writes the text of a numeric column's stored bits and returns its end. The text reads back as the same bits.
using NumberWriter = char* (*)(char* out, const Column& column, std::uint64_t bits);

/// Chosen once for a column, so that bulk work does not ask for the type at each cell.
NumberWriter numberWriter(const Column& column);

std::string numberText(const Column& column, std::uint64_t bits);

/// As `numberText`, but a half shows all that it holds: 100.0625 rather than 100.06.
std::string storedNumberText(const Column& column, std::uint64_t bits);

/// Whether a float column cannot hold the number written `text`, and stores another in its place. Throws Error.
bool isRoundedOnStoring(const Column& column, std::string_view text);

/// The bits that a numeric column stores for `text`. Throws Error rather than wrap, clamp or guess.
std::uint64_t parseNumber(const Column& column, std::string_view text);

/// The bits of the half nearest to a number; those of an infinity if it is too large.
std::uint16_t halfBits(double value);

/// False for the infinities and NaNs of a float column.
bool isFinite(const Column& column, std::uint64_t bits);

} // namespace rowsmith
