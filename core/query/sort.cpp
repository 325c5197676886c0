#include "core/query/sort.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "core/bytes/radix_sort.h"

#include <QString>
#include <QtEndian>

namespace rowsmith {
namespace {

constexpr std::size_t rowsInPiece = 8'192;

/// A number whose unsigned order is the order of the values.
std::uint64_t rankOf(const Column& column, std::uint64_t bits)
{
    const std::uint64_t sign = std::uint64_t{1} << (column.width() - 1);
    if (column.kind == Kind::Float) {
        return (bits & sign) != 0 ? ~bits & column.mask() : bits | sign;
    }
    return column.kind == Kind::Signed || column.show == Show::Signed ? bits ^ sign : bits;
}

void foldCase(std::string& text)
{
    unsigned allBits = 0;
    for (char& byte : text) {
        allBits |= static_cast<unsigned char>(byte);
        byte = static_cast<char>(byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte);
    }
    if (allBits >= 0x80) {
        text = QString::fromStdString(text).toCaseFolded().toStdString();
    }
}

/// The bytes that each row of a string or raw column sorts by.
class SortTexts {
public:
    SortTexts(const Table& table, const Column& column, const std::stop_token& stop)
        : arenas_(table.rowCount() / rowsInPiece + 1), ends_(table.rowCount())
    {
        forEachPiece(table.rowCount(), rowsInPiece, [&](Range rows) {
            throwIfCancelled(stop);
            std::string arena;
            std::string text;
            for (std::size_t row = rows.start; row < rows.end(); ++row) {
                if (column.kind == Kind::Raw) {
                    arena.append(table.row(row) + column.offset, column.size);
                } else if (const std::optional<Bytes> stored = table.stringIn(table.row(row), column)) {
                    text.clear();
                    table.strings().encoding().appendText(stored->substr(0, longestCompared), text);
                    foldCase(text);
                    arena += text;
                }
                ends_[row] = static_cast<std::uint32_t>(arena.size());
            }
            arenas_[rows.start / rowsInPiece] = std::move(arena);
        });
    }

    /// What is left of a row's text after `depth` bytes.
    Bytes after(std::size_t row, std::size_t depth) const
    {
        const std::size_t start =
            std::min<std::size_t>((row % rowsInPiece == 0 ? 0 : ends_[row - 1]) + depth, ends_[row]);
        return Bytes(arenas_[row / rowsInPiece]).substr(start, ends_[row] - start);
    }

private:
    /// Bounds the copies when very many cells share one huge string.
    static constexpr std::size_t longestCompared = 4'096;

    std::vector<std::string> arenas_;
    std::vector<std::uint32_t> ends_;
};

/// Keys the rows by the 8 bytes at `depth` and sorts them. Returns whether any text goes on past those.
bool sortByChunk(std::span<Ranked> rows, const SortTexts& texts, std::size_t depth, std::uint64_t flip)
{
    bool longer = false;
    for (Ranked& row : rows) {
        const Bytes rest = texts.after(row.index, depth);
        row.key =
            qToBigEndian<quint64>(rest.empty() ? 0 : loadNumber(rest.data(), std::min<std::size_t>(rest.size(), 8))) ^
            flip;
        longer = longer || rest.size() > 8;
    }
    sortByKey(rows);
    return longer;
}

/// A round for every 8 bytes, each on just the rows that still tie.
void sortByText(std::span<Ranked> rows, const SortTexts& texts, std::uint64_t flip, const std::stop_token& stop)
{
    std::vector<std::span<Ranked>> ties{rows};
    for (std::size_t depth = 0; !ties.empty(); depth += 8) {
        throwIfCancelled(stop);
        const std::size_t grain = rows.size() < rowsInPiece ? ties.size() : std::max<std::size_t>(ties.size() / 16, 1);
        std::vector<std::vector<std::span<Ranked>>> found(ties.size() / grain + 1);
        forEachPiece(ties.size(), grain, [&](Range piece) {
            for (const std::span<Ranked> tie : std::span(ties).subspan(piece.start, piece.size)) {
                if (sortByChunk(tie, texts, depth, flip)) {
                    forEachTie(tie, [&](std::span<Ranked> still) {
                        if (still.size() > 1) {
                            found[piece.start / grain].push_back(still);
                        }
                    });
                }
            }
        });
        ties.clear();
        for (const auto& some : found) {
            ties.insert(ties.end(), some.begin(), some.end());
        }
    }
}

} // namespace

std::vector<RowId> sortedIds(const Table& table, std::size_t column, bool descending, const std::stop_token& stop)
{
    const Column& sorted = table.column(column);
    const std::uint64_t flip = descending ? ~std::uint64_t{0} : 0;
    std::vector<Ranked> rows(table.rowCount());
    forEachPiece(rows.size(), 4 * rowsInPiece, [&](Range piece) {
        for (std::size_t row = piece.start; row < piece.end(); ++row) {
            const std::uint64_t rank = sorted.isNumeric() ? rankOf(sorted, sorted.bitsIn(table.row(row))) : 0;
            rows[row] = {rank ^ flip, static_cast<std::uint32_t>(row)};
        }
    });
    if (sorted.isNumeric()) {
        sortByKey(rows);
    } else {
        sortByText(rows, SortTexts(table, sorted, stop), flip, stop);
    }
    throwIfCancelled(stop);
    std::vector<RowId> ids(rows.size());
    std::ranges::transform(rows, ids.begin(), [&](const Ranked& row) { return table.idAt(row.index); });
    return ids;
}

} // namespace rowsmith
