#include "tests/core/specimens/specimen.h"
#include "tests/support/made_up_files.h"

namespace rowsmith::test {
namespace {

using namespace std::string_literals;
using Text = Xlce::Text;

constexpr std::string_view everyTypeSchema = "fields:\n"
                                             "  - {name: low, type: 'bits[0:3]'}\n"
                                             "  - {name: high, type: 'bits[5:8]'}\n"
                                             "  - {name: small, type: i8, count: 2, offset: 2}\n"
                                             "  - {name: half, type: f16}\n"
                                             "  - {name: flag, type: bool8}\n"
                                             "  - {name: blob, type: 'raw[3]'}\n"
                                             "  - {name: wide, type: f64}\n"
                                             "  - {name: big, type: i64}\n"
                                             "  - {name: first, type: str_ofs64}\n"
                                             "  - {name: second, type: str_ofs64}\n";

std::vector<Specimen> make()
{
    const std::string schema(weaponsSchema);
    const auto rows = weapons().rows;
    const Xlce everyType{.rowSize = 42,
                         .rows = {{std::string(26, '\xff'), Text{"\xef\xa3\xbc\x02\x02\x01\x02\x08z"}, Xlce::Null()},
                                  {"abcdefghijklmnopqrstuvwxyz"s, Text{"\x9f{\n"}, Text{""}}}};
    const Xlce oddPool{.rowSize = 12,
                       .rows = {weapon(1, 1, PoolAt{13}), weapon(2, 2, PoolAt{0}), weapon(3, 3, PoolAt{2}),
                                weapon(4, 4, Xlce::Null())},
                       .pool = "stone\0unused\0stone\0"s};
    Xlce oddPoolAndTail = oddPool;
    oddPoolAndTail.tail = std::string(40, '\0');
    return {
        {"canonical.xlc", weapons().bytes(), schema},
        {"every type.xlc", everyType.bytes(), std::string(everyTypeSchema)},
        {"string key.xlc", weapons().bytes(), "key: name\nfields: [{name: name, type: str_ofs64, offset: 4}]"},
        {"undocumented.xlc", Xlce{.rowSize = 9, .rows = {{"abcdefghi"s}, {std::string(9, '\0')}}}.bytes()},
        {"no rows.xlc", Xlce{.rowSize = 12}.bytes(), schema},
        {"zero magic, late rows.xlc",
         Xlce{.magic = std::string(4, '\0'), .rowSize = 12, .rows = rows, .gap = "gap"}.bytes(), schema},
        {"no padding.xlc", Xlce{.rowSize = 12, .rows = rows, .tail = ""}.bytes(), schema},
        {"long padding.xlc", Xlce{.rowSize = 12, .rows = rows, .tail = std::string(40, '\0')}.bytes(), schema},
        {.name = "odd pool.xlc", .bytes = oddPool.bytes(), .schema = schema, .keepsPool = true},
        {.name = "odd pool and tail.xlc",
         .bytes = oddPoolAndTail.bytes(),
         .schema = schema,
         .keepsPool = true,
         .refusesSomeEdits = true},
        {.name = "undocumented pool.xlc", .bytes = weapons().bytes(), .keepsPool = true, .refusesSomeEdits = true},
    };
}

const bool registered = registerSpecimens({.format = "Tactics Ogre xlce", .make = make});

} // namespace
} // namespace rowsmith::test
