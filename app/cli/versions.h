#pragma once

#include "app/cli/command.h"

namespace rowsmith::cli {

/// A command that reads several versions of one file.
class VersionsCommand : public Command {
protected:
    Parameter nameOption();
    /// As `openAny`, all at once. Each is read as the file at `name` would be; see `namesForVersions` for the default.
    std::vector<TableFile> openVersions(const std::vector<std::string>& paths);

    std::optional<std::string> name;
};

} // namespace rowsmith::cli
