#include "core/formats/ogre/xlce.h"

#include "core/bytes/error.h"
#include "core/bytes/limits.h"
#include "core/bytes/reader.h"
#include "core/formats/ogre/table_body.h"

#include <fmt/format.h>

namespace rowsmith::ogre {
namespace {

constexpr Bytes xlceMagic = "xlce";

struct Header {
    std::uint32_t magic;
    std::int32_t rowCount;
    std::int32_t rowOffset;
    std::int32_t rowSize;
};

std::size_t nonNegative(std::int32_t value, std::size_t limit, std::size_t offset, std::string_view name)
{
    if (value < 0) {
        throw Error::atOffset(offset, fmt::format("{} is negative: {}", name, value));
    }
    requireAtMost(static_cast<std::size_t>(value), limit, offset, name);
    return static_cast<std::size_t>(value);
}

Header readHeader(Bytes file)
{
    if (const Bytes magic = file.substr(0, 4); !xlceMagic.starts_with(magic) && !allZero(magic)) {
        throw Error::atOffset(0, fmt::format("the file starts with {}, not with the magic xlce or four zeros; it is "
                                             "damaged or is no Tactics Ogre table",
                                             toHex(magic, ' ')));
    }
    return Reader(file).read<Header>(0, "the header");
}

Range locateRows(Bytes file, const Header& header)
{
    const std::size_t count = nonNegative(header.rowCount, limits::rows, offsetof(Header, rowCount), "row_count");
    const std::size_t offset =
        nonNegative(header.rowOffset, limits::fileSize, offsetof(Header, rowOffset), "row_offset");
    const std::size_t size = nonNegative(header.rowSize, limits::rowSize, offsetof(Header, rowSize), "row_size");
    if (count != 0 && size == 0) {
        throw Error::atOffset(offsetof(Header, rowSize), fmt::format("row_size is 0, yet row_count is {}", count));
    }
    if (count != 0 && offset < sizeof(Header)) {
        throw Error::atOffset(offsetof(Header, rowOffset), fmt::format("row_offset is {}, inside the header", offset));
    }
    return Reader(file).range(0, std::max(offset, sizeof(Header)), count, size, "the rows");
}

std::optional<std::size_t> countXlceRows(Bytes start, std::size_t fileSize)
{
    const Header header = readHeader(start);
    return rowsIfTheyFit(static_cast<std::uint32_t>(header.rowCount), static_cast<std::uint32_t>(header.rowSize),
                         fileSize);
}

class XlceCodec final : public Codec {
public:
    explicit XlceCodec(const Source& source)
        : file_(source.content), header_(readHeader(file_.bytes)), rows_(locateRows(file_.bytes, header_)),
          body_(source, rows_, static_cast<std::size_t>(header_.rowSize))
    {
    }

    const Table& original() const override { return body_.original(); }

    std::vector<Fact> facts() const override
    {
        std::vector<Fact> facts = body_.facts();
        facts.insert(facts.end(), {{"Header magic", header_.magic == 0 ? "zero" : std::string(xlceMagic)},
                                   {"Header row_count", std::to_string(header_.rowCount)},
                                   {"Header row_offset", std::to_string(header_.rowOffset)},
                                   {"Header row_size", std::to_string(header_.rowSize)}});
        return facts;
    }

    Image encode(const Table& table) const override
    {
        // Only a table with no rows can have had an offset inside its header.
        const std::size_t rowOffset = table.rowCount() == 0 ? static_cast<std::size_t>(header_.rowOffset) : rows_.start;
        ImageBuilder out;
        out.addNumber(Part::Header, "header: magic", 4, header_.magic);
        out.addNumber(Part::Header, "header: row_count", 4, table.rowCount());
        out.addNumber(Part::Header, "header: row_offset", 4, rowOffset);
        out.addNumber(Part::Header, "header: row_size", 4, table.stride());
        out.addBytes(Part::Unknown, "bytes before the rows", file_.slice(sizeof(Header), rows_.start - sizeof(Header)));
        return body_.finish(table, out);
    }

    void checkEdit(const Table& before, const Table& after) const override { body_.checkEdit(before, after); }
    std::vector<Problem> findProblems(const Table& table) const override { return body_.findProblems(table); }

private:
    Blob file_;
    Header header_;
    Range rows_;
    TableBody body_;
};

} // namespace

Format xlceFormat()
{
    return {.name = "Tactics Ogre xlce",
            .magic = xlceMagic,
            .extensions = {"xlc", "xlce"},
            .fitsWithSchema = [](Bytes bytes) { return allZero(bytes.substr(0, 4)); },
            .rowSizeField = {offsetof(Header, rowSize), sizeof(Header::rowSize)},
            .countRows = countXlceRows,
            .decode = decodeWith<XlceCodec>};
}

} // namespace rowsmith::ogre
