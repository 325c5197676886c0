#include "tests/support/made_up_files.h"

#include <bit>
#include <map>

namespace rowsmith::test {
namespace {

std::string paddedTo(std::size_t multiple, std::string bytes, char filler = '\0')
{
    bytes.append((multiple - bytes.size() % multiple) % multiple, filler);
    return bytes;
}

std::string utf16(const std::u16string& text)
{
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += littleEndian(unit, 2);
    }
    return bytes;
}

/// NUL-terminated strings in order of first use, equal ones shared.
struct SharedPool {
    std::u16string units;
    std::map<std::u16string, std::size_t> placed;

    std::size_t add(const std::u16string& text)
    {
        if (placed.emplace(text, units.size()).second) {
            units += text + u'\0';
        }
        return placed[text];
    }
};

/// The rows and the pool, given the size of all rows.
std::pair<std::string, std::string> packRows(const Tbl& table, std::size_t rowsSize)
{
    std::string rows;
    SharedPool pool{table.pool};
    for (const std::vector<Tbl::Cell>& cells : table.rows) {
        std::string row;
        std::size_t widest = 4;
        for (std::size_t index = 0; index < table.columns.size(); ++index) {
            const Tbl::Cell& cell = cells.at(index);
            std::uint64_t bits = 0;
            if (const auto* text = std::get_if<std::u16string>(&cell)) {
                bits = rowsSize + 2 * pool.add(*text);
            } else if (const auto* at = std::get_if<PoolAt>(&cell)) {
                bits = rowsSize + 2 * at->units;
            } else if (const auto* real = std::get_if<float>(&cell)) {
                bits = std::bit_cast<std::uint32_t>(*real);
            } else {
                bits = static_cast<std::uint64_t>(std::get<std::int64_t>(cell));
            }
            const Tbl::Type type = table.columns[index].type;
            const std::size_t size = type == Tbl::Type::U64 || type == Tbl::Type::String ? 8 : 4;
            row = paddedTo(size, row, table.filler) + littleEndian(bits, size);
            widest = std::max(widest, size);
        }
        rows += paddedTo(widest, row, table.filler);
    }
    return {rows, utf16(pool.units)};
}

std::vector<std::uint32_t> rightLookup(const Tbl& table)
{
    std::vector<std::uint32_t> lookup;
    for (std::uint32_t row = 0; row < table.rows.size(); ++row) {
        const auto id = static_cast<std::size_t>(std::get<std::int64_t>(table.rows[row].front()));
        lookup.resize(std::max(lookup.size(), id + 1), 0xffffffff);
        lookup[id] = row;
    }
    return lookup;
}

} // namespace

std::string littleEndian(std::uint64_t value, std::size_t size)
{
    std::string bytes;
    for (; bytes.size() < size; value >>= 8) {
        bytes += static_cast<char>(value & 0xff);
    }
    return bytes;
}

std::string patched(std::string bytes, std::size_t offset, std::uint64_t value, std::size_t size)
{
    bytes.replace(offset, size, littleEndian(value, size));
    return bytes;
}

std::string Tbl::bytes() const
{
    const std::string title = paddedTo(16, utf16(name + u'\0'));
    std::string descriptors;
    std::string names;
    for (const Column& column : columns) {
        descriptors += littleEndian(column.name.size() + 1, 8) + littleEndian(names.size(), 8) +
                       littleEndian(static_cast<std::uint64_t>(column.type), 4) + littleEndian(column.flags, 4);
        names += paddedTo(16, utf16(column.name + u'\0'));
    }
    const std::string front = title + paddedTo(16, descriptors) + names;

    const std::size_t stride =
        packRows({.columns = columns, .rows = {std::vector<Cell>(columns.size())}}, 0).first.size();
    const auto [records, strings] = packRows(*this, rows.size() * stride);
    const std::string body = paddedTo(16, records + strings);
    const std::vector<std::uint32_t> indexes = lookup ? *lookup : rightLookup(*this);
    std::string entries;
    for (const std::uint32_t index : indexes) {
        entries += omitsLookup ? "" : littleEndian(index, 4);
    }

    std::string header = "LBTD" + littleEndian(0, 4);
    for (const std::size_t field : std::initializer_list<std::size_t>{
             name.size() + 1, 0, stride, columns.size(), title.size(), rows.size(), records.size() + strings.size(),
             rows.empty() ? 0 : front.size(), indexes.size(),
             rows.empty() || omitsLookup ? 0 : front.size() + body.size(), 0}) {
        header += littleEndian(field, 8);
    }
    return header + front + body + paddedTo(16, entries) + trailing;
}

Tbl creatures()
{
    using enum Tbl::Type;
    return {.columns = {{u"ID"},
                        {u"name", String, 0x68},
                        {u"cost"},
                        {u"speed", F32},
                        {u"tame", Bool},
                        {u"flags", U64},
                        {u"note", String, 0x68}},
            .rows = {{1, u"Wolf", 10, 1.5F, 0, 1, u"wild"},
                     {2, u"Heron", 20, 0.8F, 1, 9007199254740993, u""},
                     {5, u"Boar", 30, -2.0F, 0, 0, u"wild"}}};
}

