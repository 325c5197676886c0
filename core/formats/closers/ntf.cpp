#include "core/formats/closers/ntf.h"

#include "core/bytes/error.h"
#include "core/bytes/limits.h"
#include "core/bytes/parallel.h"
#include "core/bytes/reader.h"
#include "core/bytes/system.h"
#include "core/formats/closers/packed_rows.h"
#include "core/formats/distinct_strings.h"
#include "core/formats/text_limits.h"
#include "core/schema/schema_layout.h"

#include <fmt/format.h>

#include <algorithm>

namespace rowsmith::closers {
namespace {

/// A string's 4 bytes in the table's row are the file offset of its length.
std::optional<Column> columnOfCode(std::uint32_t code)
{
    static const std::map<std::uint32_t, std::pair<Kind, std::size_t>> types{
        {2, {Kind::Signed, 1}}, {4, {Kind::Signed, 2}},  {5, {Kind::Signed, 4}},  {8, {Kind::String, 4}},
        {9, {Kind::Float, 4}},  {11, {Kind::Signed, 8}}, {12, {Kind::Boolean, 1}}};
    const auto type = types.find(code);
    return type == types.end() ? std::nullopt
                               : std::optional(Column{.kind = type->second.first, .size = type->second.second});
}

bool startsLikeNtf(Bytes file)
{
    return file.size() >= 8 && load<std::uint32_t>(file.data()) - 1 < limits::columns &&
           columnOfCode(load<std::uint32_t>(file.data() + 4));
}

/// The game's own files are Base64 text, some after a plain header.
void refuseEncrypted(Bytes file)
{
    constexpr std::size_t longEnough = 4'096;
    constexpr Bytes alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=\r\n";
    const std::size_t headerSize = startsLikeNtf(file) ? 8 + std::size_t{4} * load<std::uint32_t>(file.data()) : 0;
    const Bytes body = file.substr(std::min(headerSize, file.size()), longEnough);
    const Bytes middle = body.substr(body.size() / 4, body.size() / 2);
    if (middle.size() >= 8 && middle.find_first_not_of(alphabet) == Bytes::npos) {
        throw Error::atOffset(
            headerSize, "this file is still encrypted, as the game ships it (it looks like Base64); decrypt it first");
    }
}

Layout readLayout(Cursor& cursor)
{
    const auto count = cursor.read<std::uint32_t>("the count of columns");
    requireAtMost(count, limits::columns, 0, "the count of columns");
    if (count == 0) {
        throw Error::atOffset(0, "the count of columns is 0; the file is damaged or is no Closers table");
    }
    std::vector<Column> columns;
    std::size_t stride = 0;
    while (columns.size() < count) {
        const auto code = cursor.read<std::uint32_t>("a column's type");
        std::optional<Column> column = columnOfCode(code);
        if (!column) {
            throw Error::atOffset(cursor.offset() - 4,
                                  fmt::format("col{} has the unknown type {}; an .NTF has 2, 4, 5, 8, 9, 11 and 12",
                                              columns.size(), code));
        }
        column->name = fmt::format("col{}", columns.size());
        column->offset = std::exchange(stride, stride + column->size);
        columns.push_back(std::move(*column));
    }
    requireAtMost(stride, limits::rowSize, 0, "the size of a row without its text");
    return {std::move(columns), stride, {.variableRows = true}};
}

std::optional<std::size_t> countNtfRows(Bytes start, std::size_t fileSize)
{
    Cursor cursor(start);
    const std::size_t leastRowSize = readLayout(cursor).stride() + 4;
    return rowsIfTheyFit(cursor.read<std::uint32_t>("the count of rows"), leastRowSize, fileSize);
}

/// Lays the rows out again at a fixed stride, and checks the footer against them.
Blob readRows(Bytes file, Cursor& cursor, const Layout& layout)
{
    const auto count = cursor.read<std::uint32_t>("the count of rows");
    requireAtMost(count, limits::rows, cursor.offset() - 4, "the count of rows");
    // No row is shorter in the file than in the table, so this bounds what is allocated.
    Reader(file).range(cursor.offset(), 0, count, layout.stride() + 4, "the rows and the footer");

    const std::vector<Stretch> stretches = stretchesOf(layout);
    const std::shared_ptr<char> rows = system::allocate(count * layout.stride());
    forEachPiece(count * layout.stride(), std::size_t{8} << 20,
                 [&](Range piece) { system::touchPages(rows.get() + piece.start, piece.size); });
    std::vector<std::uint32_t> ends(count);
    for (std::size_t row = 0; row < count; ++row) {
        char* const values = rows.get() + row * layout.stride();
        system::prefetchAhead(file.data() + cursor.offset(), layout.stride());
        for (const auto& [numbers, stringFollows] : stretches) {
            std::copy_n(file.data() + cursor.take(numbers.size, "a row").start, numbers.size, values + numbers.start);
            if (stringFollows) {
                storeNumber(values + numbers.end(), 4, cursor.offset());
                const Range stored =
                    cursor.take(std::uint64_t{2} * cursor.read<std::uint32_t>("a string's length"), "a string");
                if (stored.size > limits::stringSize) {
                    const std::size_t finalNul = allZero(file.substr(stored.end() - 2, 2)) ? 2 : 0;
                    requireAtMost(stored.size - finalNul, limits::stringSize, stored.start - 4, "a string's size");
                }
            }
        }
        ends[row] = static_cast<std::uint32_t>(cursor.offset());
    }
    for (std::size_t row = 0; row < count; ++row) {
        if (const auto stated = cursor.read<std::uint32_t>("the footer"); stated != ends[row]) {
            throw Error::atOffset(
                cursor.offset() - 4,
                fmt::format("the footer says that row {} ends at {:#x}, but it ends at {:#x}", row, stated, ends[row]));
        }
    }
    if (cursor.offset() != file.size()) {
        throw Error::atOffset(cursor.offset(), fmt::format("the footer must end the file, which has {} more",
                                                           counted(file.size() - cursor.offset(), "byte")));
    }
    return {rows, {rows.get(), count * layout.stride()}};
}

Table readTable(const Source& source)
{
    const Bytes file = source.content.bytes;
    Cursor cursor(file);
    try {
        Layout layout = readLayout(cursor);
        Blob rows = readRows(file, cursor, layout);
        return {source.schema ? nameColumns(*source.schema, layout) : std::move(layout), std::move(rows),
                StringStore(source.content, utf16Encoding(), 1, Framing::LengthPrefixed)};
    } catch (const Error&) {
        refuseEncrypted(file);
        throw;
    }
}

class NtfCodec final : public Codec {
public:
    explicit NtfCodec(const Source& source) : file_(source.content), table_(readTable(source))
    {
        requireShortKeys(table_);
    }

