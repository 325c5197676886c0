#pragma once

#include <QString>

#include <string_view>

namespace rowsmith {

inline QString qString(std::string_view text)
{
    return QString::fromUtf8(text.data(), std::ssize(text));
}

/// Keeps a leading U+FEFF, which QString::fromUtf8 would drop. For text that may be stored again.
QString exactString(std::string_view text);

/// The start of a text on one line, with visible signs for line breaks and other control characters.
QString oneLine(std::string_view text);

/// A tool tip that shows text as it is. Qt would otherwise take text that looks like HTML for HTML.
QString plainToolTip(const QString& text);

/// For menus and tabs, in which & marks a mnemonic and a tab starts the shortcut.
QString withoutMnemonics(QString text);

QString hexOffset(std::size_t offset);

} // namespace rowsmith
