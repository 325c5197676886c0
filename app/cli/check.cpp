#include "app/cli/command.h"
#include "core/bytes/file.h"
#include "core/workspace/baseline.h"

#include <QFileInfo>

#include <fmt/format.h>

namespace rowsmith::cli {
namespace {

class Check final : public Command {
public:
    Usage usage() override
    {
        return {"check",
                "Read files whole and list what the game would trip over",
                {{"PATH", "", "Tables, or folders, in which references are checked too", &paths_},
                 {"--baseline", "PATH", "List only the warnings that this file or folder lacks, and fail on them",
                  &baselinePath_},
                 schemaOption(),
                 entryOption()},
                {"check tbl/", "check Item2.tbl Spell4.tbl", "check Item2.new.tbl --baseline Item2.tbl"}};
    }

    Status run() override
    {
        schema();
        if (baselinePath_) {
            baseline_.emplace(QString::fromStdString(*baselinePath_));
        }
        for (const std::string& path : paths_) {
            if (!picksTable() && isFolder(path)) {
                checkFolder(path);
                continue;
            }
            for (const QString& file : filesIn({path})) {
                ++files_;
                checkFile(file);
            }
        }
        printLine(fmt::format("{}: {}, {}", counted(files_, "file"), counted(errors_, "error"),
                              counted(warnings_, baseline_ ? "new warning" : "warning")));
        if (unreadable_) {
            return Status::Failed;
        }
        return errors_ != 0 || (baseline_ && warnings_ != 0) ? Status::Found : Status::Done;
    }

private:
    void checkFolder(const std::string& path)
    {
        if (baseline_ && !baseline_->isFolder()) {
            throw Error("this is a folder, so its baseline must be one too").in(path);
        }
        const Workspace folder =
            Workspace::ofFolder(QString::fromStdString(path), QString::fromStdString(baselinePath_.value_or("")));
        const Listing own = Listing::below(QString::fromStdString(path));
        files_ += own.files().size();
        for (const FolderProblem& found : ProblemFinder().find(folder)) {
            const FilePtr file = folder.listing().find(found.id);
            // In a file that only the baseline has, a mod can do no more than leave references dangling.
            if (!own.find(found.id) && !found.dangling) {
                continue;
            }
            if (found.table) {
                report(file->path(), file->name(), found);
            } else {
                checkFile(file->path());
            }
        }
        for (const TablePtr& table : folder.loadAll().tables) {
            for (const std::string& notice : table->file().notices()) {
                printMessage(folder.listing().find(table->id())->path().toStdString() + ": " + notice);
            }
        }
    }

    void checkFile(const QString& path)
    {
        bool isRead = false;
        try {
            Blob content = readFile(path);
            isRead = true;
            for (const FolderProblem& found : problemsOfFile(path, decode(path, std::move(content)))) {
                report(path, QFileInfo(path).fileName(), found);
            }
        } catch (const Error& error) {
            printMessage(error.what());
            unreadable_ = unreadable_ || !isRead;
            ++errors_;
        }
    }

    /// `name` is the file's path from its folder.
    void report(const QString& path, const QString& name, const FolderProblem& found)
    {
        const bool isError = found.problem.severity == Problem::Severity::Error;
        std::string cause = found.problem.cause;
        if (baseline_ && !isError) {
            const std::optional<std::vector<std::uint64_t>> values = baseline_->novelty(name, found);
            if (!values) {
                return;
            }
            if (found.dangling) {
                cause += "; new: " + exampleValues(found.table->table().column(found.dangling->column), *values);
            }
        }
        ++(isError ? errors_ : warnings_);
        printLine(
            fmt::format("{}: {}: {}: {}", path.toStdString(), found.place(), isError ? "error" : "warning", cause));
    }

    std::vector<std::string> paths_;
    std::optional<std::string> baselinePath_;
    std::optional<Baseline> baseline_;
    std::size_t files_ = 0;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
    bool unreadable_ = false;
};

} // namespace

std::unique_ptr<Command> checkCommand()
{
    return std::make_unique<Check>();
}

} // namespace rowsmith::cli
