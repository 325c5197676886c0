#include "core/query/cell_matcher.h"

#include "core/bytes/error.h"
#include "core/table/number_text.h"
#include "core/table/value_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace rowsmith {
namespace {

/// Each UTF-16 unit's case fold. Qt's own search looks every one up anew, which takes several times as long.
const char16_t* caseFolds()
{
    static const std::u16string folds = [] {
        std::u16string units(0x1'0000, u'\0');
        for (char32_t unit = 0; unit < units.size(); ++unit) {
            units[unit] = static_cast<char16_t>(QChar::toCaseFolded(unit));
        }
        return units;
    }();
    return folds.data();
}

} // namespace

QRegularExpression compileRegex(const TextPattern& pattern)
{
    QRegularExpression::PatternOptions options = QRegularExpression::UseUnicodePropertiesOption;
    options.setFlag(QRegularExpression::CaseInsensitiveOption, !pattern.matchCase);
    const QRegularExpression regex(pattern.text, options);
    if (!regex.isValid()) {
        throw Error(fmt::format("{} is not a regular expression: {}", inQuotes(pattern.text.toStdString()),
                                regex.errorString().toStdString()));
    }
    return QRegularExpression(pattern.wholeCell ? QRegularExpression::anchoredPattern(pattern.text) : pattern.text,
                              options);
}

CellMatcher::CellMatcher(const Table& table, TextPattern pattern)
    : table_(&table), pattern_(std::move(pattern)),
      regex_(pattern_.regex ? compileRegex(pattern_) : QRegularExpression()), wanted_(pattern_.text.toStdU16String())
{
    if (!pattern_.matchCase) {
        std::ranges::transform(wanted_, wanted_.begin(), [](char16_t unit) { return caseFolds()[unit]; });
    }
    const auto isPartOf = [&](std::u16string_view word) { return word.find(wanted_) != std::u16string_view::npos; };
    const bool hasDigit = wanted_.find_first_of(u"0123456789") != std::u16string::npos;
    mayMatchNumber_ =
        pattern_.regex || isPartOf(u"true false -inf nan( e+ e- .") ||
        wanted_.find_first_not_of(hasDigit ? u"0123456789abcdefnx().+-" : u"abcdefx)") == std::u16string::npos;
}

bool CellMatcher::workOut(const Column& column, const char* row)
{
    if (column.isNumeric()) {
        std::array<char, longestNumberText> text{};
        std::array<char16_t, longestNumberText> units{};
        const char* const end = numberWriter(column)(text.data(), column, column.bitsIn(row));
        std::ranges::copy(text, units.begin());
        return unitsMatch({units.data(), static_cast<std::size_t>(end - text.data())});
    }
    if (const std::optional<Bytes> stored =
            column.kind == Kind::String ? table_->stringIn(row, column) : std::nullopt) {
        table_->strings().encoding().readUnits(*stored, units_);
    } else {
        units_ = decodeUtf8(toText(*table_, column, table_->valueIn(row, column))).toStdU16String();
    }
    return unitsMatch(units_);
}

bool CellMatcher::unitsMatch(std::span<const char16_t> units) const
{
    if (pattern_.regex) {
        return regex_.match(QStringView(units.data(), std::ssize(units))).hasMatch();
    }
    if (pattern_.wholeCell && units.size() != wanted_.size()) {
        return false;
    }
    const auto holdsWanted = [&](auto fold) {
        return wanted_.empty() ||
               std::search(units.begin(), units.end(), wanted_.begin(), wanted_.end(),
                           [&](char16_t unit, char16_t wanted) { return fold(unit) == wanted; }) != units.end();
    };
    return pattern_.matchCase ? holdsWanted(std::identity())
                              : holdsWanted([folds = caseFolds()](char16_t unit) { return folds[unit]; });
}

QString CellMatcher::replaced(QString text, const QString& replacement) const
{
    if (pattern_.regex) {
        return text.replace(regex_, replacement);
    }
    return pattern_.wholeCell
               ? replacement
               : text.replace(pattern_.text, replacement, pattern_.matchCase ? Qt::CaseSensitive : Qt::CaseInsensitive);
}

} // namespace rowsmith
