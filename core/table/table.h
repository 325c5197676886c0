#pragma once

#include "core/table/layout.h"
#include "core/table/string_store.h"

#include <span>
#include <variant>

namespace rowsmith {

/// A row's identity, which inserts and deletes leave alone. The file's own rows are numbered first, in file order.
using RowId = std::uint32_t;
constexpr std::uint32_t noRow = ~std::uint32_t{0};

struct Cell {
    std::size_t row = 0;
    std::size_t column = 0;

    bool operator==(const Cell&) const = default;
};

/// A cell's content: no string, a number's stored bits, or the stored bytes of a string or a raw field.
using Value = std::variant<std::monostate, std::uint64_t, std::string>;

/// Rows of fixed stride, read in place from the file and copied a page at a time when written to.
///
/// A copy is a snapshot: it costs almost nothing, never changes, and may be read on another thread.
/// Only an Edit changes a table.
class Table {
public:
    Table(Layout layout, Blob rows, StringStore strings = {});

    const Layout& layout() const { return origin_->layout; }
    const std::vector<Column>& columns() const { return layout().columns(); }
    const Column& column(std::size_t index) const { return columns()[index]; }
    std::size_t stride() const { return stride_; }
    std::size_t rowCount() const { return static_cast<std::size_t>(order_.size()); }
    /// Throws Error unless the table has this row.
    void requireRow(std::size_t row) const;
    const StringStore& strings() const { return strings_; }

    std::span<const RowId> order() const { return {order_.constData(), rowCount()}; }
    /// The same, to keep at no cost.
    const QList<RowId>& orderList() const { return order_; }
    RowId idAt(std::size_t row) const { return order_.constData()[row]; }
    /// Ids are below this.
    std::size_t idCount() const { return idCount_; }
    /// Nothing if it is deleted.
    std::optional<std::size_t> rowOf(RowId id) const;
    /// Each id's row, or `noRow` if it is deleted.
    std::vector<std::uint32_t> rowsById() const;

    const char* row(std::size_t row) const { return rowWithId(idAt(row)); }
    const char* rowWithId(RowId id) const
    {
        return pages_.constData()[id >> pageShift_].constData() + (id & pageMask()) * stride_;
    }
    /// Rows from `first` on, `most` at the most, that lie together in memory.
    Bytes adjacentRows(std::size_t first, std::size_t most) const;

    /// A string column's stored bytes in a row of this table, or nothing for null.
    std::optional<Bytes> stringIn(const char* row, const Column& column) const
    {
        const std::uint64_t handle = column.bitsIn(row);
        return handle == 0 && column.nullable ? std::nullopt : std::optional(strings_.at(strings_.addressOf(handle)));
    }
    /// Whether `stringIn` would give `stored`, and quicker.
    bool holdsString(const char* row, const Column& column, std::optional<Bytes> stored) const
    {
        const std::uint64_t handle = column.bitsIn(row);
        return handle == 0 && column.nullable ? !stored : stored && strings_.holds(strings_.addressOf(handle), *stored);
    }
    /// For a walk along `ids` that has come to `at`: now and then starts fetching the strings of the rows a little
    /// further on. Those that rows share lie anywhere in a pool.
    void prefetchStrings(std::span<const RowId> ids, std::size_t at) const;
    /// Empty if the row lacks the block.
    Bytes blockIn(const char* row, const Block& block) const
    {
        const auto handle = load<std::uint32_t>(row + block.handleOffset);
        return handle == 0 ? Bytes() : strings_.from(strings_.addressOf(handle)).substr(0, block.range().size);
    }
    /// A row's own bytes, which past the stride are those of a block. Empty if the row lacks that block.
    Bytes bytesIn(const char* row, Range range) const;
    Value valueIn(const char* row, const Column& column) const;
    Value value(Cell cell) const { return valueIn(row(cell.row), column(cell.column)); }
    /// "row 12, cost"
    std::string nameOf(Cell cell) const;

    /// The row as the file had it when opened, or null for one added since.
    const char* originalRow(RowId id) const
    {
        return id < originalRowCount() ? origin_->rows.bytes.data() + id * stride_ : nullptr;
    }
    std::size_t originalRowCount() const { return origin_->rowCount; }
    /// Whether a row that the file had may differ from it. Cheap.
    bool mayBeEdited(RowId id) const { return rowWithId(id) != originalRow(id); }
    /// The same table with every row copied, so that each may be edited for all that an encoder knows.
    Table withRowsCopied() const;
    /// Whether a cell of a row that the file had now holds another value.
    bool isChanged(RowId id, const Column& column) const;
    /// Whether both tables come from one opening of a file, so that their ids mean the same rows.
    bool sharesOriginWith(const Table& other) const { return origin_ == other.origin_; }

    /// Whether the user asked for the format's faulty derived data, such as an id lookup, to be made again.
    bool rebuildsIndex() const { return rebuildsIndex_; }

private:
    friend class Edit;
    friend class EditBuilder;

    struct Origin {
        Layout layout;
        Blob rows;
        std::size_t rowCount;
    };

    std::size_t pageMask() const { return (std::size_t{1} << pageShift_) - 1; }
    char* writableRow(RowId id);
    /// New ids get rows of zeros.
    void resizeIds(std::size_t count);

    std::shared_ptr<const Origin> origin_;
    std::size_t stride_;
    unsigned pageShift_;
    std::size_t idCount_;
    QList<QByteArray> pages_;
    QList<RowId> order_;
    StringStore strings_;
    bool rebuildsIndex_ = false;
};

/// How a table differs from the file as opened.
struct ChangeCount {
    std::size_t changedCells = 0;
    /// Numbers in blocks.
    std::size_t changedSamples = 0;
    std::size_t addedRows = 0;
    std::size_t removedRows = 0;
};
ChangeCount countChanges(const Table& table);

} // namespace rowsmith
