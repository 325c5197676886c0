#include "core/formats/text_limits.h"

#include "core/bytes/error.h"
#include "core/bytes/limits.h"
#include "core/bytes/parallel.h"
#include "core/bytes/system.h"

#include <fmt/format.h>

#include <atomic>

namespace rowsmith {
namespace {

/// For each stretch of the pool, a size that no string starting in it exceeds: up to the first NUL after the stretch.
std::vector<std::uint32_t> boundsOfStretches(Bytes pool, std::size_t stretch, std::size_t unit)
{
    std::vector<std::uint32_t> bounds(alignUp(pool.size(), stretch) / stretch);
    forEachPiece(bounds.size(), 4'096, [&](Range piece) {
        constexpr std::size_t ahead = 8;
        constexpr std::size_t cacheLine = 64;
        for (std::size_t index = piece.start; index < piece.end(); ++index) {
            const auto from = [&](std::size_t offset) { return pool.substr(std::min(offset, pool.size()), stretch); };
            system::prefetch(from((index + ahead) * stretch).data());
            system::prefetch(from((index + ahead) * stretch + cacheLine).data());
            bounds[index] = static_cast<std::uint32_t>(stretch + beforeNul(from((index + 1) * stretch), unit).size());
        }
    });
    // Where the next stretch has no NUL, a string runs on through it.
    for (std::size_t index = bounds.size() - 1; index-- > 0;) {
        if (bounds[index] == 2 * stretch) {
            bounds[index] = static_cast<std::uint32_t>(stretch + bounds[index + 1]);
        }
    }
    return bounds;
}

/// False means only that the strings must be measured.
bool isSurelyWithinLimits(const Table& table, Range pool, std::size_t textLimit)
{
    const std::size_t share = textLimit / (table.rowCount() * table.layout().stringColumns().size());
    const auto shift = std::bit_width(std::min(share, limits::stringSize) / 8 * 7) - 1;
    const std::vector<std::uint32_t> bounds =
        boundsOfStretches(table.strings().from(pool.start).substr(0, pool.size), std::size_t{1} << shift,
                          table.strings().encoding().unit());
    const std::size_t longest = std::ranges::max(bounds);
    if (longest > limits::stringSize || longest <= share) {
        return longest <= limits::stringSize;
    }
    std::atomic<std::size_t> total = 0;
    forEachPiece(table.rowCount(), 32'768, [&](Range rows) {
        std::size_t sum = 0;
        for (const std::size_t index : table.layout().stringColumns()) {
            const Column& column = table.column(index);
            const char* const first = table.originalRow(0) + column.offset;
            for (std::size_t row = rows.start; row < rows.end(); ++row) {
                const std::uint64_t handle = loadNumber(first + row * table.stride(), column.size);
                const std::size_t offset = table.strings().addressOf(handle) - pool.start;
                sum += offset < pool.size ? bounds[offset >> shift] : 0;
            }
        }
        total += sum;
    });
    return total <= textLimit;
}

} // namespace

void requireTextWithinLimits(const Table& table, Range pool, std::size_t rowsOffset)
{
    const std::size_t textLimit = limits::textSize(table.rowCount() * table.stride() + pool.size);
    if (pool.size == 0 || table.rowCount() == 0 || table.layout().stringColumns().empty() ||
        isSurelyWithinLimits(table, pool, textLimit)) {
        return;
    }
    std::size_t total = 0;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        for (const std::size_t index : table.layout().stringColumns()) {
            const Column& column = table.column(index);
            const std::size_t offset = rowsOffset + row * table.stride() + column.offset;
            const std::size_t size = table.stringIn(table.row(row), column).value_or("").size();
            total += size;
            if (size > limits::stringSize) {
                throw Error::atOffset(offset, fmt::format("the string of {} has {}, past the limit of {}",
                                                          table.nameOf({row, index}), counted(size, "byte"),
                                                          withThousands(limits::stringSize)));
            }
            if (total > textLimit) {
                throw Error::atOffset(offset, fmt::format("cells share long strings so often that by row {} their text "
                                                          "is past the limit of {} for a table of this size",
                                                          row, counted(textLimit, "byte")));
            }
        }
    }
}

void requireShortKeys(const Table& table)
{
    const Column* const key = table.layout().key();
    for (std::size_t row = 0; key != nullptr && key->kind == Kind::String && row < table.rowCount(); ++row) {
        if (const std::size_t size = table.stringIn(table.row(row), *key).value_or("").size(); size > limits::keySize) {
            throw Error(fmt::format("the key has {}, past the limit of {}", counted(size, "byte"),
                                    withThousands(limits::keySize)))
                .at(fmt::format("row {}, {}", row, key->name));
        }
    }
}

} // namespace rowsmith
