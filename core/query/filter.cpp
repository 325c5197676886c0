#include "core/query/filter.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "core/bytes/system.h"
#include "core/query/cell_matcher.h"
#include "core/table/number_text.h"

#include <cmath>

namespace rowsmith {
namespace {

/// A number to compare with: its bits as some type holds them.
struct Operand {
    Column type;
    std::uint64_t bits;
};

/// A number that the column cannot hold, as in `<300` on a u8 or `>1.5` on an integer, still compares.
Operand parseOperand(const Column& column, std::string_view text)
{
    const Column real{.kind = Kind::Float, .size = 8};
    const Column& own = column.kind == Kind::Float ? real : column;
    try {
        const std::uint64_t bits = parseNumber(own, text);
        // In a column shown as signed, 3000000000 is above every cell, and not the negative one with its bits.
        const bool wraps = own.show == Show::Signed && own.signExtend(bits) < 0 && QByteArrayView(text).toDouble() > 0;
        return wraps ? Operand{real, std::bit_cast<std::uint64_t>(std::numeric_limits<double>::infinity())}
                     : Operand{own, bits};
    } catch (const Error&) {
        bool isNumber = false;
        const double number = QByteArrayView(text).toDouble(&isNumber);
        if (!isNumber || !(std::abs(number) < 0x1p53)) {
            throw;
        }
        return {real, std::bit_cast<std::uint64_t>(number)};
    }
}

std::string_view takeComparison(std::string_view& text, std::initializer_list<std::string_view> comparisons)
{
    for (const std::string_view comparison : comparisons) {
        if (text.starts_with(comparison)) {
            text = trimmed(text.substr(comparison.size()));
            return comparison;
        }
    }
    return {};
}

/// Compares the cells of a column with a number, as SQL would. A NaN equals any other, and is in no order.
class NumberTest {
public:
    /// `comparison` is made of `<`, `=` and `>`, or is `!=`.
    NumberTest(const Column& column, std::string_view comparison, const Operand& operand)
        : column_(column), bits_(operand.bits), isReal_(operand.type.kind == Kind::Float),
          isSigned_(column.kind == Kind::Signed || column.show == Show::Signed), negated_(comparison == "!="),
          wantsLess_(comparison.starts_with('<')), wantsEqual_(comparison.ends_with('=')),
          wantsGreater_(comparison.starts_with('>'))
    {
    }

    bool passes(const char* row, ShownFloats& floats) const
    {
        const std::uint64_t bits = column_.bitsIn(row);
        if (!isReal_) {
            return isSigned_ ? compares(column_.signExtend(bits), column_.signExtend(bits_)) : compares(bits, bits_);
        }
        const auto real = std::bit_cast<double>(bits_);
        if (column_.kind != Kind::Float) {
            // Only an integer past 2^53 is rounded, and the operand is not that near to it.
            return compares(isSigned_ ? static_cast<double>(column_.signExtend(bits)) : static_cast<double>(bits),
                            real);
        }
        const double cell = floats.of(column_, bits);
        return std::isnan(real) && !wantsLess_ && !wantsGreater_ ? std::isnan(cell) != negated_ : compares(cell, real);
    }

    const Column& column() const { return column_; }

private:
    template <typename Number>
    bool compares(Number cell, Number operand) const
    {
        return ((wantsLess_ && cell < operand) || (wantsEqual_ && cell == operand) ||
                (wantsGreater_ && cell > operand)) != negated_;
    }

    Column column_;
    std::uint64_t bits_;
    bool isReal_;
    bool isSigned_;
    bool negated_;
    bool wantsLess_;
    bool wantsEqual_;
    bool wantsGreater_;
};

/// The tests that filter boxes stand for.
class FilterQuery {
public:
    FilterQuery(const Table& table, const RowFilter& filter) : table_(table)
    {
        for (const auto& [index, text] : filter.boxes) {
            try {
                if (!trimmed(text).empty()) {
                    addBox(table.column(index), shownColumn(table, index, filter.forms), trimmed(text));
                }
            } catch (const Error& error) {
                throw error.at("the filter on " + table.column(index).name);
            }
        }
    }

    QList<RowId> run(std::span<const RowId> ids, const std::stop_token& stop) const
    {
        QList<RowId> kept(ids.begin(), ids.end());
        ShownFloats floats;
        for (const NumberTest& test : numberTests_) {
            keep(kept, test.column(), stop, [&](const char* row) { return test.passes(row, floats); });
        }
        for (const TextTest& test : textTests_) {
            CellMatcher matcher = test.matcher;
            keep(kept, *test.column, stop,
                 [&](const char* row) { return matcher.matches(*test.column, row) != test.negated; });
        }
        return kept;
    }

private:
    struct TextTest {
        const Column* column;
        CellMatcher matcher;
        bool negated;
    };

