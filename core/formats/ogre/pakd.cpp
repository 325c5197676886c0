#include "core/formats/ogre/pakd.h"

#include "core/bytes/limits.h"
#include "core/bytes/reader.h"
#include "core/formats/container.h"
#include "core/formats/entry_section.h"
#include "core/formats/ogre/pakd_header.h"
#include "core/formats/registry.h"
#include "core/formats/table_file.h"
#include "core/schema/schema_search.h"

#include <fmt/format.h>

namespace rowsmith::ogre {
namespace {

constexpr std::size_t entryAlignment = 16;

std::string pathOf(std::string_view pack, std::size_t index)
{
    return fmt::format("{}{}{}", pack, pack.empty() ? "" : "/", index);
}

/// 0 for bytes that are no table, or that will be refused as one.
std::size_t announcedRowSize(Bytes entry)
{
    const Format* const format = formatByMagic(entry);
    const Range field = format != nullptr ? format->rowSizeField : Range();
    const std::uint64_t size = field.end() <= entry.size() ? loadNumber(entry.data() + field.start, field.size) : 0;
    return size <= limits::rowSize ? size : 0;
}

/// A changed entry is padded to a multiple of 16, and a nested pack is followed by 16 zeros.
std::string asEntry(Bytes bytes)
{
    std::string entry(bytes);
    entry.resize(alignUp(entry.size(), entryAlignment));
    try {
        if (bytes.starts_with(pakdMagic) && PakdHeader::read(bytes).offsets.back() == bytes.size()) {
            entry.append(entryAlignment, '\0');
        }
    } catch (const Error& error) {
        throw Error(fmt::format("the new bytes for the entry are a damaged pack ({})", error.what()));
    }
    return entry;
}

/// A header's offset, which in an aligned compare is no difference for having moved.
class OffsetSection final : public Section {
public:
    OffsetSection(const std::string& pack, Blob offsets)
        : Section(pack + "header: offsets"), offsets_(std::move(offsets))
    {
    }

    std::size_t size() const override { return offsets_.bytes.size(); }
    Bytes read(const Table& /*table*/, Range range, std::string& /*scratch*/) const override
    {
        return offsets_.bytes.substr(range.start, range.size);
    }
    Place locate(const Table& /*table*/, std::size_t offset) const override
    {
        return {.part = Part::Index, .range = {offset / 4 * 4, 4}, .detail = offset / 4};
    }
    std::string describe(const Table& /*table*/, const Place& place) const override
    {
        return 4 * (place.detail + 1) == size() ? name() + ": the end" : fmt::format("{}: {}", name(), place.detail);
    }
    std::optional<std::uint64_t> target(const Table& /*table*/, const Place& place) const override
    {
        return place.detail;
    }

private:
    Blob offsets_;
};

class PakdCodec final : public Codec, public Container {
public:
    explicit PakdCodec(Source source) : source_(std::move(source))
    {
        const Bytes file = source_.content.bytes;
        list(source_.entry, {0, file.size()}, PakdHeader::read(file), 1);
    }

    const Table& original() const override { return none_; }
    const Container* container() const override { return this; }
    const std::vector<Entry>& entries() const override { return entries_; }

    std::vector<Fact> facts() const override
    {
        const PakdHeader header = PakdHeader::read(source_.content.bytes);
        return {{"Entries", withThousands(header.count())},
                {"Nested entries", withThousands(entries_.size() - header.count())},
                {"Ids", header.ids.empty() ? "none" : "one for each entry"},
                {"Trailing bytes", withThousands(source_.content.bytes.size() - header.offsets.back())}};
    }

    Image encode(const Table& table) const override
    {
        ImageBuilder out;
        auto next = entries_.begin();
        addPack(out, "", source_.content, next);
        return out.finish(table, nullptr);
    }

    Blob rebuild(const Replacements& replacements) const override
    {
        for (const auto& [path, bytes] : replacements) {
            at(path);
        }
        return Blob::holding(rebuilt(source_.entry, source_.content.bytes, replacements));
    }

