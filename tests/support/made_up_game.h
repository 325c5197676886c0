#pragma once

#include "tests/support/folder.h"
#include "tests/support/made_up_files.h"

namespace rowsmith::test {

/// A temporary folder whose `game/tbl` holds tables that refer to each other, and their texts in two languages.
///
/// Quest2 has the ids 1 to 3. Its worldZoneId is 10, 11 and the dangling 99, and its pushed_itemId01 5, none and none.
/// WorldZone has 10, named by a text, and 11, with only a string and the parent 10. Item2 has 0 and 5.
class MadeUpGame : public Folder {
public:
    MadeUpGame();

    QString tables() const { return path("game/tbl"); }
    QString table(const QString& name) const { return path("game/tbl/" + name); }

    static Ltex english();
    static Ltex german();
};

} // namespace rowsmith::test