    template <typename Passes>
    void keep(QList<RowId>& list, const Column& column, const std::stop_token& stop, Passes passes) const
    {
        constexpr std::size_t ahead = 16;
        const std::span ids(list.data(), static_cast<std::size_t>(list.size()));
        std::size_t count = 0;
        for (std::size_t at = 0; at < ids.size(); ++at) {
            if (at % 256 == 0) {
                throwIfCancelled(stop);
            }
            if (at + ahead < ids.size()) {
                system::prefetch(table_.rowWithId(ids[at + ahead]) + column.offset);
            }
            ids[count] = ids[at];
            count += passes(table_.rowWithId(ids[at])) ? 1U : 0U;
        }
        list.resize(static_cast<qsizetype>(count));
    }

    void addBox(const Column& column, const Column& shown, std::string_view text)
    {
        if (text.size() > 1 && text.starts_with('/') && text.ends_with('/')) {
            addTextTest(column, {.text = decodeUtf8(text.substr(1, text.size() - 2)), .regex = true}, false);
        } else if (!column.isNumeric()) {
            const std::string_view comparison = takeComparison(text, {"!=", "="});
            addTextTest(column, {.text = decodeUtf8(text), .wholeCell = !comparison.empty()}, comparison == "!=");
        } else if (const std::size_t dots = text.find(".."); dots != std::string_view::npos) {
            numberTests_.emplace_back(shown, ">=", parseOperand(shown, text.substr(0, dots)));
            numberTests_.emplace_back(shown, "<=", parseOperand(shown, text.substr(dots + 2)));
        } else if (const std::string_view order = takeComparison(text, {"!=", "<>", ">=", "<=", ">", "<", "==", "="});
                   order != "<>" && (order.starts_with('<') || order.starts_with('>'))) {
            numberTests_.emplace_back(shown, order, parseOperand(shown, text));
        } else {
            // An equal cell may be written as it could be typed into the cell.
            Column typed = shown;
            typed.takesNegative |= column.takesNegative;
            numberTests_.emplace_back(shown, order == "!=" || order == "<>" ? "!=" : "=", parseOperand(typed, text));
        }
    }

    void addTextTest(const Column& column, const TextPattern& pattern, bool negated)
    {
        textTests_.push_back({&column, CellMatcher(table_, pattern), negated});
    }

    const Table& table_;
    std::vector<NumberTest> numberTests_;
    std::vector<TextTest> textTests_;
};

bool isAddedOrChanged(const Table& table, RowId id)
{
    return id >= table.originalRowCount() ||
           (table.mayBeEdited(id) && !sameRow(table, table.rowWithId(id), table, table.originalRow(id)));
}

} // namespace

QList<RowId> filteredIds(const Table& table, const RowFilter& filter, const std::stop_token& stop)
{
    const FilterQuery query(table, filter);
    const std::size_t grain = std::max<std::size_t>(4'096, table.rowCount() / 4 + 1);
    std::vector<QList<RowId>> pieces(table.rowCount() / grain + 1);
    forEachPiece(table.rowCount(), grain, [&](Range rows) {
        throwIfCancelled(stop);
        std::span<const RowId> ids = table.order().subspan(rows.start, rows.size);
        std::vector<RowId> changed;
        if (filter.changedOnly) {
            std::ranges::copy_if(ids, std::back_inserter(changed),
                                 [&](RowId id) { return isAddedOrChanged(table, id); });
            ids = changed;
        }
        pieces[rows.start / grain] = query.run(ids, stop);
    });
    QList<RowId> ids;
    for (const QList<RowId>& piece : pieces) {
        ids += piece;
    }
    return ids;
}

void checkFilterBox(const Table& table, std::size_t column, std::string_view text, const ShownForms& forms)
{
    const FilterQuery query(table, {.boxes = {{column, std::string(text)}}, .forms = forms});
}

QList<RowId> keptInOrder(const Table& table, std::span<const RowId> ordered, const QList<RowId>& passing)
{
    std::vector<bool> passes(table.idCount());
    for (const RowId id : passing) {
        passes[id] = true;
    }
    QList<RowId> kept;
    kept.reserve(passing.size());
    std::ranges::copy_if(ordered, std::back_inserter(kept), [&](RowId id) { return passes[id]; });
    return kept;
}

} // namespace rowsmith
