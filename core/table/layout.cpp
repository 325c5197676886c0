#include "core/table/layout.h"

#include "core/bytes/error.h"

#include <QAnyStringView>

#include <fmt/format.h>

namespace rowsmith {
namespace {

void extend(std::vector<Range>& ranges, std::size_t offset)
{
    if (ranges.empty() || ranges.back().end() != offset) {
        ranges.push_back({offset, 0});
    }
    ++ranges.back().size;
}

} // namespace

Layout::Layout(std::vector<Column> columns, std::size_t stride, RowTraits traits)
    : columns_(std::move(columns)), stride_(stride), traits_(traits), owners_(stride)
{
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        const Column& column = columns_[index];
        for (std::size_t offset = column.offset; offset < column.range().end(); ++offset) {
            owners_.at(offset) = owners_.at(offset).value_or(index);
        }
        if (column.kind == Kind::String) {
            stringColumns_.push_back(index);
        }
    }
    for (std::size_t offset = 0; offset < stride; ++offset) {
        const std::optional<std::size_t> owner = owners_[offset];
        if (!owner) {
            extend(unnamedRanges_, offset);
        }
        if (!owner || columns_[*owner].kind != Kind::String) {
            extend(plainRanges_, offset);
        }
    }
}

std::optional<std::size_t> Layout::columnAt(std::size_t offset) const
{
    return owners_[offset];
}

std::size_t Layout::columnNamed(std::string_view name) const
{
    std::vector<std::size_t> matches;
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        if (columns_[index].name == name) {
            return index;
        }
        if (QAnyStringView::compare(columns_[index].name, name, Qt::CaseInsensitive) == 0) {
            matches.push_back(index);
        }
    }
    if (matches.size() != 1) {
        throw Error(fmt::format("there is no column named {}", inQuotes(name)));
    }
    return matches.front();
}

} // namespace rowsmith
