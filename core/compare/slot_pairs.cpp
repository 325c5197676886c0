#include "core/compare/slot_pairs.h"

namespace rowsmith {
namespace {

std::vector<std::string> namesLackedBy(const RowSlots& other, const RowSlots& own)
{
    std::vector<std::string> names;
    for (const Slot& slot : own.all()) {
        if ((slot.part == Slot::Part::Column || slot.part == Slot::Part::Block) && !other.find(slot.name())) {
            names.push_back(slot.name());
        }
    }
    return names;
}

} // namespace

bool SlotPair::differs(const Table& oldTable, const char* oldRow, const Table& newTable, const char* newRow) const
{
    if (!sameType) {
        return before->textIn(oldTable, oldRow) != after->textIn(newTable, newRow);
    }
    if (after->type.kind == Kind::String) {
        return oldTable.stringIn(oldRow, before->type) != newTable.stringIn(newRow, after->type);
    }
    if (after->type.kind == Kind::Raw) {
        return oldTable.bytesIn(oldRow, before->type.range()) != newTable.bytesIn(newRow, after->type.range());
    }
    return after->part == Slot::Part::Column && before->part == Slot::Part::Column
               ? before->type.bitsIn(oldRow) != after->type.bitsIn(newRow)
               : before->hashIn(oldTable, oldRow) != after->hashIn(newTable, newRow);
}

SlotPairs::SlotPairs(Table before, Table after) : before_(std::move(before)), after_(std::move(after))
{
    const auto shared = std::make_shared<Shared>(Shared{RowSlots(before_), RowSlots(after_)});
    const bool sameEncoding = &before_.strings().encoding() == &after_.strings().encoding();
    bool samePlaces = before_.stride() == after_.stride() && shared->before.all().size() == shared->after.all().size();
    for (const Slot& slot : shared->after.all()) {
        const Slot* const twin = shared->before.find(slot.name());
        const bool sameType = twin && twin->type.kind == slot.type.kind && twin->type.width() == slot.type.width() &&
                              (slot.type.kind != Kind::String || sameEncoding);
        samePlaces &= sameType && twin->part == slot.part && twin->owner == slot.owner &&
                      twin->type.offset == slot.type.offset && twin->type.firstBit == slot.type.firstBit;
        if (twin) {
            shared->pairs.push_back({twin, &slot, sameType});
        }
    }
    if (samePlaces) {
        shared->wholeRows.emplace(before_, after_);
    }
    shared->onlyBefore = namesLackedBy(shared->after, shared->before);
    shared->onlyAfter = namesLackedBy(shared->before, shared->after);
    shared_ = shared;
}

bool SlotPairs::isSameWhole(const char* was, const char* now) const
{
    if (!shared_->wholeRows || !after_.strings().isPrefixed()) {
        return shared_->wholeRows && shared_->wholeRows->same(was, now);
    }
    // Unlike `sameRow`, this sees a final NUL.
    const auto sameBytes = [&](Range range) {
        return std::memcmp(was + range.start, now + range.start, range.size) == 0;
    };
    const auto sameString = [&](std::size_t column) {
        const auto framed = [&](const Table& table, const char* row) {
            return table.strings().prefixedAt(table.strings().addressOf(table.column(column).bitsIn(row)));
        };
        return framed(before_, was) == framed(after_, now);
    };
    return std::ranges::all_of(after_.layout().plainRanges(), sameBytes) &&
           std::ranges::all_of(after_.layout().stringColumns(), sameString);
}

void SlotPairs::findDifferences(std::size_t oldRow, std::size_t newRow, std::vector<const SlotPair*>& found) const
{
    found.clear();
    const char* const was = before_.row(oldRow);
    const char* const now = after_.row(newRow);
    if (isSameWhole(was, now)) {
        return;
    }
    for (std::size_t index = 0; index < all().size(); ++index) {
        const SlotPair& pair = all()[index];
        if (pair.differs(before_, was, after_, now)) {
            found.push_back(&pair);
        }
        if (pair.after->part == Slot::Part::Block && pair.before->part == Slot::Part::Block) {
            const Block& block = after_.layout().blocks()[pair.after->owner];
            const Bytes samples = after_.blockIn(now, block);
            if (samples.empty() || samples == before_.blockIn(was, before_.layout().blocks()[pair.before->owner])) {
                index += block.count();
            }
        }
    }
}

} // namespace rowsmith
