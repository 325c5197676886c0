#pragma once

#include "core/bytes/error.h"
#include "core/table/edit.h"

#include <functional>

namespace rowsmith {

/// Puts a number or a handle into a row's bytes.
inline void storeBits(char* row, const Column& column, std::uint64_t bits)
{
    if (column.bitCount != 0) {
        const std::uint64_t others = loadNumber(row + column.offset, column.size) & ~(column.mask() << column.firstBit);
        bits = others | bits << column.firstBit;
    }
    storeNumber(row + column.offset, column.size, bits);
}

/// Why a derived column cannot be set.
Error derivedColumnError(const Column& column);

/// Rows that any thread may make for a table. They have no blocks.
struct NewRows {
    /// Where their strings are, unless null: an annex of the table's.
    StringStore strings;
    /// End to end.
    std::string bytes;
    std::size_t count = 0;
};

/// Tries changes on a draft of a table and records them as one Edit.
///
/// Rows are numbered as in the draft, after the changes so far. Any call may throw an Error that names the cell;
/// the builder is then thrown away, and the table was never touched.
class EditBuilder {
public:
    explicit EditBuilder(const Table& table) : before_(table), draft_(table) {}

    const Table& before() const { return before_; }
    const Table& draft() const { return draft_; }

    void set(Cell cell, const Value& value);
    /// As `set`, but a derived cell may be given the value that it has.
    void setUnlessSame(Cell cell, const Value& value);
    /// As `set`, for a string column: the stored bytes, or nothing for null.
    void setString(Cell cell, std::optional<Bytes> stored);
    void setText(Cell cell, std::string_view text);
    /// By a column's name, or a block element's such as `height[3][4]`.
    void setNamed(std::size_t row, std::string_view name, std::string_view text);
    /// Gives a cell the value that it had when the file was opened. Rows added since are left alone.
    void revert(Cell cell);
    /// Overwrites bytes of a row that are no handle, or bytes of one of its blocks.
    void setBytes(std::size_t row, std::size_t offset, Bytes bytes);
    /// Overwrites all of a row but its handles, from a whole row's bytes.
    void setPlainBytes(std::size_t row, const char* bytes);
    /// Of a length-prefixed string.
    void setFinalNul(Cell cell, bool finalNul);

    /// Adds rows of zeros and empty strings at the end, for the caller to give keys.
    void appendRows(std::size_t count) { addBlankRows(draft_.rowCount(), count); }
    /// Adds whole rows at the end.
    void appendRows(std::span<const NewRows> parts);
    void giveFreeKeys(Range rows);
    /// Adds rows of zeros and empty strings, with free keys, so that the first is row `at`.
    void insertRows(std::size_t at, std::size_t count);
    /// Adds whole copies of `rows`, with free keys, so that the first is row `at`.
    void duplicateRows(std::span<const std::size_t> rows, std::size_t at);
    void removeRows(std::span<const std::size_t> rows);
    /// `order` lists every row once, and all but the `movers` ascend in it.
    void moveRows(std::span<const std::uint32_t> order, std::span<const std::uint32_t> movers);

    /// The change copies another version of the table, so the format must not spread its values to other rows.
    void takeLiterally() { literal_ = true; }
    bool isLiteral() const { return literal_; }

    /// See Table::rebuildsIndex.
    void rebuildIndex();

    // For a codec that completes a change:

    /// The ids of the rows written to or added so far, ascending. Some may have been deleted since.
    std::vector<RowId> touchedIds() const;
    /// Rows that the change has moved count as having new keys, so that a format can put them in its own order.
    bool changesKeys() const { return !rekeyed_.empty() || !moved_.empty(); }
    void setDerived(Cell cell, std::uint64_t bits)
    {
        writeBits(draft_.idAt(cell.row), draft_.column(cell.column), bits);
    }
    /// Replaces a whole block, gives the row one, or with no bytes takes it away.
    void setBlock(std::size_t row, const Block& block, Bytes bytes);
    /// See Edit::reshapesFile.
    void noteReshaping() { edit_.reshapes_ = true; }

    enum class Moving : std::uint8_t { RowsWithNewKeys, AnyRow };
    /// Moves rows, no further than needed, so that ranks never descend. Rows that may not move are in order already.
    /// Every core calls `rankOf`.
    void orderRows(const std::function<std::uint64_t(RowId)>& rankOf, Moving moving);

    /// Throws Error for a new key that is repeated or too high. Before rows are ordered, it names them as the user
    /// does.
    void checkKeys();
    /// Checks the keys that the changes leave. The builder is spent afterwards.
    Edit finish();

private:
    void write(RowId id, std::size_t offset, Bytes bytes);
    void writeBits(RowId id, const Column& column, std::uint64_t bits);
    std::uint64_t handleFor(RowId id, const Column& column, std::optional<Bytes> stored);
    void addRows(std::size_t at, std::size_t count);
    void addBlankRows(std::size_t at, std::size_t count);
    void recordRowChanges();

    Table before_;
    Table draft_;
    Edit edit_;
    std::vector<Edit::Flip> flips_;
    std::vector<RowId> rekeyed_;
    /// By id; empty if no row has moved.
    std::vector<bool> moved_;
    std::optional<std::uint64_t> emptyString_;
    bool rowsChanged_ = false;
    bool keysChecked_ = false;
    bool literal_ = false;
};

} // namespace rowsmith
