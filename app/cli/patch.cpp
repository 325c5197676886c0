#include "app/cli/save_options.h"
#include "core/mods/patch_targets.h"

#include <QFileInfo>

#include <fmt/format.h>

namespace rowsmith::cli {
namespace {

class PatchCommand final : public Command {
public:
    Usage usage() override
    {
        return {
            "patch",
            "Apply patches in order, all or nothing",
            {{"FILE", "", "A table, a pack or a folder", &path_},
             {"PATCH", "", "Patches, such as diff --patch writes", &patchPaths_},
             {"--keep", "", "Leave a cell as it is if its old value no longer matches", &options_.keepsChangedCells},
             {"--strict", "", "Write nothing if any old value no longer matches", &strict_},
             {"--partial", "", "Go on without lines whose row or column is missing or taken", &partial_},
             saving_.outputOption("Where to write the changed file; for a folder, the folder for those it names"),
             saving_.inPlaceOption(),
             schemaOption(),
             entryOption()},
            {"patch Item2.tbl stacks.rowpatch -o Item2.patched.tbl", "patch tbl stacks.rowpatch --strict --in-place"}};
    }

    Status run() override
    {
        saving_.require("patch");
        isFolder_ = QFileInfo(QString::fromStdString(path_)).isDir();
        if (isFolder_ && (entry() || schema())) {
            throw Error("--entry and --schema are for one table, and this is a folder").in(path_);
        }
        if (strict_ && (partial_ || options_.keepsChangedCells)) {
            throw Error("--strict goes with neither --keep nor --partial");
        }
        std::vector<Patch> patches;
        for (const std::string& path : patchPaths_) {
            Patch patch = readPatch(QString::fromStdString(path));
            patches.push_back(isFolder_ ? std::move(patch) : aimedAt(std::move(patch), fileNamed({})));
        }
        const auto provide = [this](const TableName& name) {
            const TableFile& file = fileNamed(name.file);
            return name.entry == file.source().entry ? file : file.entry(name.entry);
        };
        const std::vector<PatchedTable> tables = applyPatches(patches, provide, options_);
        const std::size_t mismatches = reportMismatches(tables);
        save(tables);
        for (const PatchedTable& table : tables) {
            const TableDiff diff(table.before.table(), table.after.table());
            printLine(fmt::format("{}: {}", table.name.text(), diff.isEmpty() ? "no change" : diff.summary()));
        }
        return mismatches == 0 ? Status::Done : Status::Found;
    }

private:
    /// Without a folder, every name means FILE.
    const TableFile& fileNamed(const std::string& name)
    {
        const std::string path = isFolder_ ? pathWithin(QString::fromStdString(path_), name).toStdString() : path_;
        const auto found = files_.find(path);
        return found != files_.end() ? found->second : files_.emplace(path, openAny(path)).first->second;
    }

    /// Throws Error if they stop the work.
    std::size_t reportMismatches(std::span<const PatchedTable> tables) const
    {
        std::size_t stale = 0;
        std::size_t placeless = 0;
        for (const PatchedTable& table : tables) {
            for (const Mismatch& mismatch : table.mismatches) {
                printMessage(mismatch.text());
                ++(mismatch.what == Mismatch::What::OldValue ? stale : placeless);
            }
        }
        if (placeless != 0 && !partial_) {
            throw Error(fmt::format("nothing was written, because of {} with no place; --partial applies the rest",
                                    counted(placeless, "change")));
        }
        if (stale != 0 && strict_) {
            throw Error(
                fmt::format("nothing was written, because of {} with another old value", counted(stale, "cell")));
        }
        if (stale != 0) {
            printMessage(
                fmt::format("{} with another old value: {}", counted(stale, "cell"),
                            options_.keepsChangedCells ? "left alone" : "set all the same, which --keep prevents"));
        }
        return stale + placeless;
    }

    void save(std::span<const PatchedTable> tables)
    {
        const auto files = patchedFiles(tables, [this](const std::string& name) { return fileNamed(name).whole(); });
        if (isFolder_) {
            saveWithin(QString::fromStdString(saving_.output().value_or(path_)), files);
        } else {
            saving_.save(files.empty() ? fileNamed({}) : files.begin()->second, path_);
        }
    }

    std::string path_;
    std::vector<std::string> patchPaths_;
    PatchOptions options_;
    bool strict_ = false;
    bool partial_ = false;
    SaveOptions saving_;
    bool isFolder_ = false;
    std::map<std::string, TableFile> files_;
};

} // namespace

std::unique_ptr<Command> patchCommand()
{
    return std::make_unique<PatchCommand>();
}

} // namespace rowsmith::cli
