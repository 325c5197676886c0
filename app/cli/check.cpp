#include "app/cli/command.h"
#include "core/bytes/error.h"
#include "core/bytes/file.h"

#include <fmt/format.h>

namespace rowsmith::cli {
namespace {

class Check final : public Command {
public:
    Usage usage() override
    {
        return {"check",
                "Read files whole and list what the game would trip over",
                {{"PATH", "", "Tables, or folders of them", &paths_}, schemaOption(), entryOption()},
                {"check tbl/", "check Item2.tbl Spell4.tbl"}};
    }

    Status run() override
    {
        schema();
        bool unreadable = false;
        const QStringList paths = filesIn(paths_);
        for (const QString& path : paths) {
            try {
                check(path, readFile(path));
            } catch (const Error& error) {
                printMessage(error.what());
                unreadable = true;
                ++errors_;
            }
        }
        printLine(fmt::format("{}: {}, {}", counted(static_cast<std::size_t>(paths.size()), "file"),
                              counted(errors_, "error"), counted(warnings_, "warning")));
        if (unreadable) {
            return Status::Failed;
        }
        return errors_ == 0 ? Status::Done : Status::Found;
    }

private:
    void check(const QString& path, Blob content)
    {
        try {
            const TableFile file = decode(path, std::move(content));
            for (const Problem& problem : file.findProblems()) {
                const bool isError = problem.severity == Problem::Severity::Error;
                ++(isError ? errors_ : warnings_);
                printLine(fmt::format("{}: {}: {}: {}", path.toStdString(), placeOf(problem, file.table()),
                                      isError ? "error" : "warning", problem.cause));
            }
        } catch (const Error& error) {
            printMessage(error.what());
            ++errors_;
        }
    }

    std::vector<std::string> paths_;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
};

} // namespace

std::unique_ptr<Command> checkCommand()
{
    return std::make_unique<Check>();
}

} // namespace rowsmith::cli
