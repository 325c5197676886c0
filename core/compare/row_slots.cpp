#include "core/compare/row_slots.h"

#include "core/table/keys.h"
#include "core/table/value_text.h"

#include <QRegularExpression>

#include <fmt/format.h>

namespace rowsmith {
namespace {

Column unnamedBits(std::size_t offset, unsigned first, unsigned end)
{
    const bool whole = end - first == 8;
    return {.name = fmt::format("unk_0x{:02x}{}", offset, whole ? "" : fmt::format("[{}:{}]", first, end)),
            .offset = offset,
            .size = 1,
            .firstBit = first,
            .bitCount = whole ? 0 : end - first};
}

Column yesOrNo(std::string name)
{
    return {.name = std::move(name), .kind = Kind::Boolean, .size = 1};
}

} // namespace

Value Slot::valueIn(const Table& table, const char* row) const
{
    return type.isNumeric() ? Value(hashIn(table, row)) : table.valueIn(row, type);
}

std::string Slot::textIn(const Table& table, const char* row) const
{
    return toText(table, type, valueIn(table, row));
}

/// A number is its own hash.
std::uint64_t Slot::hashIn(const Table& table, const char* row) const
{
    if (part == Part::Column || part == Part::Unnamed) {
        return keyHash(table, type, row);
    }
    if (part == Part::FinalNul) {
        return table.strings().hasFinalNul(table.column(owner).bitsIn(row)) ? 1 : 0;
    }
    const Bytes block = table.blockIn(row, table.layout().blocks()[owner]);
    if (block.empty()) {
        return 0;
    }
    return part == Part::Block ? 1 : type.bitsIn(block.data());
}

Value Slot::blank() const
{
    return type.isNumeric() ? Value(std::uint64_t{0}) : std::string(type.kind == Kind::Raw ? type.size : 0, '\0');
}

RowSlots::RowSlots(const Table& table)
{
    for (std::size_t index = 0; index < table.columns().size(); ++index) {
        const Column& column = table.column(index);
        if (!column.derived) {
            add(Slot::Part::Column, column, index);
        }
        if (column.kind == Kind::String && table.strings().isPrefixed()) {
            add(Slot::Part::FinalNul, yesOrNo(column.name + ".nul"), index);
        }
    }
    addUnnamed(table.layout());
    for (std::size_t index = 0; index < table.layout().blocks().size(); ++index) {
        const Block& block = table.layout().blocks()[index];
        add(Slot::Part::Block, yesOrNo(block.name), index);
        for (std::size_t sample = 0; sample < block.count(); ++sample) {
            Column type = block.element;
            type.name = block.nameOf(sample);
            type.offset = sample * type.size;
            add(Slot::Part::Sample, std::move(type), index);
        }
    }
}

const Slot* RowSlots::find(const std::string& name) const
{
    const auto found = indexes_.find(name);
    return found == indexes_.end() ? nullptr : &slots_[found->second];
}

void RowSlots::add(Slot::Part part, Column type, std::size_t owner)
{
    const std::string name = type.name;
    for (int repeat = 2; !indexes_.try_emplace(type.name, slots_.size()).second; ++repeat) {
        type.name = fmt::format("{}#{}", name, repeat);
    }
    slots_.push_back({part, std::move(type), owner});
}

void RowSlots::addUnnamed(const Layout& layout)
{
    std::vector<unsigned> named(layout.stride());
    for (const Column& column : layout.columns()) {
        for (std::size_t offset = column.offset; offset < column.range().end(); ++offset) {
            named[offset] |= column.bitCount == 0 ? 0xffU : static_cast<unsigned>(column.mask() << column.firstBit);
        }
    }
    for (const Range& plain : layout.plainRanges()) {
        for (std::size_t offset = plain.start; offset < plain.end(); ++offset) {
            for (unsigned first = 0; first < 8; ++first) {
                const auto count = static_cast<unsigned>(std::countr_zero((named[offset] | 0x100U) >> first));
                if (count != 0) {
                    add(Slot::Part::Unnamed, unnamedBits(offset, first, first + count));
                    first += count;
                }
            }
        }
    }
}

std::optional<Slot> unnamedSlot(const Layout& layout, const std::string& name)
{
    static const QRegularExpression form(R"(^unk_0x([0-9a-f]{2,4})(?:\[([0-7]):([1-8])\])?$)");
    const QRegularExpressionMatch match = form.match(QString::fromStdString(name));
    const std::size_t offset = match.captured(1).toUInt(nullptr, 16);
    const unsigned first = match.captured(2).toUInt();
    const unsigned end = match.captured(3).isEmpty() ? 8 : match.captured(3).toUInt();
    const auto holdsIt = [&](const Range& plain) { return plain.contains(offset); };
    if (!match.hasMatch() || first >= end || layout.traits().variableRows ||
        std::ranges::none_of(layout.plainRanges(), holdsIt)) {
        return std::nullopt;
    }
    return Slot{Slot::Part::Unnamed, unnamedBits(offset, first, end)};
}

} // namespace rowsmith
