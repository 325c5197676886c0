#pragma once

#include "core/formats/pool_plan.h"
#include "core/formats/section.h"

#include <stop_token>

namespace rowsmith {

/// An encoded file as a list of named sections, most of them views of the original or of the rows.
/// The hex pane, compare and Save read it without a copy of the file. Immutable, and cheap to copy.
class Image {
public:
    /// Bytes with no known structure.
    static Image ofBytes(Blob bytes);

    std::size_t size() const { return structure_->starts.back(); }
    const Table& table() const { return table_; }
    /// Whether its bytes have no known structure.
    bool isBare() const { return table_.columns().empty() && sectionCount() <= 1; }
    /// Null if the file has no place for strings.
    const std::shared_ptr<const PoolPlan>& pool() const { return structure_->pool; }

    /// The image of a table that differs from this one's only by edits that do not reshape the file.
    Image withTable(Table table) const;
    /// The same names over a file's actual bytes, so that a compare does not rest on the encoder. Throws Error.
    Image withBytes(Blob bytes) const;

    /// Some of the front of `range`, at least a byte. The view lasts until `scratch` is next used.
    Bytes read(Range range, std::string& scratch) const;
    std::string bytes(Range range) const;
    Blob flatten(const std::stop_token& stop = {}) const;
    /// Passes all of the bytes to `write` in order, in large pieces.
    void stream(const std::function<void(Bytes)>& write) const;

    Place locate(std::size_t offset) const;
    /// "row 12, cost", "header: RecordCount"
    std::string describe(const Place& place) const { return section(place.section).describe(table_, place); }
    std::optional<Range> findRow(std::size_t row, std::optional<std::size_t> column = {}) const;
    std::optional<Range> findString(std::size_t entry) const;

    std::size_t sectionCount() const { return structure_->sections.size(); }
    const Section& section(std::size_t index) const { return *structure_->sections[index]; }
    std::size_t sectionStart(std::size_t index) const { return structure_->starts[index]; }

private:
    friend class ImageBuilder;

    struct Structure {
        std::vector<std::shared_ptr<const Section>> sections;
        /// Each section's offset, then the file's size.
        std::vector<std::size_t> starts;
        std::shared_ptr<const PoolPlan> pool;
    };

    Image(Table table, std::shared_ptr<const Structure> structure);
    std::size_t sectionAt(std::size_t offset) const;
    void copy(Range range, char* out) const;
    template <typename Find>
    std::optional<Range> findInSections(Find find) const;

    Table table_;
    std::shared_ptr<const Structure> structure_;
    std::optional<Blob> actualBytes_;
};

/// Collects an encoder's sections in file order. Empty ones are left out.
class ImageBuilder {
public:
    /// A builder that starts later in the file can be appended to the one for its header, once that is known.
    explicit ImageBuilder(std::size_t start = 0) : offset_(start) {}

    std::size_t offset() const { return offset_; }

    void add(std::shared_ptr<const Section> section);
    void addBytes(Part part, std::string name, Blob bytes);
    void addNumber(Part part, std::string name, std::size_t size, std::uint64_t value);
    void addZeros(std::string name, std::size_t count);
    void padTo(std::size_t alignment, std::string name)
    {
        addZeros(std::move(name), alignUp(offset_, alignment) - offset_);
    }
    void append(const ImageBuilder& rest);

    /// Throws Error if the file would be past the size limit.
    Image finish(Table table, std::shared_ptr<const PoolPlan> pool);

private:
    std::vector<std::shared_ptr<const Section>> sections_;
    std::size_t offset_;
};

} // namespace rowsmith
