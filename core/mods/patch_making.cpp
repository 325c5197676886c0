#include "core/mods/patch_making.h"

#include "core/compare/landmarks.h"
#include "core/table/keys.h"

#include <fmt/format.h>

#include <set>
#include <unordered_map>

namespace rowsmith {
namespace {

class TablePatchMaker {
public:
    TablePatchMaker(const TableDiff& diff, TablePatch& patch)
        : diff_(diff), pairing_(diff.pairing()), before_(diff.tables().before()), after_(diff.tables().after()),
          patch_(patch), appendedFrom_(pairing_.appendedFrom())
    {
        if (pairing_.by == PairBy::Key) {
            patch_.key = before_.layout().key()->name;
            keys_.emplace(before_);
        } else if (pairing_.by == PairBy::Content) {
            std::vector<const Slot*> columns;
            for (const Slot& slot : diff.tables().slotsBefore().all()) {
                if (slot.part == Slot::Part::Column) {
                    columns.push_back(&slot);
                }
            }
            landmarks_ = chooseLandmarks(before_, columns);
        }
    }

    void add(const TableDiff::Row& row)
    {
        if (row.after == noRow) {
            addRowLine({.verb = PatchLine::Verb::Remove, .row = nameOld(row.before)});
            return;
        }
        const RowName name = nameNew(row.after);
        if (row.before == noRow) {
            place(PatchLine::Verb::Add, name, row.after);
            setNewCells(name, after_.row(row.after));
            return;
        }
        if (pairing_.moved[row.after]) {
            place(PatchLine::Verb::Move, name, row.after);
        }
        for (const SlotPair* pair : diff_.tables().differences(row.before, row.after)) {
            set(name, *pair->after, pair->before->textIn(before_, before_.row(row.before)), after_.row(row.after));
        }
    }

private:
    /// Which of the rows with its key a row is, from 1.
    std::size_t occurrenceOf(std::uint32_t row, const KeyIndex& keys)
    {
        if (!occurrences_.contains(row)) {
            std::vector<std::uint32_t> sharing;
            keys.find(before_.valueIn(before_.row(row), *before_.layout().key()), sharing);
            if (sharing.size() == 1) {
                return 1;
            }
            for (std::size_t index = 0; index < sharing.size(); ++index) {
                occurrences_.emplace(sharing[index], index + 1);
            }
        }
        return occurrences_.at(row);
    }

    /// The first mention of a row with no key also says how to know it.
    RowName nameOld(std::uint32_t row)
    {
        if (keys_) {
            return {RowName::By::Key, keyText(before_, row), occurrenceOf(row, *keys_)};
        }
        RowName name{RowName::By::Position, "", row};
        if (described_.insert(row).second) {
            for (const Slot* slot : landmarks_) {
                addLine({.verb = PatchLine::Verb::Where,
                         .row = name,
                         .column = slot->name(),
                         .oldText = slot->textIn(before_, before_.row(row)),
                         .isText = slot->type.kind == Kind::String});
            }
        }
        return name;
    }

    RowName nameNew(std::uint32_t row)
    {
        if (pairing_.oldRows[row] != noRow) {
            return nameOld(pairing_.oldRows[row]);
        }
        if (keys_) {
            return {RowName::By::Key, keyText(after_, row)};
        }
        return {pairing_.by == PairBy::Position ? RowName::By::Position : RowName::By::Label, "", row};
    }

    /// Every line repeats its row's key and its column's name, so a small table can ask for a huge patch.
    void addLine(PatchLine line)
    {
        size_ += line.row.key.size() + line.anchor.key.size() + line.column.size() + line.newText.size() +
                 (line.oldText ? line.oldText->size() : 0);
        requirePatchSize(size_);
        patch_.lines.push_back(std::move(line));
    }

    void addRowLine(PatchLine line)
    {
        patch_.rowCount = pairing_.by == PairBy::Content ? std::optional(before_.rowCount()) : std::nullopt;
        addLine(std::move(line));
    }

