#include "core/query/sort.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "core/bytes/radix_sort.h"

#include <QtEndian>

#include <numeric>

namespace rowsmith {
namespace {

constexpr std::size_t rowsInPiece = 16'384;

struct Item {
    std::uint64_t key;
    RowId id;
    /// Of the cell's string.
    std::uint32_t address;
};

constexpr auto keyOfItem = [](const Item& item) { return item.key; };

/// A number whose unsigned order is the order of the values.
std::uint64_t rankOf(const Column& column, std::uint64_t bits)
{
    const std::uint64_t sign = std::uint64_t{1} << (column.width() - 1);
    if (column.kind == Kind::Float) {
        return (bits & sign) != 0 ? ~bits & column.mask() : bits | sign;
    }
    return column.kind == Kind::Signed || column.show == Show::Signed ? bits ^ sign : bits;
}

/// The start of some text as a number that sorts as the text does.
struct Chunk {
    std::uint64_t key = 0;
    /// The stored bytes that the key holds in full, if it has no room for more; 0 if the text ends within it.
    std::size_t size = 0;
};

/// Each of 8 bytes that is an ASCII capital made small.
std::uint64_t lowered(std::uint64_t bytes)
{
    constexpr std::uint64_t each = 0x0101'0101'0101'0101;
    const std::uint64_t low7 = bytes & 0x7f * each;
    const std::uint64_t capitals = (low7 + (0x80 - 'A') * each) & ~(low7 + (0x7f - 'Z') * each) & ~bytes & 0x80 * each;
    return bytes | capitals >> 2;
}

Chunk chunkOfBytes(Bytes bytes)
{
    return {qToBigEndian<quint64>(bytes.empty() ? 0 : loadNumber(bytes.data(), bytes.size())),
            bytes.size() == 8 ? 8U : 0U};
}

/// An ASCII character takes 8 bits, and any other a set bit and then 16.
Chunk chunkOfUtf16(Bytes units)
{
    if (units.size() == 16) {
        std::array<char16_t, 8> wide{};
        std::memcpy(wide.data(), units.data(), units.size());
        std::array<char, 8> narrow{};
        std::ranges::transform(wide, narrow.begin(), [](char16_t unit) { return static_cast<char>(unit); });
        if (std::reduce(wide.begin(), wide.end(), 0, std::bit_or()) < 0x80) {
            return {qToBigEndian<quint64>(lowered(std::bit_cast<std::uint64_t>(narrow))), units.size()};
        }
    }
    Chunk chunk;
    int room = 64;
    for (; chunk.size < units.size() && room > 0; chunk.size += room < 0 ? 0 : 2) {
        char32_t unit = load<char16_t>(units.data() + chunk.size);
        unit = unit < 0x80 ? static_cast<char32_t>(lowered(unit)) : QChar::toCaseFolded(unit);
        const std::uint64_t code = unit < 0x80 ? unit : 0x1'0000 | unit;
        room -= unit < 0x80 ? 8 : 17;
        chunk.key |= room < 0 ? code >> -room : code << room;
    }
    // With less room left than a character, the key cannot tell the end from a small one.
    chunk.size = room < 8 ? chunk.size : 0;
    return chunk;
}

/// Sorts by the first few characters, then again wherever rows tie, reading the strings where they lie.
class TextSorter {
public:
    TextSorter(const Table& table, const Column& column, std::uint64_t flip, std::span<Item> items, Item* spare)
        : table_(table), column_(column), unit_(table.strings().encoding().unit()), flip_(flip), items_(items),
          spare_(spare)
    {
    }

    void setKeys(std::span<Item> items, std::size_t depth) const
    {
        constexpr std::size_t ahead = 12;
        for (std::size_t index = 0; index < items.size() + ahead; ++index) {
            if (index < items.size() && column_.kind == Kind::String) {
                system::prefetch(table_.strings().from(items[index].address).data() + depth + 8);
            }
            if (index >= ahead) {
                items[index - ahead].key = chunkAt(items[index - ahead], depth).key ^ flip_;
            }
        }
    }

