#pragma once

#include "core/table/edit.h"

namespace rowsmith {

/// Tries changes on a draft of a table and records them as one Edit.
///
/// Rows are numbered as in the draft, after the changes so far. Any call may throw an Error that names the cell;
/// the builder is then thrown away, and the table was never touched.
class EditBuilder {
public:
    explicit EditBuilder(const Table& table) : before_(table), draft_(table) {}

    const Table& draft() const { return draft_; }

    void set(Cell cell, const Value& value);
    void setText(Cell cell, std::string_view text);
    /// Gives a cell the value that it had when the file was opened. Rows added since are left alone.
    void revert(Cell cell);
    /// Overwrites bytes of a row that are no string handle.
    void setBytes(std::size_t row, std::size_t offset, Bytes bytes);

    /// Adds rows of zeros and empty strings, with free keys, so that the first is row `at`.
    void insertRows(std::size_t at, std::size_t count);
    /// Adds whole copies of `rows`, with free keys, so that the first is row `at`.
    void duplicateRows(std::span<const std::size_t> rows, std::size_t at);
    void removeRows(std::span<const std::size_t> rows);

    /// See Table::rebuildsIndex.
    void rebuildIndex();

    /// Checks the keys that the changes leave. The builder is spent afterwards.
    Edit finish();

private:
    void write(RowId id, std::size_t offset, Bytes bytes);
    void writeBits(RowId id, const Column& column, std::uint64_t bits);
    std::uint64_t handleFor(RowId id, const Column& column, const Value& value);
    void addRows(std::size_t at, std::size_t count);
    void giveFreeKeys(Range rows);
    void recordRowChanges();

    Table before_;
    Table draft_;
    Edit edit_;
    std::vector<RowId> rekeyed_;
    bool rowsChanged_ = false;
};

} // namespace rowsmith
