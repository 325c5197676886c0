#pragma once

#include "core/table/table.h"

namespace rowsmith {

class Image;

/// What kind of thing a byte belongs to. The hex pane colours by it.
enum class Part : std::uint8_t {
    Header,
    Descriptor,
    Name,
    Cell,
    Sample,
    Pointer,
    Length,
    String,
    Index,
    Padding,
    /// Of a pack, and not a table.
    Entry,
    Unknown
};

/// The smallest named thing that holds a byte. Places cover a file without gaps or overlaps.
struct Place {
    Part part = Part::Unknown;
    Range range;
    std::size_t section = 0;
    std::size_t item = 0;
    /// Which of the item's like things it is, where the section has a use for that.
    std::size_t detail = 0;
    /// The row that the bytes belong to or lead to, and the column if they are one cell's.
    std::optional<std::size_t> row;
    std::optional<std::size_t> column;
    /// The pool entry that the bytes are part of or point at.
    std::optional<std::size_t> string;
    /// Where the range starts in the table's row. Set only for bytes that may be typed over: the rest are derived.
    std::optional<std::size_t> rowOffset;
};

/// How two versions of a table tell that a row is the same one.
enum class RowIdentity : std::uint8_t { Id, Key, Content };

/// A stretch of an encoded file with one structure. Offsets count from its own start.
///
/// A section takes the table as an argument, and must stay right for any table that differs from the encoded one only
/// by edits that do not reshape the file. That is what makes a number's edit instant in the hex pane.
class Section {
public:
    explicit Section(std::string name) : name_(std::move(name)) {}
    virtual ~Section() = default;

    /// The same in every version of a file, so that versions can be aligned.
    const std::string& name() const { return name_; }
    virtual std::size_t size() const = 0;

    /// Some of the front of `range`, at least a byte: a view where they exist, else made in `scratch`.
    virtual Bytes read(const Table& table, Range range, std::string& scratch) const = 0;
    virtual Place locate(const Table& table, std::size_t offset) const = 0;
    virtual std::string describe(const Table& table, const Place& place) const;

    /// Where a row lies, or one of its cells, or a pool entry, if in this section. Not every cell has bytes of its own.
    virtual std::optional<Range> findRow(const Table& table, std::size_t row, std::optional<std::size_t> column) const;
    virtual std::optional<Range> findString(const Table& table, std::size_t entry) const;

    // An aligned compare matches the items of two versions, such as rows or strings. By default there is one.

    virtual std::size_t itemCount() const { return 1; }
    /// `itemCount()` gives the end.
    virtual std::size_t itemStart(std::size_t item) const { return item == 0 ? 0 : size(); }
    /// Whether all items have one size.
    virtual bool itemsAreEven() const { return false; }
    /// Whether items with equal bytes are the same item.
    virtual bool itemsAreTheirBytes() const { return false; }
    /// Whether each item is a row, or stands for one.
    virtual bool itemsAreRows() const { return itemsAreAllRows(); }
    /// Whether, further, each has its row's number.
    virtual bool itemsAreAllRows() const { return false; }
    /// The sizes of the parts that every item has, where an item's size varies. Parts are compared with each other.
    virtual std::vector<std::size_t> itemParts(const Table& table, std::size_t item) const;
    /// By default that of the row with the same number if items are rows, else the number itself.
    virtual std::uint64_t itemIdentity(const Table& table, std::size_t item, RowIdentity identity) const;
    virtual std::string describeItem(const Table& table, std::size_t item) const;
    /// For a pointer, a hash of what it leads to. One that leads to the same thing in both versions has only moved.
    virtual std::optional<std::uint64_t> target(const Table& table, const Place& place) const;

    /// If it is an entry of a pack: its path, and its own image, by which two versions of it are aligned.
    virtual std::string_view entry() const { return {}; }
    virtual const Image* innerImage() const { return nullptr; }

private:
    std::string name_;
};

/// One named thing whose bytes are given: a header field, a name, padding.
class FieldSection final : public Section {
public:
    FieldSection(Part part, std::string name, Blob bytes)
        : Section(std::move(name)), part_(part), bytes_(std::move(bytes))
    {
    }

    std::size_t size() const override { return bytes_.bytes.size(); }
    Bytes read(const Table& table, Range range, std::string& scratch) const override;
    Place locate(const Table& table, std::size_t offset) const override;

private:
    Part part_;
    Blob bytes_;
};

/// A number that is equal for rows that count as the same one.
std::uint64_t identityOfRow(const Table& table, std::size_t row, RowIdentity identity);

} // namespace rowsmith
