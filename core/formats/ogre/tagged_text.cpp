#include "core/formats/ogre/tagged_text.h"

#include "core/bytes/error.h"

#include <QByteArray>
#include <QString>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace rowsmith::ogre {
namespace {

using namespace std::string_view_literals;

// A control code is U+F8FC, U+F8FD or U+F8FF in UTF-8: this prefix, then a byte that tells which.
constexpr Bytes codePrefix = "\xef\xa3";
constexpr char headerCode = '\xbc';
constexpr char oneArgumentCode = '\xbd';
constexpr char opcodeCode = '\xbf';
constexpr Bytes lineBreak = "\xef\xa3\xbf\x80";
constexpr std::size_t codeSize = 3;

/// The opcodes of U+F8FF, by the number of argument bytes that follow them.
constexpr std::array opcodesByArgumentCount{
    "\x80\x86\x91\x92\x93\x94\x96\x97\x9b\x9e\x9f\xa0\xa1\xa2\xa3\xa4\xa5\xa6\xa7\xa8\xa9\xad\xb0\xb1"sv,
    "\x87\x88\x89\x8a\x8c\x9a\x9d\xaa"sv,
    "\x81\x85\x8b\x8d\x8e\x8f\x90\x98\x99\x9c\xab\xac\xae\xaf\xb4\xb5"sv,
    "\x95\xb2\xb3"sv,
    "\x82\x84"sv,
    "\x83"sv,
};

bool startsWithCode(Bytes bytes)
{
    return bytes.size() >= codeSize && bytes.starts_with(codePrefix) &&
           (bytes[2] == headerCode || bytes[2] == oneArgumentCode || bytes[2] == opcodeCode);
}

/// The size of the control code at the front with its arguments, if it is a known one and all are there.
std::optional<std::size_t> wholeCodeSize(Bytes bytes)
{
    if (!startsWithCode(bytes) || bytes.size() == codeSize) {
        return std::nullopt;
    }
    std::optional<std::size_t> size;
    if (bytes[2] == oneArgumentCode) {
        size = codeSize + 1;
    } else if (bytes[2] == headerCode) {
        size = (bytes[codeSize] & 1) == 0 ? std::optional(codeSize + 5) : std::nullopt;
    } else {
        for (std::size_t count = 0; count < opcodesByArgumentCount.size(); ++count) {
            if (opcodesByArgumentCount[count].find(bytes[codeSize]) != Bytes::npos) {
                size = codeSize + 1 + count;
            }
        }
    }
    return size <= bytes.size() ? size : std::nullopt;
}

/// The size of the ordinary character at the front, or 0 if its first byte needs a tag.
std::size_t plainCharacterSize(Bytes bytes)
{
    const auto size = static_cast<std::size_t>(std::countl_one(static_cast<std::uint8_t>(bytes.front())));
    if (size == 0) {
        return bytes.front() == '\n' ? 0 : 1;
    }
    return size <= bytes.size() && !startsWithCode(bytes) && QByteArrayView(bytes.substr(0, size)).isValidUtf8() ? size
                                                                                                                 : 0;
}

/// The bytes for what stands between a tag's braces.
std::string parseTag(std::string_view tag)
{
    const auto malformed = [&](std::string_view cause) {
        return Error(fmt::format("the tag {} {}", inQuotes(fmt::format("{{{}}}", tag)), cause));
    };
    const QByteArray written = QByteArray(tag.data(), std::ssize(tag)).simplified().toLower();
    const bool isByte = written.startsWith('x');
    const QByteArray digits = written.mid(isByte ? 1 : 5);
    std::string arguments = QByteArray::fromHex(digits).toStdString();
    const QByteArray code = written.left(5).trimmed();
    if (isByte ? arguments.size() != 1 : code != "f8fc" && code != "f8fd" && code != "f8ff") {
        throw malformed("is not {f8fc …}, {f8fd …}, {f8ff …} or one byte such as {x9f}; write {{ for a brace");
    }
    if (toHex(arguments, ' ') != digits.toStdString()) {
        throw malformed("needs bytes of two hex digits each, with spaces between");
    }
    if (arguments.find('\0') != Bytes::npos) {
        throw malformed("holds 00, a NUL, which would end the string early");
    }
    if (isByte) {
        return arguments;
    }
    std::string bytes = QString(QChar(code.toUShort(nullptr, 16))).toStdString() + arguments;
    if (wholeCodeSize(bytes) != bytes.size()) {
        throw malformed("has the wrong bytes: f8fc takes 5, the first of them even; f8fd takes 1; f8ff takes a known "
                        "opcode and its arguments");
    }
    return bytes;
}

class TaggedText final : public TextEncoding {
public:
    std::size_t unit() const override { return 1; }

    std::string_view textIn(std::string& text, Bytes stored) const override
    {
        text.clear();
        while (!stored.empty()) {
            std::size_t size = plainCharacterSize(stored);
            if (size != 0) {
                text += stored.front() == '{' ? "{{" : stored.substr(0, size);
            } else if (const std::optional<std::size_t> whole = wholeCodeSize(stored)) {
                size = *whole;
                text += stored.starts_with(lineBreak)
                            ? "\n"
                            : fmt::format("{{f8{:02x} {}}}", (stored[2] & 0x3f) | 0xc0,
                                          toHex(stored.substr(codeSize, size - codeSize), ' '));
            } else {
                size = 1;
                text += fmt::format("{{x{}}}", toHex(stored.substr(0, 1)));
            }
            stored.remove_prefix(size);
        }
        return text;
    }

    void appendStored(std::string_view text, std::string& stored) const override
    {
        requireUtf8(text);
        while (!text.empty()) {
            std::size_t size = 1;
            if (text.starts_with("{{")) {
                stored += '{';
                size = 2;
            } else if (text.front() == '{') {
                const std::size_t close = text.find('}');
                if (close == std::string_view::npos) {
                    throw Error(fmt::format("the tag {} is never closed; write {{{{ for a brace", inQuotes(text)));
                }
                stored += parseTag(text.substr(1, close - 1));
                size = close + 1;
            } else if (startsWithCode(text)) {
                throw Error("the text holds one of the game's control characters; write it as a tag such as {f8fd 03}");
            } else {
                stored += text.front() == '\n' ? lineBreak : text.substr(0, 1);
            }
            text.remove_prefix(size);
        }
    }
};

// The header that the game skips before a text lookup: U+F8FC, 02 02 01, the length, 08.
constexpr Bytes headerStart = "\xef\xa3\xbc\x02\x02\x01";
constexpr std::size_t headerSize = headerStart.size() + 2;

} // namespace

const TextEncoding& taggedTextEncoding()
{
    static const TaggedText encoding;
    return encoding;
}

std::optional<std::size_t> lengthForStaleHeader(Bytes stored)
{
    if (stored.size() < headerSize || !stored.starts_with(headerStart) || stored[headerSize - 1] != '\x08') {
        return std::nullopt;
    }
    const std::size_t length = stored.size() - headerSize + 1;
    return static_cast<std::uint8_t>(stored[headerStart.size()]) == length ? std::nullopt : std::optional(length);
}

std::string withHeaderLength(Bytes stored, std::uint8_t length)
{
    std::string result(stored);
    result.at(headerStart.size()) = static_cast<char>(length);
    return result;
}

} // namespace rowsmith::ogre
