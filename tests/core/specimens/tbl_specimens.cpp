#include "tests/core/specimens/specimen.h"
#include "tests/support/made_up_files.h"

#include <functional>

namespace rowsmith::test {
namespace {

using namespace std::string_literals;

std::string creaturesWith(const std::function<void(Tbl&)>& alter)
{
    Tbl table = creatures();
    alter(table);
    return table.bytes();
}

std::vector<Specimen> make()
{
    const Tbl numbers{.columns = {{u"ID"}, {u"x", Tbl::Type::F32}, {u"y"}}, .rows = {{9, 1.0F, -1}, {0, 2.0F, 3}}};
    const Tbl oddPool{.columns = {{u"ID"}, {u"text", Tbl::Type::String}},
                      .rows = {{1, PoolAt{13}}, {2, PoolAt{0}}, {3, PoolAt{2}}, {4, PoolAt{0}}},
                      .pool = u"stone\0unused\0stone\0"s};
    const auto oddValues = [](Tbl& table) {
        table.rows[0] = {1, u"\xd800 \xfffd{d800}", -1, 0x7fc00001, 2, -1, u"\xfeff"};
        table.rows[1][3] = -0.0F;
        table.columns[2].flags = 0xdeadbeef;
        table.filler = '\x5a';
    };
    return {
        {"canonical.tbl", creatures().bytes()},
        {"no strings.tbl", numbers.bytes()},
        {"no rows.tbl", creaturesWith([](Tbl& table) { table.rows.clear(); })},
        {"no rows, trailing bytes.tbl", Tbl{.columns = numbers.columns, .trailing = "end"}.bytes()},
        {"trailing bytes.tbl", creaturesWith([](Tbl& table) { table.trailing = "stray"; })},
        {"odd values and header.tbl", patched(patched(creaturesWith(oddValues), 4, 7, 4), 88, 0xabcdef, 8)},
        {"repeated id.tbl", creaturesWith([](Tbl& table) { table.rows[2][0] = 1; })},
        {"wrong lookup.tbl", creaturesWith([](Tbl& table) { table.lookup = {2, 1, 0, 77}; })},
        {"no lookup.tbl", creaturesWith([](Tbl& table) { table.omitsLookup = true; })},
        {.name = "odd pool.tbl", .bytes = oddPool.bytes(), .keepsPool = true},
    };
}

const bool registered = registerSpecimens({.format = "WildStar table", .make = make});

} // namespace
} // namespace rowsmith::test
