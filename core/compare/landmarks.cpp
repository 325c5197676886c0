#include "core/compare/landmarks.h"

#include "core/bytes/radix_sort.h"

namespace rowsmith {
namespace {

constexpr std::size_t mostLandmarks = 4;
constexpr std::size_t rowsTried = 2'048;

/// Some of the rows, given as (hash, row), that share their hash with another.
std::vector<Ranked> lookalikes(std::vector<Ranked> rows)
{
    sortByKey(rows);
    std::vector<Ranked> tied;
    forEachTie(std::span(rows), [&](std::span<const Ranked> tie) {
        const std::size_t count = std::min(tie.size(), rowsTried - tied.size());
        tied.insert(tied.end(), tie.begin(), tie.begin() + static_cast<std::ptrdiff_t>(count));
    });
    return tied;
}

std::size_t distinctHashes(std::vector<Ranked> rows)
{
    sortByKey(rows);
    return rows.size() - std::ranges::unique(rows, {}, &Ranked::key).size();
}

} // namespace

std::vector<const Slot*> chooseLandmarks(const Table& table, std::span<const Slot* const> candidates)
{
    const auto refined = [&](std::vector<Ranked> rows, const Slot& slot) {
        for (Ranked& row : rows) {
            row.key = mixHash(row.key, slot.hashIn(table, table.row(row.index)));
        }
        return rows;
    };
    std::vector<Ranked> rows(table.rowCount());
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
        rows[row] = {0, row};
    }
    std::vector<const Slot*> landmarks;
    while (landmarks.size() < mostLandmarks) {
        const std::vector<Ranked> tied = lookalikes(rows);
        // Even a lone row needs one, to be told from the rows of a later version.
        std::size_t most = landmarks.empty() ? 0 : distinctHashes(tied);
        const Slot* best = landmarks.empty() && !candidates.empty() ? candidates.front() : nullptr;
        for (auto slot = candidates.begin(); slot != candidates.end() && most < tied.size(); ++slot) {
            if (const std::size_t count = distinctHashes(refined(tied, **slot)); count > most) {
                most = count;
                best = *slot;
            }
        }
        if (best == nullptr) {
            break;
        }
        landmarks.push_back(best);
        rows = refined(std::move(rows), *best);
    }
    return landmarks;
}

} // namespace rowsmith
