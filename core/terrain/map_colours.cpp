#include "core/terrain/map_colours.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace rowsmith {
namespace {

/// A colour given in the perceptual space OKLCh, with its hue in degrees.
Pixel fromOklch(double lightness, double chroma, double hue)
{
    const double a = chroma * std::cos(hue * std::numbers::pi / 180);
    const double b = chroma * std::sin(hue * std::numbers::pi / 180);
    const double l = std::pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    const double m = std::pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    const double s = std::pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    Pixel pixel = 0xff;
    for (const double linear : {4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s,
                                -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s,
                                -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s}) {
        const double encoded = linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
        pixel = pixel << 8 | static_cast<Pixel>(std::lround(255 * std::clamp(encoded, 0.0, 1.0)));
    }
    return pixel;
}

Ramp rampOf(Pixel (*colourAt)(double fraction))
{
    Ramp ramp{};
    for (std::size_t step = 0; step < ramp.size(); ++step) {
        ramp[step] = colourAt(static_cast<double>(step) / 255);
    }
    return ramp;
}

} // namespace

const Ramp& heightRamp()
{
    static const Ramp ramp =
        rampOf([](double up) { return fromOklch(0.38 + 0.56 * up, 0.09 + 0.03 * up, 275 - 185 * up); });
    return ramp;
}

const Ramp& changeRamp()
{
    static const Ramp ramp = rampOf([](double fraction) {
        const double amount = std::abs(2 * fraction - 1);
        return fromOklch(0.88 - 0.3 * amount, 0.17 * amount, fraction < 0.5 ? 255 : 50);
    });
    return ramp;
}

Pixel zoneColour(std::uint32_t zone)
{
    constexpr double goldenAngle = 137.508;
    return fromOklch(0.66 + 0.08 * (zone % 3), 0.11, std::fmod(zone * goldenAngle, 360));
}

} // namespace rowsmith
