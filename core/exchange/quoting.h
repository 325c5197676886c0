#pragma once

#include <string>
#include <string_view>

namespace rowsmith {

/// The most that `text` can grow to in either function below.
constexpr std::size_t longestQuoted(std::string_view text)
{
    return 6 * text.size() + 3;
}

/// Writes a CSV or TSV field and returns its end. Text that a spreadsheet would run gains a leading `'`.
char* writeField(char* out, std::string_view text, char separator);

/// A field's text without the `'` that `writeField` may have put before it.
std::string_view withoutFormulaGuard(std::string_view field);

char* writeJsonString(char* out, std::string_view text);

} // namespace rowsmith
