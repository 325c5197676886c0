#include "core/mods/table_merge.h"

#include "core/compare/row_writing.h"
#include "core/table/value_text.h"

#include <fmt/format.h>

namespace rowsmith {

class TableMerge::Planner {
public:
    Planner(TableMerge& merge, const Table& base, const std::stop_token& stop)
        : merge_(merge), base_(base), ours_(merge.sides_.before()), theirs_(merge.sides_.after()),
          ourDiff_(base, ours_, stop, merge.by_), theirDiff_(base, theirs_, stop, merge.by_),
          across_(merge.sides_, merge.by_, stop), stop_(stop)
    {
        for (const SlotPair& pair : merge.sides_.all()) {
            cells_.emplace(pair.after->name(), &pair);
            if (!theirDiff_.tables().slotsBefore().find(pair.after->name())) {
                newInBoth_.push_back(&pair);
            }
        }
    }

    void run()
    {
        merge_.theirAppendedFrom_ = theirDiff_.pairing().appendedFrom();
        for (const std::uint32_t old : theirDiff_.pairing().oldRows) {
            merge_.ourRows_.push_back(old == noRow ? noRow : ourDiff_.pairing().newRows[old]);
        }
        findTailConflict();
        for (const TableDiff::Row& row : theirDiff_.rows()) {
            throwIfCancelled(stop_);
            if (tail_ &&
                (row.after == noRow ? row.before : row.after) >= std::min(ours_.rowCount(), theirs_.rowCount())) {
                continue;
            }
            if (row.before == noRow) {
                planAdded(row.after);
            } else if (row.after == noRow) {
                planRemoved(row.before);
            } else {
                planKept(row.before, row.after);
            }
        }
        planColumnsNewInBoth();
        listLeftOut();
    }

private:
    using enum Step::Action;

    std::size_t addConflict(Conflict conflict)
    {
        merge_.conflicts_.push_back(std::move(conflict));
        return merge_.conflicts_.size() - 1;
    }

    /// "cost=12, name=Axe"; empty if that side left the row's cells alone.
    static std::string editsOf(const TableDiff& side, std::uint32_t old)
    {
        constexpr std::size_t most = 8;
        std::vector<std::string> texts;
        const std::uint32_t row = side.pairing().newRows[old];
        const Table& table = side.tables().after();
        for (const SlotPair* pair :
             row == noRow ? std::vector<const SlotPair*>() : side.tables().differences(old, row)) {
            if (texts.size() <= most) {
                texts.push_back(texts.size() == most
                                    ? "…"
                                    : pair->after->name() + '=' + pair->after->textIn(table, table.row(row)));
            }
        }
        return fmt::format("{}", fmt::join(texts, ", "));
    }

    std::size_t addRowConflict(std::uint32_t old)
    {
        const auto fate = [&](const TableDiff& side) {
            return side.pairing().newRows[old] == noRow ? "removed" : editsOf(side, old);
        };
        return addConflict({.what = Conflict::What::EditedAndRemoved,
                            .key = rowLabel(base_, old),
                            .base = rowText(base_, ourDiff_.tables().slotsBefore(), old),
                            .ours = fate(ourDiff_),
                            .theirs = fate(theirDiff_)});
    }

    /// Rows that go by position stay or go together, since none may shift.
    void findTailConflict()
    {
        const auto [first, end] =
            std::pair<std::size_t, std::size_t>(std::minmax({ours_.rowCount(), theirs_.rowCount()}));
        const bool oursIsLonger = ours_.rowCount() == end;
        if (merge_.by_ != PairBy::Position || first >= base_.rowCount() || first == end) {
            return;
        }
        const auto isInTail = [&, first = first](const TableDiff::Row& row) {
            return row.after != noRow && row.after >= first;
        };
        if (std::ranges::none_of((oursIsLonger ? ourDiff_ : theirDiff_).rows(), isInTail)) {
            return;
        }
        const std::string kept = "edited or added to";
        tail_ = addConflict({.what = Conflict::What::EditedAndRemoved,
                             .key = first + 1 == end ? std::to_string(first) : fmt::format("{} to {}", first, end - 1),
                             .base = counted(base_.rowCount(), "row") + " in all",
                             .ours = oursIsLonger ? kept : "removed",
                             .theirs = oursIsLonger ? "removed" : kept});
        for (auto row = static_cast<std::uint32_t>(first); row < end; ++row) {
            merge_.steps_.push_back(oursIsLonger ? Step{Remove, row, noRow, nullptr, tail_}
                                                 : Step{Add, noRow, row, nullptr, tail_});
        }
    }

