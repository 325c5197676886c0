#include "core/query/filter.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "core/query/cell_matcher.h"
#include "core/query/virtual_table.h"
#include "core/table/row_comparer.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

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
        return wraps ? Operand{real, parseNumber(real, text)} : Operand{own, bits};
    } catch (const Error&) {
        bool isNumber = false;
        const double number = QByteArrayView(text).toDouble(&isNumber);
        if (!isNumber || !(std::abs(number) < 0x1p53)) {
            throw;
        }
        return {real, std::bit_cast<std::uint64_t>(number)};
    }
}

/// The real that stands among a column's stored floats where `number` stands among the shown ones.
double amongStoredFloats(const Column& column, double number)
{
    if (std::isnan(number)) {
        return number;
    }
    ShownFloats shown;
    std::uint64_t low = column.rankOf(parseNumber(column, "-inf"));
    for (std::uint64_t high = column.rankOf(parseNumber(column, "inf")); low < high;) {
        const std::uint64_t middle = std::midpoint(low, high);
        const bool isBelow = shown.of(column, column.bitsOfRank(middle)) < number;
        (isBelow ? low : high) = isBelow ? middle + 1 : middle;
    }
    const std::uint64_t bits = column.bitsOfRank(low);
    return shown.of(column, bits) == number ? storedFloat(column, bits)
                                            : std::nextafter(storedFloat(column, bits), -HUGE_VAL);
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

/// Filter boxes as a WHERE clause. What the user typed is only ever a parameter or a pattern.
class FilterQuery {
public:
    FilterQuery(const Table& table, const RowFilter& filter) : table_(table)
    {
        for (const auto& [index, text] : filter.boxes) {
            try {
                if (!trimmed(text).empty()) {
                    fields_.push_back({index, fmt::format("c{}", index), shownColumn(table, index, filter.forms)});
                    addBox(fields_.back(), trimmed(text));
                }
            } catch (const Error& error) {
                throw error.at("the filter on " + table.column(index).name);
            }
        }
    }

    QList<RowId> run(std::span<const RowId> ids, const std::stop_token& stop) const
    {
        if (fields_.empty()) {
            return {ids.begin(), ids.end()};
        }
        VirtualTable source{
            .table = table_, .rows = ids, .fields = fields_, .floats = SqlValueReader::Floats::AsStored};
        Database database(stop);
        Scan scan{database, source, textTests_};
        addVirtualTable(database, "t", [&]() -> VirtualTable& { return source; });
        database.check(
            sqlite3_create_function(database.handle(), "matches", 2, SQLITE_UTF8, &scan, testText, nullptr, nullptr));
        database.check(sqlite3_create_function(database.handle(), "keep", 1, SQLITE_UTF8, &scan, nullptr, keepRow,
                                               [](sqlite3_context*) {}));
        Statement statement(database, "SELECT keep(rowid) FROM t WHERE 1" + numberTerms_ + textTerms_);
        SqlValueReader reader;
        for (std::size_t index = 0; index < operands_.size(); ++index) {
            statement.bind(index, reader.number(operands_[index].type, operands_[index].bits));
        }
        scan.kept.reserve(std::ssize(ids));
        statement.step();
        return scan.kept;
    }

private:
    using TextTests = std::vector<std::pair<std::size_t, CellMatcher>>;

    struct Scan {
        Database& database;
        const VirtualTable& source;
        TextTests tests;
        QList<RowId> kept;

        RowId idOf(sqlite3_value* rowid) const
        {
            return source.rows[static_cast<std::size_t>(sqlite3_value_int64(rowid))];
        }
    };

    static void testText(sqlite3_context* context, int /*count*/, sqlite3_value** values)
    {
        Scan& scan = *static_cast<Scan*>(sqlite3_user_data(context));
        scan.database.guard(context, [&] {
            const Table& table = scan.source.table;
            auto& [column, matcher] = scan.tests[static_cast<std::size_t>(sqlite3_value_int(values[0]))];
            sqlite3_result_int(context,
                               matcher.matches(table.column(column), table.rowWithId(scan.idOf(values[1]))) ? 1 : 0);
        });
    }

    /// An aggregate, so that the statement does not stop at each row. The room is reserved.
    static void keepRow(sqlite3_context* context, int /*count*/, sqlite3_value** values)
    {
        Scan& scan = *static_cast<Scan*>(sqlite3_user_data(context));
        scan.kept.append(scan.idOf(values[0]));
    }

    void addBox(const VirtualTable::Field& field, std::string_view text)
    {
        if (text.size() > 1 && text.starts_with('/') && text.ends_with('/')) {
            addTextTest(field, {.text = decodeUtf8(text.substr(1, text.size() - 2)), .regex = true}, false);
        } else if (!field.column.isNumeric()) {
            const std::string_view comparison = takeComparison(text, {"!=", "="});
            addTextTest(field, {.text = decodeUtf8(text), .wholeCell = !comparison.empty()}, comparison == "!=");
        } else if (const std::size_t dots = text.find(".."); dots != std::string_view::npos) {
            addComparison(field, ">=", text.substr(0, dots));
            addComparison(field, "<=", text.substr(dots + 2));
        } else if (const std::string_view order = takeComparison(text, {"!=", "<>", ">=", "<=", ">", "<", "==", "="});
                   order == "!=" || order == "<>") {
            addComparison(field, "IS NOT", text);
        } else {
            addComparison(field, order.empty() || order.starts_with('=') ? "IS" : order, text);
        }
    }

    void addComparison(const VirtualTable::Field& field, std::string_view comparison, std::string_view text)
    {
        // An equal cell may be written as it could be typed into the cell.
        Column column = field.column;
        column.takesNegative |= comparison.starts_with("IS") && table_.column(field.index).takesNegative;
        Operand& operand = operands_.emplace_back(parseOperand(column, text));
        if (column.kind == Kind::Float) {
            operand.bits = std::bit_cast<std::uint64_t>(amongStoredFloats(column, std::bit_cast<double>(operand.bits)));
        }
        numberTerms_ += fmt::format(" AND {} {} ?", field.name, comparison);
    }

    void addTextTest(const VirtualTable::Field& field, const TextPattern& pattern, bool negated)
    {
        textTerms_ += fmt::format(" AND {}matches({}, rowid)", negated ? "NOT " : "", textTests_.size());
        textTests_.emplace_back(field.index, CellMatcher(table_, pattern));
    }

    const Table& table_;
    std::vector<VirtualTable::Field> fields_;
    std::string numberTerms_;
    std::string textTerms_;
    std::vector<Operand> operands_;
    TextTests textTests_;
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
