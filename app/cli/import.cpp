#include "core/exchange/import.h"

#include "app/cli/save_options.h"
#include "core/workspace/folder_exchange.h"

namespace rowsmith::cli {
namespace {

class Import final : public Command {
public:
    Usage usage() override
    {
        return {
            "import",
            "Update and add rows from CSV, TSV or JSON Lines",
            {{"FILE", "", "A table, or a folder", &path_},
             {"DATA", "", "The rows; JSON Lines if it ends in .jsonl, else CSV or TSV. For a folder, a folder of those",
              &dataPath_},
             {"--replace", "", "Make the rows exactly DATA's", &replace_},
             {"--encoding", "NAME", "Of DATA, if it is not UTF-8 and has no BOM", &encoding_},
             saving_.outputOption("Where to write the changed file; for a folder, a folder"),
             saving_.inPlaceOption(),
             schemaOption(),
             entryOption()},
            {"import Item2.tbl items.csv -o Item2.imported.tbl",
             "import Item2.tbl items.csv --encoding windows-1252 --replace --in-place"}};
    }

    Status run() override
    {
        saving_.require("import");
        const ImportOptions options{.replace = replace_, .encoding = encoding_.value_or("")};
        if (isFolder(path_)) {
            const Workspace folder = Workspace::ofFolder(QString::fromStdString(path_));
            const FolderChange changes = importFolder(folder, QString::fromStdString(dataPath_), options);
            saving_.save(folder, changes);
            std::ranges::for_each(summariesOf(folder, changes), printLine);
            return Status::Done;
        }
        const PendingChange change = importFile(open(path_), QString::fromStdString(dataPath_), options);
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
