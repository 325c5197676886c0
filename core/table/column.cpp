#include "core/table/column.h"

#include "core/bytes/limits.h"

#include <fmt/format.h>

#include <array>
#include <charconv>

namespace rowsmith {
namespace {

struct NamedType {
    std::string_view name;
    Kind kind;
    std::size_t size;
};

constexpr auto namedTypes = std::to_array<NamedType>({
    {"u8", Kind::Unsigned, 1},
    {"u16", Kind::Unsigned, 2},
    {"u32", Kind::Unsigned, 4},
    {"u64", Kind::Unsigned, 8},
    {"i8", Kind::Signed, 1},
    {"i16", Kind::Signed, 2},
    {"i32", Kind::Signed, 4},
    {"i64", Kind::Signed, 8},
    {"f16", Kind::Float, 2},
    {"f32", Kind::Float, 4},
    {"f64", Kind::Float, 8},
    {"bool8", Kind::Boolean, 1},
    {"bool32", Kind::Boolean, 4},
});

/// Takes `prefix` and the number after it off the front of `text`.
std::optional<unsigned> takeNumber(std::string_view& text, std::string_view prefix)
{
    unsigned number = 0;
    if (!text.starts_with(prefix)) {
        return std::nullopt;
    }
    const auto [end, failure] = std::from_chars(text.data() + prefix.size(), text.data() + text.size(), number);
    if (failure != std::errc()) {
        return std::nullopt;
    }
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return number;
}

} // namespace

std::string Column::typeName() const
{
    if (bitCount != 0) {
        return fmt::format("bits[{}:{}]", firstBit, firstBit + bitCount);
    }
    for (const NamedType& type : namedTypes) {
        if (type.kind == kind && type.size == size) {
            return std::string(type.name);
        }
    }
    return kind == Kind::String ? "string" : fmt::format("raw[{}]", size);
}

std::optional<Column> columnOfType(std::string_view name)
{
    for (const NamedType& type : namedTypes) {
        if (type.name == name) {
            return Column{.kind = type.kind, .size = type.size};
        }
    }
    if (name == "string") {
        return Column{.kind = Kind::String};
    }
    if (name == "str_ofs64") {
        return Column{.kind = Kind::String, .size = 8, .nullable = true};
    }
    if (const auto size = takeNumber(name, "raw[")) {
        if (name == "]" && *size >= 1 && *size <= limits::rowSize) {
            return Column{.kind = Kind::Raw, .size = *size};
        }
    } else if (const auto first = takeNumber(name, "bits[")) {
        if (const auto end = takeNumber(name, ":"); end && name == "]" && *first < *end && *end <= 8) {
            return Column{.size = 1, .firstBit = *first, .bitCount = *end - *first};
        }
    }
    return std::nullopt;
}

} // namespace rowsmith