    void planAdded(std::uint32_t row)
    {
        const std::uint32_t twin = across_.oldRows[row];
        const bool isAddedByUs = twin != noRow && ourDiff_.pairing().oldRows[twin] == noRow;
        if (isAddedByUs && merge_.sides_.differences(twin, row).empty()) {
            merge_.ourRows_[row] = twin;
            return;
        }
        if (!fitsOurColumns(row)) {
            return;
        }
        if (!isAddedByUs || merge_.by_ == PairBy::Content) {
            merge_.steps_.push_back({Add, noRow, row});
            return;
        }
        merge_.ourRows_[row] = twin;
        const std::size_t conflict =
            addConflict({.what = Conflict::What::AddedTwice,
                         .key = rowLabel(theirs_, row),
                         .ours = rowText(ours_, merge_.sides_.slotsBefore(), twin),
                         .theirs = rowText(theirs_, merge_.sides_.slotsAfter(), row),
                         .canRenumber = merge_.by_ == PairBy::Position || ours_.layout().key()->isInteger()});
        merge_.steps_.push_back({CopyRow, twin, row, nullptr, conflict});
    }

    void planRemoved(std::uint32_t old)
    {
        if (const std::uint32_t ourRow = ourDiff_.pairing().newRows[old]; ourRow != noRow) {
            const bool isEdited = !editsOf(ourDiff_, old).empty();
            merge_.steps_.push_back(
                {Remove, ourRow, noRow, nullptr, isEdited ? std::optional(addRowConflict(old)) : std::nullopt});
        }
    }

    void planKept(std::uint32_t oldRow, std::uint32_t row)
    {
        const std::uint32_t ourRow = merge_.ourRows_[row];
        const std::vector<const SlotPair*> changes = theirDiff_.tables().differences(oldRow, row);
        if (ourRow == noRow) {
            if (!changes.empty()) {
                merge_.steps_.push_back({Add, noRow, row, nullptr, addRowConflict(oldRow)});
            }
            return;
        }
        if (theirDiff_.pairing().moved[row] && !ourDiff_.pairing().moved[ourRow]) {
            merge_.steps_.push_back({Move, ourRow, row});
        }
        if (editsDroppedBlock(changes, ours_, ourRow) ||
            editsDroppedBlock(ourDiff_.tables().differences(oldRow, ourRow), theirs_, row)) {
            merge_.steps_.push_back({CopyRow, ourRow, row, nullptr, addRowConflict(oldRow)});
            return;
        }
        for (const SlotPair* change : changes) {
            if (const auto cell = cells_.find(change->after->name()); cell != cells_.end()) {
                planCell(*cell->second, change->before->textIn(base_, base_.row(oldRow)), ourRow, row);
            } else {
                ++withoutColumn_[change->after->name()];
            }
        }
    }

    /// Whether one side's changes to a row are to a block that the base has and the other side's row lacks.
    static bool editsDroppedBlock(const std::vector<const SlotPair*>& changes, const Table& other, std::size_t row)
    {
        return std::ranges::any_of(changes, [&](const SlotPair* change) {
            const auto givesBlock = [&](const SlotPair* pair) {
                return pair->after->part == Slot::Part::Block && pair->after->owner == change->after->owner;
            };
            return change->after->part == Slot::Part::Sample &&
                   other.blockIn(other.row(row), other.layout().blocks().at(change->after->owner)).empty() &&
                   std::ranges::none_of(changes, givesBlock);
        });
    }

    void planCell(const SlotPair& cell, const std::optional<std::string>& base, std::uint32_t ourRow, std::uint32_t row)
    {
        const std::string ours = cell.before->textIn(ours_, ours_.row(ourRow));
        const std::string theirs = cell.after->textIn(theirs_, theirs_.row(row));
        if (ours == theirs || !fitsOurColumn(cell, row)) {
            return;
        }
        Step step{Write, ourRow, row, &cell};
        if (ours != base) {
            step.conflict = addConflict({.key = rowLabel(ours_, ourRow),
                                         .column = cell.after->name(),
                                         .base = base.value_or(""),
                                         .ours = ours,
                                         .theirs = theirs});
        }
        merge_.steps_.push_back(step);
    }

    void planColumnsNewInBoth()
    {
        for (std::uint32_t row = 0; !newInBoth_.empty() && row < theirs_.rowCount(); ++row) {
            for (const SlotPair* cell : newInBoth_) {
                if (merge_.ourRows_[row] != noRow && theirDiff_.pairing().oldRows[row] != noRow) {
                    planCell(*cell, std::nullopt, merge_.ourRows_[row], row);
                }
            }
        }
    }

    bool fitsOurColumn(const SlotPair& cell, std::uint32_t row)
    {
        try {
            carryBack(merge_.sides_, cell, row);
            return true;
        } catch (const Error& error) {
            merge_.leftOut_.push_back(
                fmt::format("their row {}, {}: {}", rowLabel(theirs_, row), cell.after->name(), error.cause()));
            return false;
        }
    }