    /// The items are sorted by their keys at depth 0.
    void breakTies(const std::stop_token& stop) const
    {
        std::vector<Tie> ties;
        collectTies({items_, 0}, ties);
        const std::size_t grain = items_.size() < rowsInPiece ? ties.size() + 1 : ties.size() / 64 + 1;
        forEachPiece(ties.size(), grain, [&](Range piece) {
            const std::span<const Tie> own = std::span(ties).subspan(piece.start, piece.size);
            for (std::vector<Tie> open(own.begin(), own.end()); !open.empty();) {
                throwIfCancelled(stop);
                const Tie tie = open.back();
                open.pop_back();
                setKeys(tie.items, tie.depth);
                radixSort(tie.items, spare_ + (tie.items.data() - items_.data()), keyOfItem);
                collectTies(tie, open);
            }
        });
    }

private:
    /// Rows whose first `depth` stored bytes count as equal.
    struct Tie {
        std::span<Item> items;
        std::size_t depth;
    };

    Chunk chunkAt(const Item& item, std::size_t depth) const
    {
        if (column_.kind == Kind::Raw) {
            return chunkOfBytes(Bytes(table_.rowWithId(item.id) + column_.offset, column_.size).substr(depth, 8));
        }
        if (item.address == 0 && column_.nullable) {
            return {};
        }
        const Bytes part = table_.strings().partAt(item.address, {depth, 8 * unit_});
        if (unit_ == 2) {
            return chunkOfUtf16(part);
        }
        const Chunk chunk = chunkOfBytes(part);
        return {lowered(chunk.key), chunk.size};
    }

    void collectTies(const Tie& sorted, std::vector<Tie>& ties) const
    {
        forEachTie(sorted.items, [&](std::span<Item> equal) {
            const auto sharesFirstString = [&](const Item& item) { return item.address == equal.front().address; };
            if (equal.size() > 1 && (column_.kind == Kind::Raw || !std::ranges::all_of(equal, sharesFirstString))) {
                if (const std::size_t size = chunkAt(equal.front(), sorted.depth).size; size != 0) {
                    ties.push_back({equal, sorted.depth + size});
                }
            }
        });
    }

    const Table& table_;
    const Column& column_;
    std::size_t unit_;
    std::uint64_t flip_;
    std::span<Item> items_;
    Item* spare_;
};

} // namespace

QList<RowId> sortedIds(const Table& table, std::size_t column, bool descending, const std::stop_token& stop)
{
    const Column& sorted = table.column(column);
    const std::uint64_t flip = descending ? ~std::uint64_t{0} : 0;
    const Scratch<Item> room(2 * table.rowCount());
    const std::span<Item> items = room.items().first(table.rowCount());
    Item* const spare = items.data() + items.size();
    const TextSorter texts(table, sorted, flip, items, spare);

    forEachPiece(items.size(), rowsInPiece, [&](Range piece) {
        throwIfCancelled(stop);
        // A loop of loads alone, so that the cache misses of wide rows overlap.
        for (std::size_t row = piece.start; row < piece.end(); ++row) {
            items[row] = {sorted.kind == Kind::Raw ? 0 : sorted.bitsIn(table.row(row)), table.idAt(row), 0};
        }
        for (Item& item : items.subspan(piece.start, piece.size)) {
            item.address = static_cast<std::uint32_t>(table.strings().addressOf(item.key));
            item.key = sorted.isNumeric() ? rankOf(sorted, item.key) ^ flip : 0;
        }
        if (!sorted.isNumeric()) {
            texts.setKeys(items.subspan(piece.start, piece.size), 0);
        }
    });
    radixSort(items, spare, keyOfItem);
    if (!sorted.isNumeric()) {
        texts.breakTies(stop);
    }
    QList<RowId> ids(std::ssize(items));
    std::ranges::transform(items, ids.begin(), &Item::id);
    return ids;
}

} // namespace rowsmith
