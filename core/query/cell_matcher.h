#pragma once

#include "core/table/number_text.h"
#include "core/table/table.h"

#include <QRegularExpression>

namespace rowsmith {

struct TextPattern {
    QString text;
    bool matchCase = false;
    bool wholeCell = false;
    bool regex = false;
};

/// Throws Error if it is malformed.
QRegularExpression compileRegex(const TextPattern& pattern);

/// Tests cells by their text, as the grid's editors show it. It remembers recent cells of one table, so each thread
/// needs its own copy.
class CellMatcher {
public:
    /// Throws Error for a malformed regular expression.
    CellMatcher(const Table& table, TextPattern pattern);
    /// Compiles again, because copies of one QRegularExpression share a lock.
    CellMatcher(const CellMatcher& other) : CellMatcher(*other.table_, other.pattern_) {}
    CellMatcher& operator=(const CellMatcher&) = delete;

    /// False if no cell of the column can match.
    bool mayMatch(const Column& column) const { return !column.isNumeric() || mayMatchNumber_; }

    bool matches(const Column& column, const char* row)
    {
        if (column.kind == Kind::Raw) {
            return workOut(column, row);
        }
        const std::uint64_t bits = column.bitsIn(row);
        const std::uint32_t type =
            column.width() << 8 | static_cast<unsigned>(column.kind) << 1 | (column.nullable ? 1U : 0U);
        Known& known = known_[((bits + type) * 0x9e37'79b9'7f4a'7c15) >> 52];
        if (known.bits != bits || known.type != type) {
            known = {bits, type, workOut(column, row)};
        }
        return known.matches;
    }

    /// By the text that the grid shows, such as an enum's name, which is slower.
    bool matchesAsShown(const Column& column, const char* row) const;

    /// A matching cell's text with every match replaced. After a regular expression, `\1` is its first group.
    std::string replaced(const Column& column, const char* row, const QString& replacement);

private:
    struct Known {
        std::uint64_t bits = 0;
        std::uint32_t type = 0;
        bool matches = false;
    };

    bool workOut(const Column& column, const char* row) { return unitsMatch(unitsOf(column, row)); }
    /// A cell's text, which lasts until the next call.
    std::u16string_view unitsOf(const Column& column, const char* row);
    bool unitsMatch(std::u16string_view units) const;

    const Table* table_;
    TextPattern pattern_;
    QRegularExpression regex_;
    /// The pattern's text, case-folded unless case matters.
    std::u16string wanted_;
    bool mayMatchNumber_;
    std::u16string units_;
    std::u16string folded_;
    std::array<char16_t, longestNumberText> numberUnits_{};
    std::vector<Known> known_ = std::vector<Known>(4'096);
};

} // namespace rowsmith