    bool fitsOurColumns(std::uint32_t row)
    {
        for (const std::string& name : merge_.sides_.onlyAfter()) {
            const Slot& slot = *merge_.sides_.slotsAfter().find(name);
            withoutColumn_[name] += slot.valueIn(theirs_, theirs_.row(row)) != slot.blank() ? 1U : 0U;
        }
        return std::ranges::all_of(merge_.sides_.all(),
                                   [&](const SlotPair& cell) { return cell.sameType || fitsOurColumn(cell, row); });
    }

    void listLeftOut()
    {
        for (const std::string& name : theirDiff_.tables().onlyAfter()) {
            if (!cells_.contains(name)) {
                withoutColumn_.erase(name);
                merge_.leftOut_.push_back(fmt::format("their new column {}", name));
            }
        }
        for (const std::string& name : theirDiff_.tables().onlyBefore()) {
            if (merge_.sides_.slotsBefore().find(name)) {
                merge_.leftOut_.push_back(fmt::format("their removal of the column {}", name));
            }
        }
        for (const auto& [name, count] : withoutColumn_) {
            if (count != 0) {
                merge_.leftOut_.push_back(
                    fmt::format("{} of theirs in the column {}, which ours lacks", counted(count, "cell"), name));
            }
        }
    }

    TableMerge& merge_;
    const Table& base_;
    const Table& ours_;
    const Table& theirs_;
    TableDiff ourDiff_;
    TableDiff theirDiff_;
    RowPairing across_;
    const std::stop_token& stop_;
    std::unordered_map<std::string, const SlotPair*> cells_;
    std::vector<const SlotPair*> newInBoth_;
    std::map<std::string, std::size_t> withoutColumn_;
    std::optional<std::size_t> tail_;
};

TableMerge::TableMerge(const Table& base, const Table& ours, const Table& theirs, const std::stop_token& stop)
    : sides_(ours, theirs), by_(std::max(pairingOf(base, ours), pairingOf(base, theirs)))
{
    Planner(*this, base, stop).run();
}

Value TableMerge::typedValue(std::size_t conflict, const std::string& text) const
{
    return fromText(sides_.before(), sides_.slotsBefore().find(conflicts_.at(conflict).column)->type, text);
}

void TableMerge::make(EditBuilder& edit, std::span<const Resolution> resolutions) const
{
    using enum Resolution::Choice;
    edit.takeLiterally();
    std::vector<std::uint32_t> rows = ourRows_;
    std::vector<SlotValue> values;
    std::vector<std::uint32_t> placed;
    std::vector<std::uint32_t> clashing;
    Rearrangement rearrangement;
    const auto append = [&](std::uint32_t theirRow) {
        const auto row = static_cast<std::uint32_t>(edit.draft().rowCount());
        edit.appendRows(1);
        copyRowBack(edit, row, sides_, theirRow);
        return row;
    };
    for (std::size_t index = 0; index < steps_.size(); ++index) {
        const Step& step = steps_[index];
        const Resolution::Choice choice = step.conflict ? resolutions[*step.conflict].choice : Theirs;
        if (choice == Typed && step.conflict) {
            values.push_back({step.cell->before, typedValue(*step.conflict, resolutions[*step.conflict].text)});
        } else if (choice == Renumber) {
            clashing.push_back(step.theirRow);
        } else if (choice == Theirs) {
            switch (step.action) {
            case Step::Action::Write:
                values.push_back(carryBack(sides_, *step.cell, step.theirRow));
                break;
            case Step::Action::CopyRow:
                copyRowBack(edit, step.ourRow, sides_, step.theirRow);
                break;
            case Step::Action::Remove:
                rearrangement.removed.push_back(step.ourRow);
                break;
            case Step::Action::Add:
                rows[step.theirRow] = append(step.theirRow);
                [[fallthrough]];
            case Step::Action::Move:
                placed.push_back(step.theirRow);
            }
        }
        if (!values.empty() && (index + 1 == steps_.size() || steps_[index + 1].ourRow != step.ourRow)) {
            writeSlots(edit, step.ourRow, std::exchange(values, {}));
        }
    }
    const Range renumbered{edit.draft().rowCount(), clashing.size()};
    std::ranges::for_each(clashing, append);
    if (by_ == PairBy::Key && !clashing.empty()) {
        edit.giveFreeKeys(renumbered);
    }
    // Each goes after the nearest of their rows before it that the result has.
    std::uint32_t anchor = Rearrangement::first;
    std::uint32_t passed = 0;
    for (const std::uint32_t theirRow : placed) {
        for (; passed < theirRow; ++passed) {
            anchor = rows[passed] == noRow ? anchor : rows[passed];
        }
        if (by_ != PairBy::Position && theirRow < theirAppendedFrom_) {
            rearrangement.placings.push_back({rows[theirRow], anchor});
        }
    }
    rearrangement.make(edit);
}

} // namespace rowsmith
