#include "app/cli/save_options.h"

#include "core/workspace/table_names.h"

namespace rowsmith::cli {
namespace {

/// A command may change one entry, so a rule between two can only be kept by two commands in turn.
void reportPackProblems(const TableFile& saved, const std::string& path)
{
    for (const Problem& problem : saved.isPack() ? saved.codec().findProblems(saved.table()) : std::vector<Problem>()) {
        printMessage(path + ": saved, but " + problem.cause);
    }
}

} // namespace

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
    reportPackProblems(whole, output_.value_or(path));
}

void SaveOptions::save(const Workspace& folder, const FolderChange& changes) const
{
    const auto output = output_ ? std::optional(QString::fromStdString(*output_)) : std::nullopt;
    for (const auto& [path, file] : saveChange(folder, changes, output)) {
        reportPackProblems(file, path.toStdString());
    }
}

std::vector<std::string> summariesOf(const Workspace& folder, const FolderChange& changes)
{
    const TableNames names(folder);
    std::vector<std::string> lines;
    for (const auto& [table, change] : changes) {
        if (!change.edit().isEmpty()) {
            lines.push_back(names.of(table->id()) + ": " + change.summary());
        }
    }
    return lines.empty() ? std::vector<std::string>{"no change"} : lines;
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
