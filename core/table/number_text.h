#pragma once

#include "core/table/column.h"

#include <QFloat16>

#include <array>
#include <charconv>

namespace rowsmith {

/// Without the ASCII white space at its ends.
constexpr std::string_view trimmed(std::string_view text)
{
    const auto isSpace = [](char byte) { return byte <= ' ' && (byte == ' ' || (byte >= '\t' && byte <= '\r')); };
    while (!text.empty() && isSpace(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && isSpace(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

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

/// Whether `text` is just digits that a numeric column stores as they are, as most cells are. They go to `bits`.
[[gnu::flatten]] inline bool readPlainNumber(const Column& column, std::string_view text, std::uint64_t& bits)
{
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), bits);
    const std::uint64_t highest = column.kind == Kind::Float ? 0 : column.mask() >> 1;
    return end == text.data() + text.size() && failure == std::errc() && bits <= highest;
}

/// The bits that a numeric column stores for `text`. Throws Error rather than wrap, clamp or guess.
std::uint64_t parseNumber(const Column& column, std::string_view text);

/// The text of a double, by the rules for an f64 column.
std::string doubleText(double number);
/// The inverse. Throws Error.
double parseDouble(std::string_view text);

/// The number that a float column's bits hold.
inline double storedFloat(const Column& column, std::uint64_t bits)
{
    if (column.size == 2) {
        return std::bit_cast<qfloat16>(static_cast<std::uint16_t>(bits));
    }
    return column.size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
}

/// Gives floats as the doubles that their text means: 0.8 for the f32 shown as 0.8. It remembers recent ones, so each
/// thread needs its own.
class ShownFloats {
public:
    double of(const Column& column, std::uint64_t bits)
    {
        if (column.size == 8) {
            return std::bit_cast<double>(bits);
        }
        const std::uint64_t key = bits << 4 | column.size;
        auto& [knownKey, number] = known_[(key * 0x9e37'79b9'7f4a'7c15) >> 54];
        if (knownKey != key) {
            knownKey = key;
            number = workOut(column, bits);
        }
        return number;
    }

private:
    static double workOut(const Column& column, std::uint64_t bits);

    std::array<std::pair<std::uint64_t, double>, 1'024> known_{};
};

/// The bits of the half nearest to a number; those of an infinity if it is too large.
std::uint16_t halfBits(double value);

/// False for the infinities and NaNs of a float column.
bool isFinite(const Column& column, std::uint64_t bits);
bool isNan(const Column& column, std::uint64_t bits);

} // namespace rowsmith
