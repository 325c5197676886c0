#include "core/bytes/error.h"
#include "core/exchange/import_source.h"
#include "core/exchange/quoting.h"
#include "core/exchange/row_formatter.h"

#include <fmt/format.h>

#include <algorithm>

namespace rowsmith {
namespace {

QString foldedName(std::string_view name)
{
    return decodeUtf8(name).trimmed().toCaseFolded();
}

} // namespace

ImportColumns::ImportColumns(const Table& table) : columns_(table.columns())
{
    if (table.layout().traits().undocumented) {
        columns_.push_back(wholeRowColumn(table));
    }
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        byFoldedName_.emplace(foldedName(columns_[index].name), index);
    }
}

std::vector<std::size_t> ImportColumns::named(std::string_view heading) const
{
    const std::string_view untyped = trimmed(heading).ends_with(']') ? heading.substr(0, heading.rfind(" [")) : heading;
    std::vector<std::size_t> found;
    for (const std::string_view name : {withoutFormulaGuard(heading), heading, untyped}) {
        const auto [first, last] = byFoldedName_.equal_range(foldedName(name));
        std::transform(first, last, std::back_inserter(found), [](const auto& entry) { return entry.second; });
        if (!found.empty()) {
            std::ranges::stable_partition(found, [&](std::size_t index) { return columns_[index].name == name; });
            break;
        }
    }
    return found;
}

std::size_t ImportColumns::match(std::string_view heading, std::span<const std::size_t> taken) const
{
    const std::vector<std::size_t> candidates = named(heading);
    for (const std::size_t index : candidates) {
        if (std::ranges::find(taken, index) == taken.end()) {
            return index;
        }
    }
    throw Error(candidates.empty() ? fmt::format("the table has no column named {}", inQuotes(heading))
                                   : fmt::format("the column {} is named twice", inQuotes(heading)));
}

} // namespace rowsmith
