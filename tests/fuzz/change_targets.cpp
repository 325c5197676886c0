// The parsers of text that changes a table: patches, and import.

#include "core/exchange/export.h"
#include "core/exchange/import.h"
#include "core/mods/patch_making.h"
#include "core/mods/patch_targets.h"
#include "tests/fuzz/file_checks.h"
#include "tests/fuzz/target.h"
#include "tests/support/property.h"

namespace rowsmith::fuzz {
namespace {

using test::require;

/// Each specimen after a few changes, with its index.
std::vector<std::pair<std::size_t, TableFile>> editedSpecimens()
{
    std::vector<std::pair<std::size_t, TableFile>> edited;
    for (std::size_t index = 0; index < specimens().size(); ++index) {
        TableFile file = specimens()[index];
        for (const Change& change : someChanges(file.table(), hashBytes(file.source().name))) {
            file = changed(file, change).value_or(file);
        }
        edited.emplace_back(index, file);
    }
    return edited;
}

std::string exported(const Table& table, ExportFormat format)
{
    std::string text;
    exportTable(table, format, [&](Bytes piece) { text += piece; });
    return text;
}

/// Equal for patches that differ only in which values have quotes.
std::string quotedText(Patch patch)
{
    for (TablePatch& table : patch.tables) {
        for (PatchLine& line : table.lines) {
            line.isText = true;
        }
    }
    return patchText(patch);
}

void runPatch(Bytes input)
{
    const TableFile& file = takeChoice(input, specimens());
    const std::optional<Patch> patch = unlessRefused([&] { return parsePatch(input); });
    if (!patch) {
        return;
    }
    require(quotedText(parsePatch(patchText(*patch))) == quotedText(*patch), "a patch that is written reads back");
    const auto tables = unlessRefused(
        [&] { return applyPatches(std::array{aimedAt(*patch, file)}, [&](const TableName&) { return file; }); });
    for (const PatchedTable& table : tables.value_or(std::vector<PatchedTable>())) {
        requireSaves(table.after);
        for (const Mismatch& mismatch : table.mismatches) {
            require(!mismatch.text().empty(), "a mismatch has words");
        }
    }
}

struct ImportChoice {
    QString path;
    ImportOptions options;
};

const std::vector<ImportChoice>& importChoices()
{
    static const std::vector<ImportChoice> choices{{"a.csv", {}},
                                                   {"a.tsv", {}},
                                                   {"a.jsonl", {}},
                                                   {"a.csv", {.replace = true}},
                                                   {"a.jsonl", {.replace = true}},
                                                   {"a.csv", {.encoding = "windows-1252"}},
                                                   {"a.txt", {}}};
    return choices;
}

void runImport(Bytes input)
{
    const TableFile& file = takeChoice(input, specimens());
    const ImportChoice& how = takeChoice(input, importChoices());
    const std::vector<char> tight(input.begin(), input.end());
    const auto change =
        unlessRefused([&] { return importBytes(file, how.path, {tight.data(), tight.size()}, how.options); });
    if (!change) {
        return;
    }
    const TableFile& after = change->after();
    require(!change->summary().empty() && change->list(10).size() <= 10, "an import has a preview");
    requireSaves(after);
    const std::string text = exported(after.table(), exportFormatFor(how.path));
    // A table with a repeated key cannot take its own export.
    if (const auto again = unlessRefused([&] { return importBytes(after, how.path, text); })) {
        require(again->changedCells() == 0 && again->addedRows() == 0, "importing a table's export changes nothing");
    }
}

} // namespace

Target patchTarget()
{
    Target target{.run = runPatch};
    for (const auto& [index, file] : editedSpecimens()) {
        const auto table =
            unlessRefused([&] { return makeTablePatch({"a"}, specimens()[index].table(), file.table()); });
        target.seeds.push_back(withChoice(table ? patchText({.tables = {*table}}) : "", index));
    }
    target.seeds.push_back(withChoice("rowsmith patch 1\ntable \"a/b\" entry 0/1 # note\nmove 1#2 after 2\n"
                                      "add +1 first\nset +1 a \"\\u00e9\\n\"\nmove @0 last\n",
                                      0));
    return target;
}

Target importTarget()
{
    Target target{.run = runImport};
    for (const auto& [index, file] : editedSpecimens()) {
        for (std::size_t choice = 0; choice < importChoices().size(); ++choice) {
            const std::string text = exported(file.table(), exportFormatFor(importChoices()[choice].path));
            target.seeds.push_back(withChoice(withChoice(text, choice), index));
        }
    }
    return target;
}

} // namespace rowsmith::fuzz
