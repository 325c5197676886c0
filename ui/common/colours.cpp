#include "ui/common/colours.h"

namespace rowsmith::colours {
namespace {

QColor hueOf(Part part)
{
    switch (part) {
    case Part::Header:
        return {0x9a, 0x5c, 0xf0};
    case Part::Descriptor:
        return {0xe0, 0x5a, 0xb4};
    case Part::Name:
        return {0xc8, 0xb4, 0x1e};
    case Part::Cell:
        return {0x6e, 0x8c, 0xb4};
    case Part::Sample:
        return {0x46, 0xa0, 0x8c};
    case Part::Pointer:
    case Part::Length:
        return {0x14, 0xb4, 0xc8};
    case Part::String:
        return {0x3c, 0xb4, 0x50};
    case Part::Index:
        return {0x64, 0x64, 0xff};
    case Part::Entry:
    case Part::Padding:
    case Part::Unknown:
        break;
    }
    return {0xaa, 0x82, 0x64};
}

} // namespace

bool isDark(const QPalette& palette)
{
    return palette.color(QPalette::Base).lightness() < palette.color(QPalette::Text).lightness();
}

QColor mix(const QColor& base, const QColor& tint, float amount)
{
    const auto channel = [amount](float from, float to) { return from + (to - from) * amount; };
    return QColor::fromRgbF(channel(base.redF(), tint.redF()), channel(base.greenF(), tint.greenF()),
                            channel(base.blueF(), tint.blueF()));
}

QColor quietText(const QPalette& palette)
{
    return mix(palette.color(QPalette::Base), palette.color(QPalette::Text), 0.74F);
}

QColor selected(const QPalette& palette, const QColor& background)
{
    return mix(background, palette.color(QPalette::Active, QPalette::Highlight), isDark(palette) ? 0.38F : 0.24F);
}

QColor strongSelection(const QPalette& palette)
{
    const QColor highlight = palette.color(QPalette::Active, QPalette::Highlight);
    return mix(highlight, Qt::black,
               std::max(0.0F, 1 - 100.0F / static_cast<float>(std::max(qGray(highlight.rgb()), 1))));
}

QColor markInk(CellMark mark)
{
    return mark == CellMark::Added ? QColor(0x2e, 0xa0, 0x4f) : QColor(0xe8, 0x8a, 0x00);
}

QColor markBackground(const QPalette& palette, CellMark mark)
{
    return mix(palette.color(QPalette::Base), markInk(mark), mark == CellMark::Added ? 0.16F : 0.26F);
}

QColor faultBackground(const QPalette& palette)
{
    return mix(palette.color(QPalette::Base), QColor(0xd9, 0x3a, 0x3a), 0.2F);
}

QColor differenceInk(const QPalette& palette)
{
    return isDark(palette) ? QColor(0xff, 0xa5, 0x3c) : QColor(0xb4, 0x50, 0x00);
}

QColor differenceBackground(const QPalette& palette)
{
    return mix(palette.color(QPalette::Base), markInk(CellMark::Changed), isDark(palette) ? 0.36F : 0.45F);
}

QColor partBackground(const QPalette& palette, Part part, bool alternate)
{
    const float strength = alternate ? 0.22F : 0.11F;
    return mix(palette.color(QPalette::Base), hueOf(part), part == Part::Padding ? 0 : strength);
}

} // namespace rowsmith::colours
