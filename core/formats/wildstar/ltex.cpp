#include "core/formats/wildstar/ltex.h"

#include "core/bytes/error.h"
#include "core/bytes/limits.h"
#include "core/bytes/reader.h"
#include "core/formats/pool_section.h"
#include "core/formats/row_section.h"
#include "core/formats/string_pool.h"
#include "core/formats/wildstar/gap.h"
#include "core/formats/wildstar/id_lookup.h"
#include "core/formats/wildstar/pieces.h"
#include "core/schema/schema_layout.h"

#include <fmt/format.h>

#include <algorithm>

namespace rowsmith::wildstar {
namespace {

/// A length in UTF-16 units or records, and an offset from the header's end.
struct Extent {
    std::uint64_t length;
    std::uint64_t offset;
};

struct Header {
    std::uint32_t signature;
    std::uint32_t version;
    std::int32_t language;
    std::uint32_t locale;
    std::array<Extent, 3> names;
    Extent records;
    Extent pool;
};

constexpr std::size_t recordSize = 8;
constexpr std::uint32_t clientVersion = 4;
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> nameLabels{
    {{"TagName", "Tag name"}, {"ShortName", "Short name"}, {"LongName", "Long name"}}};

/// Where the parts lie in the file as opened.
struct Parts {
    Header header;
    std::vector<Piece> names;
    Gap beforeRecords;
    Range records;
    Gap beforePool;
    Range pool;
    /// Bytes that StringTableLength counts after the pool's last NUL.
    Range slack;
    Gap atEnd;
};

/// An empty part may give any offset. Any other must follow the part before it.
Range locatePart(const Reader& reader, Extent extent, std::size_t itemSize, std::size_t after, std::size_t fieldOffset,
                 std::string_view what)
{
    if (extent.length == 0) {
        return {after, 0};
    }
    const Range range = reader.range(sizeof(Header), extent.offset, extent.length, itemSize, what);
    if (range.start < after) {
        throw Error::atOffset(fieldOffset + offsetof(Extent, offset),
                              fmt::format("this offset puts {} on top of the part before", what));
    }
    return range;
}

Parts locateParts(const Blob& file)
{
    requireMagic(file.bytes, "XETL", "WildStar text table");
    const Reader reader(file.bytes);
    Parts parts{.header = reader.read<Header>(0, "the header")};
    requireAtMost(parts.header.records.length, limits::rows, offsetof(Header, records), "RecordCount");
    std::size_t namesEnd = sizeof(Header);
    for (std::size_t index = 0; index < nameLabels.size(); ++index) {
        const auto [length, offset] = parts.header.names[index];
        requireAtMost(length, limits::nameLength, offsetof(Header, names) + index * sizeof(Extent), "a name's length");
        parts.names.push_back({reader.range(sizeof(Header), offset, length, 2, "a name"), Part::Name,
                               std::string(nameLabels[index].first)});
        namesEnd = std::max(namesEnd, parts.names.back().range.end());
    }
    parts.records =
        locatePart(reader, parts.header.records, recordSize, namesEnd, offsetof(Header, records), "the records");
    const Range strings =
        locatePart(reader, parts.header.pool, 2, parts.records.end(), offsetof(Header, pool), "the string pool");
    parts.pool = {strings.start, throughLastNul(reader.bytes(strings), 2).size()};
    parts.slack = {parts.pool.end(), strings.size - parts.pool.size};
    parts.beforeRecords = parts.records.size == 0 ? Gap() : Gap(file, namesEnd, parts.records.start);
    parts.beforePool = strings.size == 0 ? Gap() : Gap(file, parts.records.end(), strings.start);
    parts.atEnd = Gap(file, strings.end(), file.bytes.size());
    return parts;
}

/// A record counts its string's offset in code units from the pool's start.
Table readTable(const Source& source, const Parts& parts)
{
    Layout layout({{.name = "id", .size = 4},
                   {.name = "text", .kind = Kind::String, .offset = 4, .size = 4, .markup = "WildStar Markup"}},
                  recordSize, {.key = 0, .keyLimit = idLimit});
    return {source.schema ? annotate(*source.schema, layout) : std::move(layout),
            source.content.slice(parts.records.start, parts.records.size),
            StringStore(source.content.slice(parts.pool.start, parts.pool.size), utf16Encoding(), 2)};
}

/// The first row whose id is below that of the row before it.
std::optional<std::size_t> firstDescent(const Table& table)
{
    const auto id = [&](RowId row) { return load<std::uint32_t>(table.rowWithId(row)); };
    const auto row =
        static_cast<std::size_t>(std::ranges::is_sorted_until(table.order(), {}, id) - table.order().begin());
    return row < table.rowCount() ? std::optional(row) : std::nullopt;
}

void orderById(EditBuilder& edit, EditBuilder::Moving moving)
{
    edit.orderRows([&](RowId row) { return load<std::uint32_t>(edit.draft().rowWithId(row)); }, moving);
}

std::string languageName(std::int32_t number)
{
    static const std::map<std::int32_t, std::string_view> names{
        {1, "English"}, {2, "German"}, {3, "French"}, {5, "Chinese"}};
    const auto name = names.find(number);
    return fmt::format("{} ({})", name == names.end() ? "unknown" : name->second, number);
}

class LtexCodec final : public Codec {
public:
    explicit LtexCodec(const Source& source)
        : file_(source.content), parts_(locateParts(file_)),
          pool_(readTable(source, parts_), {0, parts_.pool.size}, Sharing::EqualStringsShared, parts_.records.start)
    {
    }