    void place(PatchLine::Verb verb, const RowName& name, std::uint32_t row)
    {
        PatchLine line{.verb = verb, .row = name};
        if (row < appendedFrom_) {
            line.place = row == 0 ? PatchLine::Place::First : PatchLine::Place::After;
            line.anchor = row == 0 ? RowName() : nameNew(row - 1);
        }
        addRowLine(std::move(line));
    }

    void setNewCells(const RowName& name, const char* row)
    {
        const RowTraits& traits = after_.layout().traits();
        const Range key{traits.key.value_or(0), keys_ ? traits.keyWidth : 0};
        for (const Slot& slot : diff_.tables().slotsAfter().all()) {
            if (!(slot.part == Slot::Part::Column && key.contains(slot.owner)) &&
                slot.valueIn(after_, row) != slot.blank()) {
                set(name, slot, std::nullopt, row);
            }
        }
    }

    void set(const RowName& name, const Slot& slot, std::optional<std::string> oldText, const char* row)
    {
        addLine({.row = name,
                 .column = slot.name(),
                 .oldText = std::move(oldText),
                 .newText = slot.textIn(after_, row),
                 .isText = slot.type.kind == Kind::String});
    }

    const TableDiff& diff_;
    const RowPairing& pairing_;
    const Table& before_;
    const Table& after_;
    TablePatch& patch_;
    std::size_t appendedFrom_;
    std::optional<KeyIndex> keys_;
    std::vector<const Slot*> landmarks_;
    std::set<std::uint32_t> described_;
    /// For rows that share a key.
    std::unordered_map<std::uint32_t, std::size_t> occurrences_;
    std::size_t size_ = 0;
};

std::string whyNoPatchCarries(FileDifference::What what)
{
    if (what == FileDifference::What::Bytes) {
        return "it has changed and is no table, and a patch holds only cells; describe it with a schema, or ship it "
               "apart with extract and replace";
    }
    return fmt::format("it was {}, and a patch only changes tables that both versions have",
                       what == FileDifference::What::Added ? "added" : "removed");
}

} // namespace

TablePatch makeTablePatch(TableName name, const Table& before, const Table& after, const std::stop_token& stop)
{
    requireNameWithinFolder(name.file);
    const TableDiff diff(before, after, stop, pairingOf(before, after));
    for (const auto* lacking : {&diff.tables().onlyBefore(), &diff.tables().onlyAfter()}) {
        if (!lacking->empty()) {
            throw Error(fmt::format("only one version has the column {}, and a patch cannot change columns",
                                    inQuotes(lacking->front())));
        }
    }
    // No line is shorter than this.
    constexpr std::size_t shortest = 9;
    requirePatchSize(diff.lineCount() * shortest);
    TablePatch patch{.name = std::move(name)};
    patch.lines.reserve(diff.lineCount());
    TablePatchMaker maker(diff, patch);
    for (const TableDiff::Row& row : diff.rows()) {
        throwIfCancelled(stop);
        maker.add(row);
    }
    return patch;
}

MadePatch makePatch(std::span<const FileDifference> differences, const std::stop_token& stop)
{
    MadePatch made;
    for (const auto& [what, name, summary, before, after, cells] : differences) {
        try {
            if (what == FileDifference::What::BytesOutsideCells) {
                made.notices.push_back(fmt::format("{}: not in the patch: {}", name.text(), summary));
                continue;
            }
            if (what != FileDifference::What::Cells || !before || !after) {
                throw Error(whyNoPatchCarries(what));
            }
            made.patch.tables.push_back(makeTablePatch(name, before->table(), after->table(), stop));
            if (const std::string beyond = bytesBeyondCells(*before, *after, stop); !beyond.empty()) {
                made.notices.push_back(
                    fmt::format("{}: the patch gives every cell, but outside them {}", name.text(), beyond));
            }
        } catch (const Error& error) {
            throw error.in(name.text());
        }
    }
    return made;
}

} // namespace rowsmith
