#include "app/cli/diff_printer.h"
#include "app/cli/versions.h"

namespace rowsmith::cli {
namespace {

/// Git passes a path alone for an unmerged file. Otherwise the old and the new version follow, each as a file, a hash
/// and a mode, and for a renamed one its new path and a message.
class GitDiff final : public VersionsCommand {
public:
    Usage usage() override
    {
        return {"git-diff",
                "Be git's diff driver: print the cells that differ, and exit with 0",
                {{"ARGUMENTS", "", "What git passes to an external diff", &arguments_}, schemaOption(), entryOption()},
                {"git-diff -- Item2.tbl Item2.tbl . . Item2.new.tbl . ."}};
    }

    Status run() override
    {
        if (arguments_.size() == 1) {
            printLine(arguments_[0] + ": not merged");
            return Status::Done;
        }
        if (arguments_.size() < 7 || arguments_.size() > 9) {
            throw Error("git-diff takes the 1, 7 or 9 arguments that git passes; to compare two files, use diff");
        }
        const std::string path = arguments_[arguments_.size() == 7 ? 0 : 7];
        name = path;
        if (path != arguments_[0]) {
            printLine(path + ": renamed from " + arguments_[0]);
        }
        if (arguments_[1] == "/dev/null" || arguments_[4] == "/dev/null") {
            printLine(path + (arguments_[1] == "/dev/null" ? ": added" : ": removed"));
            return Status::Done;
        }
        std::vector<FileDifference> differences;
        try {
            const std::vector<TableFile> files = openVersions({arguments_[1], arguments_[4]});
            differences = compareFiles(path, files[0], files[1]);
        } catch (const Error& error) {
            // On any other status, git would drop the rest of the diff.
            printLine(path + ": cannot be compared: " + error.what());
        }
        printDifferences(differences);
        return Status::Done;
    }

private:
    std::vector<std::string> arguments_;
};

} // namespace

std::unique_ptr<Command> gitDiffCommand()
{
    return std::make_unique<GitDiff>();
}

} // namespace rowsmith::cli
