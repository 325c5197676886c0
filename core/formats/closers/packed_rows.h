#pragma once

#include "core/formats/pool_plan.h"
#include "core/formats/section.h"

namespace rowsmith::closers {

/// Numbers that lie together both in the file's row and in the table's, and the string that follows them, if any.
/// The string's handle is at the numbers' end in the table's row.
struct Stretch {
    Range numbers;
    bool stringFollows;
};
std::vector<Stretch> stretchesOf(const Layout& layout);

/// Rows as the file has them, each string inline behind its length. Those that no edit came near are the file's own.
class PackedRows final : public Section {
public:
    /// The rows as opened, and the footer's entries for them.
    struct Original {
        Blob file;
        std::size_t rowsStart;
        Bytes footer;

        std::size_t startOf(RowId id) const
        {
            return id == 0 ? rowsStart : load<std::uint32_t>(footer.data() + std::size_t{4} * (id - 1));
        }
    };

    /// `strings` may be null.
    PackedRows(const Table& table, Original original, std::shared_ptr<const PoolPlan> strings);

    std::size_t size() const override { return starts_.back(); }
    Bytes read(const Table& table, Range range, std::string& scratch) const override;
    Place locate(const Table& table, std::size_t offset) const override;
    std::string describe(const Table& table, const Place& place) const override;
    std::optional<Range> findRow(const Table& table, std::size_t row, std::optional<std::size_t> column) const override;
    /// The first cell that holds it.
    std::optional<Range> findString(const Table& table, std::size_t entry) const override;

    std::size_t itemCount() const override { return starts_.size() - 1; }
    std::size_t itemStart(std::size_t item) const override { return starts_[item]; }
    bool itemsAreAllRows() const override { return true; }
    std::vector<std::size_t> itemParts(const Table& table, std::size_t item) const override;
    std::string describeItem(const Table& table, std::size_t item) const override;

private:
    std::size_t rowAt(std::size_t offset) const;

    Original original_;
    std::vector<Stretch> stretches_;
    std::vector<std::size_t> starts_;
    std::shared_ptr<const PoolPlan> strings_;
};

/// For each row, the offset in the file at which it ends.
class Footer final : public Section {
public:
    Footer(std::shared_ptr<const PackedRows> rows, std::size_t rowsOffset)
        : Section("footer"), rows_(std::move(rows)), rowsOffset_(rowsOffset)
    {
    }

    std::size_t size() const override { return 4 * itemCount(); }
    Bytes read(const Table& table, Range range, std::string& scratch) const override;
    Place locate(const Table& table, std::size_t offset) const override;

    std::size_t itemCount() const override { return rows_->itemCount(); }
    std::size_t itemStart(std::size_t item) const override { return 4 * item; }
    bool itemsAreEven() const override { return true; }
    bool itemsAreAllRows() const override { return true; }
    std::string describeItem(const Table& table, std::size_t item) const override;
    std::optional<std::uint64_t> target(const Table& table, const Place& place) const override;

private:
    std::shared_ptr<const PackedRows> rows_;
    std::size_t rowsOffset_;
};

} // namespace rowsmith::closers
