#include "core/table/text_encoding.h"

#include "core/bytes/error.h"

#include <QString>
#include <QStringEncoder>
#include <QVarLengthArray>

#include <fmt/format.h>

#include <algorithm>

namespace rowsmith {
namespace {

constexpr char16_t replacement = 0xfffd;

constexpr auto needsTag = [](char16_t unit) { return unit == replacement || (unit & 0xf800) == 0xd800; };

void appendUtf8(QStringView units, std::string& text)
{
    thread_local QStringEncoder encoder(QStringEncoder::Utf8, QStringEncoder::Flag::Stateless);
    QVarLengthArray<char, 2048> buffer(encoder.requiredSpace(units.size()));
    text.append(buffer.data(), encoder.appendToBuffer(buffer.data(), units));
}

class Utf16Encoding final : public TextEncoding {
public:
    std::size_t unit() const override { return 2; }

    void appendText(Bytes stored, std::string& text) const override
    {
        if (stored.empty()) {
            return;
        }
        // Copied because a file's strings need not be aligned.
        QVarLengthArray<char16_t, 512> units(std::ssize(stored) / 2);
        std::memcpy(units.data(), stored.data(), stored.size() / 2 * 2);
        const char16_t* const end = units.cend();
        const char16_t* plain = units.cbegin();
        // Counting has no early exit, so it is done many units at a time.
        for (const char16_t* at = std::count_if(plain, end, needsTag) == 0 ? end : plain;
             (at = std::find_if(at, end, needsTag)) != end; ++at) {
            if (QChar::isHighSurrogate(*at) && at + 1 != end && QChar::isLowSurrogate(at[1])) {
                ++at;
                continue;
            }
            appendUtf8({plain, at}, text);
            text += fmt::format("\xef\xbf\xbd{{{:04x}}}", unsigned{*at});
            plain = at + 1;
        }
        appendUtf8({plain, end}, text);
    }

    std::string parse(std::string_view text) const override
    {
        requireUtf8(text);
        QStringDecoder decoder(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom);
        const QString units = decoder.decode(text);
        std::u16string stored;
        for (qsizetype at = 0; at < units.size(); ++at) {
            stored += units[at].unicode();
            const QStringView tag = QStringView(units).mid(at + 1, 6);
            if (stored.back() == replacement && tag.size() == 6 && tag.front() == u'{' && tag.back() == u'}') {
                if (const char16_t tagged = tag.sliced(1, 4).toUShort(nullptr, 16); needsTag(tagged)) {
                    stored.back() = tagged;
                    at += tag.size();
                }
            }
        }
        return {reinterpret_cast<const char*>(stored.data()), 2 * stored.size()};
    }
};

} // namespace

const TextEncoding& utf16Encoding()
{
    static const Utf16Encoding encoding;
    return encoding;
}

Bytes beforeNul(Bytes bytes, std::size_t unit)
{
    if (unit == 1) {
        return bytes.substr(0, bytes.find('\0'));
    }
    std::size_t at = 0;
    for (; at + 8 <= bytes.size(); at += 8) {
        // The top bit of the first zero unit among four is the lowest one set.
        const auto units = load<std::uint64_t>(bytes.data() + at);
        if (const std::uint64_t zeros = (units - 0x0001'0001'0001'0001) & ~units & 0x8000'8000'8000'8000; zeros != 0) {
            return bytes.substr(0, at + static_cast<std::size_t>(std::countr_zero(zeros) / 16 * 2));
        }
    }
    while (at + 2 <= bytes.size() && load<std::uint16_t>(bytes.data() + at) != 0) {
        at += 2;
    }
    return bytes.substr(0, at);
}

Bytes throughLastNul(Bytes bytes, std::size_t unit)
{
    std::size_t end = bytes.size() / unit * unit;
    while (end > 0 && !allZero(bytes.substr(end - unit, unit))) {
        end -= unit;
    }
    return bytes.substr(0, end);
}

void requireUtf8(std::string_view text)
{
    if (!QByteArrayView(text).isValidUtf8()) {
        throw Error("the text is not valid UTF-8");
    }
}

} // namespace rowsmith
