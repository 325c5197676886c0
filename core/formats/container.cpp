#include "core/formats/container.h"

#include "core/bytes/error.h"

#include <fmt/format.h>

namespace rowsmith {

const Entry* Container::find(std::string_view path) const
{
    const auto found = std::ranges::find(entries(), path, &Entry::path);
    return found == entries().end() ? nullptr : &*found;
}

const Entry& Container::at(std::string_view path) const
{
    if (const Entry* const entry = find(path)) {
        return *entry;
    }
    const std::string_view parent = parentOf(path);
    if (!parent.empty() && find(parent) != nullptr && !find(parent)->isPack) {
        throw Error(fmt::format("there is no entry {}: entry {} is not a pack", inQuotes(path), parent));
    }
    const std::string_view holder = find(parent) != nullptr ? parent : "";
    const auto count = std::ranges::count(entries(), holder, [](const Entry& entry) { return parentOf(entry.path); });
    throw Error(fmt::format("there is no entry {}: {} has {}, counted from 0, and nested ones are written 0/1",
                            inQuotes(path), holder.empty() ? "the pack" : fmt::format("entry {}", holder), count));
}

} // namespace rowsmith
