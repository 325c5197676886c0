#include "core/mods/patch_rows.h"

#include "core/table/keys.h"
#include "core/table/value_text.h"

#include <fmt/format.h>

namespace rowsmith {

PatchRows::PatchRows(const TablePatch& patch, Table table, const std::stop_token& stop)
    : patch_(patch), table_(std::move(table)), slots_(table_)
{
    for (const PatchLine& line : patch.lines) {
        throwIfCancelled(stop);
        try {
            gather(line);
        } catch (const Error& error) {
            throw Error(error.cause()).at(fmt::format("line {}", line.number));
        }
    }
    findByKey();
    for (PatchRow& row : rows_) {
        for (PatchCell& landmark : row.landmarks) {
            const auto set = std::ranges::find(row.cells, landmark.slot, &PatchCell::slot);
            landmark.after = set == row.cells.end() ? landmark.after : set->after;
        }
        if (row.name.by == RowName::By::Position && row.name.number < table_.rowCount()) {
            row.row = static_cast<std::uint32_t>(row.name.number);
        }
    }
    const auto goesByKey = [](const PatchRow& row) { return row.name.by == RowName::By::Key; };
    if (!table_.layout().traits().referencedByPosition && !std::ranges::all_of(rows_, goesByKey) && !isBase()) {
        isApplied_ = isResult();
        if (!isApplied_) {
            search();
        }
    }
}

void PatchRows::gather(const PatchLine& line)
{
    PatchRow& row = rowNamed(line.row, line);
    if (line.place == PatchLine::Place::After) {
        rowNamed(line.anchor, line);
    }
    const bool byPosition = table_.layout().traits().referencedByPosition;
    if (line.row.by == RowName::By::Position && line.verb == PatchLine::Verb::Add && !byPosition) {
        throw Error(
            fmt::format("a new row of this table is named by its key, or without one like +{}", line.row.number));
    }
    if (line.row.by == RowName::By::Position && byPosition &&
        (line.verb == PatchLine::Verb::Move || line.place != PatchLine::Place::Last)) {
        throw Error("other tables refer to these rows by position, so they cannot be given another place");
    }
    if (line.verb != PatchLine::Verb::Set && line.verb != PatchLine::Verb::Where) {
        row.action = &line;
        return;
    }
    const Slot* const slot = slotNamed(line.column);
    if (slot == nullptr) {
        withoutColumn_.push_back(&line);
        return;
    }
    try {
        const bool sets = line.verb == PatchLine::Verb::Set;
        PatchCell cell{&line, slot, std::nullopt,
                       fromText(table_, slot->type, sets ? line.newText : line.oldText.value_or(""))};
        if (line.oldText) {
            cell.before = fromText(table_, slot->type, *line.oldText);
        }
        (sets ? row.cells : row.landmarks).push_back(std::move(cell));
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", line.column, error.cause()));
    }
}

PatchRow& PatchRows::rowNamed(const RowName& name, const PatchLine& line)
{
    PatchRow*& row = byName_[name];
    if (row == nullptr) {
        requireSameNaming(name);
        row = &rows_.emplace_back(PatchRow{.name = name, .line = &line});
        if (name.by == RowName::By::Key) {
            row->key = parseKey(table_, *table_.layout().key(), name.key);
        }
    }
    return *row;
}

void PatchRows::requireSameNaming(const RowName& name) const
{
    const Column* const key = table_.layout().key();
    if (name.by == RowName::By::Key && key == nullptr) {
        throw Error(patch_.key.empty()
                        ? "this table has no key, so a row is named by its position, such as @17"
                        : fmt::format("the patch names rows by {}, and this table has no key; it needs the schema that "
                                      "the patch was made with",
                                      inQuotes(patch_.key)));
    }
    if (name.by == RowName::By::Key && !patch_.key.empty() && patch_.key != key->name) {
        throw Error(
            fmt::format("the patch names rows by {}, and this table by {}", inQuotes(patch_.key), inQuotes(key->name)));
    }
    if (name.by == RowName::By::Label && table_.layout().traits().referencedByPosition) {
        throw Error("other tables refer to these rows by position, so a new one is named by that, such as @17");
    }
}

const Slot* PatchRows::slotNamed(const std::string& name)
{
    if (const Slot* const slot = slots_.find(name)) {
        return slot;
    }
    const auto [found, isNew] = unnamed_.try_emplace(name);
    std::optional<Slot>& slot = found->second;
    if (isNew) {
        slot = unnamedSlot(table_.layout(), name);
    }
    return slot ? &*slot : nullptr;
}

void PatchRows::findByKey()
{
    std::optional<KeyIndex> index;
    std::vector<std::uint32_t> found;
    // In the order of their names, so that the rows that share a key are found once.
    const Value* last = nullptr;
    for (const auto& [name, row] : byName_) {
        if (!row->key) {
            continue;
        }
        if (last == nullptr || *last != *row->key) {
            last = &*row->key;
            (index ? *index : index.emplace(table_)).find(*last, found);
        }
        row->row = name.number <= found.size() ? found[name.number - 1] : noRow;
    }
}

bool PatchRows::isAsAdded(const PatchRow& added, std::size_t row) const
{
    std::string unset(table_.row(row), table_.stride());
    std::vector<bool> isSet(slots_.all().size());
    for (const PatchCell& cell : added.cells) {
        if (cell.slot->valueIn(table_, table_.row(row)) != cell.after) {
            return false;
        }
        if (const Slot* const listed = slots_.find(cell.slot->name())) {
            isSet[static_cast<std::size_t>(listed - slots_.all().data())] = true;
        } else {
            storeBits(unset.data(), cell.slot->type, 0);
        }
    }
    const RowTraits& traits = table_.layout().traits();
    const Range key{traits.key.value_or(0), added.key ? traits.keyWidth : 0};
    for (std::size_t index = 0; index < isSet.size(); ++index) {
        const Slot& slot = slots_.all()[index];
        const bool isKey = slot.part == Slot::Part::Column && key.contains(slot.owner);
        if (!isSet[index] && !isKey && slot.valueIn(table_, unset.data()) != slot.blank()) {
            return false;
        }
    }
    return true;
}

Rearrangement PatchRows::rearrangement(const std::function<std::uint32_t(const PatchRow&, bool)>& rowOf) const
{
    Rearrangement result;
    for (const PatchLine& line : patch_.lines) {
        const bool isAction = line.verb != PatchLine::Verb::Set && line.verb != PatchLine::Verb::Where;
        const std::uint32_t row = isAction ? rowOf(*byName_.at(line.row), false) : noRow;
        if (row == noRow) {
            continue;
        }
        if (line.verb == PatchLine::Verb::Remove) {
            result.removed.push_back(row);
        } else if (line.place != PatchLine::Place::After) {
            result.placings.push_back(
                {row, line.place == PatchLine::Place::First ? Rearrangement::first : Rearrangement::last});
        } else if (const std::uint32_t anchor = rowOf(*byName_.at(line.anchor), true); anchor != noRow) {
            result.placings.push_back({row, anchor});
        }
    }
    return result;
}

} // namespace rowsmith
