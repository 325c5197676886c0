#include "core/exchange/quoting.h"

#include "core/bytes/bytes.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace rowsmith {
namespace {

/// Apostrophes are looked past, so that taking one off again always gives the text back.
bool wouldRunAsFormula(std::string_view text)
{
    const std::size_t first = text.find_first_not_of('\'');
    const char lead = first == std::string_view::npos ? ' ' : text[first];
    return lead == '=' || lead == '+' || lead == '-' || lead == '@' || lead == '\t' || lead == '\r';
}

/// Semicolons count too, because a spreadsheet in many locales splits on them.
bool needsQuotes(std::string_view text, char separator)
{
    const char comma = separator == ',' ? ',' : ';';
    return text.starts_with(' ') || text.ends_with(' ') || anyUnit(text, [comma](char byte) {
               return static_cast<std::uint8_t>(byte) < ' ' || byte == '"' || byte == ';' || byte == comma;
           });
}

} // namespace

char* writeField(char* out, std::string_view text, char separator)
{
    const bool quoted = needsQuotes(text, separator);
    if (quoted) {
        *out++ = '"';
    }
    if (wouldRunAsFormula(text)) {
        *out++ = '\'';
    }
    for (std::size_t quote = 0; quoted && (quote = text.find('"')) != std::string_view::npos;) {
        out = copyBytes(text.substr(0, quote + 1), out);
        *out++ = '"';
        text.remove_prefix(quote + 1);
    }
    out = copyBytes(text, out);
    if (quoted) {
        *out++ = '"';
    }
    return out;
}

std::string_view withoutFormulaGuard(std::string_view field)
{
    return field.starts_with('\'') && wouldRunAsFormula(field) ? field.substr(1) : field;
}

char* writeJsonString(char* out, std::string_view text)
{
    const auto needsEscape = [](char byte) {
        return static_cast<std::uint8_t>(byte) < ' ' || byte == '"' || byte == '\\';
    };
    *out++ = '"';
    if (!anyUnit(text, needsEscape)) {
        out = copyBytes(std::exchange(text, {}), out);
    }
    for (const char byte : text) {
        if (!needsEscape(byte)) {
            *out++ = byte;
        } else if (const std::size_t named = std::string_view("\"\\\n\r\t").find(byte);
                   named != std::string_view::npos) {
            *out++ = '\\';
            *out++ = std::string_view("\"\\nrt")[named];
        } else {
            out = fmt::format_to(out, "\\u{:04x}", int{byte});
        }
    }
    *out++ = '"';
    return out;
}

} // namespace rowsmith
