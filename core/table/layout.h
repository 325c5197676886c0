#pragma once

#include "core/table/column.h"

#include <vector>

namespace rowsmith {

class EditBuilder;

/// A square of numbers that belongs to a row but is no column, such as a map cell's heights.
///
/// The row holds a 4-byte handle into the table's StringStore, or 0 if it lacks the block. For edits, the block's bytes
/// count as the row's own, at offsets past the stride.
struct Block {
    std::string name;
    std::string title;
    /// The type of each number.
    Column element;
    std::size_t side = 0;
    std::size_t handleOffset = 0;
    /// Set by the Layout.
    std::size_t offset = 0;

    std::size_t count() const { return side * side; }
    Range range() const { return {offset, count() * element.size}; }
    std::uint64_t bitsIn(Bytes block, std::size_t index) const
    {
        return element.bitsIn(block.data() + index * element.size);
    }
    /// "height[3][4]"
    std::string nameOf(std::size_t index) const;
};

/// What a format knows about its rows beyond their columns.
struct RowTraits {
    /// The column whose values must differ. Without one, a row is known by its index.
    std::optional<std::size_t> key;
    /// How many adjacent columns from there on make up the key.
    std::size_t keyWidth = 1;
    /// Gives new rows a key of several columns.
    void (*giveFreeKeys)(EditBuilder& edit, Range rows) = nullptr;
    /// A new key must be below this.
    std::optional<std::uint64_t> keyLimit;
    /// Other tables refer to these rows by index, so shifting them changes what they mean.
    bool referencedByPosition = false;
    /// The columns are bare bytes, for want of a schema.
    bool undocumented = false;
    /// The file's rows vary in length, so the offsets and the stride are the table's own and mean nothing to a user.
    bool variableRows = false;
    /// Each row is a MapRow.
    bool terrain = false;
};

/// The shape of a table's rows.
class Layout {
public:
    /// The columns must lie within `stride`.
    Layout(std::vector<Column> columns, std::size_t stride, RowTraits traits = {}, std::vector<Block> blocks = {});

    const std::vector<Column>& columns() const { return columns_; }
    std::size_t stride() const { return stride_; }
    const RowTraits& traits() const { return traits_; }

    const std::vector<Block>& blocks() const { return blocks_; }
    /// The block that holds an offset past the stride; else null.
    const Block* blockAt(std::size_t offset) const;
    /// The block and the index of an element that is named like `height[3][4]`; else a null block.
    std::pair<const Block*, std::size_t> elementNamed(std::string_view name) const;
    /// The key as one column, raw if it has several. Null if there is none.
    const Column* key() const { return key_ ? &*key_ : nullptr; }

    /// Indexes of the string columns, in column order.
    const std::vector<std::size_t>& stringColumns() const { return stringColumns_; }
    /// The stretches of a row that hold no handle, in offset order.
    const std::vector<Range>& plainRanges() const { return plainRanges_; }
    /// The stretches of a row that no column names, in offset order.
    const std::vector<Range>& unnamedRanges() const { return unnamedRanges_; }

    /// The first column that holds the byte at `offset`; only bit fields share one.
    std::optional<std::size_t> columnAt(std::size_t offset) const;
    /// An exact match, else the only one in another letter case. Throws Error.
    std::size_t columnNamed(std::string_view name) const;

private:
    std::vector<Column> columns_;
    std::size_t stride_;
    RowTraits traits_;
    std::vector<Block> blocks_;
    std::optional<Column> key_;
    std::vector<std::size_t> stringColumns_;
    std::vector<Range> plainRanges_;
    std::vector<Range> unnamedRanges_;
    std::vector<std::optional<std::size_t>> owners_;
};

} // namespace rowsmith
