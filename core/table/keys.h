#pragma once

#include "core/bytes/radix_sort.h"
#include "core/table/table.h"

namespace rowsmith {

/// What a null string is hashed as.
constexpr Bytes nullKey("\0", 1);

/// Equal keys give equal numbers. An integer key is its own number.
inline std::uint64_t keyHash(const Table& table, const Column& key, const char* row)
{
    if (key.kind == Kind::Raw) {
        return hashBytes({row + key.offset, key.size});
    }
    return key.isNumeric() ? key.bitsIn(row) : hashBytes(table.stringIn(row, key).value_or(nullKey));
}

/// The columns that make up the key; none if there is no key.
std::span<const Column> keyParts(const Table& table);

/// Finds rows by key, in a table that has one. Threads may share it.
class KeyIndex {
public:
    explicit KeyIndex(const Table& table) : KeyIndex(table, *table.layout().key()) {}
    /// With any column in the key's place.
    KeyIndex(Table table, Column key);

    /// Replaces `rows` with those that have this value of the key, ascending. It is quickest if they held the row
    /// before.
    void find(const Value& key, std::vector<std::uint32_t>& rows) const;
    /// At least as many as `find` gives, without going through them.
    std::size_t mostRowsWith(const Value& key) const;
    /// The first row with these bits in a numeric key.
    std::optional<std::uint32_t> firstWith(std::uint64_t bits) const;

private:
    /// The rows in the order of their keys' hashes.
    Ranked at(std::size_t place) const;
    std::size_t firstPlaceFrom(std::uint64_t hash) const;

    Table table_;
    Column key_;
    /// Empty if the rows are narrow and in that order already.
    Scratch<Ranked> room_;
    std::span<Ranked> rowsByHash_;
    bool hashesDiffer_ = true;
};

/// A row's key as text. The columns of a key that has several are joined by commas.
std::string keyText(const Table& table, std::size_t row);

/// The inverse of `keyText`, as a value of `Layout::key`. Throws Error.
Value parseKey(const Table& table, const Column& key, std::string_view text);

/// The rows whose key is written `text`. Where other tables refer to rows by position, that serves as the key.
/// Throws Error if the table has no key or the text is no value of it.
std::vector<std::size_t> rowsWithKey(const Table& table, std::string_view text);

struct RepeatedKey {
    std::size_t row;
    std::size_t firstRow;
};

/// Every row that has the key of an earlier one, in row order.
std::vector<RepeatedKey> repeatedKeys(const Table& table);

/// `count` keys that no row has: those after the highest, or the lowest gaps once those run out. The keys of the
/// `ignored` rows count as free. Throws Error.
std::vector<std::uint64_t> freeIntegerKeys(const Table& table, const Column& key, std::size_t count,
                                           Range ignored = {});

/// Throws Error if one of the rows with these ids has a key past the limit, or one that another row has.
void requireUsableKeys(const Table& table, std::span<const RowId> ids);

} // namespace rowsmith
