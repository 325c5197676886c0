#pragma once

#include "core/compare/table_diff.h"
#include "core/mods/conflict.h"

namespace rowsmith {

/// What it takes to bring their changes to a table into ours. It never changes once made.
class TableMerge {
public:
    TableMerge(const Table& base, const Table& ours, const Table& theirs, const std::stop_token& stop = {});

    const std::vector<Conflict>& conflicts() const { return conflicts_; }
    /// A line for each kind of their changes that our columns cannot take.
    const std::vector<std::string>& leftOut() const { return leftOut_; }

    /// Throws Error for a typed value that does not fit the conflict's column.
    Value typedValue(std::size_t conflict, const std::string& text) const;
    /// With a resolution for each conflict. `None` counts as `Ours`.
    void make(EditBuilder& edit, std::span<const Resolution> resolutions) const;

private:
    class Planner;

    struct Step {
        enum class Action : std::uint8_t { Write, CopyRow, Add, Remove, Move };

        Action action;
        std::uint32_t ourRow = noRow;
        std::uint32_t theirRow = noRow;
        /// For `Write`.
        const SlotPair* cell = nullptr;
        /// The conflict that decides whether it is taken.
        std::optional<std::size_t> conflict;
    };

    /// Ours, then theirs.
    SlotPairs sides_;
    PairBy by_;
    /// Those of one row lie together.
    std::vector<Step> steps_;
    /// By their row: ours that is the same row, or `noRow`.
    std::vector<std::uint32_t> ourRows_;
    std::size_t theirAppendedFrom_ = 0;
    std::vector<Conflict> conflicts_;
    std::vector<std::string> leftOut_;
};

} // namespace rowsmith
