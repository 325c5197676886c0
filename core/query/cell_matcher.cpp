#include "core/query/cell_matcher.h"

#include "core/bytes/error.h"
#include "core/table/value_text.h"

#include <QVarLengthArray>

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

/// Appends the case fold of `units`, which is as long.
void appendFolded(std::u16string_view units, std::u16string& folded)
{
    const std::size_t start = folded.size();
    const std::span out(folded.append(units).data() + start, units.size());
    const char16_t* const folds = caseFolds();
    for (std::size_t at = 0; at < units.size(); ++at) {
        out[at] = at != 0 && QChar::isLowSurrogate(units[at]) && QChar::isHighSurrogate(units[at - 1])
                      ? QChar::lowSurrogate(QChar::toCaseFolded(QChar::surrogateToUcs4(units[at - 1], units[at])))
                      : folds[units[at]];
    }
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

std::u16string_view CellMatcher::unitsOf(const Column& column, const char* row)
{
    if (column.isNumeric()) {
        std::array<char, longestNumberText> text{};
        const char* const end = numberWriter(column)(text.data(), column, column.bitsIn(row));
        std::ranges::copy(text, numberUnits_.begin());
        return {numberUnits_.data(), static_cast<std::size_t>(end - text.data())};
    }
    if (const std::optional<Bytes> stored =
            column.kind == Kind::String ? table_->stringIn(row, column) : std::nullopt) {
        table_->strings().encoding().readUnits(*stored, units_);
    } else {
        units_ = decodeUtf8(toText(*table_, column, table_->valueIn(row, column))).toStdU16String();
    }
    return units_;
}

bool CellMatcher::matchesAsShown(const Column& column, const char* row) const
{
    return unitsMatch(decodeUtf8(displayText(*table_, column, table_->valueIn(row, column))).toStdU16String());
}

bool CellMatcher::unitsMatch(std::u16string_view units) const
{
    if (pattern_.regex) {
        // A cell's text is always valid UTF-16, since unpaired surrogates are tagged.
        return regex_
            .match(QStringView(units.data(), std::ssize(units)), 0, QRegularExpression::NormalMatch,
                   QRegularExpression::DontCheckSubjectStringMatchOption)
            .hasMatch();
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

std::string CellMatcher::replaced(const Column& column, const char* row, const QString& replacement)
{
    const std::u16string_view units = unitsOf(column, row);
    if (pattern_.regex) {
        return QStringView(units).toString().replace(regex_, replacement).toStdString();
    }
    if (pattern_.wholeCell) {
        return replacement.toStdString();
    }
    std::u16string_view wanted = wanted_;
    std::u16string_view searched = units;
    if (!pattern_.matchCase) {
        folded_.clear();
        appendFolded(wanted_, folded_);
        appendFolded(units, folded_);
        wanted = std::u16string_view(folded_).substr(0, wanted_.size());
        searched = std::u16string_view(folded_).substr(wanted_.size());
    }
    QVarLengthArray<QChar, 512> text;
    std::size_t done = 0;
    for (std::size_t at = 0; !wanted.empty() && (at = searched.find(wanted, done)) != std::u16string_view::npos;
         done = at + wanted.size()) {
        text.append(QStringView(units).data() + done, static_cast<qsizetype>(at - done));
        text.append(replacement.constData(), replacement.size());
    }
    text.append(QStringView(units).data() + done, static_cast<qsizetype>(units.size() - done));
    return QStringView(text.constData(), text.size()).toUtf8().toStdString();
}

} // namespace rowsmith
