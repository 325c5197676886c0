#include "tests/core/specimens/specimen.h"
#include "tests/support/made_up_files.h"

namespace rowsmith::test {
namespace {

using namespace std::string_literals;

std::vector<Specimen> make()
{
    const Ltex oddPool{.rows = {{1, PoolAt{13}}, {2, PoolAt{0}}, {3, PoolAt{2}}, {4, PoolAt{0}}},
                       .pool = u"stone\0unused\0stone\0"s};
    const Ltex oddValues{.version = 9,
                         .language = 77,
                         .names = {u"", u"a name of more than one line", u"\xd800"},
                         .rows = {{0, u"\xd800 \xfffd{d800}"}, {3, u"\xfeff"}, {3, u"twice"}}};
    return {
        {"canonical.bin", greetings().bytes()},
        {"ids out of order.bin", Ltex{.rows = {{9, u"last"}, {2, u"first"}, {5, u"last"}}}.bytes()},
        {"no rows.bin", Ltex().bytes()},
        {"no rows, trailing bytes.bin", Ltex{.trailing = "end"}.bytes()},
        {"trailing bytes.bin", Ltex{.rows = greetings().rows, .trailing = "stray"}.bytes()},
        {"odd values and header.bin", oddValues.bytes()},
        {.name = "odd pool.bin", .bytes = oddPool.bytes(), .keepsPool = true},
    };
}

const bool registered = registerSpecimens({.format = "WildStar text table", .movesRows = true, .make = make});

} // namespace
} // namespace rowsmith::test
