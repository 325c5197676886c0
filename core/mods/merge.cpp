#include "core/mods/merge.h"

#include "core/compare/file_diff.h"

#include <fmt/format.h>

namespace rowsmith {
namespace {

std::string entryPrefix(const std::string& entry)
{
    return entry.empty() ? "" : fmt::format("entry {}, ", entry);
}

std::vector<std::string> entryPaths(const TableFile& pack)
{
    std::vector<std::string> paths;
    std::ranges::transform(pack.container().entries(), std::back_inserter(paths), &Entry::path);
    return paths;
}

/// Empty if their cells say all that they changed, or if the columns differ, which is reported by itself.
std::string restBeyondCells(const TableFile& base, const TableFile& theirs, const std::stop_token& stop)
{
    const SlotPairs columns(base.table(), theirs.table());
    if (!columns.onlyBefore().empty() || !columns.onlyAfter().empty() ||
        !std::ranges::all_of(columns.all(), &SlotPair::sameType)) {
        return {};
    }
    try {
        const std::string beyond = bytesBeyondCells(base, theirs, stop);
        return beyond.empty() ? "" : "what they changed outside the cells: " + beyond;
    } catch (const Error& error) {
        return "anything that they changed outside the cells, which cannot be told: " + error.cause();
    }
}

} // namespace

std::string Conflict::text() const
{
    const std::string place = entryPrefix(entry);
    switch (what) {
    case What::Cell:
        return fmt::format("{}row {}, {}: changed in two ways: base {}, ours {}, theirs {}", place, key, column,
                           inQuotes(base), inQuotes(ours), inQuotes(theirs));
    case What::EditedAndRemoved:
        return fmt::format("{}row {}: edited on one side and removed on the other: ours {}; theirs {}", place, key,
                           ours, theirs);
    case What::AddedTwice:
        return fmt::format("{}row {}: two different rows added: ours {}; theirs {}", place, key, ours, theirs);
    default:
        return place + "which is no table: changed in two ways";
    }
}

Merge::Merge(const TableFile& base, TableFile ours, const TableFile& theirs, const std::stop_token& stop)
    : ours_(std::move(ours))
{
    const auto plan = std::make_shared<Plan>();
    if (base.isPack() && ours_.isPack() && theirs.isPack()) {
        plan->addPack(base, ours_, theirs, stop);
    } else if (base.holdsTable() && &base.format() == &ours_.format() && &base.format() == &theirs.format()) {
        plan->addTable(base, ours_, theirs, stop);
    } else {
        throw Error(fmt::format("a merge needs three tables of one format, or three packs; these are {}, {} and {}",
                                base.format().name, ours_.format().name, theirs.format().name));
    }
    plan_ = plan;
    resolutions_.resize(plan->conflicts.size());
}

void Merge::Plan::addTable(const TableFile& base, const TableFile& ours, const TableFile& theirs,
                           const std::stop_token& stop)
{
    const std::string& entry = ours.source().entry;
    tables.push_back({ours, TableMerge(base.table(), ours.table(), theirs.table(), stop), conflicts.size()});
    for (Conflict conflict : tables.back().merge.conflicts()) {
        conflict.entry = entry;
        conflicts.push_back(std::move(conflict));
    }
    for (const std::string& line : tables.back().merge.leftOut()) {
        leftOut.push_back(entryPrefix(entry) + line);
    }
    if (const std::string rest = restBeyondCells(base, theirs, stop); !rest.empty()) {
        leftOut.push_back(entryPrefix(entry) + rest);
    }
}

void Merge::Plan::addPack(const TableFile& base, const TableFile& ours, const TableFile& theirs,
                          const std::stop_token& stop)
{
    if (entryPaths(base) != entryPaths(theirs) || entryPaths(base) != entryPaths(ours)) {
        throw Error("the packs do not have the same entries, so a number may not mean one table in all three; merge "
                    "their tables one by one");
    }
    for (const FileDifference& change : compareFiles(theirs.source().name, base, theirs, stop)) {
        const std::string& path = change.name.entry;
        if (path.empty() || !change.before || !change.after) {
            leftOut.push_back("what they changed outside the entries: " + change.summary);
            continue;
        }
        const TableFile our = TableFile::ofEntryOrBytes(ours.source(), ours.container().at(path)).requireSound();
        if (change.what != FileDifference::What::Bytes && our.holdsTable()) {
            addTable(*change.before, our, *change.after, stop);
        } else {
            addBytes(path, change.before->source().content.bytes, our.source().content.bytes,
                     change.after->source().content);
        }
    }
}

void Merge::Plan::addBytes(const std::string& entry, Bytes base, Bytes ours, const Blob& theirs)
{
    if (ours == theirs.bytes) {
        return;
    }
    bytes.push_back({entry, theirs});
    if (ours != base) {
        bytes.back().conflict = conflicts.size();
        conflicts.push_back({.what = Conflict::What::Entry,
                             .entry = entry,
                             .base = counted(base.size(), "byte"),
                             .ours = counted(ours.size(), "byte"),
                             .theirs = counted(theirs.bytes.size(), "byte")});
    }
}

void Merge::resolve(std::size_t conflict, Resolution resolution)
{
    if (resolution.choice == Resolution::Choice::Renumber && !conflicts().at(conflict).canRenumber) {
        throw Error("only a new row whose number or id is taken can be renumbered");
    }
    if (resolution.choice == Resolution::Choice::Typed) {
        if (conflicts().at(conflict).what != Conflict::What::Cell) {
            throw Error("a value can only be typed for a cell");
        }
        const TablePart& part =
            *std::prev(std::ranges::upper_bound(plan_->tables, conflict, {}, &TablePart::firstConflict));
        part.merge.typedValue(conflict - part.firstConflict, resolution.text);
    }
    resolutions_.at(conflict) = std::move(resolution);
}

std::size_t Merge::unresolvedCount() const
{
    return static_cast<std::size_t>(std::ranges::count(resolutions_, Resolution::Choice::None, &Resolution::choice));
}

std::map<std::string, Change> Merge::changes() const
{
    std::map<std::string, Change> changes;
    const auto resolutions = std::make_shared<const std::vector<Resolution>>(resolutions_);
    for (const TablePart& part : plan_->tables) {
        changes[part.ours.source().entry] = [table = std::shared_ptr<const TablePart>(plan_, &part),
                                             resolutions](EditBuilder& edit) {
            table->merge.make(edit, std::span(*resolutions).subspan(table->firstConflict));
        };
    }
    return changes;
}

Replacements Merge::replacements() const
{
    Replacements replacements;
    for (const auto& [entry, theirs, conflict] : plan_->bytes) {
        if (!conflict || resolutions_[*conflict].choice == Resolution::Choice::Theirs) {
            replacements.emplace(entry, theirs);
        }
    }
    return replacements;
}

TableFile Merge::result() const
{
    const std::map<std::string, Change> all = changes();
    std::vector<TableFile> tables;
    for (const TablePart& part : plan_->tables) {
        TableFile& table = tables.emplace_back(part.ours);
        table.apply(table.prepare(all.at(table.source().entry)));
    }
    return ours_.isPack() ? ours_.withTables(tables).withEntries(replacements()) : tables.front();
}

} // namespace rowsmith
