#include "core/workspace/uses.h"

#include "app/cli/hit_lines.h"
#include "core/workspace/table_names.h"

namespace rowsmith::cli {
namespace {

class UsesOfRow final : public Command {
public:
    Usage usage() override
    {
        return {"uses",
                "List the cells that refer to a row",
                {{"FOLDER", "", "A folder of tables", &path_},
                 {"TABLE", "", "The row's table, by its file's stem", &table_},
                 {"KEY", "", "The row's key, or its position where rows go by that", &key_}},
                {"uses tbl/ Item2 42"}};
    }

    Status run() override
    {
        const Workspace folder = Workspace::ofFolder(QString::fromStdString(path_));
        const TableNames names(folder);
        const TablePtr table = folder.requireTable(names.find(table_));
        const RowId row = rowIn(*table);
        const Uses uses = findUses(folder, table->id(), {&row, 1});
        for (const Hits& hits : uses.tables) {
            printHits(names.of(hits.table->id()), hits);
        }
        return reportUnread(uses.unread);
    }

private:
    RowId rowIn(const HeldTable& held) const
    {
        try {
            const std::vector<std::size_t> rows = rowsWithKey(held.table(), key_);
            if (rows.empty()) {
                throw Error("no row has the key " + inQuotes(key_));
            }
            return held.table().idAt(rows.front());
        } catch (const Error& error) {
            throw errorIn(held.id(), error);
        }
    }

    std::string path_;
    std::string table_;
    std::string key_;
};

} // namespace

std::unique_ptr<Command> usesCommand()
{
    return std::make_unique<UsesOfRow>();
}

} // namespace rowsmith::cli
