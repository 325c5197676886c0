#pragma once

#include "core/formats/table_file.h"

#include <QStringList>

namespace rowsmith::cli {

enum class Status : std::uint8_t {
    Done = 0,
    /// Differences, or errors in the data.
    Found = 1,
    /// It could not be done, and nothing was written.
    Failed = 2,
};

/// Where a parsed argument goes: a flag, one value, one that may be absent, or a list.
using Destination = std::variant<bool*, std::string*, std::optional<std::string>*, std::vector<std::string>*>;

struct Parameter {
    /// "FILE" for a positional argument; "-o,--output" for an option.
    std::string names;
    std::string valueName;
    std::string help;
    Destination destination;

    bool isRequired() const
    {
        return !names.starts_with('-') && !std::holds_alternative<std::optional<std::string>*>(destination);
    }
};

/// A subcommand. It describes itself in plain data, so that only main.cpp compiles the argument parser.
class Command {
public:
    struct Usage {
        std::string name;
        std::string summary;
        std::vector<Parameter> parameters;
        /// Each without the program's name.
        std::vector<std::string> examples;
    };

    virtual ~Command() = default;

    virtual Usage usage() = 0;
    /// Throws Error if it cannot be done.
    virtual Status run() = 0;

protected:
    Parameter schemaOption();
    /// The one named by `--schema`, or null.
    std::shared_ptr<const Schema> schema();
    Parameter entryOption();
    const std::optional<std::string>& entry() const { return entry_; }
    /// Opens the file, or that entry of it, with that schema, and prints its notices.
    TableFile openAny(const std::string& path);
    /// The same, and it must be a table.
    TableFile open(const std::string& path);
    TableFile decode(const QString& path, Blob content);
    /// Whether `--schema` or `--entry` was given.
    bool picksTable() const { return schemaPath_ || entry_; }
    /// Whether the path is a folder. Throws Error if it is one and an option picks a single table.
    bool isFolder(const std::string& path) const;

private:
    std::optional<std::string> schemaPath_;
    std::optional<std::string> entry_;
    std::shared_ptr<const Schema> schema_;
};

std::unique_ptr<Command> infoCommand();
std::unique_ptr<Command> exportCommand();
std::unique_ptr<Command> setCommand();
std::unique_ptr<Command> importCommand();
std::unique_ptr<Command> sqlCommand();
std::unique_ptr<Command> roundtripCommand();
std::unique_ptr<Command> checkCommand();
std::unique_ptr<Command> searchCommand();
std::unique_ptr<Command> usesCommand();
std::unique_ptr<Command> diffCommand();
std::unique_ptr<Command> patchCommand();
std::unique_ptr<Command> mergeCommand();
std::unique_ptr<Command> gitDiffCommand();
std::unique_ptr<Command> extractCommand();
std::unique_ptr<Command> replaceCommand();
std::unique_ptr<Command> restoreCommand();
std::unique_ptr<Command> renderCommand();
std::unique_ptr<Command> schemaCommand();

/// Throws an Error that says what to do with a pack or with bare bytes.
void requireTable(const TableFile& file, const std::string& path);

/// The files that the arguments name, folders searched.
QStringList filesIn(const std::vector<std::string>& paths);

/// To standard output, for text that is already harmless. Throws Error if it cannot be written.
void printAsIs(std::string_view text);
/// Data, in whole characters: exact in a file or a pipe, and on a terminal with its control characters escaped, but for
/// line feeds and tabs.
void print(std::string_view text);
/// One line to standard output, with any control characters from a file made harmless.
void printLine(std::string_view text);
void flushOutput();
/// One line to standard error.
void printMessage(std::string_view text);

} // namespace rowsmith::cli
