#include "core/formats/container.h"

#include "core/bytes/error.h"

#include <fmt/format.h>

namespace rowsmith {
namespace {

/// File order: number by number, and a pack before its own entries.
bool comesBefore(std::string_view one, std::string_view other)
{
    const auto takeNumber = [](std::string_view& path) {
        const std::string_view digits = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(digits.size() + 1, path.size()));
        return std::pair(digits.size(), digits);
    };
    while (!one.empty() && !other.empty()) {
        if (const auto order = takeNumber(one) <=> takeNumber(other); std::is_neq(order)) {
            return std::is_lt(order);
        }
    }
    return !other.empty();
}

} // namespace

const Entry* Container::find(std::string_view path) const
{
    const auto found = std::ranges::lower_bound(entries(), path, comesBefore, &Entry::path);
    return found == entries().end() || found->path != path ? nullptr : &*found;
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
