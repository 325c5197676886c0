#include "core/table/number_text.h"

#include "core/bytes/error.h"

#include <QFloat16>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace rowsmith {
namespace {

char* put(char* out, std::string_view text)
{
    return copyBytes(text, out);
}

/// `word` is in lower case.
bool isWord(std::string_view text, std::string_view word)
{
    return std::ranges::equal(text, word, {}, [](char byte) { return byte >= 'A' && byte <= 'Z' ? byte + 32 : byte; });
}

bool takePrefix(std::string_view& text, std::string_view prefix)
{
    const bool found = isWord(text.substr(0, prefix.size()), prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

/// Takes a sign off the front, and says whether it was a minus.
bool takeSign(std::string_view& text)
{
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative || text.starts_with('+') ? 1 : 0);
    return negative;
}

/// Like std::from_chars, but all of the text must be the number.
template <typename Number, typename... Options>
std::errc parseWhole(std::string_view text, Number& number, Options... options)
{
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number, options...);
    return end == text.data() + text.size() ? failure : std::errc::invalid_argument;
}

// Floats

std::uint64_t signBit(const Column& column)
{
    return std::uint64_t{1} << (column.width() - 1);
}

/// The bits of +infinity. Larger magnitudes are NaNs.
std::uint64_t infinityBits(const Column& column)
{
    switch (column.size) {
    case 2:
        return 0x7c00;
    case 4:
        return 0x7f80'0000;
    default:
        return 0x7ff0'0000'0000'0000;
    }
}

template <typename Float>
char* writeShortest(char* out, Float value)
{
    // Whole numbers past 1e15 would show digits that mean nothing.
    const bool readable = std::abs(value) >= Float(1e-6) && std::abs(value) < Float(1e15);
    const auto format = readable ? std::chars_format::fixed : std::chars_format::scientific;
    return std::to_chars(out, out + longestNumberText, value, format).ptr;
}

/// The float with the fewest digits that rounds to the same half.
float shortestForHalf(std::uint16_t bits)
{
    const float exact = std::bit_cast<qfloat16>(bits);
    for (int decimals = 0; decimals < 5; ++decimals) {
        double rounded = 0;
        if (parseWhole(fmt::format("{:.{}e}", exact, decimals), rounded) == std::errc() && halfBits(rounded) == bits) {
            return std::abs(exact) >= 2048 ? exact : static_cast<float>(rounded);
        }
    }
    return exact;
}

char* writeFloat(char* out, const Column& column, std::uint64_t bits)
{
    const std::uint64_t magnitude = bits & ~signBit(column);
    if (magnitude == 0) {
        return bits == 0 ? put(out, "0") : put(out, "-0.0");
    }
    if (magnitude == infinityBits(column)) {
        return put(out, bits == magnitude ? "inf" : "-inf");
    }
    if (magnitude > infinityBits(column)) {
        return fmt::format_to(out, "nan({:#x})", bits);
    }
    switch (column.size) {
    case 2:
        return writeShortest(out, shortestForHalf(static_cast<std::uint16_t>(bits)));
    case 4:
        return writeShortest(out, std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    default:
        return writeShortest(out, std::bit_cast<double>(bits));
    }
}

std::uint64_t parseNan(const Column& column, std::string_view text)
{
    if (isWord(text, "nan")) {
        return (infinityBits(column) | infinityBits(column) >> 1);
    }
    std::string_view payload = text;
    std::uint64_t bits = 0;
    if (!takePrefix(payload, "nan(0x") || !payload.ends_with(')') ||
        parseWhole(payload.substr(0, payload.size() - 1), bits, 16) != std::errc() || bits > column.mask() ||
        (bits & ~signBit(column)) <= infinityBits(column)) {
        throw Error(fmt::format("{} is not a NaN of type {}", inQuotes(text), column.typeName()));
    }
    return bits;
}

std::uint64_t parseFloat(const Column& column, std::string_view text)
{
    std::string_view digits = text;
    const bool negative = takeSign(digits);
    if (isWord(digits.substr(0, 3), "nan")) {
        return parseNan(column, text);
    }
    // An f32 read by way of a double could be rounded twice.
    double wide = 0;
    float narrow = 0;
    std::errc failure = column.size == 4 ? parseWhole(digits, narrow) : parseWhole(digits, wide);
    std::uint64_t bits = column.size == 8 ? std::bit_cast<std::uint64_t>(wide) : std::bit_cast<std::uint32_t>(narrow);
    if (failure == std::errc::invalid_argument || digits.starts_with('-')) {
        throw Error(
            fmt::format("{} is not a number{}", inQuotes(text),
                        text.find(',') == std::string_view::npos ? "" : "; write a decimal point, and no comma"));
    }
    if (column.size == 2) {
        bits = halfBits(wide);
        if (std::isfinite(wide) && wide != 0 && (bits == 0 || bits == infinityBits(column))) {
            failure = std::errc::result_out_of_range;
        }
    }
    if (failure != std::errc()) {
        throw Error(fmt::format("{} is too large or too small for {}", inQuotes(text), column.typeName()));
    }
    return negative ? bits | signBit(column) : bits;
}

// Integers

char* writeUnsigned(char* out, const Column& /*column*/, std::uint64_t bits)
{
    // Most numbers in a table are small, and looking them up avoids the branches on their length.
    static const auto small = [] {
        std::array<std::array<char, 4>, 1'000> texts{};
        for (std::size_t number = 0; number < texts.size(); ++number) {
            char* const text = texts[number].data();
            text[3] = static_cast<char>(std::to_chars(text, text + 3, number).ptr - text);
        }
        return texts;
    }();
    if (bits < small.size()) {
        std::memcpy(out, small[bits].data(), 4);
        return out + small[bits][3];
    }
    return std::to_chars(out, out + 20, bits).ptr;
}

char* writeSigned(char* out, const Column& column, std::uint64_t bits)
{
    if (bits <= column.mask() >> 1) {
        return writeUnsigned(out, column, bits);
    }
    *out = '-';
    return writeUnsigned(out + 1, column, (0 - bits) & column.mask());
}

char* writeBoolean(char* out, const Column& column, std::uint64_t bits)
{
    return bits > 1 ? writeUnsigned(out, column, bits) : put(out, bits == 1 ? "true" : "false");
}

[[noreturn]] void refuseAsInteger(const Column& column, std::string_view text)
{
    double number = 0;
    std::string_view digits = text;
    takeSign(digits);
    std::string_view cause = "is not a whole number";
    if (parseWhole(digits, number) == std::errc()) {
        if (text.find_first_of("eE") != std::string_view::npos) {
            cause = "has an exponent, so a spreadsheet may have rounded it; write all the digits";
        } else if (text.ends_with(".000")) {
            cause = "is ambiguous: the point may be a thousands separator; write the digits alone";
        }
    } else if (column.kind == Kind::Boolean) {
        cause = "is not true, false or a whole number";
    } else if (column.names) {
        cause = "is neither a whole number nor one of this column's names";
    }
    throw Error(fmt::format("{} {}", inQuotes(text), cause));
}

/// "12.0" without its fraction. Three zeros stay, since "1.000" may mean a thousand.
std::string_view withoutZeroFraction(std::string_view digits)
{
    const std::size_t last = digits.find_last_not_of('0');
    const bool zeroFraction = last != std::string_view::npos && digits[last] == '.' && !digits.ends_with(".000");
    return zeroFraction ? digits.substr(0, last) : digits;
}

std::optional<std::uint64_t> bitsNamed(const Column& column, std::string_view text)
{
    if (column.kind == Kind::Boolean && (isWord(text, "true") || isWord(text, "false"))) {
        return isWord(text, "true") ? 1 : 0;
    }
    std::vector<std::uint64_t> matches;
    if (column.names) {
        for (const auto& [bits, name] : *column.names) {
            if (name == text) {
                matches.push_back(bits);
            }
        }
    }
    if (matches.size() > 1) {
        throw Error(fmt::format("{} names more than one value; write the number", inQuotes(text)));
    }
    return matches.empty() ? std::nullopt : std::optional(matches.front());
}

std::uint64_t parseInteger(const Column& column, std::string_view text)
{
    std::string_view digits = text;
    const bool negative = takeSign(digits);
    std::uint64_t magnitude = 0;
    std::errc failure = parseWhole(digits, magnitude, 10);
    if (failure == std::errc::invalid_argument) {
        failure = takePrefix(digits, "0x") ? parseWhole(digits, magnitude, 16)
                                           : parseWhole(withoutZeroFraction(digits), magnitude, 10);
    }
    if (failure == std::errc::invalid_argument) {
        if (const std::optional<std::uint64_t> bits = bitsNamed(column, text)) {
            return *bits;
        }
        refuseAsInteger(column, text);
    }
    const std::uint64_t highest = column.kind == Kind::Signed ? column.mask() >> 1 : column.mask();
    const std::uint64_t deepest = column.kind == Kind::Signed || column.takesNegative ? signBit(column) : 0;
    if (failure != std::errc() || magnitude > (negative ? deepest : highest)) {
        throw Error(fmt::format("{} is out of range: {} holds {}{} to {}", inQuotes(text), column.typeName(),
                                deepest == 0 ? "" : "-", deepest, highest));
    }
    return (negative ? 0 - magnitude : magnitude) & column.mask();
}

} // namespace

NumberWriter numberWriter(const Column& column)
{
    switch (column.kind) {
    case Kind::Signed:
        return writeSigned;
    case Kind::Float:
        return writeFloat;
    case Kind::Boolean:
        return writeBoolean;
    default:
        return writeUnsigned;
    }
}

std::string numberText(const Column& column, std::uint64_t bits)
{
    std::array<char, longestNumberText> text{};
    return {text.data(), numberWriter(column)(text.data(), column, bits)};
}

std::string storedNumberText(const Column& column, std::uint64_t bits)
{
    if (column.kind != Kind::Float || column.size != 2 || !isFinite(column, bits)) {
        return numberText(column, bits);
    }
    const float exact = std::bit_cast<qfloat16>(static_cast<std::uint16_t>(bits));
    return numberText({.kind = Kind::Float, .size = 4}, std::bit_cast<std::uint32_t>(exact));
}

bool isRoundedOnStoring(const Column& column, std::string_view text)
{
    const Column widest{.kind = Kind::Float, .size = 8};
    const std::uint64_t bits = parseNumber(column, text);
    return column.kind == Kind::Float && isFinite(column, bits) &&
           parseNumber(widest, storedNumberText(column, bits)) != parseNumber(widest, text);
}

std::uint64_t parseNumber(const Column& column, std::string_view text)
{
    text = trimmed(text);
    if (text.empty()) {
        throw Error("a number is needed here");
    }
    return column.kind == Kind::Float ? parseFloat(column, text) : parseInteger(column, text);
}

std::string doubleText(double number)
{
    return numberText({.kind = Kind::Float, .size = 8}, std::bit_cast<std::uint64_t>(number));
}

double parseDouble(std::string_view text)
{
    return std::bit_cast<double>(parseNumber({.kind = Kind::Float, .size = 8}, text));
}

double ShownFloats::workOut(const Column& column, std::uint64_t bits)
{
    // No two decimals of up to six digits give the same f32, so one that gives this one is its text.
    if (const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(bits)); column.size == 4) {
        for (const double scale : {1e5, 1e4, 1e3, 1e2, 1e1, 1e0}) {
            if (std::abs(value * scale) < 1e6) {
                if (const double decimal = std::nearbyint(value * scale) / scale;
                    static_cast<float>(decimal) == value) {
                    return decimal;
                }
                break;
            }
        }
    }
    std::array<char, longestNumberText> text{};
    double number = 0;
    std::from_chars(text.data(), writeFloat(text.data(), column, bits), number);
    return number;
}

/// Rounded here, because qfloat16 takes only a float, and a number near a midpoint must not be rounded twice.
std::uint16_t halfBits(double value)
{
    value = std::clamp(value, -65536.0, 65536.0);
    const double step = std::ldexp(1.0, std::max(std::ilogb(value), -14) - 10);
    return std::bit_cast<std::uint16_t>(qfloat16(static_cast<float>(std::nearbyint(value / step) * step)));
}

bool isFinite(const Column& column, std::uint64_t bits)
{
    return (bits & ~signBit(column)) < infinityBits(column);
}

bool isNan(const Column& column, std::uint64_t bits)
{
    return (bits & ~signBit(column)) > infinityBits(column);
}

} // namespace rowsmith
