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
    std::array<char16_t, 8> wide{};
    copyBytes(units, reinterpret_cast<char*>(wide.data()));
    std::array<char, 8> narrow{};
    std::ranges::transform(wide, narrow.begin(), [](char16_t unit) { return static_cast<char>(unit); });
    if (std::reduce(wide.begin(), wide.end(), 0, std::bit_or()) < 0x80) {
        return {qToBigEndian<quint64>(lowered(std::bit_cast<std::uint64_t>(narrow))), units.size() == 16 ? 16U : 0U};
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
    TextSorter(const Table& table, const Column& column, std::uint64_t flip)
        : table_(table), column_(column), unit_(table.strings().encoding().unit()), flip_(flip)
    {
    }

    void setKeys(std::span<Item> items, std::size_t depth) const
    {
        constexpr std::size_t ahead = 12;
        for (std::size_t index = 0; index < items.size() + ahead; ++index) {
            if (index < items.size() && column_.kind == Kind::String) {
                const char* const start = table_.strings().from(items[index].address).data();
                system::prefetch(start, 1, depth + 19);
                system::prefetch(start, 1, depth);
                system::prefetch(start, table_.strings().isPrefixed() ? 1 : 0);
            }
            if (index >= ahead) {
                items[index - ahead].key = chunkAt(items[index - ahead], depth).key ^ flip_;
            }
        }
    }

    /// The items are sorted by their keys at depth 0.
    void breakTies(std::span<Item> items, Item* spare, const std::stop_token& stop) const
    {
        std::vector<Tie> ties;
        collectTies({items, 0}, ties);
        const std::size_t grain = items.size() < rowsInPiece ? ties.size() + 1 : ties.size() / 64 + 1;
        forEachPiece(ties.size(), grain, [&](Range piece) {
            const std::span<const Tie> own = std::span(ties).subspan(piece.start, piece.size);
            for (std::vector<Tie> open(own.begin(), own.end()); !open.empty();) {
                throwIfCancelled(stop);
                const Tie tie = open.back();
                open.pop_back();
                setKeys(tie.items, tie.depth);
                radixSort(tie.items, spare + (tie.items.data() - items.data()), keyOfItem);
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
};

/// Sorts a long table in parts, each a range of keys, so that the room it needs stays small and in the cache.
class RowSorter {
public:
    RowSorter(const Table& table, const Column& column, bool descending, const std::stop_token& stop)
        : table_(table), column_(column), flip_(descending ? ~std::uint64_t{0} : 0), texts_(table, column, flip_),
          stop_(stop)
    {
    }

    QList<RowId> run() const
    {
        QList<RowId> result(std::ssize(table_.order()));
        const std::span<RowId> ids(result.data(), table_.rowCount());
        const std::vector<std::size_t> starts = divide(ids);
        forEachPiece(starts.size() - 1, 1, [&](Range part) {
            sort(ids.subspan(starts[part.start], starts[part.end()] - starts[part.start]));
        });
        return result;
    }

private:
    static constexpr std::size_t rowsInPart = 80'000;

    void loadKeys(std::span<const RowId> ids, std::span<Item> items) const
    {
        throwIfCancelled(stop_);
        // A loop of loads alone, so that the cache misses of wide rows overlap.
        for (std::size_t at = 0; at < ids.size(); ++at) {
            items[at] = {column_.kind == Kind::Raw ? 0 : column_.bitsIn(table_.rowWithId(ids[at])), ids[at], 0};
        }
        for (Item& item : items) {
            item.address = static_cast<std::uint32_t>(table_.strings().addressOf(item.key));
            item.key = column_.isNumeric() ? column_.rankOf(item.key) ^ flip_ : 0;
        }
        if (!column_.isNumeric()) {
            texts_.setKeys(items, 0);
        }
    }

    /// The keys at which one part ends and the next begins, from a sample of the rows.
    std::vector<std::uint64_t> chooseLimits() const
    {
        constexpr std::size_t samplesInPart = 32;
        // Dividing reads each key once more, which a few parts do not repay.
        const std::size_t parts =
            table_.rowCount() < 3 * rowsInPart ? 1 : std::min<std::size_t>(table_.rowCount() / rowsInPart, 256);
        std::vector<RowId> ids(parts == 1 ? 0 : parts * samplesInPart);
        for (std::size_t nth = 0; nth < ids.size(); ++nth) {
            ids[nth] = table_.idAt(nth * table_.rowCount() / ids.size());
        }
        std::vector<Item> sample(ids.size());
        loadKeys(ids, sample);
        std::ranges::sort(sample, {}, keyOfItem);
        std::vector<std::uint64_t> limits;
        for (std::size_t nth = samplesInPart; nth < sample.size(); nth += samplesInPart) {
            limits.push_back(sample[nth].key);
        }
        return limits;
    }

    /// Fills `ids` part by part, each in file order. Returns where the parts start, and the last one's end.
    std::vector<std::size_t> divide(std::span<RowId> ids) const
    {
        const std::vector<std::uint64_t> limits = chooseLimits();
        std::vector<std::uint8_t> parts(ids.size());
        forEachPiece(limits.empty() ? 0 : ids.size(), rowsInPiece, [&](Range rows) {
            const Scratch<Item> room(rows.size);
            loadKeys(table_.order().subspan(rows.start, rows.size), room.items());
            std::ranges::transform(room.items(), &parts[rows.start], [&](const Item& item) {
                // A search by halves with no branch to mispredict.
                std::size_t part = 0;
                for (std::size_t step = std::bit_floor(limits.size()); step != 0; step /= 2) {
                    const std::size_t further = std::min(part + step, limits.size());
                    part = limits[further - 1] <= item.key ? further : part;
                }
                return static_cast<std::uint8_t>(part);
            });
        });
        std::vector<std::size_t> starts(limits.size() + 2);
        for (const std::uint8_t part : parts) {
            ++starts[part + 1U];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        std::vector<std::size_t> next = starts;
        for (std::size_t row = 0; row < ids.size(); ++row) {
            ids[next[parts[row]]++] = table_.idAt(row);
        }
        return starts;
    }

    void sort(std::span<RowId> ids) const
    {
        const Scratch<Item> room(2 * ids.size());
        const std::span<Item> items = room.items().first(ids.size());
        Item* const spare = items.data() + items.size();
        forEachPiece(ids.size(), rowsInPiece / 4, [&](Range piece) {
            loadKeys(ids.subspan(piece.start, piece.size), items.subspan(piece.start, piece.size));
        });
        radixSort(items, spare, keyOfItem);
        if (!column_.isNumeric()) {
            texts_.breakTies(items, spare, stop_);
        }
        std::ranges::transform(items, ids.begin(), &Item::id);
    }

    const Table& table_;
    const Column& column_;
    std::uint64_t flip_;
    TextSorter texts_;
    const std::stop_token& stop_;
};

} // namespace

QList<RowId> sortedIds(const Table& table, const Column& column, bool descending, const std::stop_token& stop)
{
    return RowSorter(table, column, descending, stop).run();
}

} // namespace rowsmith
