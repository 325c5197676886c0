#pragma once

#include <cstdint>
#include <string>

namespace rowsmith {

/// Something that the two sides of a merge changed in different ways.
struct Conflict {
    enum class What : std::uint8_t {
        Cell,
        /// One side edited a row, and the other removed it or one of its blocks. Where rows go by position, it covers
        /// all the last rows that one side removed, and those that the other added after them.
        EditedAndRemoved,
        /// Two different rows were added under one key.
        AddedTwice,
        /// A pack's entry that is no table.
        Entry,
    };

    What what = What::Cell;
    /// Empty outside a pack.
    std::string entry;
    std::string key;
    /// For `Cell`.
    std::string column;
    std::string base;
    std::string ours;
    std::string theirs;
    bool canRenumber = false;

    /// One line with all of the above.
    std::string text() const;
};

struct Resolution {
    enum class Choice : std::uint8_t {
        None,
        Ours,
        Theirs,
        /// For a cell.
        Typed,
        /// Both new rows stay, and theirs gets a free key. Nothing that refers to it is changed.
        Renumber,
    };

    Choice choice = Choice::None;
    std::string text;
};

} // namespace rowsmith
