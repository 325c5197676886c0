#pragma once

#include "core/bytes/lazy.h"
#include "core/formats/codec.h"
#include "core/formats/container.h"

namespace rowsmith {

/// One entry within a pack's image. If it is a table, that is decoded once its bytes are asked for by name.
class EntrySection final : public Section {
public:
    EntrySection(Source pack, Entry entry);

    std::size_t size() const override { return entry_.range.size; }
    Bytes read(const Table& table, Range range, std::string& scratch) const override;
    Place locate(const Table& table, std::size_t offset) const override;
    std::string describe(const Table& table, const Place& place) const override;
    std::optional<std::uint64_t> target(const Table& table, const Place& place) const override;
    std::string_view entry() const override { return entry_.path; }
    const Image* innerImage() const override;

private:
    Source pack_;
    Entry entry_;
    Lazy<Image> image_;
};

} // namespace rowsmith
