#pragma once

#include "app/cli/command.h"

/// What the help, the man page and the shells' completions are all made from.
namespace rowsmith::cli {

constexpr const char* programSummary = "Reads, edits and compares the binary data tables of games.";
constexpr const char* statusSummary =
    "0 done; 1 differences or errors in the data found; 2 could not do it, nothing written.";

std::vector<std::unique_ptr<Command>> allCommands();

} // namespace rowsmith::cli
