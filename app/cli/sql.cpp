#include "core/query/sql.h"

#include "app/cli/save_options.h"
#include "core/workspace/folder_sql.h"

#include <fmt/format.h>

namespace rowsmith::cli {
namespace {

class Sql final : public Command {
public:
    Usage usage() override
    {
        return {"sql",
                "Query or change tables with SQL",
                {{"PATH", "", "A table or a folder; SQL knows a table by its file's stem", &path_},
                 {"STATEMENT", "", "SELECT, UPDATE, INSERT or DELETE; several are parted by semicolons", &statement_},
                 {"--format", "csv|tsv|jsonl", "Of a query's rows; by default OUT's extension, else csv", &formatName_},
                 saving_.outputOption("Where to write the changed file (for a folder, a folder), or a query's rows"),
                 saving_.inPlaceOption(),
                 schemaOption(),
                 entryOption()},
                {"sql Item2.tbl 'SELECT ID, maxStackCount FROM Item2 WHERE maxStackCount > 1'",
                 "sql Item2.tbl 'UPDATE Item2 SET maxStackCount = maxStackCount * 2' -o Item2.new.tbl"}};
    }

    Status run() override
    {
        const std::optional<ExportFormat> format = formatFromOption(formatName_);
        if (isFolder(path_)) {
            runOnFolder(format);
        } else {
            runOnFile(format);
        }
        return Status::Done;
    }

private:
    void runOnFile(std::optional<ExportFormat> format)
    {
        const SqlOutcome outcome = runOn(open(path_));
        for (const auto& [name, change] : outcome.changes) {
            saving_.require(fmt::format("this statement ({})", change.summary()));
            saving_.save(change.after(), path_);
            (outcome.rows ? printMessage : printLine)(change.summary());
        }
        writeRows(outcome.rows, format, outcome.changes.empty());
    }

    void runOnFolder(std::optional<ExportFormat> format) const
    {
        const Workspace folder = Workspace::ofFolder(QString::fromStdString(path_));
        const FolderSqlOutcome outcome = runFolderSql(folder, statement_);
        if (!outcome.changes.empty()) {
            const std::vector<std::string> summaries = summariesOf(folder, outcome.changes);
            saving_.require(fmt::format("this statement ({})", fmt::join(summaries, "; ")));
            saving_.save(folder, outcome.changes);
            std::ranges::for_each(summaries, outcome.rows ? printMessage : printLine);
        }
        writeRows(outcome.rows, format, outcome.changes.empty());
    }

    void writeRows(const std::optional<QueryResult>& rows, std::optional<ExportFormat> format, bool outputIsFree) const
    {
        if (const std::optional<std::string>& output = saving_.output(); rows && outputIsFree && output) {
            rows->writeToFile(QString::fromStdString(*output), format);
        } else if (rows) {
            rows->write(format.value_or(ExportFormat::Csv), print);
        }
    }

    SqlOutcome runOn(const TableFile& file) const
    {
        const std::string name = sqlTableName(file.source());
        try {
            return runSql({{name}, [&](const std::string&) { return SqlTable{file}; }}, statement_);
        } catch (const Error& error) {
            throw error.in(path_);
        }
    }

    std::string path_;
    std::string statement_;
    std::optional<std::string> formatName_;
    SaveOptions saving_;
};

} // namespace

std::unique_ptr<Command> sqlCommand()
{
    return std::make_unique<Sql>();
}

} // namespace rowsmith::cli