    /// A battle's units and their sprites are two tables that the game reads side by side.
    std::vector<Problem> findProblems(const Table& /*table*/) const override
    {
        std::vector<Problem> problems;
        if (!source_.catalogue || find("1") == nullptr || source_.catalogue->nameOf("1") != "entry_unit_1") {
            return problems;
        }
        const TableFile units = TableFile::ofEntryOrBytes(source_, at("0"));
        const TableFile sprites = TableFile::ofEntryOrBytes(source_, at("1"));
        if (units.holdsTable() && sprites.holdsTable() && units.table().rowCount() != sprites.table().rowCount()) {
            problems.push_back({.offset = at("1").range.start,
                                .cause = fmt::format("entry 0 has {} and entry 1 has {}; each unit needs a row in both",
                                                     counted(units.table().rowCount(), "row"),
                                                     withThousands(sprites.table().rowCount()))});
        }
        return problems;
    }

private:
    void list(const std::string& pack, Range range, const PakdHeader& header, std::size_t depth)
    {
        requireAtMost(depth, limits::packDepth, range.start, "the nesting of packs");
        entryCount_ += header.count();
        requireAtMost(entryCount_, limits::entries, range.start + 4, "the count of entries");
        for (std::size_t index = 0; index < header.count(); ++index) {
            Entry entry{.path = pathOf(pack, index),
                        .range = {range.start + header.offsets[index], header.entry(index).size},
                        .id = header.ids.empty() ? std::nullopt : std::optional(header.ids[index])};
            const Bytes bytes = source_.content.bytes.substr(entry.range.start, entry.range.size);
            rowSizes_ += announcedRowSize(bytes);
            requireAtMost(rowSizes_, limits::packRowSizes, entry.range.start, "the sum of its tables' row sizes");
            std::optional<PakdHeader> nested;
            try {
                nested = bytes.starts_with(pakdMagic) ? std::optional(PakdHeader::read(bytes)) : std::nullopt;
            } catch (const Error& error) {
                entry.fault = error.what();
            }
            entry.isPack = nested.has_value();
            entries_.push_back(entry);
            if (nested) {
                list(entry.path, entry.range, *nested, depth + 1);
            }
        }
    }

    void addPack(ImageBuilder& out, const std::string& prefix, const Blob& pack,
                 std::vector<Entry>::const_iterator& next) const
    {
        const PakdHeader header = PakdHeader::read(pack.bytes);
        const std::size_t idsEnd = header.idsStart() + 4 * header.ids.size();
        out.addBytes(Part::Header, prefix + "header: magic", pack.slice(0, 4));
        out.addNumber(Part::Header, prefix + "header: count", 4, header.count());
        out.add(
            std::make_shared<OffsetSection>(prefix, pack.slice(PakdHeader::offsetsStart, 4 * header.offsets.size())));
        out.addBytes(Part::Descriptor, prefix + "header: ids", pack.slice(header.idsStart(), 4 * header.ids.size()));
        const auto addRest = [&](const char* where, const Blob& rest) {
            const bool padding = allZero(rest.bytes);
            out.addBytes(padding ? Part::Padding : Part::Unknown,
                         fmt::format("{}{} {}", prefix, padding ? "padding" : "unexplained bytes", where), rest);
        };
        addRest("after the header", pack.slice(idsEnd, header.offsets.front() - idsEnd));
        for (std::size_t index = 0; index < header.count(); ++index) {
            const Entry& entry = *next++;
            if (entry.isPack) {
                addPack(out, fmt::format("entry {}: ", entry.path), pack.slice(header.offsets[index], entry.range.size),
                        next);
            } else {
                out.add(std::make_shared<EntrySection>(source_, entry));
            }
        }
        addRest("after the last entry", pack.slice(header.offsets.back()));
    }

    static std::string rebuilt(const std::string& path, Bytes pack, const Replacements& replacements)
    {
        const PakdHeader header = PakdHeader::read(pack);
        std::string out(pack.substr(0, header.offsets.front()));
        out.reserve(pack.size() + pack.size() / 8);
        for (std::size_t index = 0; index < header.count(); ++index) {
            const std::string entryPath = pathOf(path, index);
            const Bytes was = pack.substr(header.offsets[index], header.entry(index).size);
            const auto within = replacements.lower_bound(entryPath + '/');
            std::string nested;
            Bytes now = was;
            if (const auto given = replacements.find(entryPath); given != replacements.end()) {
                now = given->second.bytes;
            } else if (within != replacements.end() && within->first.starts_with(entryPath + '/')) {
                now = nested = rebuilt(entryPath, was, replacements);
            }
            if (now.data() == was.data() ? now.size() == was.size() : now == was) {
                out += was;
            } else {
                out += asEntry(now);
            }
            if (out.size() + pack.size() - header.offsets.back() > limits::fileSize) {
                throw Error("the pack would pass the limit of " + counted(limits::fileSize, "byte"));
            }
            storeNumber(&out[PakdHeader::offsetsStart + 4 * (index + 1)], 4, out.size());
        }
        return out.append(pack.substr(header.offsets.back()));
    }

    Source source_;
    Table none_{Layout({}, 0), {}};
    std::vector<Entry> entries_;
    // What the headers read so far announce:
    std::size_t entryCount_ = 0;
    std::size_t rowSizes_ = 0;
};

} // namespace

Format pakdFormat()
{
    return {.name = "Tactics Ogre pack",
            .magic = pakdMagic,
            .extensions = {"pack", "pakd"},
            .holdsTable = false,
            .decode = decodeWith<PakdCodec>};
}

} // namespace rowsmith::ogre
