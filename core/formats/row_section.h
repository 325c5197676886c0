#pragma once

#include "core/formats/pool_plan.h"
#include "core/formats/section.h"

namespace rowsmith {

/// The table's rows end to end, each string handle replaced by its string's place in the planned pool.
class RowSection final : public Section {
public:
    /// `poolAddress` is the value of a pointer to the pool's first byte, before the handle scale divides it.
    RowSection(const Table& table, std::shared_ptr<const PoolPlan> pool, std::size_t poolAddress);

    std::size_t size() const override { return count_ * stride_; }
    Bytes read(const Table& table, Range range, std::string& scratch) const override;
    Place locate(const Table& table, std::size_t offset) const override;
    std::string describe(const Table& table, const Place& place) const override;
    std::optional<Range> findRow(const Table& table, std::size_t row, std::optional<std::size_t> column) const override;

    std::size_t itemCount() const override { return count_; }
    std::size_t itemStart(std::size_t item) const override { return item * stride_; }
    bool itemsAreEven() const override { return true; }
    bool itemsAreAllRows() const override { return true; }
    std::string describeItem(const Table& table, std::size_t item) const override;
    std::optional<std::uint64_t> target(const Table& table, const Place& place) const override;

private:
    std::size_t count_;
    std::size_t stride_;
    std::shared_ptr<const PoolPlan> pool_;
    std::size_t poolAddress_;
};

} // namespace rowsmith
