#pragma once

#include "core/compare/row_pairing.h"
#include "core/formats/table_file.h"

namespace rowsmith {

struct DiffLine {
    enum class What : std::uint8_t { CellChanged, RowAdded, RowRemoved, RowMoved };

    What what = What::CellChanged;
    /// The row's key, or without one its number.
    std::string key;
    /// A column, a sample or unnamed bytes; empty for a whole row.
    std::string name;
    /// For a row that comes or goes, its cells that are not blank; for one that moves, its row numbers.
    std::string oldText;
    std::string newText;
    /// In the new table, where it has them.
    std::optional<RowId> id;
    std::optional<std::size_t> column;
};

/// How one version of a table differs from another. It keeps a few bytes for each row, and words a line only when it is
/// asked for. Threads may share it.
class TableDiff {
public:
    /// A row that differs. One that was added or removed has `noRow` on the other side.
    struct Row {
        std::uint32_t before;
        std::uint32_t after;
        std::size_t firstLine;
    };

    /// By default, rows go by identity if the tables share an origin, and else by `pairingOf`.
    TableDiff(Table before, Table after, const std::stop_token& stop = {}, std::optional<PairBy> by = {});

    const SlotPairs& tables() const { return tables_; }
    const RowPairing& pairing() const { return *pairing_; }
    /// In the new table's order, with each removed row near where it was.
    const std::vector<Row>& rows() const { return rows_; }

    std::size_t lineCount() const { return lineCount_; }
    /// No line, and the same columns.
    bool isEmpty() const { return rows_.empty() && tables_.onlyBefore().empty() && tables_.onlyAfter().empty(); }
    DiffLine line(std::size_t index) const;
    std::vector<DiffLine> linesOf(const Row& row) const;
    /// The new table's columns in which a cell has changed, ascending.
    const std::vector<std::size_t>& changedColumns() const { return changedColumns_; }
    /// "3 cells changed in 2 rows, 1 row added", or "no cell differs".
    std::string summary() const;

    // Changes to the new table as it was compared. They do not need the diff to live on.

    Change revertLines(std::span<const std::size_t> lines) const;
    /// All of each row that one of the lines is about.
    Change revertRowsOf(std::span<const std::size_t> lines) const;
    Change revertAll() const;

private:
    /// Of a row's lines, the one at `part`, or without one all of them.
    struct Reversal {
        Row row;
        std::optional<std::uint32_t> part;
    };

    void listRows(std::span<const std::uint32_t> changedCells);
    const Row& rowAt(std::size_t line) const;
    bool isMoved(const Row& row) const { return row.after != noRow && pairing_->moved[row.after]; }
    /// `cell` is null for the line about the row itself.
    DiffLine word(const Row& row, const SlotPair* cell) const;
    Change revert(std::vector<Reversal> reversals, bool literally) const;

    SlotPairs tables_;
    std::shared_ptr<const RowPairing> pairing_;
    std::vector<Row> rows_;
    std::vector<std::size_t> changedColumns_;
    std::size_t lineCount_ = 0;
    std::size_t changedCells_ = 0;
    std::size_t changedRows_ = 0;
};

/// A row's key, or without one its number.
std::string rowLabel(const Table& table, std::size_t row);

/// "name=Axe, cost=12": the columns that are not blank.
std::string rowText(const Table& table, const RowSlots& rowSlots, std::size_t row);

} // namespace rowsmith
