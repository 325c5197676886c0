#include "tests/core/specimens/specimen.h"
#include "tests/support/made_up_files.h"

namespace rowsmith::test {
namespace {

using namespace std::string_literals;

std::vector<Specimen> make()
{
    using enum Ntf::Type;
    const Ntf nuls{.types = {String, String, Bool},
                   .rows = {{u"\0"s, u"in\0side"s, 2}, {u"ended\0"s, u"\0first\0"s, 0}, {u"ended", u"\xd800", 255}}};
    return {
        {"every type.NTF", potions().bytes()},
        {"integer key.NTF", potions().bytes(), std::string(potionsSchema)},
        {"string key.NTF", potions().bytes(), "key: name\nfields: [{name: name, column: 1}, {name: tier, type: u8}]"},
        {"final and embedded NULs.ntf", nuls.bytes()},
        // The value ends in a NUL, so a cell with no final NUL of its own cannot take it.
        {.name = "two final NULs.NTF",
         .bytes = Ntf{.types = {String}, .rows = {{u"twice\0\0"s}, {u"none"}}}.bytes(),
         .refusesSomeEdits = true},
        {"no strings.NTF", Ntf{.types = {I8, F32}, .rows = {{1, 0x7fc00001}, {1, -0.0F}}}.bytes()},
        {"no rows.NTF", Ntf{.types = potions().types}.bytes()},
    };
}

const bool registered = registerSpecimens({.format = "Closers NTF", .make = make});

} // namespace
} // namespace rowsmith::test
