#pragma once

#include "core/formats/image.h"
#include "core/table/edit_builder.h"

#include <functional>

namespace rowsmith {

class Container;
class SchemaCatalogue;
struct Schema;

/// Everything that decoding depends on.
struct Source {
    Blob content;
    /// The file's name without its folder; for an entry, the pack's.
    std::string name;
    std::shared_ptr<const Schema> schema;
    /// Where it lies in its pack: "11", "0/1". Empty for a whole file.
    std::string entry;
    /// Where schemas are found for it and its entries. May be null.
    std::shared_ptr<const SchemaCatalogue> catalogue;
};

/// A line of `info`.
struct Fact {
    std::string label;
    std::string value;
};

struct Problem {
    /// An error is something that the game or its server would trip over.
    enum class Severity : std::uint8_t { Error, Warning };

    Severity severity = Severity::Error;
    std::optional<Cell> cell;
    /// In the file as opened.
    std::optional<std::size_t> offset;
    std::string cause;
    /// A change that puts it right, for the table in which the problem was found.
    std::string fixLabel;
    std::function<void(EditBuilder&)> fix;
};

/// One decoded file: its table, and the rules by which any edit of that table becomes bytes again.
/// It never changes, and is used from several threads at once.
class Codec {
public:
    virtual ~Codec() = default;

    virtual const Table& original() const = 0;
    /// Null unless it is a pack, whose table is empty.
    virtual const Container* container() const { return nullptr; }
    virtual std::vector<Fact> facts() const = 0;

    /// For the original table, the result is the file as opened.
    virtual Image encode(const Table& table) const = 0;

    /// The same bytes, with anything else that only the panes need and that would slow a save.
    virtual Image encodeForViewing(const Table& table) const { return encode(table); }

    /// Adds to a user's change whatever the format makes follow from it. Throws Error to refuse it.
    virtual void completeEdit(EditBuilder& /*edit*/) const {}
    /// Throws Error if the format cannot take the step from `before` to `after`. Keys are already checked.
    virtual void checkEdit(const Table& /*before*/, const Table& /*after*/) const {}

    /// Faults that are particular to the format. Repeated keys are found elsewhere.
    virtual std::vector<Problem> findProblems(const Table& table) const = 0;
};

struct Format {
    std::string_view name;
    /// The bytes that its files start with; empty if there are none.
    Bytes magic;
    /// In lower case, without the dot.
    std::vector<std::string_view> extensions;
    /// Whether bytes with no magic are taken for this format, whatever their name, when a schema comes with them.
    bool (*fitsWithSchema)(Bytes bytes) = nullptr;
    /// It takes any bytes whose schema has a `header`.
    bool readsSchemaHeader = false;
    bool holdsTable = true;
    bool holdsTerrain = false;
    /// A file holds one language's texts, as an id and a string a row, and is named after the language.
    bool holdsTexts = false;
    /// The names of its columns say which table, or the texts, they refer to.
    bool refersByName = false;
    /// Where its header gives the size of a row, if it has a magic and does.
    Range rowSizeField;
    /// The rows that a file's first bytes announce, or nothing if the file is too short for them. It may throw Error.
    /// Null where only decoding tells.
    std::optional<std::size_t> (*countRows)(Bytes start, std::size_t fileSize) = nullptr;
    /// Throws an Error that names the offset.
    std::unique_ptr<const Codec> (*decode)(const Source& source) = nullptr;
};

/// For `Format::countRows`.
inline std::optional<std::size_t> rowsIfTheyFit(std::uint64_t count, std::uint64_t rowSize, std::size_t fileSize)
{
    return count <= fileSize / std::max<std::uint64_t>(rowSize, 1) ? std::optional<std::size_t>(count) : std::nullopt;
}

template <typename CodecType>
std::unique_ptr<const Codec> decodeWith(const Source& source)
{
    return std::make_unique<const CodecType>(source);
}

} // namespace rowsmith
