// Reads a table on one thread while another edits it, with no snapshot. Its test passes only if that is reported, which
// shows that the core is instrumented and that no suppression hides a race in it.

#include "tests/support/tables.h"

#include <thread>

int main()
{
    using namespace rowsmith::test;
    rowsmith::TableFile file = decoded(creatures());
    const rowsmith::Edit edit = setCell(file, 0, "cost", "11");
    const std::jthread reader([&] { columnText(file, "cost"); });
    file.revert(edit);
}
