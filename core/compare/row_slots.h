#pragma once

#include "core/table/table.h"

#include <unordered_map>

namespace rowsmith {

/// One value that a row holds, whether or not the grid shows it.
struct Slot {
    enum class Part : std::uint8_t {
        Column,
        /// A byte, or bits of one, that no column names: `unk_0x0c`, `unk_0x02[3:5]`.
        Unnamed,
        /// Whether a length-prefixed string ends in a NUL: `name.nul`.
        FinalNul,
        /// Whether the row has a block: `height`.
        Block,
        /// A number of a block: `height[3][4]`. It is 0 in a row that lacks the block.
        Sample,
    };

    Part part = Part::Column;
    /// Its name and type. A sample's offset is within its block.
    Column type;
    /// The index of its column or block.
    std::size_t owner = 0;

    const std::string& name() const { return type.name; }
    Value valueIn(const Table& table, const char* row) const;
    std::string textIn(const Table& table, const char* row) const;
    /// Equal values give equal numbers.
    std::uint64_t hashIn(const Table& table, const char* row) const;
    /// What a new row holds.
    Value blank() const;
};

/// Everything that rows of one layout hold, each under a name of its own. Derived columns are left out.
class RowSlots {
public:
    explicit RowSlots(const Table& table);

    /// Each block is followed by its samples, and those come last.
    const std::vector<Slot>& all() const { return slots_; }
    /// Null if there is none.
    const Slot* find(const std::string& name) const;

private:
    void add(Slot::Part part, Column type, std::size_t owner = 0);
    void addUnnamed(const Layout& layout);

    std::vector<Slot> slots_;
    std::unordered_map<std::string, std::size_t> indexes_;
};

/// The bytes that an `unk_0x..` name means, even where a schema has since given them a name.
std::optional<Slot> unnamedSlot(const Layout& layout, const std::string& name);

inline std::uint64_t mixHash(std::uint64_t hash, std::uint64_t more)
{
    hash = (hash ^ more) * 0x9e37'79b9'7f4a'7c15;
    return hash ^ hash >> 32;
}

} // namespace rowsmith
