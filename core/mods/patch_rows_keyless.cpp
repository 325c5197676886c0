// The members of PatchRows that find rows in a table with no key.

#include "core/mods/patch_rows.h"
#include "core/table/keys.h"

namespace rowsmith {
namespace {

std::uint64_t hashOfValue(const Value& value)
{
    const auto* bits = std::get_if<std::uint64_t>(&value);
    const auto* bytes = std::get_if<std::string>(&value);
    return bits ? *bits : hashBytes(bytes ? Bytes(*bytes) : nullKey);
}

/// Finds the rows that hold given values in given slots.
class LandmarkIndex {
public:
    explicit LandmarkIndex(const Table& table) : table_(table) {}

    std::span<const Ranked> rowsWith(std::span<const PatchCell> cells, bool patched)
    {
        std::vector<const Slot*> where;
        std::uint64_t hash = 0;
        for (const PatchCell& cell : cells) {
            where.push_back(cell.slot);
            hash = mixHash(hash, hashOfValue(patched ? cell.after : cell.before.value_or(cell.after)));
        }
        std::vector<Ranked>& rows = indexes_[where];
        if (rows.size() != table_.rowCount()) {
            for (std::uint32_t row = 0; row < table_.rowCount(); ++row) {
                rows.push_back({0, row});
                for (const Slot* slot : where) {
                    rows.back().key = mixHash(rows.back().key, slot->hashIn(table_, table_.row(row)));
                }
            }
            sortByKey(rows);
        }
        const auto [first, last] = std::ranges::equal_range(rows, hash, {}, &Ranked::key);
        return {first, last};
    }

private:
    const Table& table_;
    std::map<std::vector<const Slot*>, std::vector<Ranked>> indexes_;
};

} // namespace

bool PatchRows::holds(const PatchRow& wanted, std::size_t row, bool patched) const
{
    const auto agrees = [&](const PatchCell& cell) {
        const Value held = cell.slot->valueIn(table_, table_.row(row));
        return patched ? held == cell.after : held == cell.before.value_or(held);
    };
    return row < table_.rowCount() && std::ranges::all_of(wanted.landmarks, agrees) &&
           std::ranges::all_of(wanted.cells, agrees);
}

bool PatchRows::isBase() const
{
    const auto adds = [](const PatchRow& row) { return row.does(PatchLine::Verb::Add); };
    const auto isInPlace = [&](const PatchRow& row) {
        return row.name.by != RowName::By::Position || holds(row, row.name.number, false);
    };
    // Without a count, nothing shows that the rows to add are not there already.
    return (patch_.rowCount ? *patch_.rowCount == table_.rowCount() : std::ranges::none_of(rows_, adds)) &&
           std::ranges::all_of(rows_, isInPlace);
}

bool PatchRows::isResult() const
{
    const std::size_t oldCount = patch_.rowCount.value_or(table_.rowCount());
    std::map<const PatchRow*, std::uint32_t> numbers;
    std::size_t count = oldCount;
    for (const PatchRow& row : rows_) {
        const bool isOld = row.name.by == RowName::By::Position && row.name.number < oldCount;
        if (!isOld && !row.does(PatchLine::Verb::Add)) {
            return false;
        }
        numbers[&row] = static_cast<std::uint32_t>(isOld ? row.name.number : count++);
    }
    const Rearrangement moves = rearrangement([&](const PatchRow& row, bool /*asAnchor*/) { return numbers.at(&row); });
    if (count - moves.removed.size() != table_.rowCount()) {
        return false;
    }
    std::vector<std::uint32_t> places(count);
    for (const std::uint32_t row : moves.removed) {
        places[row] = noRow;
    }
    std::uint32_t next = 0;
    for (const std::uint32_t row : moves.order(count)) {
        places[row] = places[row] == noRow ? noRow : next++;
    }
    return std::ranges::all_of(rows_, [&](const PatchRow& row) {
        const std::uint32_t place = places[numbers.at(&row)];
        return place == noRow || (row.does(PatchLine::Verb::Add) ? isAsAdded(row, place) : holds(row, place, true));
    });
}

/// A row is the only one that has its landmarks. Of several, it is the one that lies as far from its old position as
/// the row found before it, and has its old or its new values.
void PatchRows::search()
{
    LandmarkIndex index(table_);
    std::vector<bool> taken(table_.rowCount());
    std::size_t shift = 0;
    for (PatchRow& row : rows_) {
        if (row.landmarks.empty()) {
            continue;
        }
        std::span<const Ranked> found = index.rowsWith(row.landmarks, false);
        found = found.empty() ? index.rowsWith(row.landmarks, true) : found;
        const std::size_t expected = row.name.number + shift;
        row.row = found.size() == 1 ? found.front().index : noRow;
        if (found.size() > 1 && (holds(row, expected, false) || holds(row, expected, true))) {
            row.row = static_cast<std::uint32_t>(expected);
        }
        if (row.row == noRow || taken[row.row]) {
            row.row = noRow;
            row.isAmbiguous = !found.empty();
        } else {
            taken[row.row] = true;
            shift = row.row - row.name.number;
        }
    }
    findAddedRows(std::move(taken));
}

void PatchRows::findAddedRows(std::vector<bool> taken)
{
    // A few cells narrow the search, and few sets of them need an index.
    constexpr std::size_t enough = 3;
    LandmarkIndex index(table_);
    for (PatchRow& row : rows_) {
        if (row.name.by != RowName::By::Label || !row.does(PatchLine::Verb::Add)) {
            continue;
        }
        for (const Ranked& twin :
             index.rowsWith(std::span(row.cells).first(std::min(enough, row.cells.size())), true)) {
            if (!taken[twin.index] && isAsAdded(row, twin.index)) {
                row.row = twin.index;
                taken[twin.index] = true;
                break;
            }
        }
    }
}

} // namespace rowsmith
