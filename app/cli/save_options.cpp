#include "app/cli/save_options.h"

namespace rowsmith::cli {

Parameter SaveOptions::outputOption(std::string help)
{
    return {"-o,--output", "OUT", std::move(help), &output_};
}

Parameter SaveOptions::inPlaceOption()
{
    return {"--in-place", "", "Replace the file", &inPlace_};
}

void SaveOptions::require(std::string_view subject) const
{
    if (output_.has_value() == inPlace_) {
        throw Error(std::string(subject) + " needs either -o OUT or --in-place");
    }
}

void SaveOptions::save(const TableFile& file, const std::string& path) const
{
    const TableFile whole = file.whole();
    whole.save(QString::fromStdString(output_.value_or(path)));
    // A command changes one entry, so a rule between two can only be kept by two commands in turn.
    for (const Problem& problem : whole.isPack() ? whole.codec().findProblems(whole.table()) : std::vector<Problem>()) {
        printMessage(output_.value_or(path) + ": saved, but " + problem.cause);
    }
}

std::optional<ExportFormat> formatFromOption(const std::optional<std::string>& name)
{
    const std::optional<ExportFormat> format = exportFormatNamed(QString::fromStdString(name.value_or("")));
    if (name && !format) {
        throw Error("--format must be csv, tsv, jsonl or sqlite, not " + inQuotes(*name));
    }
    return format;
}

} // namespace rowsmith::cli
