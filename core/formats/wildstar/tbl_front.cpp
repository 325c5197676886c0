#include "core/formats/wildstar/tbl_front.h"

#include "core/bytes/error.h"
#include "core/bytes/limits.h"
#include "core/bytes/reader.h"
#include "core/formats/wildstar/gap.h"
#include "core/formats/wildstar/pieces.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace rowsmith::wildstar {
namespace {

struct Descriptor {
    std::uint64_t nameLength;
    std::uint64_t nameOffset;
    std::uint16_t type;
    std::uint16_t unknown2;
    std::uint32_t flags;
};

constexpr auto descriptorFields = std::to_array<std::pair<std::string_view, std::size_t>>(
    {{"NameLength", 8}, {"NameOffset", 8}, {"Type", 2}, {"Unknown2", 2}, {"Unknown3", 4}});

TblHeader readHeader(Bytes file)
{
    requireMagic(file, "LBTD", "WildStar table");
    const auto header = Reader(file).read<TblHeader>(0, "the header");
    requireAtMost(header.nameLength, limits::nameLength, offsetof(TblHeader, nameLength), "NameLength");
    requireAtMost(header.recordSize, limits::rowSize, offsetof(TblHeader, recordSize), "RecordSize");
    requireAtMost(header.fieldCount, limits::columns, offsetof(TblHeader, fieldCount), "FieldCount");
    requireAtMost(header.recordCount, limits::rows, offsetof(TblHeader, recordCount), "RecordCount");
    return header;
}

Column columnOf(std::uint16_t type, std::size_t typeOffset)
{
    switch (type) {
    case 3:
        return {.kind = Kind::Unsigned, .size = 4, .takesNegative = true};
    case 4:
        return {.kind = Kind::Float, .size = 4};
    case 11:
        return {.kind = Kind::Boolean, .size = 4};
    case 20:
        return {.kind = Kind::Unsigned, .size = 8};
    case 130:
        return {.kind = Kind::String, .size = 8};
    default:
        throw Error::atOffset(typeOffset, fmt::format("unknown column type {}; a .tbl has 3, 4, 11, 20 and 130", type));
    }
}

} // namespace

std::array<std::pair<std::string_view, std::uint64_t>, 13> TblHeader::fields() const
{
    return {{{"Signature", signature},
             {"Version", version},
             {"NameLength", nameLength},
             {"Unknown1", nameOffset},
             {"RecordSize", recordSize},
             {"FieldCount", fieldCount},
             {"FieldOffset", fieldOffset},
             {"RecordCount", recordCount},
             {"TotalRecordSize", totalRecordSize},
             {"RecordOffset", recordOffset},
             {"MaxId", maxId},
             {"LookupOffset", lookupOffset},
             {"Unknown2", unknown2}}};
}

void TblHeader::addTo(ImageBuilder& out) const
{
    for (const auto& [name, value] : fields()) {
        const std::size_t size = out.offset() < offsetof(TblHeader, nameLength) ? 4 : 8;
        out.addNumber(Part::Header, fmt::format("header: {}", name), size, value);
    }
}

TblFront::TblFront(Blob file) : file_(std::move(file)), header_(readHeader(file_.bytes))
{
    const Reader reader(file_.bytes);
    nameRange_ = reader.range(tblHeaderSize, header_.nameOffset, header_.nameLength, 2, "the table's name");
    name_ = nameIn(reader.bytes(nameRange_));
    descriptors_ = reader.range(tblHeaderSize, header_.fieldOffset, header_.fieldCount, sizeof(Descriptor),
                                "the column descriptors");
    end_ = std::max(nameRange_.end(), descriptors_.end());
    readColumns();
    if (columns_.empty() || !columns_.front().takesNegative) {
        throw Error::atOffset(descriptors_.start, "the table has no id: its first column must be of type 3");
    }
}

/// Strings and u64 sit at multiples of 8 within a row, because the game reads rows as C structs.
void TblFront::readColumns()
{
    const Reader reader(file_.bytes);
    const std::size_t namesStart = alignUp(descriptors_.end(), partAlignment);
    std::set<std::string> names;
    std::size_t namesLength = 0;
    for (std::size_t at = descriptors_.start; at < descriptors_.end(); at += sizeof(Descriptor)) {
        const auto descriptor = reader.read<Descriptor>(at, "a column descriptor");
        requireAtMost(descriptor.nameLength, limits::nameLength, at, "a column's NameLength");
        namesLength += descriptor.nameLength;
        requireAtMost(namesLength, limits::allNamesLength, at, "the length of the columns' names so far");
        const Range name = reader.range(namesStart, descriptor.nameOffset, descriptor.nameLength, 2, "a column's name");

        Column column = columnOf(descriptor.type, at + offsetof(Descriptor, type));
        column.offset = columns_.empty() ? 0 : alignUp(columns_.back().range().end(), column.size);
        column.name = nameIn(reader.bytes(name));
        // The server never reads the names, so they may be blank or repeated; exports need them distinct.
        while (column.name.empty() || !names.insert(column.name).second) {
            column.name += fmt::format("#{}", columns_.size());
        }
        if (column.range().end() > header_.recordSize) {
            throw Error::atOffset(offsetof(TblHeader, recordSize),
                                  fmt::format("RecordSize is {}, but column {} ends at byte {} of the row",
                                              header_.recordSize, inQuotes(column.name), column.range().end()));
        }
        columns_.push_back(std::move(column));
        columnNames_.push_back(name);
        end_ = std::max(end_, name.end());
    }
}

void TblFront::addTo(ImageBuilder& out) const
{
    std::vector<Piece> pieces{{nameRange_, Part::Name, "table name"}};
    std::size_t at = descriptors_.start;
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        for (const auto& [field, size] : descriptorFields) {
            pieces.push_back({{at, size}, Part::Descriptor, fmt::format("column {}: {}", columns_[index].name, field)});
            at += size;
        }
        pieces.push_back({columnNames_[index], Part::Name, fmt::format("column {}: name", columns_[index].name)});
    }
    addPieces(out, file_, std::move(pieces));
}

} // namespace rowsmith::wildstar
