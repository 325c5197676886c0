#include "ui/models/qt_text.h"

#include <QStringDecoder>

namespace rowsmith {

QString exactString(std::string_view text)
{
    return QStringDecoder(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom).decode(text);
}

QString oneLine(std::string_view text)
{
    constexpr std::size_t longest = 600;
    constexpr char16_t controlPictures = 0x2400;
    QString line = qString(text.substr(0, longest));
    for (QChar& character : line) {
        if (character == u'\n' || character == QChar::LineSeparator || character == QChar::ParagraphSeparator) {
            character = u'↵';
        } else if (character == u'\t' || character == u'\r') {
            // These two are common, and many fonts lack the control pictures.
            character = character == u'\t' ? u'⇥' : u'⇤';
        } else if (character < u' ') {
            character = QChar(controlPictures + character.unicode());
        }
    }
    return text.size() > longest ? line.chopped(3) + u'…' : line;
}

QString plainToolTip(const QString& text)
{
    constexpr qsizetype longest = 2'000;
    const QString shown = text.size() > longest ? text.left(longest) + u'…' : text;
    return QString("<p style='white-space:%1'>%2</p>")
        .arg(text.size() > 80 ? "pre-wrap" : "pre", shown.toHtmlEscaped());
}

QString withoutMnemonics(QString text)
{
    return text.replace(u'&', "&&").replace(u'\t', u' ').replace(u'\n', u'↵');
}

QString hexOffset(std::size_t offset)
{
    return "0x" + QString::number(offset, 16);
}

} // namespace rowsmith