    const Table& original() const override { return table_; }
    std::vector<Fact> facts() const override { return {{"Footer", counted(4 * table_.rowCount(), "byte")}}; }
    std::vector<Problem> findProblems(const Table& /*table*/) const override { return {}; }
    void checkEdit(const Table& /*before*/, const Table& after) const override { requireShortKeys(after); }

    Image encode(const Table& table) const override { return encodeWith(table, nullptr); }
    Image encodeForViewing(const Table& table) const override
    {
        const bool hasStrings = !table.layout().stringColumns().empty();
        return encodeWith(table, hasStrings ? std::make_shared<const PoolPlan>(distinctStrings(table)) : nullptr);
    }

private:
    Image encodeWith(const Table& table, const std::shared_ptr<const PoolPlan>& strings) const
    {
        ImageBuilder out;
        out.addNumber(Part::Header, "header: column count", 4, table.columns().size());
        for (const Column& column : table.columns()) {
            out.addBytes(Part::Descriptor, fmt::format("column {}: type", column.name), file_.slice(out.offset(), 4));
        }
        out.addNumber(Part::Header, "header: row count", 4, table.rowCount());
        const Bytes originalFooter = file_.bytes.substr(file_.bytes.size() - 4 * table_.rowCount());
        const auto rows = std::make_shared<const PackedRows>(
            table, PackedRows::Original{file_, out.offset(), originalFooter}, strings);
        const auto footer = std::make_shared<const Footer>(rows, out.offset());
        out.add(rows);
        out.add(footer);
        return out.finish(table, strings);
    }

    Blob file_;
    Table table_;
};

} // namespace

Format ntfFormat()
{
    return {.name = "Closers NTF",
            .extensions = {"ntf"},
            .fitsWithSchema = startsLikeNtf,
            .countRows = countNtfRows,
            .decode = decodeWith<NtfCodec>};
}

} // namespace rowsmith::closers
