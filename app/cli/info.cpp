#include "app/cli/command.h"
#include "core/formats/pack_listing.h"

#include <fmt/format.h>

namespace rowsmith::cli {
namespace {

class Info final : public Command {
public:
    Usage usage() override
    {
        return {"info",
                "Show a file's format, header, sizes, and columns or entries",
                {{"FILE", "", "A table or a pack", &path_}, schemaOption(), entryOption()},
                {"info Item2.tbl", "info arms_data.xlc --schema arms.yaml"}};
    }

    Status run() override
    {
        const TableFile file = openAny(path_);
        const Table& table = file.table();
        printLine(fmt::format("{:<24}{}", "File", path_));
        for (const auto& [label, value] : file.facts()) {
            printLine(fmt::format("{:<24}{}", label, value));
        }
        if (file.isPack()) {
            printEntries(file);
        }
        if (!file.holdsTable()) {
            return Status::Done;
        }
        printLine("");
        printLine(fmt::format("{:>6}  {:<10} {}", "offset", "type", "column"));
        for (const Column& column : table.columns()) {
            const std::string offset = table.layout().traits().variableRows ? "-" : fmt::format("{:#x}", column.offset);
            printLine(fmt::format("{:>6}  {:<10} {}", offset, column.typeName(), column.name));
        }
        return Status::Done;
    }

private:
    static void printEntries(const TableFile& pack)
    {
        constexpr std::string_view line = "{:<8} {:>10} {:>10} {:>6} {:>8}  {:<26} {}";
        printLine("");
        printLine(fmt::format(line, "entry", "offset", "bytes", "id", "rows", "kind", "name"));
        for (const auto& [entry, name, kind, isTable] : listEntries(pack)) {
            std::string rows;
            if (isTable) {
                const TableFile table = TableFile::ofEntryOrBytes(pack.source(), entry);
                rows = table.damage() ? "damaged" : std::to_string(table.table().rowCount());
            }
            printLine(fmt::format(line, entry.path, fmt::format("{:#x}", entry.range.start), entry.range.size,
                                  entry.id ? std::to_string(*entry.id) : "", rows, kind, name));
        }
    }

    std::string path_;
};

} // namespace

std::unique_ptr<Command> infoCommand()
{
    return std::make_unique<Info>();
}

} // namespace rowsmith::cli
