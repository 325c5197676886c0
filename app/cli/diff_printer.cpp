#include "app/cli/diff_printer.h"

#include "app/cli/command.h"
#include "core/bytes/parallel.h"
#include "core/bytes/system.h"

#include <fmt/format.h>

namespace rowsmith::cli {
namespace {

enum class Ink : std::uint8_t { Bold = 1, Red = 31, Green = 32, Cyan = 36 };

std::string inked(Ink ink, std::string_view text)
{
    static const bool inColour = system::outputTakesColour() && qEnvironmentVariableIsEmpty("NO_COLOR");
    const std::string safe = printable(text);
    return inColour ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), safe) : safe;
}

std::string diffLineText(const Table& table, const DiffLine& line)
{
    if (line.what == DiffLine::What::RowAdded) {
        return inked(Ink::Green, fmt::format("+ {}: {}", line.key, line.newText));
    }
    if (line.what == DiffLine::What::RowRemoved) {
        return inked(Ink::Red, fmt::format("- {}: {}", line.key, line.oldText));
    }
    if (line.what == DiffLine::What::RowMoved) {
        return inked(Ink::Cyan, fmt::format("> {}: moved from {} to {}", line.key, line.oldText, line.newText));
    }
    const std::string_view quote = line.column && table.column(*line.column).kind == Kind::String ? "\"" : "";
    return fmt::format("{0}: {1}{2}{1} -> {1}{3}{1}", inked(Ink::Cyan, fmt::format("~ {} {}", line.key, line.name)),
                       quote, inked(Ink::Red, line.oldText), inked(Ink::Green, line.newText));
}

void printCells(const TableDiff& diff)
{
    for (const std::string& name : diff.tables().onlyBefore()) {
        printAsIs(inked(Ink::Red, "- column " + name) + '\n');
    }
    for (const std::string& name : diff.tables().onlyAfter()) {
        printAsIs(inked(Ink::Green, "+ column " + name) + '\n');
    }
    forEachPieceInTurn(diff.rows().size(), 256, [&](Range rows) {
        std::string text;
        for (const TableDiff::Row& row : std::span(diff.rows()).subspan(rows.start, rows.size)) {
            for (const DiffLine& line : diff.linesOf(row)) {
                text += diffLineText(diff.tables().after(), line) + '\n';
            }
        }
        return [text = std::move(text)] { printAsIs(text); };
    });
}

} // namespace

void printDifferences(std::span<const FileDifference> differences)
{
    for (const FileDifference& difference : differences) {
        printAsIs(inked(Ink::Bold, difference.name.text() + ": " + difference.summary) + '\n');
        if (difference.cells) {
            printCells(*difference.cells);
        }
    }
}

} // namespace rowsmith::cli
