#pragma once

#include "core/compare/file_diff.h"

namespace rowsmith {

/// How a patch names a row.
struct RowName {
    enum class By : std::uint8_t {
        /// `42`, or `42#2` for the second row with that key.
        Key,
        /// `@17`
        Position,
        /// `+17`: a row that the patch adds to a table with no key. The number is only a label.
        Label,
    };

    By by = By::Key;
    std::string key;
    /// Which of the rows with the key, from 1; or the position or label.
    std::size_t number = 1;

    /// As a patch writes it.
    std::string text() const;
    auto operator<=>(const RowName&) const = default;
};

struct PatchLine {
    enum class Verb : std::uint8_t { Set, Add, Remove, Move, Where };
    enum class Place : std::uint8_t { Last, First, After };

    Verb verb = Verb::Set;
    RowName row;
    /// These are for `Set` and `Where`. A `Set` with no old text takes whatever the cell holds.
    std::string column;
    std::optional<std::string> oldText;
    std::string newText;
    /// The values are written in quotes even if they need none.
    bool isText = false;
    /// These are for `Add` and `Move`.
    Place place = Place::Last;
    RowName anchor;
    /// In the text that it was read from, counted from 1.
    std::size_t number = 0;
};

struct TablePatch {
    TableName name;
    /// The key's column, if rows are named by key.
    std::string key;
    /// How many rows the table had, if it has no key and rows come, go or move.
    std::optional<std::size_t> rowCount;
    std::vector<PatchLine> lines;
    std::size_t number = 0;
};

/// Changes to the cells of some tables. docs/mods.md describes its text.
struct Patch {
    /// Where it was read from, for messages.
    std::string path;
    std::vector<TablePatch> tables;
};

/// Throws an Error that names `path` and the line.
Patch parsePatch(std::string_view text, std::string path = {});
Patch readPatch(const QString& path);

std::string patchText(const Patch& patch);
/// Throws Error if a patch of this many bytes is past the limit.
void requirePatchSize(std::size_t size);
/// Throws Error, also if `path` is a binary file.
void writePatch(const Patch& patch, const QString& path);

/// Throws Error unless `name` is a relative path that stays within a folder on any system.
void requireNameWithinFolder(std::string_view name);

} // namespace rowsmith
