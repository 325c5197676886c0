#pragma once

#include "core/bytes/bytes.h"

#include <map>
#include <optional>

namespace rowsmith {

enum class Kind : std::uint8_t { Unsigned, Signed, Float, Boolean, Raw, String };

/// How the grid displays an integer. Editors, exports and the command line always use the plain form.
enum class Show : std::uint8_t { Plain, Hex, Bits, Signed, Colour };

/// Names for a column's values, by the value's stored bits.
using Enumeration = std::map<std::uint64_t, std::string>;

/// A type at an offset in the row. A string column holds a handle into the table's StringStore.
struct Column {
    std::string name;
    Kind kind = Kind::Unsigned;
    std::size_t offset = 0;
    std::size_t size = 0;
    /// With a `bitCount`, the column is only those bits of its byte.
    unsigned firstBit = 0;
    unsigned bitCount = 0;
    /// An unsigned column that also takes negative input, as two's complement.
    bool takesNegative = false;
    /// A string column in which handle 0 means no string.
    bool nullable = false;
    /// Worked out by the format from the rest of the row, and so read-only.
    bool derived = false;
    /// A byte that no field of a schema names, shown as `unk_0x..`.
    bool unnamed = false;
    /// The syntax definition that colours a string column's text in an editor, if any.
    std::string_view markup;

    Show show = Show::Plain;
    std::shared_ptr<const Enumeration> names;
    /// Names for single bits, by their number from the column's least significant.
    std::shared_ptr<const Enumeration> flagNames;
    std::string ref;
    std::string doc;

    bool isInteger() const { return kind == Kind::Unsigned || kind == Kind::Signed; }
    bool isNumeric() const { return kind != Kind::Raw && kind != Kind::String; }
    Range range() const { return {offset, size}; }
    unsigned width() const { return bitCount != 0 ? bitCount : static_cast<unsigned>(8 * size); }

    // For every kind but Raw:

    /// All ones, as wide as the column.
    std::uint64_t mask() const { return ~std::uint64_t{0} >> (64 - width()); }
    std::uint64_t bitsIn(const char* row) const { return (loadNumber(row + offset, size) >> firstBit) & mask(); }
    std::int64_t signExtend(std::uint64_t bits) const
    {
        return static_cast<std::int64_t>(bits << (64 - width())) >> (64 - width());
    }
    /// A number whose unsigned order is the order of the values, and its inverse.
    std::uint64_t rankOf(std::uint64_t bits) const
    {
        const bool negativeFloat = kind == Kind::Float && (bits & orderBit()) != 0;
        return bits ^ (negativeFloat ? mask() : orderBit());
    }
    std::uint64_t bitsOfRank(std::uint64_t rank) const
    {
        const bool negativeFloat = kind == Kind::Float && (rank & orderBit()) == 0;
        return rank ^ (negativeFloat ? mask() : orderBit());
    }
    /// The sign bit, if the values have one.
    std::uint64_t orderBit() const
    {
        return kind == Kind::Float || kind == Kind::Signed || show == Show::Signed ? mask() ^ mask() >> 1 : 0;
    }

    /// As a schema spells it: "u16", "bits[0:3]"; any string is "string".
    std::string typeName() const;
};

/// An unnamed column at offset 0 of the type that a schema spells `name`. A plain "string" has no size.
std::optional<Column> columnOfType(std::string_view name);

} // namespace rowsmith
