#pragma once

#include "core/exchange/pending_change.h"
#include "core/query/cell_batch.h"
#include "core/query/sheet.h"
#include "core/query/virtual_table.h"

#include <set>

namespace rowsmith {

/// One table while a script runs. Each statement reads it as the one before left it, and all of them write one edit.
class SqlDraft {
public:
    /// Throws Error if SQLite cannot take the table.
    SqlDraft(TableFile file, const ShownForms& forms);
    SqlDraft(const SqlDraft&) = delete;
    SqlDraft& operator=(const SqlDraft&) = delete;

    VirtualTable& virtualTable() { return source_; }

    // What the authorizer reports of the statement being prepared:

    void noteRead(const std::string& name) { used_.insert(name); }
    void noteSet(const std::string& name);
    void noteWriting() { isWritten_ = true; }

    /// SQLite passes every column of every updated row, so this leaves out those that the statement does not name.
    /// Returns whether the table must be declared again.
    bool narrowToUsedColumns();
    /// With `mayHoldNan`, a NULL in a new row's float may have been a NaN, and is refused.
    void startStatement(bool calculates, std::function<bool()> mayHoldNan);
    /// Whether the statement is an UPDATE that scans a long table.
    bool isWorthSlicing() const;
    /// Has every core `run` the statement, each time on a table whose scans give only a slice of the rows.
    void updateInSlices(const std::function<void(VirtualTable&)>& run);
    /// Returns whether the table must be declared again.
    bool finishStatement();

    bool isWritten() const { return isWritten_; }
    /// The draft is spent afterwards.
    PendingChange finish();

private:
    /// A statement may use several tables, so an Error says which it is about.
    template <typename Work>
    auto namingFile(Work work) const
    {
        try {
            return work();
        } catch (const Error& error) {
            throw error.in(file_.source().name);
        }
    }

    void write(std::span<sqlite3_value*> values);
    void update(std::span<sqlite3_value*> values, CellBatch& batch) const;
    void setUpdatedCells();
    void insert(std::span<sqlite3_value*> values);
    Value storedValue(std::size_t row, const VirtualTable::Field& field, sqlite3_value* value) const;

    TableFile file_;
    EditBuilder edit_;
    CellBatch updates_{file_.table()};
    std::vector<VirtualTable::Field> allFields_;
    VirtualTable source_;
    bool isWritten_ = false;

    std::set<std::string> used_;
    std::set<std::string> set_;
    /// Places in `source_.fields`.
    std::vector<std::size_t> setFields_;
    std::function<bool()> mayHoldNan_;
    std::vector<std::size_t> deletedRows_;
    std::vector<Range> rowsWithoutKeys_;
    bool changesKeys_ = false;
};

} // namespace rowsmith
