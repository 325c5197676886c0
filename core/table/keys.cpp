#include "core/table/keys.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "core/table/number_text.h"
#include "core/table/value_text.h"

#include <fmt/format.h>

#include <atomic>
#include <mutex>
#include <ranges>
#include <unordered_set>

namespace rowsmith {
namespace {

/// Pairs each of the rows with the first among them that has its key. They come as (key hash, row), in row order.
std::vector<RepeatedKey> repeatsAmong(const Table& table, const Column& key, std::span<Ranked> rows)
{
    std::vector<RepeatedKey> repeats;
    sortByKey(rows);
    forEachTie(rows, [&](std::span<const Ranked> tie) {
        for (const Ranked& later : tie.subspan(1)) {
            const Value value = table.valueIn(table.row(later.index), key);
            const auto first = std::ranges::find_if(
                tie, [&](const Ranked& row) { return table.valueIn(table.row(row.index), key) == value; });
            if (first->index != later.index) {
                repeats.push_back({later.index, first->index});
            }
        }
    });
    std::ranges::sort(repeats, {}, &RepeatedKey::row);
    return repeats;
}

bool keysAscend(const Table& table, const Column& key)
{
    std::atomic<bool> ascend = true;
    forEachPiece(table.rowCount(), 65'536, [&](Range rows) {
        // Each piece starts at the last row of the one before.
        const std::size_t first = rows.start == 0 ? 0 : rows.start - 1;
        const std::span<const RowId> ids = table.order().subspan(first, rows.end() - first);
        std::uint64_t last = keyHash(table, key, table.rowWithId(ids.front()));
        const auto rises = [&](RowId id) {
            const std::uint64_t hash = keyHash(table, key, table.rowWithId(id));
            return std::exchange(last, hash) < hash;
        };
        if (ascend && !std::ranges::all_of(ids.subspan(1), rises)) {
            ascend = false;
        }
    });
    return ascend;
}

Scratch<Ranked> hashedRows(const Table& table, const Column& key)
{
    const Scratch<Ranked> room(table.rowCount());
    forEachPiece(table.rowCount(), 32'768, [&, rows = room.items()](Range piece) {
        for (auto row = static_cast<std::uint32_t>(piece.start); row < piece.end(); ++row) {
            rows[row] = {keyHash(table, key, table.row(row)), row};
        }
    });
    return room;
}

std::uint64_t hashOfValue(const Value& key)
{
    const auto* bits = std::get_if<std::uint64_t>(&key);
    const auto* bytes = std::get_if<std::string>(&key);
    return bits ? *bits : hashBytes(bytes ? Bytes(*bytes) : nullKey);
}

bool isOwnIndex(const Table& table, const Column& key)
{
    return table.stride() <= sizeof(Ranked) && key.isNumeric() && keysAscend(table, key);
}

} // namespace

std::span<const Column> keyParts(const Table& table)
{
    const RowTraits& traits = table.layout().traits();
    return std::span(table.columns()).subspan(traits.key.value_or(0), traits.key ? traits.keyWidth : 0);
}

KeyIndex::KeyIndex(Table table, Column key)
    : table_(std::move(table)), key_(std::move(key)),
      room_(isOwnIndex(table_, key_) ? Scratch<Ranked>(0) : hashedRows(table_, key_)), rowsByHash_(room_.items())
{
    if (std::ranges::adjacent_find(rowsByHash_, std::greater_equal(), &Ranked::key) != rowsByHash_.end()) {
        sortByKey(rowsByHash_);
        hashesDiffer_ = std::ranges::adjacent_find(rowsByHash_, {}, &Ranked::key) == rowsByHash_.end();
    }
}

void KeyIndex::find(const Value& key, std::vector<std::uint32_t>& rows) const
{
    const std::uint64_t hash = hashOfValue(key);
    const auto hasKey = [&](std::size_t row) {
        return std::holds_alternative<std::uint64_t>(key) || table_.valueIn(table_.row(row), key_) == key;
    };
    if (hashesDiffer_ && !rows.empty()) {
        if (const std::uint32_t next = ++rows.back();
            next < table_.rowCount() && keyHash(table_, key_, table_.row(next)) == hash && hasKey(next)) {
            return;
        }
    }
    rows.clear();
    for (std::size_t place = firstPlaceFrom(hash); place < table_.rowCount() && at(place).key == hash; ++place) {
        if (hasKey(at(place).index)) {
            rows.push_back(at(place).index);
        }
    }
}

std::size_t KeyIndex::mostRowsWith(const Value& key) const
{
    const std::uint64_t hash = hashOfValue(key);
    return (hash + 1 == 0 ? table_.rowCount() : firstPlaceFrom(hash + 1)) - firstPlaceFrom(hash);
}

std::optional<std::uint32_t> KeyIndex::firstWith(std::uint64_t bits) const
{
    const std::size_t place = firstPlaceFrom(bits);
    return place < table_.rowCount() && at(place).key == bits ? std::optional(at(place).index) : std::nullopt;
}

Ranked KeyIndex::at(std::size_t place) const
{
    return rowsByHash_.empty() ? Ranked{key_.bitsIn(table_.row(place)), static_cast<std::uint32_t>(place)}
                               : rowsByHash_[place];
}

std::size_t KeyIndex::firstPlaceFrom(std::uint64_t hash) const
{
    const auto places = std::views::iota(std::size_t{0}, table_.rowCount());
    return static_cast<std::size_t>(
        std::ranges::partition_point(places, [&](std::size_t place) { return at(place).key < hash; }) - places.begin());
}

std::string keyText(const Table& table, std::size_t row)
{
    std::vector<std::string> texts;
    for (const Column& part : keyParts(table)) {
        texts.push_back(toText(table, part, table.valueIn(table.row(row), part)));
    }
    return fmt::format("{}", fmt::join(texts, ","));
}

