#pragma once

#include "core/formats/codec.h"
#include "core/formats/string_pool.h"
#include "core/schema/header_layout.h"

namespace rowsmith::ogre {

constexpr Padding xlcePadding{.alignment = 16, .atLeast = 1};

/// All that follows the header of a Tactics Ogre table, with the rules for rebuilding it: rows, pool and padding.
class TableBody {
public:
    /// `rows` lies within the file and holds whole rows. Each byte of a row that no field names is a column.
    TableBody(const Source& source, Range rows, std::size_t stride, Padding padding = xlcePadding);

    const Table& original() const { return pool_.original(); }
    std::vector<Fact> facts() const;

    /// Adds the rows and what follows them to a builder that stands at the first row.
    Image finish(const Table& table, ImageBuilder& out) const;
    void checkEdit(const Table& before, const Table& after) const;
    std::vector<Problem> findProblems(const Table& table) const;

private:
    TableBody(const Source& source, Range rows, Padding padding, const Table& table);

    Bytes tail() const { return file_.bytes.substr(poolRange_.end()); }
    bool tailIsPadding() const;
    /// Why the pool cannot move, if bytes that no field names may point into it.
    std::optional<std::string> findAnchor(const Table& table) const;

    Blob file_;
    Range rows_;
    Padding padding_;
    Range poolRange_;
    StringPool pool_;
    /// This file's loader turns every string field into a pointer, even one of 0.
    bool nullReadsAsMagic_;
};

} // namespace rowsmith::ogre
