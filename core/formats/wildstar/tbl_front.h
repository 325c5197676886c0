#pragma once

#include "core/formats/image.h"

#include <array>

namespace rowsmith::wildstar {

/// The start of a .tbl, as it lies in the file. Every offset in it counts from its own end.
struct TblHeader {
    std::uint32_t signature;
    std::uint32_t version;
    std::uint64_t nameLength;
    std::uint64_t nameOffset;
    std::uint64_t recordSize;
    std::uint64_t fieldCount;
    std::uint64_t fieldOffset;
    std::uint64_t recordCount;
    std::uint64_t totalRecordSize;
    std::uint64_t recordOffset;
    std::uint64_t maxId;
    std::uint64_t lookupOffset;
    std::uint64_t unknown2;

    /// Under the names that the server's reader gives the fields.
    std::array<std::pair<std::string_view, std::uint64_t>, 13> fields() const;
    void addTo(ImageBuilder& out) const;
};
constexpr std::size_t tblHeaderSize = 96;
static_assert(sizeof(TblHeader) == tblHeaderSize);

/// The header, and the parts after it that no edit changes: the table's name, the column descriptors and their names.
class TblFront {
public:
    explicit TblFront(Blob file);

    const TblHeader& header() const { return header_; }
    const std::string& name() const { return name_; }
    const std::vector<Column>& columns() const { return columns_; }
    /// Where the last of its parts ends, before any padding.
    std::size_t end() const { return end_; }

    /// Adds everything from the header's end to `end()`.
    void addTo(ImageBuilder& out) const;

private:
    void readColumns();

    Blob file_;
    TblHeader header_;
    std::string name_;
    Range nameRange_;
    Range descriptors_;
    std::vector<Column> columns_;
    std::vector<Range> columnNames_;
    std::size_t end_ = 0;
};

} // namespace rowsmith::wildstar
