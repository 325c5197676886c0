#include "app/cli/command.h"

#include <fmt/format.h>

namespace rowsmith::cli {
namespace {

class Info final : public Command {
public:
    Usage usage() override
    {
        return {"info",
                "Show a file's format, header, columns and sizes",
                {{"FILE", "", "A table", &path_}, schemaOption()},
                {"info Item2.tbl", "info arms_data.xlc --schema arms.yaml"}};
    }

    Status run() override
    {
        const TableFile file = open(path_);
        const Table& table = file.table();
        printLine(fmt::format("{:<24}{}", "File", path_));
        for (const auto& [label, value] : file.facts()) {
            printLine(fmt::format("{:<24}{}", label, value));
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
    std::string path_;
};

} // namespace

std::unique_ptr<Command> infoCommand()
{
    return std::make_unique<Info>();
}

} // namespace rowsmith::cli
