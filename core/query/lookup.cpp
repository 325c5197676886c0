#include "core/query/lookup.h"

#include "core/table/edit_builder.h"

#include <fmt/format.h>

#include <charconv>

namespace rowsmith {
namespace {

/// After looking a string up for `IN`, SQLite compares it as text, where a scan would have `'05'` equal the number 5.
bool mayUseIndex(const VirtualTable& source, const Column& column, sqlite3_index_info& plan, int constraint)
{
    return column.isInteger() ||
           (column.kind == Kind::String && !source.hasRowValueIn && sqlite3_vtab_in(&plan, constraint, -1) == 0);
}

bool isUsableEquality(sqlite3_index_info& plan, int index)
{
    const auto& constraint = plan.aConstraint[index];
    return constraint.usable != 0 && constraint.op == SQLITE_INDEX_CONSTRAINT_EQ &&
           (qstricmp(sqlite3_vtab_collation(&plan, index), "binary") == 0 ||
            qstricmp(sqlite3_vtab_collation(&plan, index), "digits") == 0);
}

/// The constraint that gives a field its value. The rowid is field -1.
std::optional<int> equalityOn(sqlite3_index_info& plan, std::ptrdiff_t field)
{
    for (int index = 0; index < plan.nConstraint; ++index) {
        if (plan.aConstraint[index].iColumn == field && isUsableEquality(plan, index)) {
            return index;
        }
    }
    return std::nullopt;
}

/// A constraint for each part of the key, or none.
std::vector<int> keyConstraints(const VirtualTable& source, sqlite3_index_info& plan)
{
    std::vector<int> constraints;
    for (const Column& part : keyParts(source.table)) {
        const auto index = static_cast<std::size_t>(&part - source.table.columns().data());
        const auto field = std::ranges::find(source.fields, index, &VirtualTable::Field::index);
        const std::optional<int> constraint = equalityOn(plan, field - source.fields.begin());
        if (!constraint || !mayUseIndex(source, part, plan, *constraint)) {
            return {};
        }
        constraints.push_back(*constraint);
    }
    return constraints;
}

/// Those whose value comes from another table's row. One scan serves a constant or a list, and keeps the rows in order.
std::vector<int> joinConstraints(const VirtualTable& source, sqlite3_index_info& plan)
{
    std::vector<int> constraints;
    for (int index = 0; index < plan.nConstraint; ++index) {
        sqlite3_value* constant = nullptr;
        if (const int field = plan.aConstraint[index].iColumn;
            field >= 0 && isUsableEquality(plan, index) &&
            mayUseIndex(source, source.fields[static_cast<std::size_t>(field)].column, plan, index) &&
            sqlite3_vtab_in(&plan, index, -1) == 0 && sqlite3_vtab_rhs_value(&plan, index, &constant) != SQLITE_OK) {
            constraints.push_back(index);
        }
    }
    return constraints;
}

std::pair<Lookup, std::vector<int>> bestLookup(const VirtualTable& source, sqlite3_index_info& plan)
{
    if (const std::optional<int> rowid = equalityOn(plan, -1)) {
        return {ByRowid, {*rowid}};
    }
    // An index gives rows of the table, which must be the places in `rows`.
    if (source.rows.data() != source.table.order().data() || source.rows.size() != source.table.rowCount()) {
        return {EveryRow, {}};
    }
    if (std::vector<int> key = keyConstraints(source, plan); !key.empty()) {
        return {ByKey, std::move(key)};
    }
    const std::vector<int> joined = joinConstraints(source, plan);
    return {joined.empty() ? EveryRow : ByJoinedFields, joined};
}

/// The value of `whole` that these values of its parts stand for; nothing if only a scan can tell what they equal.
std::optional<Value> valueFrom(const Table& table, const Column& whole, std::span<const Column> parts,
                               std::span<sqlite3_value*> values)
{
    const int type = whole.kind == Kind::String ? SQLITE_TEXT : SQLITE_INTEGER;
    if (!std::ranges::all_of(values, [&](sqlite3_value* value) { return sqlite3_value_type(value) == type; })) {
        return std::nullopt;
    }
    if (whole.kind == Kind::String) {
        try {
            return table.strings().encoding().parse(sqlTextOf(values.front()));
        } catch (const Error&) {
            return std::nullopt;
        }
    }
    std::string row(whole.range().end(), '\0');
    for (std::size_t index = 0; index < parts.size(); ++index) {
        storeBits(row.data(), parts[index],
                  static_cast<std::uint64_t>(sqlite3_value_int64(values[index])) & parts[index].mask());
    }
    return table.valueIn(row.data(), whole);
}

/// By whichever field leaves the fewest rows. `fields` has their numbers, each followed by a space.
bool findJoined(VirtualTable& source, std::string_view fields, std::span<sqlite3_value*> values,
                std::vector<std::uint32_t>& found)
{
    const KeyIndex* best = nullptr;
    Value wanted;
    for (std::size_t nth = 0; nth < values.size(); ++nth, fields.remove_prefix(fields.find(' ') + 1)) {
        std::size_t field = 0;
        std::from_chars(fields.data(), fields.data() + fields.size(), field);
        const std::size_t number = source.fields[field].index;
        const Column& column = source.table.column(number);
        if (std::optional<Value> value = valueFrom(source.table, column, {&column, 1}, values.subspan(nth, 1))) {
            const KeyIndex& index = source.joinIndexes.try_emplace(number, source.table, column).first->second;
            if (best == nullptr || index.mostRowsWith(*value) < best->mostRowsWith(wanted)) {
                best = &index;
                wanted = std::move(*value);
            }
        }
    }
    if (best != nullptr) {
        best->find(wanted, found);
    }
    return best != nullptr;
}

} // namespace

void chooseLookup(VirtualTable& source, sqlite3_index_info& plan)
{
    const auto [lookup, constraints] = bestLookup(source, plan);
    std::string fields;
    int argument = 0;
    for (const int constraint : constraints) {
        plan.aConstraintUsage[constraint].argvIndex = ++argument;
        fields += fmt::format("{} ", plan.aConstraint[constraint].iColumn);
    }
    plan.idxNum = lookup;
    plan.idxStr = sqlite3_mprintf("%s", fields.c_str());
    plan.needToFreeIdxStr = 1;
    if (plan.idxStr == nullptr) {
        throw std::bad_alloc();
    }
    source.offeredLookup |= lookup != EveryRow;
    // A guess that puts a join by key first, and a scan last.
    const std::ptrdiff_t rows = std::ssize(source.rows);
    plan.estimatedRows = lookup == EveryRow ? rows + 3 : 1;
    plan.estimatedRows += lookup == ByJoinedFields ? std::min<std::ptrdiff_t>(rows / 2 + 1, 20) : 0;
    plan.estimatedCost = static_cast<double>(plan.estimatedRows);
}

bool lookUp(VirtualTable& source, int lookup, const char* fields, std::span<sqlite3_value*> values,
            std::vector<std::uint32_t>& found)
{
    found.clear();
    if (lookup == EveryRow) {
        return false;
    }
    if (std::ranges::any_of(values, [](sqlite3_value* value) { return sqlite3_value_type(value) == SQLITE_NULL; })) {
        return true;
    }
    if (lookup == ByJoinedFields) {
        return findJoined(source, fields, values, found);
    }
    if (lookup == ByRowid) {
        const bool isInteger = sqlite3_value_type(values.front()) == SQLITE_INTEGER;
        if (const auto row = static_cast<std::size_t>(sqlite3_value_int64(values.front())); row < source.rows.size()) {
            found.push_back(static_cast<std::uint32_t>(row));
        }
        return isInteger;
    }
    const Table& table = source.table;
    const std::optional<Value> key = valueFrom(table, *table.layout().key(), keyParts(table), values);
    if (key) {
        (source.keys ? *source.keys : source.keys.emplace(table)).find(*key, found);
    }
    return key.has_value();
}

} // namespace rowsmith
