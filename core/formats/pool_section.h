#pragma once

#include "core/formats/pool_plan.h"
#include "core/formats/section.h"

namespace rowsmith {

/// A planned pool's bytes, each string named after the first cell that uses it.
class PoolSection final : public Section {
public:
    explicit PoolSection(std::shared_ptr<const PoolPlan> pool) : Section("string pool"), pool_(std::move(pool)) {}

    std::size_t size() const override { return pool_->size; }
    Bytes read(const Table& table, Range range, std::string& scratch) const override;
    Place locate(const Table& table, std::size_t offset) const override;
    std::optional<Range> findString(const Table& /*table*/, std::size_t entry) const override
    {
        return pool_->rangeOf(entry);
    }

    std::size_t itemCount() const override { return pool_->entryCount(); }
    std::size_t itemStart(std::size_t item) const override { return pool_->startOf(item); }
    bool itemsAreTheirBytes() const override { return true; }
    std::uint64_t itemIdentity(const Table& table, std::size_t item, RowIdentity identity) const override;
    std::string describeItem(const Table& table, std::size_t item) const override;

private:
    std::shared_ptr<const PoolPlan> pool_;
};

} // namespace rowsmith
