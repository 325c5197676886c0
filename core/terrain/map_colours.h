#pragma once

#include <array>
#include <cstdint>

namespace rowsmith {

/// 0xAARRGGBB
using Pixel = std::uint32_t;
using Ramp = std::array<Pixel, 256>;

/// From low to high in even steps of perceived lightness, so that it reads in order in grey and to the colour-blind.
const Ramp& heightRamp();
/// Lowered in blue, through a pale grey in the middle, to raised in orange.
const Ramp& changeRamp();
/// Consecutive ids get distant hues.
Pixel zoneColour(std::uint32_t zone);

constexpr Pixel roadColour = 0xffe8'4a3c;
/// A cell that lacks what the layer shows.
constexpr Pixel blankColour = 0xff8c'8c8c;
constexpr Pixel addedColour = 0xff4c'b85c;
constexpr Pixel changedBoundColour = 0xffb0'4cd8;

} // namespace rowsmith
