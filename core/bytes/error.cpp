#include "core/bytes/error.h"

#include "core/bytes/bytes.h"

#include <QString>

#include <fmt/format.h>

#include <algorithm>

namespace rowsmith {

Error::Error(std::string cause) : Error({}, {}, std::move(cause)) {}

Error::Error(std::string file, std::string place, std::string cause)
    : file_(std::move(file)), place_(std::move(place)), cause_(std::move(cause))
{
    for (const std::string* prefix : {&file_, &place_}) {
        if (!prefix->empty()) {
            message_ += *prefix + ": ";
        }
    }
    message_ = printable(message_ + cause_);
}

Error Error::atOffset(std::size_t offset, std::string cause)
{
    return {{}, fmt::format("offset {:#x}", offset), std::move(cause)};
}

Error Error::at(std::string place) const
{
    return place_.empty() ? Error(file_, std::move(place), cause_) : *this;
}

Error Error::in(std::string file) const
{
    return file_.empty() ? Error(std::move(file), place_, cause_) : *this;
}

Error Error::within(const std::string& place) const
{
    return file_.empty() ? Error({}, place_.empty() ? place : place + ", " + place_, cause_) : *this;
}

void throwIfCancelled(const std::stop_token& stop)
{
    if (stop.stop_requested()) {
        throw Cancelled();
    }
}

std::string printable(std::string_view text, std::string_view kept)
{
    // The two lead bytes are those of the controls and the direction marks beyond ASCII.
    const auto mayNeedEscape = [](char byte) {
        return static_cast<std::uint8_t>(byte) < ' ' || byte == '\x7f' || byte == '\xc2' || byte == '\xe2';
    };
    if (!anyUnit(text, mayNeedEscape) && QByteArrayView(text).isValidUtf8()) {
        return std::string(text);
    }
    std::u16string result;
    const auto escape = [&](std::u16string_view start, char16_t unit, int digits) {
        result += start;
        while (digits-- > 0) {
            result += u"0123456789abcdef"[(unit >> (4 * digits)) & 0xf];
        }
    };
    for (const QChar character : QString::fromUtf8(text.data(), std::ssize(text))) {
        const char16_t unit = character.unicode();
        if ((unit >= 0x2028 && unit <= 0x202e) || (unit >= 0x2066 && unit <= 0x2069)) {
            escape(u"\\u", unit, 4);
        } else if (character.category() != QChar::Other_Control ||
                   kept.find(character.toLatin1()) != std::string_view::npos) {
            result += unit;
        } else if (unit == u'\n') {
            result += u"\\n";
        } else {
            escape(u"\\x", unit, 2);
        }
    }
    return QStringView(result).toUtf8().toStdString();
}

std::string inQuotes(std::string_view text)
{
    constexpr std::size_t longest = 60;
    if (text.size() <= longest) {
        return fmt::format("\"{}\"", printable(text));
    }
    std::size_t cut = longest;
    while (cut > 0 && (text[cut] & 0xc0) == 0x80) {
        --cut;
    }
    return fmt::format("\"{}…\"", printable(text.substr(0, cut)));
}

std::string counted(std::size_t count, std::string_view noun)
{
    return fmt::format("{} {}{}", withThousands(count), noun, count == 1 ? "" : "s");
}

std::string withThousands(std::size_t number)
{
    return fmt::format("{}", fmt::group_digits(number));
}

} // namespace rowsmith
