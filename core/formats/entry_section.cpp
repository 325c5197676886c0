#include "core/formats/entry_section.h"

#include "core/formats/pack_listing.h"

#include <fmt/format.h>

namespace rowsmith {

EntrySection::EntrySection(Source pack, Entry entry)
    : Section("entry " + entry.path), pack_(std::move(pack)), entry_(std::move(entry))
{
}

const Image* EntrySection::innerImage() const
{
    return &image_.get([this] { return TableFile::ofEntryOrBytes(pack_, entry_).originalImage(); });
}

Bytes EntrySection::read(const Table& /*table*/, Range range, std::string& /*scratch*/) const
{
    return pack_.content.bytes.substr(entry_.range.start + range.start, range.size);
}

/// The place's rows and strings are the entry's, and would mean nothing to the pack's readers.
Place EntrySection::locate(const Table& /*table*/, std::size_t offset) const
{
    const Place inner = innerImage()->locate(offset);
    // The item makes up the sum by whose parity neighbours are told apart.
    const std::size_t shade = inner.column.value_or(inner.section + inner.item + inner.detail);
    return {.part = inner.part == Part::Unknown ? Part::Entry : inner.part,
            .range = inner.range,
            .item = inner.range.start + shade,
            .detail = inner.range.start};
}

std::string EntrySection::describe(const Table& /*table*/, const Place& place) const
{
    const std::string title = nameOfEntry(pack_, entry_);
    return fmt::format("{}{}: {}", name(), title.empty() ? "" : fmt::format(" ({})", title),
                       innerImage()->describe(innerImage()->locate(place.detail)));
}

std::optional<std::uint64_t> EntrySection::target(const Table& /*table*/, const Place& place) const
{
    const Place inner = innerImage()->locate(place.detail);
    return innerImage()->section(inner.section).target(innerImage()->table(), inner);
}

} // namespace rowsmith
