#include "app/cli/all_commands.h"

namespace rowsmith::cli {

std::vector<std::unique_ptr<Command>> allCommands()
{
    std::vector<std::unique_ptr<Command>> commands;
    for (const auto make :
         {infoCommand, exportCommand, setCommand, importCommand, sqlCommand, roundtripCommand, checkCommand,
          searchCommand, usesCommand, diffCommand, patchCommand, mergeCommand, gitDiffCommand, extractCommand,
          replaceCommand, restoreCommand, renderCommand, schemaCommand}) {
        commands.push_back(make());
    }
    return commands;
}

} // namespace rowsmith::cli
