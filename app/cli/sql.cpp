#include "core/query/sql.h"

#include "app/cli/save_options.h"

#include <fmt/format.h>

namespace rowsmith::cli {
namespace {

class Sql final : public Command {
public:
    Usage usage() override
    {
        return {"sql",
                "Query or change a table with SQL",
                {{"PATH", "", "A table, which SQL knows by the file's stem", &path_},
                 {"STATEMENT", "", "SELECT, UPDATE, INSERT or DELETE; several are parted by semicolons", &statement_},
                 {"--format", "csv|tsv|jsonl", "Of a query's rows; by default OUT's extension, else csv", &formatName_},
                 saving_.outputOption("Where to write the changed file, or a query's rows"),
                 saving_.inPlaceOption(),
                 schemaOption(),
                 entryOption()},
                {"sql Item2.tbl 'SELECT ID, maxStackCount FROM Item2 WHERE maxStackCount > 1'",
                 "sql Item2.tbl 'UPDATE Item2 SET maxStackCount = maxStackCount * 2' -o Item2.new.tbl"}};
    }

    Status run() override
    {
        const std::optional<ExportFormat> format = formatFromOption(formatName_);
        const SqlOutcome outcome = runOn(open(path_));
        for (const auto& [name, change] : outcome.changes) {
            saving_.require(fmt::format("this statement ({})", change.summary()));
            saving_.save(change.after(), path_);
            (outcome.rows ? printMessage : printLine)(change.summary());
        }
        if (const std::optional<std::string>& output = saving_.output();
            outcome.rows && outcome.changes.empty() && output) {
            outcome.rows->writeToFile(QString::fromStdString(*output), format);
        } else if (outcome.rows) {
            outcome.rows->write(format.value_or(ExportFormat::Csv), print);
        }
        return Status::Done;
    }

private:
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
