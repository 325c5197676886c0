#pragma once

#include "core/formats/section.h"

namespace rowsmith::wildstar {

/// The game keeps 4 bytes for every id up to the highest, so a new id must be below this.
constexpr std::uint64_t idLimit = 50'000'000;

/// The lookup of a .tbl: for each id, the index of its row, or 0xFFFFFFFF.
class LookupSection : public Section {
public:
    LookupSection() : Section("id lookup") {}

    /// The header's MaxId.
    std::size_t entryCount() const { return size() / 4; }

    Place locate(const Table& table, std::size_t offset) const override;
    std::string describe(const Table& table, const Place& place) const override;
    std::optional<std::uint64_t> target(const Table& table, const Place& place) const override;
};

/// The lookup as the file has it.
class IdLookup final : public LookupSection {
public:
    explicit IdLookup(Blob entries) : entries_(std::move(entries)) {}

    /// The lookup that the game's tools would write. Ids of `limit` and more are left out.
    static std::shared_ptr<const LookupSection> of(const Table& table, std::uint64_t limit);

    struct Survey {
        /// The first entry that would mislead the game, by its id, and how.
        std::optional<std::pair<std::uint32_t, std::string>> fault;
        /// Whether it is what `of` gives.
        bool canonical = false;
    };
    Survey survey(const Table& table) const;

    std::size_t size() const override { return entries_.bytes.size(); }
    Bytes read(const Table& table, Range range, std::string& scratch) const override;

private:
    std::uint32_t rowOf(std::size_t id) const { return load<std::uint32_t>(entries_.bytes.data() + 4 * id); }

    Blob entries_;
};

inline std::uint32_t idOf(const Table& table, std::size_t row)
{
    return load<std::uint32_t>(table.row(row));
}

} // namespace rowsmith::wildstar
