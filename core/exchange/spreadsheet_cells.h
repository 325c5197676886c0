#pragma once

#include "core/table/number_text.h"
#include "core/table/table.h"

#include <algorithm>
#include <atomic>
#include <functional>

namespace rowsmith {

/// Reads cells as a spreadsheet in any locale writes them: `1.5`, `1,5`, `1.234,5`, and text behind a guarding `'`.
///
/// What `1,500` means is settled by the other numbers in the same text, or else it is refused. Threads may share it.
class SpreadsheetCells {
public:
    /// Calls `readAll`, which must give every cell to the reader and start afresh each time. It is called again if a
    /// number had to wait for the others. With `pointIsUsual`, `1.500` needs no other number to mean 1.5.
    static void read(bool pointIsUsual, const std::function<void(SpreadsheetCells&)>& readAll);

    // These throw Error.

    std::uint64_t number(const Column& column, std::string_view text)
    {
        const bool marked = std::ranges::any_of(text, [](char byte) { return byte == '.' || byte == ','; });
        return marked ? markedNumber(column, trimmed(text)) : parseNumber(column, text);
    }
    Value value(const Table& table, const Column& column, std::string_view text);

private:
    explicit SpreadsheetCells(bool pointIsUsual) : pointIsUsual_(pointIsUsual) {}

    std::uint64_t markedNumber(const Column& column, std::string_view text);
    bool isDecimalMark(char mark, const Column& column, std::string_view text);

    bool pointIsUsual_;
    bool hasSeenAll_ = false;
    std::atomic<bool> sawDecimalPoint_ = false;
    std::atomic<bool> sawDecimalComma_ = false;
    /// The guesses of the first reading: that a point is decimal, and that a mark parts thousands.
    std::atomic<bool> guessedPoint_ = false;
    std::atomic<bool> guessedThousands_ = false;
};

} // namespace rowsmith
