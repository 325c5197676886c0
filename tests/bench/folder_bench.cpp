// Times what the window asks of a folder that holds Quest2.tbl, and prints each piece of work with its milliseconds.

#include "core/workspace/labeller.h"
#include "core/workspace/problems.h"
#include "core/workspace/uses.h"

#include <QElapsedTimer>

#include <fmt/format.h>

namespace rowsmith {
namespace {

void report(std::string_view name, const std::function<void()>& work)
{
    QElapsedTimer clock;
    clock.start();
    work();
    fmt::print("{}\t{}\n", name, static_cast<double>(clock.nsecsElapsed()) / 1e6);
}

void labelEveryReference(const Labeller& labeller, const Table& table, std::size_t count)
{
    for (std::size_t row = 0; count != 0; row = (row + 1) % table.rowCount()) {
        for (std::size_t column = 0; column < table.columns().size() && count != 0; ++column) {
            if (const std::uint64_t bits = table.column(column).bitsIn(table.row(row));
                bits != 0 && labeller.reference(column)) {
                labeller.label(column, bits);
                --count;
            }
        }
    }
}

void measure(const QString& folder)
{
    report("list the folder, with row counts", [&] {
        const Workspace listed = Workspace::ofFolder(folder);
        std::ranges::for_each(listed.files(), &FolderFile::summary);
    });
    Workspace workspace = Workspace::ofFolder(folder);
    const TableId quests = TableId::of(folder + "/Quest2.tbl");
    report("load what Quest2 refers to", [&] { const Labeller loading(workspace, quests); });
    const Labeller labeller(workspace, quests);
    report("100,000 labels", [&] { labelEveryReference(labeller, workspace.table(quests)->table(), 100'000); });

    ProblemFinder finder;
    report("find all problems", [&] { finder.find(workspace); });
    report("change a key and its uses", [&] {
        for (const auto& [table, change] : changeKeyAndUses(workspace, quests, 0, "900000")) {
            workspace.setOpen(table->id().path, change.after());
        }
    });
    report("find problems after that", [&] { finder.find(workspace); });
}

} // namespace
} // namespace rowsmith

int main(int argc, char** argv)
{
    try {
        rowsmith::measure(argc == 2 ? argv[1] : "");
        return 0;
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 2;
    }
}
