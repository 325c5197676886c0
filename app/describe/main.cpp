// A step of the build: writes rowsmith-cli's man page and its completions for three shells, from the commands
// themselves.

#include "app/cli/all_commands.h"

#include <fmt/format.h>
#include <fmt/os.h>

namespace rowsmith::cli {
namespace {

using Usages = std::vector<Command::Usage>;

QString text(const std::string& utf8)
{
    return QString::fromStdString(utf8);
}

bool isOption(const Parameter& parameter)
{
    return parameter.names.starts_with('-');
}

bool isList(const Parameter& parameter)
{
    return std::holds_alternative<std::vector<std::string>*>(parameter.destination);
}

QStringList namesOf(const Parameter& parameter)
{
    return text(parameter.names).split(u',');
}

/// The values of an option that is described as `csv|tsv`, with spaces between; else empty.
QString choicesOf(const Parameter& parameter)
{
    QString values = text(parameter.valueName);
    return values.contains(u'|') ? values.replace(u'|', u' ') : QString();
}

std::vector<Parameter> optionsOf(const Command::Usage& usage)
{
    std::vector<Parameter> options{{.names = "-h,--help", .help = "Print the help"}};
    std::ranges::copy_if(usage.parameters, std::back_inserter(options), isOption);
    return options;
}

QString roff(const std::string& plain)
{
    return "\\&" + text(plain).replace(u'\\', "\\e").replace(u'-', "\\-").replace(u'\'', "\\(aq");
}

QString shellQuoted(QString plain)
{
    return u'\'' + plain.replace(u'\'', R"('\'')") + u'\'';
}

QStringList manPage(const Usages& usages)
{
    QStringList lines{QString(R"(.TH ROWSMITH-CLI 1 "" "Rowsmith %1")").arg(ROWSMITH_VERSION),
                      ".nh",
                      ".ad l",
                      ".SH NAME",
                      R"(rowsmith\-cli \- read, edit and compare the binary data tables of games)",
                      ".SH SYNOPSIS",
                      R"(\fBrowsmith\-cli\fR \fICOMMAND\fR [\fIOPTION\fR...] \fIARGUMENT\fR...)",
                      ".br",
                      R"(\fBrowsmith\-cli\fR \fB\-\-help\fR | \fB\-\-version\fR)",
                      ".SH DESCRIPTION",
                      roff(programSummary),
                      ".SH COMMANDS"};
    for (const Command::Usage& usage : usages) {
        std::string heading = usage.name;
        QStringList entries;
        for (const Parameter& parameter : usage.parameters) {
            if (!isOption(parameter)) {
                heading += ' ' + (parameter.isRequired() ? parameter.names : '[' + parameter.names + ']') +
                           (isList(parameter) ? "..." : "");
            }
            entries << ".TP"
                    << QString(R"(\fB%1\fR \fI%2\fR)")
                           .arg(roff(parameter.names).replace(u',', ", "), roff(parameter.valueName))
                    << roff(parameter.help);
        }
        lines << ".SS " + roff(heading) << roff(usage.summary + '.') << entries;
        for (const std::string& example : usage.examples) {
            lines << ".PP" << roff("$ rowsmith-cli " + example);
        }
    }
    return lines << ".SH EXIT STATUS" << roff(statusSummary) << ".SH SEE ALSO" << ".BR rowsmith (1),"
                 << "whose Help menu has the manual.";
}

QStringList bashCompletion(const Usages& usages)
{
    QStringList commands;
    QStringList values;
    QStringList options;
    for (const Command::Usage& usage : usages) {
        commands << text(usage.name);
        QStringList names;
        for (const Parameter& option : optionsOf(usage)) {
            names << namesOf(option);
            if (!choicesOf(option).isEmpty()) {
                values << QString("    %1,%2,*) words='%3' ;;")
                              .arg(commands.last(), namesOf(option).last(), choicesOf(option));
            }
        }
        options << QString("    %1,*,-*) words='%2' ;;").arg(commands.last(), names.join(u' '));
    }
    return QStringList{"_rowsmith_cli() {", "    local words", R"(    case ${COMP_WORDS[1]},$3,$2 in)"}
           << values << options << "    esac"
           << QString("    ((COMP_CWORD > 1)) || words='%1 --help --version'").arg(commands.join(u' '))
           << R"(    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2"))" << "}"
           << "complete -o default -F _rowsmith_cli rowsmith-cli";
}

QStringList zshCompletion(const Usages& usages)
{
    QStringList commands;
    QStringList cases;
    for (const Command::Usage& usage : usages) {
        commands << "    " + shellQuoted(text(usage.name + ':' + usage.summary));
        QStringList specifications;
        for (const Parameter& option : optionsOf(usage)) {
            const QString action = choicesOf(option).isEmpty() ? "_files" : u'(' + choicesOf(option) + u')';
            const QString value = option.valueName.empty() ? QString() : u':' + text(option.valueName) + u':' + action;
            for (const QString& name : namesOf(option)) {
                specifications << shellQuoted(name + u'[' + text(option.help).replace(u']', "\\]") + u']' + value);
            }
        }
        cases << QString("%1) _arguments %2 '*:file:_files' ;;").arg(text(usage.name), specifications.join(u' '));
    }
    return QStringList{"#compdef rowsmith-cli", "local -a known=("}
           << commands << ")" << "if ((CURRENT == 2)); then" << "    _describe command known" << "    return" << "fi"
           << "shift words" << "((CURRENT--))" << "case $words[1] in" << cases << "esac";
}

QStringList fishCompletion(const Usages& usages)
{
    QStringList lines;
    for (const Command::Usage& usage : usages) {
        lines << QString("complete -c rowsmith-cli -n __fish_use_subcommand -f -a %1 -d %2")
                     .arg(text(usage.name), shellQuoted(text(usage.summary)));
        for (const Parameter& option : optionsOf(usage)) {
            QString line = "complete -c rowsmith-cli -n '__fish_seen_subcommand_from " + text(usage.name) + u'\'';
            for (const QString& name : namesOf(option)) {
                line += name.startsWith("--") ? " -l " + name.mid(2) : " -s " + name.mid(1);
            }
            if (!option.valueName.empty()) {
                line += choicesOf(option).isEmpty() ? " -r" : " -x -a " + shellQuoted(choicesOf(option));
            }
            lines << line + " -d " + shellQuoted(text(option.help));
        }
    }
    return lines;
}

} // namespace
} // namespace rowsmith::cli

int main()
{
    using namespace rowsmith::cli;
    try {
        const std::vector<std::unique_ptr<Command>> commands = allCommands();
        Usages usages;
        std::ranges::transform(commands, std::back_inserter(usages), &Command::usage);
        for (const auto& [name, describe] : {std::pair{"rowsmith-cli.1", &manPage},
                                             {"rowsmith-cli.bash", &bashCompletion},
                                             {"rowsmith-cli.zsh", &zshCompletion},
                                             {"rowsmith-cli.fish", &fishCompletion}}) {
            fmt::output_file(name).print("{}\n", describe(usages).join(u'\n').toStdString());
        }
        return 0;
    } catch (const std::exception& error) {
        printMessage(error.what());
        return 1;
    }
}
