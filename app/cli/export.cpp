#include "core/exchange/export.h"

#include "app/cli/command.h"
#include "core/bytes/error.h"

namespace rowsmith::cli {
namespace {

class Export final : public Command {
public:
    Usage usage() override
    {
        return {"export",
                "Write a table as CSV, TSV or JSON Lines",
                {{"FILE", "", "A table", &path_},
                 {"--format", "csv|tsv|jsonl", "By default OUT's extension, else csv", &formatName_},
                 {"-o,--output", "OUT", "A file to write instead of standard output", &output_},
                 schemaOption()},
                {"export Item2.tbl -o items.csv", "export arms_data.xlc --schema arms.yaml --format jsonl"}};
    }

    Status run() override
    {
        const std::optional<ExportFormat> format = exportFormatNamed(QString::fromStdString(formatName_.value_or("")));
        if (formatName_ && !format) {
            throw Error("--format must be csv, tsv or jsonl, not " + inQuotes(*formatName_));
        }
        const TableFile file = open(path_);
        if (!output_) {
            exportTable(file.table(), format.value_or(ExportFormat::Csv), print);
            return Status::Done;
        }
        exportToFile(file.table(), QString::fromStdString(*output_), format);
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
