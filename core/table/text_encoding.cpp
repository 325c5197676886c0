#include "core/table/text_encoding.h"

#include "core/bytes/error.h"

#include <QStringEncoder>
#include <QVarLengthArray>

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace rowsmith {
namespace {

constexpr char16_t replacement = 0xfffd;
constexpr std::string_view replacementInUtf8 = "\xef\xbf\xbd";

constexpr auto needsTag = [](char16_t unit) { return unit == replacement || (unit & 0xf800) == 0xd800; };

std::string_view utf8In(std::string& buffer, QStringView units)
{
    thread_local QStringEncoder encoder(QStringEncoder::Utf8, QStringEncoder::Flag::Stateless);
    if (const auto room = static_cast<std::size_t>(encoder.requiredSpace(units.size())); buffer.size() < room) {
        buffer.resize(room);
    }
    return {buffer.data(), encoder.appendToBuffer(buffer.data(), units)};
}

std::string withTags(QStringView units)
{
    std::string text;
    std::string buffer;
    const char16_t* plain = units.utf16();
    const char16_t* const end = plain + units.size();
    for (const char16_t* at = plain; (at = std::find_if(at, end, needsTag)) != end; ++at) {
        if (QChar::isHighSurrogate(*at) && at + 1 != end && QChar::isLowSurrogate(at[1])) {
            ++at;
            continue;
        }
        text += utf8In(buffer, {plain, at});
        text += fmt::format("{}{{{:04x}}}", replacementInUtf8, unsigned{*at});
        plain = at + 1;
    }
    return text += utf8In(buffer, {plain, end});
}

/// Puts each tagged unit in the place of its U+FFFD and its tag. Returns how many units are left.
qsizetype readTags(std::span<char16_t> units)
{
    const QStringView text(units.data(), std::ssize(units));
    char16_t* out = units.data();
    for (qsizetype at = 0; at < text.size(); ++at, ++out) {
        *out = text[at].unicode();
        const QStringView tag = text.mid(at + 1, 6);
        if (*out == replacement && tag.size() == 6 && tag.front() == u'{' && tag.back() == u'}') {
            if (const char16_t tagged = tag.sliced(1, 4).toUShort(nullptr, 16); needsTag(tagged)) {
                *out = tagged;
                at += tag.size();
            }
        }
    }
    return out - units.data();
}

class Utf16Encoding final : public TextEncoding {
public:
    std::size_t unit() const override { return 2; }

    std::string_view textIn(std::string& buffer, Bytes stored) const override
    {
        QStringView units(reinterpret_cast<const char16_t*>(stored.data()), std::ssize(stored) / 2);
        // A file's strings need not be aligned.
        QVarLengthArray<char16_t, 512> copy;
        if (std::bit_cast<std::uintptr_t>(stored.data()) % 2 != 0) {
            copy.resize(units.size());
            copyBytes(stored.substr(0, stored.size() / 2 * 2), reinterpret_cast<char*>(copy.data()));
            units = {copy.data(), copy.size()};
        }
        // An unpaired surrogate comes out as U+FFFD too.
        const std::string_view text = utf8In(buffer, units);
        return text.find(replacementInUtf8) == std::string_view::npos ? text : buffer = withTags(units);
    }

    void readUnits(Bytes stored, std::u16string& units) const override
    {
        units.resize(stored.size() / 2);
        copyBytes(stored.substr(0, 2 * units.size()), reinterpret_cast<char*>(units.data()));
        if (anyUnit<char16_t>(units, needsTag)) {
            TextEncoding::readUnits(stored, units);
        }
    }

    void appendStored(std::string_view text, std::string& stored) const override
    {
        if (text.empty()) {
            return;
        }
        thread_local QStringDecoder decoder(QStringDecoder::Utf8,
                                            QStringDecoder::Flag::ConvertInitialBom | QStringDecoder::Flag::Stateless);
        QVarLengthArray<char16_t, 512> units(decoder.requiredSpace(std::ssize(text)));
        auto* const first = reinterpret_cast<QChar*>(units.data());
        units.resize(decoder.appendToBuffer(first, text) - first);
        // Bytes that are not UTF-8 come out as U+FFFD too.
        if (QStringView(first, units.size()).contains(QChar(replacement))) {
            requireUtf8(text);
            units.resize(readTags(units));
        }
        stored.append(reinterpret_cast<const char*>(units.data()), 2 * static_cast<std::size_t>(units.size()));
    }
};

} // namespace

void TextEncoding::readUnits(Bytes stored, std::u16string& units) const
{
    units = decodeUtf8(text(stored)).toStdU16String();
}

QString decodeUtf8(std::string_view text)
{
    return QStringDecoder(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom).decode(text);
}

const TextEncoding& utf16Encoding()
{
    static const Utf16Encoding encoding;
    return encoding;
}

void requireUtf8(std::string_view text)
{
    if (!QByteArrayView(text).isValidUtf8()) {
        throw Error("the text is not valid UTF-8");
    }
}

} // namespace rowsmith
