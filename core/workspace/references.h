#pragma once

#include "core/workspace/workspace.h"

namespace rowsmith {

/// A column whose numbers mean rows of another table.
struct Reference {
    std::size_t column = 0;
    /// For a text id, the text file of the workspace's language.
    TableId target;
    bool isText = false;
    /// Whether a blank, 0 or all ones, means no row even if the target has one with that number.
    bool blankIsNone = false;

    /// The number that a cell refers to, if any.
    std::optional<std::uint64_t> numberIn(const Column& source, std::uint64_t bits) const
    {
        return blankIsNone && isBlank(source, bits) ? std::nullopt : std::optional(integerOf(source, bits));
    }
    /// A blank never dangles.
    static bool isBlank(const Column& source, std::uint64_t bits) { return bits == 0 || bits == source.mask(); }
};

/// By a schema's `ref`, else by the format's naming rule, in column order. A column whose target is absent is left
/// out. It loads no target, but for packs in which a `ref` has to be looked for.
std::vector<Reference> referencesOf(const Workspace& workspace, const HeldTable& table);

/// The target, or null if it is damaged or has a key that no number can mean.
TablePtr targetOf(const Workspace& workspace, const Reference& reference);

} // namespace rowsmith
