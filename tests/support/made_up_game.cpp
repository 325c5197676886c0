#include "tests/support/made_up_game.h"

namespace rowsmith::test {

MadeUpGame::MadeUpGame()
{
    write("game/tbl/Quest2.tbl",
          Tbl{.columns = {{u"ID"},
                          {u"localizedTextIdTitle"},
                          {u"worldZoneId"},
                          {u"pushed_itemId01"},
                          {u"objectId"},
                          {u"spell4Id"}},
              .rows = {{1, 100, 10, 5, 10, 7}, {2, 101, 11, 0, 0, 7}, {3, 0, 99, 0xffff'ffff, 0, 7}}}
              .bytes());
    write("game/tbl/WorldZone.tbl",
          Tbl{.columns = {{u"ID"}, {u"note", Tbl::Type::String}, {u"localizedTextIdName"}, {u"worldZoneIdParent"}},
              .rows = {{10, u"cold", 102, 0}, {11, u"Test\tcave", 0, 10}}}
              .bytes());
    write("game/tbl/Item2.tbl",
          Tbl{.columns = {{u"ID"}, {u"weight", Tbl::Type::F32}}, .rows = {{0, 10.0F}, {5, 0.8F}}}.bytes());
    write("game/tbl/Object.tbl", Tbl{.columns = {{u"ID"}}, .rows = {{1}}}.bytes());
    write("game/tbl/en-US.bin", english().bytes());
    write("game/tbl/de-DE.bin", german().bytes());
}

Ltex MadeUpGame::english()
{
    return {.rows = {{100, u"Find $(item=5) for $1n"},
                     {101, u"A <b>lost</b> lantern"},
                     {102, u"Frost Hollow"},
                     {103, u"Spare"},
                     {104, u""}}};
}

Ltex MadeUpGame::german()
{
    return {.rows = {{100, u"Für $1n: $(item=5)"}, {101, u"Eine <b>Laterne"}, {102, u""}, {200, u"Nur hier"}}};
}

} // namespace rowsmith::test
