#include "core/formats/ogre/own_header.h"

#include "core/bytes/limits.h"
#include "core/bytes/reader.h"
#include "core/formats/ogre/table_body.h"
#include "core/schema/schema.h"

#include <fmt/format.h>

namespace rowsmith::ogre {
namespace {

constexpr Bytes pgrsMagic = "PGRS";
constexpr Range pgrsRowSize{4, 2};

HeaderLayout headerLayoutOf(const Source& source)
{
    const HeaderLayout pgrs{.magic = std::string(pgrsMagic),
                            .rowCount = {.field = Column{.offset = 6, .size = 2}},
                            .rowSize = {.field = Column{.offset = pgrsRowSize.start, .size = pgrsRowSize.size}},
                            .rowOffset = {.fixed = 8},
                            .padding = xlcePadding};
    return source.schema ? source.schema->header.value_or(pgrs) : pgrs;
}

std::size_t offsetOf(const HeaderNumber& number)
{
    return number.field ? number.field->offset : 0;
}

std::size_t readNumber(Bytes file, const HeaderNumber& number, std::size_t limit, std::string_view name)
{
    if (!number.field) {
        return number.fixed;
    }
    const Column& field = *number.field;
    Reader(file).range(0, field.offset, 1, field.size, name);
    const std::uint64_t bits = field.bitsIn(file.data());
    if (field.kind == Kind::Signed && field.signExtend(bits) < 0) {
        throw Error::atOffset(field.offset, fmt::format("{} is negative: {}", name, field.signExtend(bits)));
    }
    requireAtMost(bits, limit, field.offset, name);
    return bits;
}

struct RowPlace {
    Range rows;
    std::size_t stride = 0;
};

RowPlace findRows(Bytes file, const HeaderLayout& header)
{
    if (const Bytes start = file.substr(0, header.magic.size()); start != header.magic) {
        throw Error::atOffset(0, fmt::format("the file starts with {}, not with the magic {}; it is damaged or is "
                                             "another kind of table",
                                             toHex(start, ' '), toHex(header.magic, ' ')));
    }
    const std::size_t count = readNumber(file, header.rowCount, limits::rows, "row_count");
    const std::size_t stride = readNumber(file, header.rowSize, limits::rowSize, "row_size");
    const std::size_t offset = readNumber(file, header.rowOffset, limits::fileSize, "row_offset");
    if (count != 0 && stride == 0) {
        throw Error::atOffset(offsetOf(header.rowSize), fmt::format("row_size is 0, yet row_count is {}", count));
    }
    if (offset < header.size()) {
        throw Error::atOffset(offsetOf(header.rowOffset), fmt::format("row_offset is {}, inside the header", offset));
    }
    return {Reader(file).range(0, offset, count, stride, "the rows"), stride};
}

class OwnHeaderCodec final : public Codec {
public:
    explicit OwnHeaderCodec(const Source& source)
        : file_(source.content), header_(headerLayoutOf(source)), place_(findRows(file_.bytes, header_)),
          body_(source, place_.rows, place_.stride, header_.padding)
    {
    }

    const Table& original() const override { return body_.original(); }

    std::vector<Fact> facts() const override
    {
        std::vector<Fact> facts = body_.facts();
        for (const auto& [name, number, value] : numbersFor(original())) {
            facts.push_back(
                {fmt::format("Header {}", name), fmt::format("{}{}", value, number->field ? "" : ", fixed")});
        }
        return facts;
    }

    Image encode(const Table& table) const override
    {
        ImageBuilder out;
        const auto keepBytesBefore = [&](std::size_t end) {
            out.addBytes(Part::Unknown, fmt::format("header: bytes at {:#x}", out.offset()),
                         file_.slice(out.offset(), end - out.offset()));
        };
        out.addBytes(Part::Header, "header: magic", file_.slice(0, header_.magic.size()));
        for (const auto& [name, number, value] : numbersFor(table)) {
            if (const std::optional<Column>& field = number->field) {
                keepBytesBefore(field->offset);
                out.addNumber(Part::Header, fmt::format("header: {}", name), field->size, value);
            }
        }
        keepBytesBefore(place_.rows.start);
        return body_.finish(table, out);
    }

    void checkEdit(const Table& before, const Table& after) const override
    {
        const std::optional<Column>& count = header_.rowCount.field;
        if (!count && after.rowCount() != header_.rowCount.fixed) {
            throw Error(fmt::format("this table always has {}, because its header holds no count",
                                    counted(header_.rowCount.fixed, "row")));
        }
        if (count && after.rowCount() > (count->mask() ^ count->orderBit())) {
            throw Error(fmt::format("this table holds at most {}, because its row_count is of type {}",
                                    counted(count->mask() ^ count->orderBit(), "row"), count->typeName()));
        }
        body_.checkEdit(before, after);
    }

    std::vector<Problem> findProblems(const Table& table) const override { return body_.findProblems(table); }

private:
    struct NamedNumber {
        std::string_view name;
        const HeaderNumber* number;
        std::size_t value;
    };

    /// In file order.
    std::vector<NamedNumber> numbersFor(const Table& table) const
    {
        std::vector<NamedNumber> numbers{{"row_count", &header_.rowCount, table.rowCount()},
                                         {"row_size", &header_.rowSize, table.stride()},
                                         {"row_offset", &header_.rowOffset, place_.rows.start}};
        std::ranges::stable_sort(numbers, {}, [](const NamedNumber& named) { return offsetOf(*named.number); });
        return numbers;
    }

    Blob file_;
    HeaderLayout header_;
    RowPlace place_;
    TableBody body_;
};

} // namespace

Format ownHeaderFormat()
{
    return {.name = "Table with its own header", .readsSchemaHeader = true, .decode = decodeWith<OwnHeaderCodec>};
}

Format pgrsFormat()
{
    return {.name = "Tactics Ogre pgrs",
            .magic = pgrsMagic,
            .extensions = {"pgrs"},
            .rowSizeField = pgrsRowSize,
            .decode = decodeWith<OwnHeaderCodec>};
}

} // namespace rowsmith::ogre
