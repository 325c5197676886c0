#include "core/schema/schema_search.h"
#include "tests/core/specimens/specimen.h"
#include "tests/support/made_up_files.h"

namespace rowsmith::test {
namespace {

using namespace std::string_literals;

std::vector<Specimen> makePgrs()
{
    const std::string twoRows = "PGRS\x06\0\x02\0abcdefABCDEF"s;
    return {
        {"padded.pgrs", twoRows + std::string(12, '\0')},
        {"named.pgrs", twoRows + std::string(12, '\0'), "fields: [{name: scene, type: u16, offset: 2}]"},
        {"no padding.pgrs", twoRows},
        {"no rows.pgrs", "PGRS\x06\0\0\0"s + std::string(8, '\0')},
    };
}

std::vector<Specimen> makeOwnHeaders()
{
    const std::string named = "header:\n"
                              "  magic: [0x89, 0x49]\n"
                              "  row_offset: {offset: 2, type: u8}\n"
                              "  row_count: {offset: 6, type: i16}\n"
                              "  row_size: {offset: 4, type: u8}\n"
                              "fields: [{name: name, type: str_ofs64, offset: 1}]\n";
    const auto withNamesAt = [](std::uint64_t first, std::uint64_t second) {
        return "\x89I\x0a?\x09?\x02\0??a"s + littleEndian(first, 8) + "b" + littleEndian(second, 8) + "Axe\0Bow\0"s;
    };
    return {
        {"entry_unit_1", littleEndian(1, 8) + std::string(8, '\0') + "abcdefgh" + std::string(24, '\0'),
         findSchemaFor("entry_unit_7.pack", "1").found->text},
        {"strings.dat", withNamesAt(28, 32), named},
        {.name = "odd pool.dat", .bytes = withNamesAt(32, 28), .schema = named, .keepsPool = true},
        {.name = "fixed count.tbl",
         .bytes = "abcdefghijkl",
         .schema = "header: {row_count: 3, row_size: 4, row_offset: 0}",
         .refusesSomeEdits = true},
    };
}

const bool pgrsRegistered = registerSpecimens({.format = "Tactics Ogre pgrs", .make = makePgrs});
const bool registered = registerSpecimens({.format = "Table with its own header", .make = makeOwnHeaders});

} // namespace
} // namespace rowsmith::test
