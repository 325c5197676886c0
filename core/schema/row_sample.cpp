#include "core/schema/row_sample.h"

#include "core/bytes/error.h"
#include "core/bytes/radix_sort.h"

namespace rowsmith {

RowSample::RowSample(Bytes rows, std::size_t stride, const std::stop_token& stop) : varying_(stride, '\0')
{
    const std::size_t count = rows.size() / stride;
    const std::size_t step = count / 4'096 + 1;
    char* const varying = varying_.data();
    for (std::size_t index = 0; index < count; ++index) {
        throwIfCancelled(stop);
        const char* const row = rows.data() + index * stride;
        int news = 0;
        for (std::size_t at = 0; at < stride; ++at) {
            const int differing = row[at] ^ rows[at];
            news |= differing & ~varying[at];
            varying[at] = static_cast<char>(varying[at] | differing);
        }
        if (news != 0 || index % step == 0) {
            rows_.push_back(row);
        }
    }
}

std::vector<std::uint64_t> RowSample::values(Range bytes) const
{
    std::vector<std::uint64_t> values(rows_.size());
    std::ranges::transform(rows_, values.begin(),
                           [&](const char* row) { return loadNumber(row + bytes.start, bytes.size); });
    return values;
}

std::vector<std::uint64_t> RowSample::distinct(Range bytes) const
{
    std::vector<std::uint64_t> sorted = values(bytes);
    radixSort(std::span(sorted), [](std::uint64_t value) { return value; });
    sorted.erase(std::ranges::unique(sorted).begin(), sorted.end());
    return sorted;
}

} // namespace rowsmith
