#include "ui/window/theme.h"

#include "ui/common/colours.h"

#include <QApplication>
#include <QIcon>
#include <QToolTip>

namespace rowsmith {
namespace {

QPalette paletteOf(QColor window, QColor base, QColor text, QColor highlight)
{
    QPalette palette(window, window);
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, colours::mix(base, text, 0.04F));
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::Highlight, highlight);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, highlight);
    palette.setColor(QPalette::PlaceholderText, colours::mix(base, text, 0.6F));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, colours::mix(window, text, 0.42F));
    }
    palette.setColor(QPalette::Disabled, QPalette::Light, window);
    return palette;
}

} // namespace

void applyTheme(const QString& name)
{
    static const QPalette desktop = QApplication::palette();
    QPalette palette = desktop;
    if (name == "light") {
        palette = paletteOf({0xf1, 0xf2, 0xf4}, Qt::white, {0x16, 0x19, 0x1d}, {0x25, 0x6f, 0xd0});
    } else if (name == "dark") {
        palette = paletteOf({0x2b, 0x2e, 0x33}, {0x1c, 0x1e, 0x22}, {0xee, 0xf0, 0xf2}, {0x2f, 0x74, 0xd0});
    }
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
    QIcon::setThemeName(colours::isDark(palette) ? "breeze-dark" : "breeze");
}

} // namespace rowsmith