Value parseKey(const Table& table, const Column& key, std::string_view text)
{
    if (keyParts(table).size() == 1) {
        return fromText(table, key, text);
    }
    const QByteArrayList numbers = QByteArray(text.data(), std::ssize(text)).split(',');
    if (std::cmp_not_equal(numbers.size(), keyParts(table).size())) {
        throw Error(fmt::format("{} is no key of this table; write {}", inQuotes(text), key.name));
    }
    std::string bytes(key.size, '\0');
    auto number = numbers.begin();
    for (const Column& part : keyParts(table)) {
        storeNumber(&bytes[part.offset - key.offset], part.size, parseNumber(part, number++->toStdString()));
    }
    return bytes;
}

std::vector<std::size_t> rowsWithKey(const Table& table, std::string_view text)
{
    if (table.layout().key() == nullptr && table.layout().traits().referencedByPosition) {
        const std::size_t row = parseNumber({.size = 4}, text);
        table.requireRow(row);
        return {row};
    }
    if (table.layout().key() == nullptr) {
        throw Error("this table has no key column; its rows go by number");
    }
    const Column& key = *table.layout().key();
    const Value wanted = parseKey(table, key, text);
    const auto* bits = std::get_if<std::uint64_t>(&wanted);
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (bits ? key.bitsIn(table.row(row)) == *bits : table.valueIn(table.row(row), key) == wanted) {
            rows.push_back(row);
        }
    }
    return rows;
}

std::vector<RepeatedKey> repeatedKeys(const Table& table)
{
    const Column* const key = table.layout().key();
    if (key == nullptr || keysAscend(table, *key)) {
        return {};
    }
    return repeatsAmong(table, *key, hashedRows(table, *key).items());
}

std::vector<std::uint64_t> freeIntegerKeys(const Table& table, const Column& key, std::size_t count, Range ignored)
{
    const std::optional<std::uint64_t> limit = table.layout().traits().keyLimit;
    const std::uint64_t highestAllowed = limit ? *limit - 1 : key.mask() >> (key.kind == Kind::Signed ? 1 : 0);
    std::uint64_t highest = 0;
    std::mutex mutex;
    forEachPiece(table.rowCount(), 65'536, [&](Range rows) {
        std::uint64_t highestHere = 0;
        for (std::size_t row = rows.start; row < rows.end(); ++row) {
            const std::uint64_t used = key.bitsIn(table.row(row));
            highestHere = used <= highestAllowed && !ignored.contains(row) ? std::max(highestHere, used) : highestHere;
        }
        const std::scoped_lock lock(mutex);
        highest = std::max(highest, highestHere);
    });
    std::vector<std::uint64_t> keys;
    for (std::uint64_t last = highest; keys.size() < count && last < highestAllowed;) {
        keys.push_back(++last);
    }
    if (keys.size() == count) {
        return keys;
    }
    std::unordered_set<std::uint64_t> used;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (!ignored.contains(row)) {
            used.insert(key.bitsIn(table.row(row)));
        }
    }
    for (std::uint64_t gap = 0; keys.size() < count && gap <= highest; ++gap) {
        if (!used.contains(gap)) {
            keys.push_back(gap);
        }
    }
    if (keys.size() < count) {
        throw Error(fmt::format("{} has no free value left for a new row", key.name));
    }
    return keys;
}

void requireUsableKeys(const Table& table, std::span<const RowId> ids)
{
    const RowTraits& traits = table.layout().traits();
    if (!traits.key || ids.empty()) {
        return;
    }
    const Column& key = *table.layout().key();
    // Where many keys are new, all tend to be in order.
    if (ids.size() > table.rowCount() / 16 && table.rowCount() != 0 && keysAscend(table, key) &&
        (!traits.keyLimit || keyHash(table, key, table.row(table.rowCount() - 1)) < *traits.keyLimit)) {
        return;
    }
    std::vector<bool> isNew(table.idCount());
    std::vector<std::uint64_t> hashes;
    for (const RowId id : ids) {
        isNew[id] = true;
        hashes.push_back(keyHash(table, key, table.rowWithId(id)));
    }
    if (!std::ranges::is_sorted(hashes)) {
        std::ranges::sort(hashes);
    }

    const auto isSuspect = [&, lowest = hashes.front(), highest = hashes.back()](std::size_t row) {
        const std::uint64_t hash = keyHash(table, key, table.row(row));
        return hash >= lowest && hash <= highest &&
               (isNew[table.idAt(row)] || std::ranges::binary_search(hashes, hash));
    };
    std::vector<Ranked> suspects;
    for (const std::uint32_t row : numbersWhere(table.rowCount(), isSuspect)) {
        const std::uint64_t hash = keyHash(table, key, table.row(row));
        if (traits.keyLimit && hash >= *traits.keyLimit && isNew[table.idAt(row)]) {
            throw Error(fmt::format("{} is too high: the game's lookup grows with the highest id, so a new one must "
                                    "be below {}",
                                    hash, withThousands(*traits.keyLimit)))
                .at(table.nameOf({row, *traits.key}));
        }
        suspects.push_back({hash, row});
    }
    for (auto [row, other] : repeatsAmong(table, key, suspects)) {
        if (!isNew[table.idAt(row)]) {
            std::swap(row, other);
        }
        if (isNew[table.idAt(row)]) {
            const std::string text = keyText(table, row);
            throw Error(fmt::format("row {} already has {} {}", other, key.name,
                                    key.kind == Kind::String ? inQuotes(text) : text))
                .at(table.nameOf({row, *traits.key}));
        }
    }
}

} // namespace rowsmith
