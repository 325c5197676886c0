#include "app/cli/hit_lines.h"

#include <fmt/format.h>

namespace rowsmith::cli {

void printHits(const std::string& table, const Hits& hits)
{
    const std::string name = printable(table);
    std::vector<std::string> columns;
    for (const Column& column : hits.table->table().columns()) {
        columns.push_back(printable(column.name));
    }
    for (const Cell& cell : hits.cells) {
        print(fmt::format("{}\t{}\t{}\t{}\n", name, printable(hits.rowName(cell.row)), columns[cell.column],
                          printable(hits.valueOf(cell))));
    }
}

Status reportUnread(const std::vector<Error>& unread)
{
    for (const Error& error : unread) {
        printMessage(std::string("passed over ") + error.what());
    }
    return unread.empty() ? Status::Done : Status::Failed;
}

} // namespace rowsmith::cli
