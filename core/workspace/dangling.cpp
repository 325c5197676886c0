#include "core/workspace/dangling.h"

namespace rowsmith {
namespace {

bool dangles(const Column& column, const char* row, const RowFinder& target)
{
    const std::uint64_t bits = column.bitsIn(row);
    return !Reference::isBlank(column, bits) && !target.find(integerOf(column, bits));
}

} // namespace

std::vector<std::vector<Dangling>> findDangling(const Table& table, std::span<const CheckedReference> references)
{
    std::vector<std::vector<Dangling>> found;
    for (const CheckedReference& checked : references) {
        found.push_back({{checked.reference.column, true}, {checked.reference.column, false}});
    }
    // Row by row, so that a wide table passes through the cache once.
    for (std::uint32_t row = 0; !references.empty() && row < table.rowCount(); ++row) {
        const char* const now = table.row(row);
        const char* const was = table.originalRow(table.idAt(row));
        for (std::size_t index = 0; index < references.size(); ++index) {
            const CheckedReference& checked = references[index];
            const Column& column = table.column(checked.reference.column);
            if (!dangles(column, now, *checked.rows)) {
                continue;
            }
            const bool isOld = was != nullptr && column.bitsIn(was) == column.bitsIn(now) &&
                               (checked.openedRows == checked.rows || dangles(column, was, *checked.openedRows));
            Dangling& group = found[index][isOld ? 1 : 0];
            group.rows.push_back(row);
            group.values.push_back(column.bitsIn(now));
        }
    }
    for (std::vector<Dangling>& groups : found) {
        std::erase_if(groups, [](const Dangling& group) { return group.rows.empty(); });
        for (Dangling& group : groups) {
            std::ranges::sort(group.values);
            group.values.erase(std::ranges::unique(group.values).begin(), group.values.end());
        }
    }
    return found;
}

} // namespace rowsmith
