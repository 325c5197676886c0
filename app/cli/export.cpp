#include "core/exchange/export.h"

#include "app/cli/save_options.h"
#include "core/bytes/error.h"
#include "core/exchange/pack_export.h"
#include "core/exchange/sql_values.h"
#include "core/workspace/folder_exchange.h"

namespace rowsmith::cli {
namespace {

class Export final : public Command {
public:
    Usage usage() override
    {
        return {"export",
                "Write a table as CSV, TSV, JSON Lines or SQLite",
                {{"FILE", "", "A table, a pack or a folder", &path_},
                 {"--format", "csv|tsv|jsonl|sqlite", "By default OUT's extension, else csv", &formatName_},
                 {"-o,--output", "OUT",
                  "A file to write instead of standard output; for several tables, a folder or a database", &output_},
                 schemaOption(),
                 entryOption()},
                {"export Item2.tbl -o items.csv", "export arms_data.xlc --schema arms.yaml --format jsonl",
                 "export Item2.tbl -o items.sqlite"}};
    }

    Status run() override
    {
        const std::optional<ExportFormat> format = formatFromOption(formatName_);
        if (format == ExportFormat::Sqlite && !output_) {
            throw Error("--format sqlite needs -o OUT");
        }
        if (isFolder(path_)) {
            if (!output_) {
                throw Error("a folder needs -o FOLDER or -o DATABASE.sqlite").in(path_);
            }
            const Workspace folder = Workspace::ofFolder(QString::fromStdString(path_));
            printLine(counted(exportFolder(folder, QString::fromStdString(*output_), format), "table") + " exported");
            return Status::Done;
        }
        const TableFile file = openAny(path_);
        if (file.isPack()) {
            if (!output_) {
                throw Error("a whole pack needs -o FOLDER or -o DATABASE.sqlite; --entry picks one table").in(path_);
            }
            try {
                printLine(counted(exportPack(file, QString::fromStdString(*output_), format), "table") + " exported");
            } catch (const Error& error) {
                throw error.in(path_);
            }
            return Status::Done;
        }
        requireTable(file, path_);
        if (!output_) {
            exportTable(file.table(), format.value_or(ExportFormat::Csv), print);
            return Status::Done;
        }
        exportToFile(file.table(), QString::fromStdString(*output_), format, {}, sqlTableName(file.source()));
        return Status::Done;
    }

private:
    std::string path_;
    std::optional<std::string> formatName_;
    std::optional<std::string> output_;
};

} // namespace

std::unique_ptr<Command> exportCommand()
{
    return std::make_unique<Export>();
}

} // namespace rowsmith::cli
