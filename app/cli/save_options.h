#pragma once

#include "app/cli/command.h"
#include "core/exchange/export.h"
#include "core/workspace/folder_change.h"

namespace rowsmith::cli {

/// `-o OUT` or `--in-place`: where every command that changes a file puts it.
class SaveOptions {
public:
    Parameter outputOption(std::string help = "Where to write the changed file");
    Parameter inPlaceOption();

    const std::optional<std::string>& output() const { return output_; }
    /// Throws Error unless exactly one of the two was given. The message starts with `subject`.
    void require(std::string_view subject) const;
    /// `path` is where the file was opened from.
    void save(const TableFile& file, const std::string& path) const;
    /// OUT is then a folder, which gets the files that change.
    void save(const Workspace& folder, const FolderChange& changes) const;

private:
    std::optional<std::string> output_;
    bool inPlace_ = false;
};

/// "Item2: 3 cells changed in 2 rows" for each table that changes, or just "no change".
std::vector<std::string> summariesOf(const Workspace& folder, const FolderChange& changes);

/// What `--format` names, if it was given. Throws Error.
std::optional<ExportFormat> formatFromOption(const std::optional<std::string>& name);

} // namespace rowsmith::cli
