#include "core/query/sql_draft.h"

#include "core/bytes/parallel.h"
#include "core/table/value_text.h"

namespace rowsmith {
namespace {

constexpr std::size_t leastRowsInSlice = 8'192;

bool isSqlNull(sqlite3_value* value)
{
    return sqlite3_value_type(value) == SQLITE_NULL;
}

void requireSameRowid(std::span<sqlite3_value*> values)
{
    if (isSqlNull(values[0]) != isSqlNull(values[1]) ||
        sqlite3_value_int64(values[0]) != sqlite3_value_int64(values[1])) {
        throw Error("rowid is a row's position, and cannot be set");
    }
}

bool isKeyPart(const Table& table, std::size_t column)
{
    const RowTraits& traits = table.layout().traits();
    return traits.key && Range{*traits.key, traits.keyWidth}.contains(column);
}

} // namespace

SqlDraft::SqlDraft(TableFile file, const ShownForms& forms)
    : file_(std::move(file)), edit_(file_.table()), source_{file_.table()}
{
    namingFile([&] { requireSqlWidth(source_.table); });
    for (std::string& name : sqlColumnNames(source_.table)) {
        allFields_.push_back(
            {allFields_.size(), std::move(name), shownColumn(source_.table, allFields_.size(), forms)});
    }
    source_.rows = source_.table.order();
    source_.fields = allFields_;
    source_.write = [this](std::span<sqlite3_value*> values) {
        namingFile([&] {
            try {
                write(values);
            } catch (const Error&) {
                // An earlier row's fault comes first.
                setUpdatedCells();
                throw;
            }
        });
    };
}

void SqlDraft::noteSet(const std::string& name)
{
    used_.insert(name);
    set_.insert(name);
}

bool SqlDraft::narrowToUsedColumns()
{
    const auto isUsed = [&](const VirtualTable::Field& field) { return used_.contains(field.name); };
    return !set_.empty() && std::ranges::any_of(source_.fields, isUsed) &&
           std::erase_if(source_.fields, std::not_fn(isUsed)) != 0;
}

void SqlDraft::startStatement(bool calculates, std::function<bool()> mayHoldNan)
{
    source_.calculates = calculates;
    mayHoldNan_ = std::move(mayHoldNan);
    setFields_.clear();
    for (std::size_t place = 0; place < source_.fields.size(); ++place) {
        if (set_.contains(source_.fields[place].name)) {
            setFields_.push_back(place);
            changesKeys_ |= isKeyPart(source_.table, source_.fields[place].index);
        }
    }
}

bool SqlDraft::isWorthSlicing() const
{
    return !setFields_.empty() && !source_.offeredLookup && source_.rows.size() >= 2 * leastRowsInSlice;
}

void SqlDraft::updateInSlices(const std::function<void(VirtualTable&)>& run)
{
    const std::size_t grain = std::max(leastRowsInSlice, source_.rows.size() / 128);
    forEachPieceInTurn(source_.rows.size(), grain, [&](Range rows) {
        std::vector<CellBatch> batches{CellBatch(source_.table)};
        const auto gather = [&](std::span<sqlite3_value*> values) {
            namingFile([&] { update(values, batches.back()); });
            if (batches.back().isFull()) {
                batches.back().seal();
                batches.emplace_back(source_.table);
            }
        };
        VirtualTable slice{source_.table,  source_.rows, source_.fields, gather, source_.calculates,
                           source_.floats, rows};
        // An earlier row's fault comes first.
        std::exception_ptr fault;
        try {
            run(slice);
        } catch (const Error&) {
            fault = std::current_exception();
        }
        batches.back().seal();
        return [this, fault, batches = std::move(batches)]() mutable {
            for (CellBatch& batch : batches) {
                namingFile([&] { batch.setIn(edit_); });
            }
            if (fault) {
                std::rethrow_exception(fault);
            }
        };
    });
}

bool SqlDraft::finishStatement()
{
    namingFile([&] { setUpdatedCells(); });
    for (const Range& rows : std::exchange(rowsWithoutKeys_, {})) {
        namingFile([&] { edit_.giveFreeKeys(rows); });
    }
    if (!deletedRows_.empty()) {
        edit_.removeRows(std::exchange(deletedRows_, {}));
    }
    if (std::exchange(changesKeys_, false) || edit_.draft().rowCount() != source_.table.rowCount()) {
        source_.keys.reset();
    }
    source_.joinIndexes.clear();
    source_.table = edit_.draft();
    source_.rows = source_.table.order();
    source_.hasReadNan = false;
    source_.offeredLookup = false;
    used_.clear();
    set_.clear();
    const bool wasNarrowed = source_.fields.size() != allFields_.size();
    if (wasNarrowed) {
        source_.fields = allFields_;
    }
    return wasNarrowed;
}

PendingChange SqlDraft::finish()
{
    return namingFile([&] { return PendingChange(file_, [&](EditBuilder& edit) { edit = std::move(edit_); }); });
}

/// The values are the rowid before, and unless the row is deleted, the rowid after and every field.
void SqlDraft::write(std::span<sqlite3_value*> values)
{
    if (values.size() == 1) {
        deletedRows_.push_back(static_cast<std::size_t>(sqlite3_value_int64(values[0])));
    } else if (isSqlNull(values[0])) {
        requireSameRowid(values);
        insert(values.subspan(2));
    } else {
        update(values, updates_);
        if (updates_.isFull()) {
            setUpdatedCells();
        }
    }
}

void SqlDraft::update(std::span<sqlite3_value*> values, CellBatch& batch) const
{
    requireSameRowid(values);
    const auto row = static_cast<std::size_t>(sqlite3_value_int64(values[0]));
    for (const std::size_t place : setFields_) {
        const VirtualTable::Field& field = source_.fields[place];
        sqlite3_value* const value = values[2 + place];
        const bool staysNan = field.column.kind == Kind::Float && isSqlNull(value) && !nanTextOf(value) &&
                              isNan(field.column, field.column.bitsIn(source_.table.row(row)));
        if (field.column.kind == Kind::String && sqlite3_value_type(value) == SQLITE_TEXT) {
            const std::string_view text = sqlTextOf(value);
            meansNull(field.column, text) ? batch.add({row, field.index}, {}) : batch.addText({row, field.index}, text);
        } else if (!staysNan) {
            batch.add({row, field.index}, storedValue(row, field, value));
        }
    }
}

void SqlDraft::setUpdatedCells()
{
    CellBatch batch = std::exchange(updates_, CellBatch(source_.table));
    batch.seal();
    batch.setIn(edit_);
}

/// SQLite gives NULL for a column that the statement leaves out.
void SqlDraft::insert(std::span<sqlite3_value*> values)
{
    const std::size_t row = edit_.draft().rowCount();
    edit_.appendRows(1);
    bool hasKey = false;
    for (const VirtualTable::Field& field : source_.fields) {
        if (!isSqlNull(values[field.index]) || nanTextOf(values[field.index])) {
            edit_.setUnlessSame({row, field.index}, storedValue(row, field, values[field.index]));
            hasKey |= isKeyPart(source_.table, field.index);
        } else if (field.column.kind == Kind::Float && mayHoldNan_()) {
            throw Error("the result is NULL, and may stand for a NaN; give a number, or coalesce(…, 'nan')")
                .at(edit_.draft().nameOf({row, field.index}));
        }
    }
    if (!hasKey) {
        if (rowsWithoutKeys_.empty() || rowsWithoutKeys_.back().end() != row) {
            rowsWithoutKeys_.push_back({row, 0});
        }
        ++rowsWithoutKeys_.back().size;
    }
}

Value SqlDraft::storedValue(std::size_t row, const VirtualTable::Field& field, sqlite3_value* value) const
{
    try {
        if (sqlite3_value_type(value) == SQLITE_BLOB && field.column.kind != Kind::Raw) {
            throw Error("the result is a blob, which only a raw field holds");
        }
        std::string buffer;
        const char* const nan = field.column.kind == Kind::Float ? nanTextOf(value) : nullptr;
        return fromSqlValue(source_.table, field.column, nan ? SqlValue(nan) : sqlValueOf(value, buffer));
    } catch (const Error& error) {
        throw error.at(source_.table.nameOf({row, field.index}));
    }
}

} // namespace rowsmith
