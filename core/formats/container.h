#pragma once

#include "core/bytes/bytes.h"

#include <map>
#include <optional>
#include <vector>

namespace rowsmith {

/// A file within a pack.
struct Entry {
    /// "11", or "0/1" within a nested pack; always from the outermost one.
    std::string path;
    /// In the container that lists it.
    Range range;
    std::optional<std::uint32_t> id;
    bool isPack = false;
    /// Why an entry that starts as a pack cannot be read as one.
    std::string fault;
};

/// New bytes for entries, by path. None lies within another.
using Replacements = std::map<std::string, Blob, std::less<>>;

/// What the codec of a pack offers in place of a table.
class Container {
public:
    virtual ~Container() = default;

    /// In file order, each nested pack followed by its own.
    virtual const std::vector<Entry>& entries() const = 0;
    /// The pack rebuilt around new bytes for some entries. The others keep theirs. Throws Error.
    virtual Blob rebuild(const Replacements& replacements) const = 0;

    /// Null if there is none.
    const Entry* find(std::string_view path) const;
    /// Throws an Error that says which entries there are.
    const Entry& at(std::string_view path) const;
};

/// The path of the pack that holds an entry; empty for the outermost.
inline std::string_view parentOf(std::string_view path)
{
    return path.substr(0, path.find('/') == std::string_view::npos ? 0 : path.rfind('/'));
}

} // namespace rowsmith
