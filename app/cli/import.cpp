#include "core/exchange/import.h"

#include "app/cli/save_options.h"

namespace rowsmith::cli {
namespace {

class Import final : public Command {
public:
    Usage usage() override
    {
        return {"import",
                "Update and add rows from CSV, TSV or JSON Lines",
                {{"FILE", "", "A table", &path_},
                 {"DATA", "", "The rows; JSON Lines if it ends in .jsonl, else CSV or TSV", &dataPath_},
                 {"--replace", "", "Make the rows exactly DATA's", &replace_},
                 {"--encoding", "NAME", "Of DATA, if it is not UTF-8 and has no BOM", &encoding_},
                 saving_.outputOption(),
                 saving_.inPlaceOption(),
                 schemaOption(),
                 entryOption()},
                {"import Item2.tbl items.csv -o Item2.imported.tbl",
                 "import Item2.tbl items.csv --encoding windows-1252 --replace --in-place"}};
    }

    Status run() override
    {
        saving_.require("import");
        const PendingChange change = importFile(open(path_), QString::fromStdString(dataPath_),
                                                {.replace = replace_, .encoding = encoding_.value_or("")});
        saving_.save(change.after(), path_);
        printLine(change.summary());
        return Status::Done;
    }

private:
    std::string path_;
    std::string dataPath_;
    bool replace_ = false;
    std::optional<std::string> encoding_;
    SaveOptions saving_;
};

} // namespace

std::unique_ptr<Command> importCommand()
{
    return std::make_unique<Import>();
}

} // namespace rowsmith::cli
