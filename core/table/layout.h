#pragma once

#include "core/table/column.h"

#include <vector>

namespace rowsmith {

/// What a format knows about its rows beyond their columns.
struct RowTraits {
    /// The column whose values must differ. Without one, a row is known by its index.
    std::optional<std::size_t> key;
    /// A new key must be below this.
    std::optional<std::uint64_t> keyLimit;
    /// Other tables refer to these rows by index, so shifting them changes what they mean.
    bool referencedByPosition = false;
    /// The columns are bare bytes, for want of a schema.
    bool undocumented = false;
};

/// The shape of a table's rows.
class Layout {
public:
    /// The columns must lie within `stride`.
    Layout(std::vector<Column> columns, std::size_t stride, RowTraits traits = {});

    const std::vector<Column>& columns() const { return columns_; }
    std::size_t stride() const { return stride_; }
    const RowTraits& traits() const { return traits_; }

    /// Indexes of the string columns, in column order.
    const std::vector<std::size_t>& stringColumns() const { return stringColumns_; }
    /// The stretches of a row that hold no string handle, in offset order.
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
    std::vector<std::size_t> stringColumns_;
    std::vector<Range> plainRanges_;
    std::vector<Range> unnamedRanges_;
    std::vector<std::optional<std::size_t>> owners_;
};

} // namespace rowsmith
