#include "app/cli/all_commands.h"
#include "core/bytes/error.h"

#include <CLI/CLI.hpp>

namespace rowsmith::cli {
namespace {

std::string examplesText(const std::vector<std::string>& examples)
{
    std::string text = "Examples:";
    for (const std::string& example : examples) {
        text += "\n  rowsmith-cli " + example;
    }
    return text;
}

void declare(CLI::App& app, const Parameter& parameter)
{
    if (bool* const* flag = std::get_if<bool*>(&parameter.destination)) {
        app.add_flag(parameter.names, **flag, parameter.help);
        return;
    }
    CLI::Option* option = nullptr;
    if (auto* const* list = std::get_if<std::vector<std::string>*>(&parameter.destination)) {
        option = app.add_option(parameter.names, **list, parameter.help);
    } else if (auto* const* text = std::get_if<std::string*>(&parameter.destination)) {
        option = app.add_option(parameter.names, **text, parameter.help);
    } else {
        auto* const optional = std::get<std::optional<std::string>*>(parameter.destination);
        option = app.add_option_function<std::string>(
            parameter.names, [optional](const std::string& value) { *optional = value; }, parameter.help);
    }
    option->type_name(parameter.valueName)->required(parameter.isRequired());
}

Status run(int argc, const char* const* argv)
{
    // Qt would take such a path for another one.
    for (const char* argument : std::span(argv, static_cast<std::size_t>(argc)).subspan(1)) {
        if (!QByteArrayView(argument).isValidUtf8()) {
            throw Error(inQuotes(argument) + " is not valid UTF-8");
        }
    }
    const std::vector<std::unique_ptr<Command>> commands = allCommands();
    CLI::App app(programSummary, "rowsmith-cli");
    app.set_version_flag("--version", "rowsmith-cli " ROWSMITH_VERSION);
    app.require_subcommand(0, 1);

    Command* chosen = nullptr;
    std::vector<std::string> firstExamples;
    for (const std::unique_ptr<Command>& command : commands) {
        const Command::Usage usage = command->usage();
        CLI::App* const subcommand = app.add_subcommand(usage.name, usage.summary);
        for (const Parameter& parameter : usage.parameters) {
            declare(*subcommand, parameter);
        }
        subcommand->footer(examplesText(usage.examples));
        subcommand->callback([&] { chosen = command.get(); });
        firstExamples.push_back(usage.examples.front());
    }
    app.footer(examplesText(firstExamples) + "\n\nExit status: " + statusSummary);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return Status::Done;
    } catch (const CLI::ParseError& error) {
        throw Error(std::string(error.what()) + "; see --help");
    }
    if (chosen == nullptr) {
        std::cerr << app.help();
        return Status::Failed;
    }
    const Status status = chosen->run();
    flushOutput();
    return status;
}

} // namespace
} // namespace rowsmith::cli

int main(int argc, char** argv)
{
    using namespace rowsmith::cli;
    try {
        return static_cast<int>(run(argc, argv));
    } catch (const std::bad_alloc&) {
        printMessage("there is not enough memory");
    } catch (const std::exception& error) {
        printMessage(error.what());
    }
    return static_cast<int>(Status::Failed);
}
