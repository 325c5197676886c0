#pragma once

#include <cstddef>

/// Bounds on what is opened or saved, far above any real file. docs/formats.md states them.
namespace rowsmith::limits {

/// Offsets within a file fit 32 bits, signed or not.
constexpr std::size_t fileSize = 0x7fff'ffff;
constexpr std::size_t rows = 50'000'000;
constexpr std::size_t rowSize = 65'536;
constexpr std::size_t columns = 65'536;
constexpr std::size_t entries = 65'536;
constexpr std::size_t packDepth = 16;
constexpr std::size_t nameLength = 1'024;
constexpr std::size_t schemaSize = 4'194'304;

} // namespace rowsmith::limits
