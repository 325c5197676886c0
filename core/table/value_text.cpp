#include "core/table/value_text.h"

#include "core/bytes/error.h"
#include "core/table/number_text.h"

#include <fmt/format.h>

namespace rowsmith {
namespace {

std::string parseRaw(const Column& column, std::string_view text)
{
    const QByteArray digits = QByteArray(text.data(), std::ssize(text)).replace(' ', "").toLower();
    const QByteArray bytes = QByteArray::fromHex(digits);
    if (bytes.toHex() != digits || std::cmp_not_equal(bytes.size(), column.size)) {
        throw Error(fmt::format("{} is not {} in hex", inQuotes(text), counted(column.size, "byte")));
    }
    return bytes.toStdString();
}

std::string flagsText(const Enumeration& names, std::uint64_t bits)
{
    std::vector<std::string> set;
    for (; bits != 0; bits &= bits - 1) {
        const auto bit = static_cast<std::uint64_t>(std::countr_zero(bits));
        set.push_back(names.contains(bit) ? names.at(bit) : fmt::format("bit {}", bit));
    }
    return fmt::format("{}", fmt::join(set, " | "));
}

/// Nothing unless every part between bars is what `flagsText` calls one of the column's bits.
std::optional<std::uint64_t> bitsOfFlagsText(const Column& column, std::string_view text)
{
    std::uint64_t bits = 0;
    for (const QByteArray& part : QByteArray(text.data(), std::ssize(text)).split('|')) {
        unsigned bit = 0;
        while (bit < column.width() &&
               flagsText(*column.flagNames, std::uint64_t{1} << bit) != part.trimmed().toStdString()) {
            ++bit;
        }
        if (bit == column.width()) {
            return std::nullopt;
        }
        bits |= std::uint64_t{1} << bit;
    }
    return bits;
}

} // namespace

std::string toText(const Table& table, const Column& column, const Value& value)
{
    if (const auto* bits = std::get_if<std::uint64_t>(&value)) {
        return numberText(column, *bits);
    }
    if (const auto* stored = std::get_if<std::string>(&value)) {
        return column.kind == Kind::Raw ? toHex(*stored) : table.strings().encoding().text(*stored);
    }
    return std::string(nullText);
}

std::uint64_t parseNumberOrFlags(const Column& column, std::string_view text)
{
    const bool mayBeNames = column.flagNames && text.find_first_not_of("0123456789") != std::string_view::npos;
    const std::optional<std::uint64_t> bits = mayBeNames ? bitsOfFlagsText(column, text) : std::nullopt;
    return bits ? *bits : parseNumber(column, text);
}

Value fromText(const Table& table, const Column& column, std::string_view text)
{
    if (column.isNumeric()) {
        return parseNumberOrFlags(column, text);
    }
    if (column.kind == Kind::Raw) {
        return parseRaw(column, text);
    }
    std::string stored;
    return appendStored(table, column, text, stored) ? Value(std::move(stored)) : Value();
}

std::optional<Bytes> appendStored(const Table& table, const Column& column, std::string_view text, std::string& buffer)
{
    if (meansNull(column, text)) {
        return std::nullopt;
    }
    const std::size_t start = buffer.size();
    table.strings().encoding().appendStored(text, buffer);
    return Bytes(buffer).substr(start);
}

std::string displayText(const Table& table, const Column& column, const Value& value)
{
    const auto* bits = std::get_if<std::uint64_t>(&value);
    if (bits == nullptr || !column.isInteger()) {
        return toText(table, column, value);
    }
    if (column.names) {
        if (const auto named = column.names->find(*bits); named != column.names->end()) {
            return named->second;
        }
    }
    if (column.flagNames && *bits != 0) {
        return flagsText(*column.flagNames, *bits);
    }
    switch (column.show) {
    case Show::Hex:
    case Show::Colour:
        return fmt::format("0x{:0{}x}", *bits, (column.width() + 3) / 4);
    case Show::Bits:
        return fmt::format("{:0{}b}", *bits, column.width());
    case Show::Signed:
        return fmt::format("{}", column.signExtend(*bits));
    case Show::Plain:
        break;
    }
    return numberText(column, *bits);
}

} // namespace rowsmith
