#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

/// Writers of game files that share no code with the codecs, so that they can judge them.
namespace rowsmith::test {

std::string littleEndian(std::uint64_t value, std::size_t size);
/// The bytes with a number written over some of them.
std::string patched(std::string bytes, std::size_t offset, std::uint64_t value, std::size_t size);

/// A string cell that points this many code units into the pool.
struct PoolAt {
    std::size_t units;
};

/// A WildStar table. With the defaults, it is what the game's own tools write.
struct Tbl {
    enum class Type : std::uint8_t { U32 = 3, F32 = 4, Bool = 11, U64 = 20, String = 130 };
    struct Column {
        std::u16string name;
        Type type = Type::U32;
        std::uint32_t flags = 0x18;
    };
    /// An integer is the cell's bits, whatever its type.
    using Cell = std::variant<std::int64_t, float, std::u16string, PoolAt>;

    std::u16string name = u"Creatures";
    std::vector<Column> columns;
    std::vector<std::vector<Cell>> rows;
    /// The start of the pool, NULs included. The rows' own strings follow it.
    std::u16string pool;
    /// Stands in for the right lookup.
    std::optional<std::vector<std::uint32_t>> lookup;
    /// Whether LookupOffset is 0 and no lookup follows, as in files made for the server alone.
    bool omitsLookup = false;
    /// Fills the bytes of a row that alignment leaves over.
    char filler = '\0';
    std::string trailing;

    std::string bytes() const;
};

/// Columns ID, name, cost, speed, tame, flags and note. Ids 1, 2 and 5; rows 0 and 2 share the note "wild".
Tbl creatures();

/// A Tactics Ogre table. With the defaults, it is what the game's own tools write.
struct Xlce {
    /// A string field with its own copy in the pool.
    struct Text {
        std::string stored;
    };
    struct Null {};
    /// A plain string is bytes of the row.
    using Field = std::variant<std::string, Text, PoolAt, Null>;

    std::string magic = "xlce";
    std::size_t rowSize = 0;
    std::vector<std::vector<Field>> rows;
    /// Lies between the header and the rows.
    std::string gap;
    /// The start of the pool, NULs included. The rows' own strings follow it.
    std::string pool;
    /// Stands in for the padding.
    std::optional<std::string> tail;

    std::string bytes() const;
};

/// A row of `weaponsSchema`.
std::vector<Xlce::Field> weapon(std::uint16_t id, std::uint16_t attack, Xlce::Field name);
/// Dagger, Spear and Bow, with ids 1, 2 and 3.
Xlce weapons();
constexpr std::string_view weaponsSchema = "name: weapons\n"
                                           "row_size: 12\n"
                                           "key: id\n"
                                           "fields:\n"
                                           "  - {name: id, type: u16}\n"
                                           "  - {name: attack, type: i16}\n"
                                           "  - {name: name, type: str_ofs64}\n";

/// A Tactics Ogre pack. Within another pack, the game's tools follow it with 16 zeros.
std::string pakd(const std::vector<std::string>& entries, const std::vector<std::uint32_t>& ids = {});

/// A WildStar text table. With the defaults, it is what the game's own tools write.
struct Ltex {
    struct Row {
        std::uint32_t id;
        std::variant<std::u16string, PoolAt> text;
    };

    std::uint32_t version = 4;
    std::uint32_t language = 1;
    std::uint32_t locale = 1033;
    std::array<std::u16string, 3> names{u"en-US", u"en", u"English"};
    std::vector<Row> rows;
    /// The start of the pool, NULs included. The rows' own strings follow it.
    std::u16string pool;
    std::string trailing;

    std::string bytes() const;
};

/// Ids 2, 5, 9 and 30. The first and the third share "Hello", the second is empty, and the last has markup.
Ltex greetings();

/// A Closers table.
struct Ntf {
    enum class Type : std::uint8_t { I8 = 2, I16 = 4, I32 = 5, String = 8, F32 = 9, I64 = 11, Bool = 12 };
    /// A string is written as it is, so a final NUL is part of it.
    using Cell = std::variant<std::int64_t, float, std::u16string>;

    std::vector<Type> types;
    std::vector<std::vector<Cell>> rows;

    std::string bytes() const;
};

/// The columns of `potionsSchema`, one of each type and a second string. Only row 1's name has a final NUL.
Ntf potions();
constexpr std::string_view potionsSchema = "name: potions\n"
                                           "key: id\n"
                                           "fields: [{name: id}, {name: name}, {name: tier}, {name: stack},\n"
                                           "  {name: weight}, {name: price}, {name: bound}, {name: note}]\n";

} // namespace rowsmith::test
