#pragma once

#include "core/formats/section.h"

#include <array>

namespace rowsmith::wildstar {

/// A grid's coordinates as the file has them.
struct GridPoint {
    std::uint32_t x;
    std::uint32_t y;

    auto operator<=>(const GridPoint&) const = default;
};

/// One grid of a map: its header, which is item 0, then a run of the table's rows as cells.
class GridSection final : public Section {
public:
    GridSection(const Table& table, GridPoint grid, Range rows);

    std::size_t size() const override { return starts_.back(); }
    Bytes read(const Table& table, Range range, std::string& scratch) const override;
    Place locate(const Table& table, std::size_t offset) const override;
    std::string describe(const Table& table, const Place& place) const override;
    std::optional<Range> findRow(const Table& table, std::size_t row, std::optional<std::size_t> column) const override;

    std::size_t itemCount() const override { return rows_.size + 1; }
    std::size_t itemStart(std::size_t item) const override { return starts_[item]; }
    bool itemsAreRows() const override { return true; }
    std::vector<std::size_t> itemParts(const Table& table, std::size_t item) const override;
    std::uint64_t itemIdentity(const Table& table, std::size_t item, RowIdentity identity) const override;
    std::string describeItem(const Table& table, std::size_t item) const override;

private:
    std::size_t itemAt(std::size_t offset) const;
    std::size_t rowOf(std::size_t item) const { return rows_.start + item - 1; }

    /// X, Y and the count of cells.
    std::array<std::uint32_t, 3> header_;
    Range rows_;
    std::vector<std::uint32_t> starts_;
};

} // namespace rowsmith::wildstar