std::string Xlce::bytes() const
{
    const std::size_t rowOffset = 16 + gap.size();
    const std::size_t poolOffset = rowOffset + rows.size() * rowSize;
    std::string file =
        magic + littleEndian(rows.size(), 4) + littleEndian(rowOffset, 4) + littleEndian(rowSize, 4) + gap;
    std::string strings = pool;
    for (const std::vector<Field>& row : rows) {
        for (const Field& field : row) {
            if (const auto* plain = std::get_if<std::string>(&field)) {
                file += *plain;
            } else if (const auto* text = std::get_if<Text>(&field)) {
                file += littleEndian(poolOffset + strings.size(), 8);
                strings += text->stored + '\0';
            } else {
                const auto* at = std::get_if<PoolAt>(&field);
                file += littleEndian(at ? poolOffset + at->units : 0, 8);
            }
        }
    }
    file += strings;
    return tail ? file + *tail : paddedTo(16, file + '\0');
}

std::vector<Xlce::Field> weapon(std::uint16_t id, std::uint16_t attack, Xlce::Field name)
{
    return {littleEndian(id, 2), littleEndian(attack, 2), std::move(name)};
}

std::string pakd(const std::vector<std::string>& entries, const std::vector<std::uint32_t>& ids)
{
    const std::size_t headerSize = (16 + 4 * (entries.size() + ids.size()) + 15) / 16 * 16;
    std::string header = "pakd" + littleEndian(entries.size(), 4) + littleEndian(headerSize, 4);
    std::string body;
    for (const std::string& entry : entries) {
        body += entry;
        header += littleEndian(headerSize + body.size(), 4);
    }
    for (const std::uint32_t id : ids) {
        header += littleEndian(id, 4);
    }
    header.resize(headerSize);
    return header + body;
}

Xlce weapons()
{
    return {.rowSize = 12,
            .rows = {weapon(1, 7, Xlce::Text{"Dagger"}), weapon(2, 12, Xlce::Text{"Spear"}),
                     weapon(3, 9, Xlce::Text{"Bow"})}};
}

std::string Ltex::bytes() const
{
    std::string header = "XETL" + littleEndian(version, 4) + littleEndian(language, 4) + littleEndian(locale, 4);
    std::string body;
    const auto addPart = [&](const std::string& part, std::size_t itemSize) {
        header += littleEndian(part.size() / itemSize, 8) + littleEndian(body.size(), 8);
        body += paddedTo(16, part);
    };
    for (const std::u16string& name : names) {
        addPart(utf16(name + u'\0'), 2);
    }
    std::string records;
    SharedPool strings{pool};
    for (const auto& [id, text] : rows) {
        const auto* at = std::get_if<PoolAt>(&text);
        records += littleEndian(id, 4) + littleEndian(at ? at->units : strings.add(std::get<std::u16string>(text)), 4);
    }
    addPart(records, 8);
    addPart(utf16(strings.units), 2);
    return header + body + trailing;
}

Ltex greetings()
{
    return {.rows = {{2, u"Hello"}, {5, u""}, {9, u"Hello"}, {30, u"Meet $(creature=12)"}}};
}

std::string Ntf::bytes() const
{
    const std::map<Type, std::size_t> sizes{{Type::I8, 1},  {Type::I16, 2}, {Type::I32, 4},
                                            {Type::F32, 4}, {Type::I64, 8}, {Type::Bool, 1}};
    std::string file = littleEndian(types.size(), 4);
    for (const Type type : types) {
        file += littleEndian(static_cast<std::uint64_t>(type), 4);
    }
    file += littleEndian(rows.size(), 4);
    std::string footer;
    for (const std::vector<Cell>& cells : rows) {
        for (std::size_t index = 0; index < types.size(); ++index) {
            const Cell& cell = cells.at(index);
            if (const auto* text = std::get_if<std::u16string>(&cell)) {
                file += littleEndian(text->size(), 4) + utf16(*text);
            } else if (const auto* real = std::get_if<float>(&cell)) {
                file += littleEndian(std::bit_cast<std::uint32_t>(*real), 4);
            } else {
                file += littleEndian(static_cast<std::uint64_t>(std::get<std::int64_t>(cell)), sizes.at(types[index]));
            }
        }
        footer += littleEndian(file.size(), 4);
    }
    return file + footer;
}

Ntf potions()
{
    using namespace std::string_literals;
    using enum Ntf::Type;
    return {.types = {I32, String, I8, I16, F32, I64, Bool, String},
            .rows = {{1, u"Tonic", -1, 300, 0.8F, 9007199254740993, 1, u"bitter"},
                     {2, u"Salve\0"s, 2, -300, 1.5F, -5, 0, u""},
                     {7, u"Elixir", 3, 0, -2.0F, 0, 0, u"bitter"}}};
}

} // namespace rowsmith::test
