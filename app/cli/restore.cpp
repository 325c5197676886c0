#include "app/cli/command.h"
#include "app/cli/diff_printer.h"
#include "core/bytes/backups.h"
#include "core/bytes/file.h"

#include <QFileInfo>

#include <fmt/format.h>

namespace rowsmith::cli {
namespace {

class Restore final : public Command {
public:
    Usage usage() override
    {
        return {"restore",
                "List the earlier versions of a file, compare one with it, or put one back",
                {{"FILE", "", "A file that Rowsmith has overwritten", &path_},
                 {"VERSION", "", "A number from the list, first or last; without it, they are listed", &version_},
                 {"--diff", "", "Only print what has changed since that version", &diff_},
                 {"-o,--output", "OUT", "Write that version here, and leave FILE as it is", &output_},
                 schemaOption(),
                 entryOption()},
                {"restore Item2.tbl", "restore Item2.tbl first --diff", "restore Item2.tbl 1"}};
    }

    Status run() override
    {
        if ((!version_ && (diff_ || output_)) || (diff_ && output_)) {
            throw Error("give a VERSION, and with it either --diff or -o OUT");
        }
        if (picksTable() && !diff_) {
            throw Error("a whole file is restored; --schema and --entry are for --diff");
        }
        const std::vector<EarlierVersion> versions = Backups(path()).versions();
        if (!version_) {
            list(versions);
            return Status::Done;
        }
        const EarlierVersion& version = chosen(versions, *version_);
        if (diff_) {
            return compare(version);
        }
        const std::string target = output_.value_or(path_);
        Backups(QString::fromStdString(target)).restore(version);
        printLine(fmt::format("{} now holds version {}", target, version.number));
        return Status::Done;
    }

private:
    QString path() const { return QString::fromStdString(path_); }

    void list(const std::vector<EarlierVersion>& versions) const
    {
        for (const EarlierVersion& version : versions) {
            print(fmt::format("{}\t{}\t{}\n", version.number,
                              version.written.toLocalTime().toString("yyyy-MM-dd HH:mm:ss").toStdString(),
                              counted(version.size, "byte")));
        }
        if (versions.empty()) {
            const Error none("no earlier version is kept");
            if (!QFileInfo(path()).isFile()) {
                throw Error("there is no such file, and " + none.cause()).in(path_);
            }
            printMessage(none.in(path_).what());
        }
    }

    const EarlierVersion& chosen(const std::vector<EarlierVersion>& versions, const std::string& name) const
    {
        for (const EarlierVersion& version : versions) {
            if (name == "first" || name == std::to_string(version.number) ||
                (name == "last" && &version == &versions.back())) {
                return version;
            }
        }
        throw Error(fmt::format("no version {} is kept; without one, restore lists them", inQuotes(name))).in(path_);
    }

    Status compare(const EarlierVersion& version)
    {
        const TableFile now = openAny(path_);
        const std::vector<FileDifference> differences =
            compareFiles(now.source().name, decode(path(), Backups::read(version)), now);
        printDifferences(differences);
        return differences.empty() ? Status::Done : Status::Found;
    }

    std::string path_;
    std::optional<std::string> version_;
    std::optional<std::string> output_;
    bool diff_ = false;
};

} // namespace

std::unique_ptr<Command> restoreCommand()
{
    return std::make_unique<Restore>();
}

} // namespace rowsmith::cli
