#include "core/exchange/spreadsheet_cells.h"

#include "core/bytes/error.h"
#include "core/exchange/quoting.h"
#include "core/table/value_text.h"

#include <fmt/format.h>

namespace rowsmith {
namespace {

bool isDigit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/// Like "12,345,678".
bool isInThousands(std::string_view digits, char mark)
{
    if (digits.size() < 5 || digits.size() % 4 == 0 || digits.front() == '0') {
        return false;
    }
    for (std::size_t at = 0; at < digits.size(); ++at) {
        if ((digits.size() - at) % 4 == 0 ? digits[at] != mark : !isDigit(digits[at])) {
            return false;
        }
    }
    return true;
}

/// Writes only once, so that threads do not fight over the flag.
void raiseFlag(std::atomic<bool>& flag)
{
    if (!flag) {
        flag = true;
    }
}

} // namespace

void SpreadsheetCells::read(bool pointIsUsual, const std::function<void(SpreadsheetCells&)>& readAll)
{
    SpreadsheetCells cells(pointIsUsual);
    readAll(cells);
    const bool pointHolds = !cells.sawDecimalComma_ && (cells.sawDecimalPoint_ || pointIsUsual);
    if (cells.guessedThousands_ || (cells.guessedPoint_ && !pointHolds)) {
        cells.hasSeenAll_ = true;
        readAll(cells);
    }
}

Value SpreadsheetCells::value(const Table& table, const Column& column, std::string_view text)
{
    return column.isNumeric() ? Value(number(column, text)) : fromText(table, column, withoutFormulaGuard(text));
}

std::uint64_t SpreadsheetCells::markedNumber(const Column& column, std::string_view text)
{
    const std::string_view digits = text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    const std::size_t last = digits.find_last_of(".,");
    const char mark = digits[last];
    const char other = mark == '.' ? ',' : '.';
    const std::string_view whole = digits.substr(0, last);
    const bool wholeIsPlain = std::ranges::all_of(whole, isDigit);
    const bool mayPartThousands = isInThousands(digits, mark);
    bool decimal = wholeIsPlain || isInThousands(whole, other);
    if (decimal && mayPartThousands) {
        decimal = isDecimalMark(mark, column, text);
    } else if (decimal || mayPartThousands) {
        raiseFlag((decimal ? mark : other) == '.' ? sawDecimalPoint_ : sawDecimalComma_);
    }
    if (decimal ? mark == '.' && wholeIsPlain : !mayPartThousands) {
        return parseNumber(column, text);
    }
    std::string plain(text);
    std::erase(plain, decimal ? other : mark);
    std::ranges::replace(plain, ',', '.');
    return parseNumber(column, plain);
}

bool SpreadsheetCells::isDecimalMark(char mark, const Column& column, std::string_view text)
{
    const bool likelyDecimal = mark == '.' && column.kind == Kind::Float;
    if (!hasSeenAll_) {
        raiseFlag(likelyDecimal ? guessedPoint_ : guessedThousands_);
        return likelyDecimal;
    }
    if (sawDecimalPoint_ != sawDecimalComma_) {
        return sawDecimalPoint_ == (mark == '.');
    }
    if (likelyDecimal && pointIsUsual_ && !sawDecimalComma_) {
        return true;
    }
    throw Error(fmt::format("{} is ambiguous: the {} may mark decimals or thousands, and no other number settles it; "
                            "write it with no thousands separator{}",
                            inQuotes(text), mark == '.' ? "point" : "comma",
                            column.kind == Kind::Float ? fmt::format(", or as {}0", text) : ""));
}

} // namespace rowsmith
