#include "core/table/layout.h"

#include "core/bytes/error.h"

#include <QAnyStringView>

#include <fmt/format.h>

#include <algorithm>
#include <span>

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

std::string Block::nameOf(std::size_t index) const
{
    return fmt::format("{}[{}][{}]", name, index / side, index % side);
}

Layout::Layout(std::vector<Column> columns, std::size_t stride, RowTraits traits, std::vector<Block> blocks)
    : columns_(std::move(columns)), stride_(stride), traits_(traits), blocks_(std::move(blocks)), owners_(stride)
{
    std::size_t end = stride;
    for (Block& block : blocks_) {
        block.offset = end;
        end = block.range().end();
    }
    if (traits.key) {
        key_ = columns_.at(*traits.key);
        for (const Column& part : std::span(columns_).subspan(*traits.key + 1, traits.keyWidth - 1)) {
            key_ = Column{.name = key_->name + ',' + part.name,
                          .kind = Kind::Raw,
                          .offset = key_->offset,
                          .size = key_->size + part.size};
        }
    }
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
        if (std::ranges::any_of(blocks_,
                                [&](const Block& block) { return Range{block.handleOffset, 4}.contains(offset); })) {
            continue;
        }
        const std::optional<std::size_t> owner = owners_[offset];
        if (!owner) {
            extend(unnamedRanges_, offset);
        }
        if (!owner || columns_[*owner].kind != Kind::String) {
            extend(plainRanges_, offset);
        }
    }
}

const Block* Layout::blockAt(std::size_t offset) const
{
    const auto found =
        std::ranges::find_if(blocks_, [&](const Block& block) { return block.range().contains(offset); });
    return found == blocks_.end() ? nullptr : &*found;
}

std::pair<const Block*, std::size_t> Layout::elementNamed(std::string_view name) const
{
    for (const Block& block : blocks_) {
        for (std::size_t index = 0; name.starts_with(block.name + '[') && index < block.count(); ++index) {
            if (block.nameOf(index) == name) {
                return {&block, index};
            }
        }
    }
    return {};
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
