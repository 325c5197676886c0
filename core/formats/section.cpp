#include "core/formats/section.h"

#include "core/table/keys.h"

namespace rowsmith {

std::string Section::describe(const Table& table, const Place& place) const
{
    return describeItem(table, place.item);
}

std::optional<Range> Section::findRow(const Table& /*table*/, std::size_t /*row*/,
                                      std::optional<std::size_t> /*column*/) const
{
    return std::nullopt;
}

std::optional<Range> Section::findString(const Table& /*table*/, std::size_t /*entry*/) const
{
    return std::nullopt;
}

std::vector<std::size_t> Section::itemParts(const Table& /*table*/, std::size_t /*item*/) const
{
    return {};
}

std::uint64_t Section::itemIdentity(const Table& table, std::size_t item, RowIdentity identity) const
{
    return itemsAreRows() ? identityOfRow(table, item, identity) : item;
}

std::string Section::describeItem(const Table& /*table*/, std::size_t /*item*/) const
{
    return name_;
}

std::optional<std::uint64_t> Section::target(const Table& /*table*/, const Place& /*place*/) const
{
    return std::nullopt;
}

Bytes FieldSection::read(const Table& /*table*/, Range range, std::string& /*scratch*/) const
{
    return bytes_.bytes.substr(range.start, range.size);
}

Place FieldSection::locate(const Table& /*table*/, std::size_t /*offset*/) const
{
    return {.part = part_, .range = {0, size()}};
}

std::uint64_t identityOfRow(const Table& table, std::size_t row, RowIdentity identity)
{
    if (identity == RowIdentity::Id) {
        return table.idAt(row);
    }
    const char* const bytes = table.row(row);
    if (const Column* const key = table.layout().key(); key && identity == RowIdentity::Key) {
        return keyHash(table, *key, bytes);
    }
    std::uint64_t hash = 0;
    for (const Range& range : table.layout().plainRanges()) {
        hash = hashBytes({bytes + range.start, range.size}, hash);
    }
    for (const std::size_t column : table.layout().stringColumns()) {
        hash = hashBytes(table.stringIn(bytes, table.column(column)).value_or(Bytes("\0", 1)), hash);
    }
    return hash;
}

} // namespace rowsmith
