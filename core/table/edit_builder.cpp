#include "core/table/edit_builder.h"

#include "core/bytes/limits.h"
#include "core/bytes/parallel.h"
#include "core/table/keys.h"
#include "core/table/number_text.h"
#include "core/table/value_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

namespace rowsmith {

Error derivedColumnError(const Column& column)
{
    return Error(fmt::format("{} is worked out from the rest of the row, and cannot be set", column.name));
}

void EditBuilder::set(Cell cell, const Value& value)
{
    draft_.requireRow(cell.row);
    const Column& column = draft_.columns().at(cell.column);
    const RowId id = draft_.idAt(cell.row);
    const auto* bits = std::get_if<std::uint64_t>(&value);
    const auto* bytes = std::get_if<std::string>(&value);
    try {
        if (column.derived) {
            throw derivedColumnError(column);
        }
        if (column.isNumeric() && bits && *bits <= column.mask()) {
            writeBits(id, column, *bits);
        } else if (column.kind == Kind::Raw && bytes && bytes->size() == column.size) {
            write(id, column.offset, *bytes);
        } else if (column.kind == Kind::String && !bits && (bytes || column.nullable)) {
            setString(cell, bytes ? std::optional<Bytes>(*bytes) : std::nullopt);
        } else {
            throw Error(fmt::format("the value is not one that {} holds", column.typeName()));
        }
    } catch (const Error& error) {
        throw error.at(draft_.nameOf(cell));
    }
}

void EditBuilder::setString(Cell cell, std::optional<Bytes> stored)
{
    const RowId id = draft_.idAt(cell.row);
    try {
        writeBits(id, draft_.column(cell.column), handleFor(id, draft_.column(cell.column), stored));
    } catch (const Error& error) {
        throw error.at(draft_.nameOf(cell));
    }
}

void EditBuilder::setUnlessSame(Cell cell, const Value& value)
{
    draft_.requireRow(cell.row);
    if (!draft_.columns().at(cell.column).derived || draft_.value(cell) != value) {
        set(cell, value);
    }
}

void EditBuilder::setText(Cell cell, std::string_view text)
{
    try {
        set(cell, fromText(draft_, draft_.columns().at(cell.column), text));
    } catch (const Error& error) {
        throw error.at(draft_.nameOf(cell));
    }
}

void EditBuilder::setNamed(std::size_t row, std::string_view name, std::string_view text)
{
    const auto [block, index] = draft_.layout().elementNamed(name);
    if (block == nullptr) {
        setText({row, draft_.layout().columnNamed(name)}, text);
        return;
    }
    try {
        const auto bytes = std::bit_cast<std::array<char, 8>>(parseNumber(block->element, text));
        setBytes(row, block->offset + index * block->element.size, {bytes.data(), block->element.size});
    } catch (const Error& error) {
        throw error.at(fmt::format("row {}, {}", row, name));
    }
}

void EditBuilder::revert(Cell cell)
{
    draft_.requireRow(cell.row);
    const char* const original = draft_.originalRow(draft_.idAt(cell.row));
    if (original != nullptr && !draft_.columns().at(cell.column).derived) {
        set(cell, draft_.valueIn(original, draft_.columns().at(cell.column)));
    }
}

void EditBuilder::setBytes(std::size_t row, std::size_t offset, Bytes bytes)
{
    draft_.requireRow(row);
    if (const Block* const block = draft_.layout().blockAt(offset);
        block && bytes.size() <= block->range().end() - offset) {
        std::string whole(draft_.blockIn(draft_.row(row), *block));
        if (whole.empty()) {
            throw Error(
                fmt::format("this row has no {} block; first give it one through its flags, as a step of its own",
                            block->name))
                .at(fmt::format("row {}", row));
        }
        setBlock(row, *block, whole.replace(offset - block->offset, bytes.size(), bytes));
        return;
    }
    const auto holdsThem = [&](const Range& plain) {
        return plain.contains(offset) && bytes.size() <= plain.end() - offset;
    };
    if (!std::ranges::any_of(draft_.layout().plainRanges(), holdsThem)) {
        throw Error("only a row's own bytes can be typed over; a string's offset is worked out on saving")
            .at(fmt::format("row {}", row));
    }
    write(draft_.idAt(row), offset, bytes);
}

void EditBuilder::setPlainBytes(std::size_t row, const char* bytes)
{
    draft_.requireRow(row);
    for (const Range& plain : draft_.layout().plainRanges()) {
        write(draft_.idAt(row), plain.start, {bytes + plain.start, plain.size});
    }
}

void EditBuilder::setFinalNul(Cell cell, bool finalNul)
{
    const Column& column = draft_.column(cell.column);
    const char* const row = draft_.row(cell.row);
    if (draft_.strings().hasFinalNul(column.bitsIn(row)) != finalNul) {
        const std::string stored(draft_.stringIn(row, column).value_or(""));
        writeBits(draft_.idAt(cell.row), column, draft_.strings_.add(stored, finalNul));
    }
}

void EditBuilder::appendRows(std::span<const NewRows> parts)
{
    std::vector<std::size_t> starts{draft_.rowCount()};
    std::vector<std::uint64_t> rises;
    for (const NewRows& part : parts) {
        starts.push_back(starts.back() + part.count);
        rises.push_back(draft_.strings_.absorb(part.strings));
    }
    if (starts.back() == starts.front()) {
        return;
    }
    addRows(starts.front(), starts.back() - starts.front());
    // The new rows' pages are the draft's alone, so threads may write to them.
    forEachPiece(parts.size(), 1, [&](Range part) {
        Bytes rows = parts[part.start].bytes;
        for (std::size_t first = starts[part.start]; !rows.empty();) {
            const std::size_t size = draft_.adjacentRows(first, starts[part.end()] - first).size();
            char* const start = draft_.writableRow(draft_.idAt(first));
            rows.copy(start, size);
            for (const std::size_t index : draft_.layout().stringColumns()) {
                const Column& column = draft_.column(index);
                for (std::size_t at = 0; at < size; at += draft_.stride()) {
                    const std::uint64_t handle = column.bitsIn(rows.data() + at);
                    storeBits(start + at, column, handle == 0 ? 0 : handle + rises[part.start]);
                }
            }
            rows.remove_prefix(size);
            first += size / draft_.stride();
        }
    });
}

void EditBuilder::insertRows(std::size_t at, std::size_t count)
{
    addBlankRows(at, count);
    giveFreeKeys({at, count});
}

void EditBuilder::duplicateRows(std::span<const std::size_t> rows, std::size_t at)
{
    std::vector<RowId> sources;
    for (const std::size_t row : rows) {
        draft_.requireRow(row);
        sources.push_back(draft_.idAt(row));
    }
    addRows(at, sources.size());
    for (std::size_t index = 0; index < sources.size(); ++index) {
        write(draft_.idAt(at + index), 0, std::string(draft_.rowWithId(sources[index]), draft_.stride()));
    }
    giveFreeKeys({at, sources.size()});
}

void EditBuilder::removeRows(std::span<const std::size_t> rows)
{
    std::vector<bool> doomed(draft_.idCount());
    for (const std::size_t row : rows) {
        draft_.requireRow(row);
        doomed[draft_.idAt(row)] = true;
    }
    draft_.order_.removeIf([&](RowId id) { return doomed[id]; });
    rowsChanged_ = true;
}

void EditBuilder::moveRows(std::span<const std::uint32_t> order, std::span<const std::uint32_t> movers)
{
    if (std::ranges::is_sorted(order)) {
        return;
    }
    moved_.resize(draft_.idCount());
    for (const std::uint32_t row : movers) {
        moved_[draft_.idAt(row)] = true;
    }
    QList<RowId> ids(draft_.order_.size());
    std::ranges::transform(order, ids.begin(), [&](std::uint32_t row) { return draft_.idAt(row); });
    draft_.order_ = std::move(ids);
    rowsChanged_ = true;
}

void EditBuilder::rebuildIndex()
{
    draft_.rebuildsIndex_ = true;
}

std::vector<RowId> EditBuilder::touchedIds() const
{
    std::vector<RowId> ids = rekeyed_;
    std::ranges::transform(flips_, std::back_inserter(ids), &Edit::Flip::id);
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    return ids;
}

void EditBuilder::setBlock(std::size_t row, const Block& block, Bytes bytes)
{
    const RowId id = draft_.idAt(row);
    const Column handle{.offset = block.handleOffset, .size = 4};
    for (const char* known : {draft_.rowWithId(id), draft_.originalRow(id)}) {
        if (known != nullptr && draft_.blockIn(known, block) == bytes) {
            writeBits(id, handle, handle.bitsIn(known));
            return;
        }
    }
    writeBits(id, handle, bytes.empty() ? 0 : draft_.strings_.addBlock(bytes));
}

void EditBuilder::orderRows(const std::function<std::uint64_t(RowId)>& rankOf, Moving moving)
{
    struct Mover {
        /// Among the rows that stay.
        std::size_t place;
        std::uint64_t rank;
        RowId id;
        std::uint32_t oldRow;
    };
    std::vector<bool> moves = moving == Moving::AnyRow ? std::vector<bool>() : moved_;
    moves.resize(draft_.idCount(), moving == Moving::AnyRow);
    for (const RowId id : rekeyed_) {
        moves[id] = true;
    }
    const std::vector<std::uint32_t> rows =
        numbersWhere(draft_.rowCount(), [&](std::size_t row) { return moves[draft_.idAt(row)]; });

    const auto isInPlace = [&](std::size_t row) {
        const std::uint64_t rank = rankOf(draft_.idAt(row));
        return (row == 0 || rankOf(draft_.idAt(row - 1)) <= rank) &&
               (row + 1 == draft_.rowCount() || rank <= rankOf(draft_.idAt(row + 1)));
    };
    if (numbersWhere(rows.size(), [&](std::size_t index) { return !isInPlace(rows[index]); }).empty()) {
        return;
    }

    // The rows that stay close up at the front, then part again around the movers' new places.
    const std::span order(draft_.order_.data(), draft_.rowCount());
    std::vector<Mover> movers;
    movers.reserve(rows.size());
    for (const std::uint32_t row : rows) {
        movers.push_back({row - movers.size(), rankOf(order[row]), order[row], row});
        const std::size_t next = movers.size() < rows.size() ? rows[movers.size()] : order.size();
        std::ranges::copy(order.subspan(row + 1, next - row - 1), order.data() + movers.back().place);
    }
    std::span staying = order.first(order.size() - movers.size());
    for (Mover& mover : movers) {
        const auto [first, last] = std::ranges::equal_range(staying, mover.rank, {}, rankOf);
        mover.place = std::clamp(mover.place, static_cast<std::size_t>(first - staying.begin()),
                                 static_cast<std::size_t>(last - staying.begin()));
    }
    std::ranges::stable_sort(movers, {}, [](const Mover& mover) { return std::pair(mover.place, mover.rank); });

    bool anyMoved = false;
    for (std::size_t index = movers.size(); index-- > 0;) {
        const Mover& mover = movers[index];
        std::ranges::copy_backward(staying.subspan(mover.place), order.data() + staying.size() + index + 1);
        staying = staying.first(mover.place);
        order[mover.place + index] = mover.id;
        anyMoved |= mover.place + index != mover.oldRow;
    }
    if (anyMoved) {
        moved_ = std::move(moves);
        rowsChanged_ = true;
    }
}

void EditBuilder::checkKeys()
{
    if (draft_.layout().key() != nullptr && !keysChecked_) {
        const Column& key = *draft_.layout().key();
        std::erase_if(rekeyed_, [&](RowId id) {
            return id < before_.idCount() &&
                   before_.valueIn(before_.rowWithId(id), key) == draft_.valueIn(draft_.rowWithId(id), key);
        });
        requireUsableKeys(draft_, rekeyed_);
        keysChecked_ = true;
    }
}

Edit EditBuilder::finish()
{
    checkKeys();
    if (rowsChanged_ && !std::ranges::equal(before_.order(), draft_.order())) {
        recordRowChanges();
    }
    edit_.addedIds_ = draft_.idCount() - before_.idCount();
    if (edit_.addedIds_ != 0) {
        edit_.addedPages_ = draft_.pages_.sliced(static_cast<qsizetype>(before_.idCount() >> draft_.pageShift_));
    }
    edit_.addedStrings_ = draft_.strings().addedSince(before_.strings().end());
    edit_.togglesIndexRebuild_ = draft_.rebuildsIndex() != before_.rebuildsIndex();
    edit_.flips_ = std::make_shared<const std::vector<Edit::Flip>>(std::move(flips_));
    edit_.outcome_ = draft_;
    return std::move(edit_);
}

void EditBuilder::write(RowId id, std::size_t offset, Bytes bytes)
{
    if (id >= before_.idCount()) {
        copyBytes(bytes, draft_.writableRow(id) + offset);
        keysChecked_ = false;
        return;
    }
    const Column* const key = draft_.layout().key();
    if (key && offset < key->range().end() && key->offset < offset + bytes.size() &&
        std::memcmp(draft_.rowWithId(id) + offset, bytes.data(), bytes.size()) != 0) {
        rekeyed_.push_back(id);
        keysChecked_ = false;
        edit_.reshapes_ = true;
    }
    for (std::size_t done = 0; done < bytes.size(); done += 8) {
        const std::size_t size = std::min<std::size_t>(8, bytes.size() - done);
        const std::uint64_t mask =
            loadNumber(draft_.rowWithId(id) + offset + done, size) ^ loadNumber(bytes.data() + done, size);
        if (mask != 0) {
            flips_.push_back({id, static_cast<std::uint32_t>(offset + done), mask});
            Edit::flip(draft_, flips_.back());
        }
    }
}

void EditBuilder::writeBits(RowId id, const Column& column, std::uint64_t bits)
{
    const char* const row = draft_.rowWithId(id);
    const std::uint64_t change = (column.bitsIn(row) ^ bits) << column.firstBit;
    edit_.reshapes_ |= change != 0 && column.kind == Kind::String;
    const auto bytes = std::bit_cast<std::array<char, 8>>(loadNumber(row + column.offset, column.size) ^ change);
    write(id, column.offset, {bytes.data(), column.size});
}

/// Prefers a handle that the cell has or had, so that a kept pool's pointer does not move for the same text.
std::uint64_t EditBuilder::handleFor(RowId id, const Column& column, std::optional<Bytes> stored)
{
    const char* const now = draft_.rowWithId(id);
    const char* const was = draft_.originalRow(id);
    for (const char* row : {now, was != nullptr && column.bitsIn(was) != column.bitsIn(now) ? was : nullptr}) {
        if (row != nullptr && draft_.holdsString(row, column, stored)) {
            return column.bitsIn(row);
        }
    }
    return stored ? draft_.strings_.add(*stored, draft_.strings_.hasFinalNul(column.bitsIn(now))) : 0;
}

void EditBuilder::addRows(std::size_t at, std::size_t count)
{
    if (at != draft_.rowCount()) {
        draft_.requireRow(at);
    }
    if (draft_.stride() == 0) {
        throw Error("this table's rows have no bytes, so none can be added");
    }
    if (count > std::min(limits::rows, limits::fileSize / draft_.stride()) - draft_.rowCount()) {
        throw Error(fmt::format("a table holds at most {} and {}", counted(limits::rows, "row"),
                                counted(limits::fileSize, "byte")));
    }
    const auto firstId = static_cast<RowId>(draft_.idCount());
    draft_.resizeIds(firstId + count);
    const auto added = draft_.order_.insert(static_cast<qsizetype>(at), static_cast<qsizetype>(count), 0);
    std::iota(added, added + static_cast<qsizetype>(count), firstId);
    keysChecked_ = false;
    rekeyed_.insert(rekeyed_.end(), added, added + static_cast<qsizetype>(count));
    rowsChanged_ = true;
}

void EditBuilder::addBlankRows(std::size_t at, std::size_t count)
{
    addRows(at, count);
    if (count == 0 || draft_.layout().stringColumns().empty()) {
        return;
    }
    const std::uint64_t empty = emptyString_ ? *emptyString_ : draft_.strings_.add({});
    emptyString_ = empty;
    for (const RowId id : draft_.order().subspan(at, count)) {
        char* const row = draft_.writableRow(id);
        for (const std::size_t column : draft_.layout().stringColumns()) {
            storeBits(row, draft_.column(column), empty);
        }
    }
}

void EditBuilder::giveFreeKeys(Range rows)
{
    const std::optional<std::size_t> keyIndex = draft_.layout().traits().key;
    if (!keyIndex) {
        return;
    }
    if (const auto give = draft_.layout().traits().giveFreeKeys) {
        give(*this, rows);
        return;
    }
    const Column& key = draft_.column(*keyIndex);
    if (key.isInteger()) {
        // The rows' present keys are placeholders or copies, and must not count as taken.
        std::size_t row = rows.start;
        for (const std::uint64_t free : freeIntegerKeys(draft_, key, rows.size, rows)) {
            writeBits(draft_.idAt(row++), key, free);
        }
        return;
    }
    std::set<Value> taken;
    for (std::size_t row = 0; row < draft_.rowCount(); ++row) {
        if (!rows.contains(row)) {
            taken.insert(draft_.value({row, *keyIndex}));
        }
    }
    for (std::size_t row = rows.start; row < rows.end(); ++row) {
        const Cell cell{row, *keyIndex};
        const std::string stem = draft_.stringIn(draft_.row(row), key) ? cellText(draft_, cell) : "";
        Value candidate = fromText(draft_, key, stem);
        for (int number = 2; !taken.insert(candidate).second; ++number) {
            candidate = fromText(draft_, key, fmt::format("{}_{}", stem, number));
        }
        set(cell, candidate);
    }
}

/// Rows that stay keep their order, so one walk along both orders finds those that left and arrived.
void EditBuilder::recordRowChanges()
{
    const std::span<const RowId> before = before_.order();
    const std::span<const RowId> after = draft_.order();
    const std::vector<std::uint32_t> arrivals = numbersWhere(after.size(), [&](std::size_t row) {
        return after[row] >= before_.idCount() || (after[row] < moved_.size() && moved_[after[row]]);
    });
    std::uint32_t old = 0;
    std::uint32_t row = 0;
    const auto walkTo = [&](std::size_t end) {
        while (row < end) {
            const auto same =
                static_cast<std::uint32_t>(
                    std::mismatch(after.data() + row, after.data() + end, before.data() + old).first - after.data()) -
                row;
            row += same;
            old += same;
            if (row < end) {
                edit_.removed_.push_back({old, before[old]});
                ++old;
            }
        }
    };
    edit_.inserted_.reserve(arrivals.size());
    for (const std::uint32_t arrival : arrivals) {
        walkTo(arrival);
        edit_.inserted_.push_back({arrival, after[row++]});
    }
    walkTo(after.size());
    for (; old < before.size(); ++old) {
        edit_.removed_.push_back({old, before[old]});
    }
}

} // namespace rowsmith