    const Table& original() const override { return pool_.original(); }

    std::vector<Fact> facts() const override
    {
        std::vector<Fact> facts{{"Language", languageName(parts_.header.language)},
                                {"Locale id", std::to_string(parts_.header.locale)}};
        for (std::size_t index = 0; index < nameLabels.size(); ++index) {
            facts.push_back(
                {std::string(nameLabels[index].second), nameIn(Reader(file_.bytes).bytes(parts_.names[index].range))});
        }
        facts.insert(facts.end(), {{"String pool", counted(parts_.pool.size, "byte")},
                                   {"Trailing bytes", withThousands(parts_.atEnd.stray().bytes.size())},
                                   {"Header Version", std::to_string(parts_.header.version)}});
        return facts;
    }

    Image encode(const Table& table) const override
    {
        const auto pool = std::make_shared<const PoolPlan>(pool_.plan(table));
        Header header = parts_.header;
        ImageBuilder body(sizeof(Header));
        addPieces(body, file_, parts_.names);
        // A part that is empty and was so keeps whatever offset it had.
        if (table.rowCount() != 0 || header.records.length != 0) {
            parts_.beforeRecords.addBetween(body, "the names");
            header.records = {table.rowCount(), body.offset() - sizeof(Header)};
            body.add(std::make_shared<RowSection>(table, pool, 0));
        }
        if (pool->size != 0 || header.pool.length != 0) {
            parts_.beforePool.addBetween(body, "the records");
            header.pool = {(pool->size + parts_.slack.size) / 2, body.offset() - sizeof(Header)};
            body.add(std::make_shared<PoolSection>(pool));
            body.addBytes(Part::Unknown, "bytes after the last string",
                          file_.slice(parts_.slack.start, parts_.slack.size));
        }
        parts_.atEnd.addAtEnd(body, "the string pool");
        ImageBuilder file;
        addHeader(file, header);
        file.append(body);
        return file.finish(table, pool);
    }

    /// The client searches the ids by halves.
    void completeEdit(EditBuilder& edit) const override
    {
        if (edit.changesKeys()) {
            const bool ascended = ascended_.get([this] { return !firstDescent(original()); });
            orderById(edit, ascended ? EditBuilder::Moving::RowsWithNewKeys : EditBuilder::Moving::AnyRow);
        }
    }

    std::vector<Problem> findProblems(const Table& table) const override
    {
        std::vector<Problem> problems;
        if (parts_.header.version != clientVersion) {
            problems.push_back({.offset = offsetof(Header, version),
                                .cause = fmt::format("the version is {}, and the client wants {}",
                                                     parts_.header.version, clientVersion)});
        }
        if (table.rowCount() == 0) {
            problems.push_back(
                {.offset = offsetof(Header, records), .cause = "the server crashes on a text table with no rows"});
        }
        if (const std::optional<std::size_t> row = firstDescent(table)) {
            problems.push_back(
                {.cell = Cell{*row, 0},
                 .cause = fmt::format("id {} follows id {}, but ids must ascend for the client to find them",
                                      idOf(table, *row), idOf(table, *row - 1)),
                 .fixLabel = "Sort by id",
                 .fix = [](EditBuilder& edit) { orderById(edit, EditBuilder::Moving::AnyRow); }});
        }
        parts_.atEnd.warnOfTrailingBytes(problems);
        return problems;
    }

private:
    static void addHeader(ImageBuilder& out, const Header& header)
    {
        const auto addExtent = [&](std::string_view length, std::string_view offset, Extent extent) {
            out.addNumber(Part::Header, fmt::format("header: {}", length), 8, extent.length);
            out.addNumber(Part::Header, fmt::format("header: {}Offset", offset), 8, extent.offset);
        };
        out.addNumber(Part::Header, "header: Signature", 4, header.signature);
        out.addNumber(Part::Header, "header: Version", 4, header.version);
        out.addNumber(Part::Header, "header: Language", 4, static_cast<std::uint32_t>(header.language));
        out.addNumber(Part::Header, "header: LocaleId", 4, header.locale);
        for (std::size_t index = 0; index < nameLabels.size(); ++index) {
            addExtent(fmt::format("{}Length", nameLabels[index].first), nameLabels[index].first, header.names[index]);
        }
        addExtent("RecordCount", "Record", header.records);
        addExtent("StringTableLength", "StringTable", header.pool);
    }

    Blob file_;
    Parts parts_;
    StringPool pool_;
    Lazy<bool> ascended_;
};

std::optional<std::size_t> countLtexRows(Bytes start, std::size_t fileSize)
{
    const auto header = Reader(start).read<Header>(0, "the header");
    const bool isCutShort = header.pool.offset + 2 * header.pool.length > fileSize - sizeof(Header);
    return isCutShort ? std::nullopt : rowsIfTheyFit(header.records.length, recordSize, fileSize);
}

} // namespace

Format ltexFormat()
{
    return {.name = "WildStar text table",
            .magic = "XETL",
            .extensions = {"bin"},
            .holdsTexts = true,
            .countRows = countLtexRows,
            .decode = decodeWith<LtexCodec>};
}

} // namespace rowsmith::wildstar
