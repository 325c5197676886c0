#include "app/cli/diff_printer.h"
#include "app/cli/versions.h"
#include "core/bytes/error.h"
#include "core/compare/byte_comparison.h"
#include "core/mods/patch_making.h"

#include <QFileInfo>

#include <fmt/format.h>

#include <future>

namespace rowsmith::cli {
namespace {

/// Bytes that only one file has are cut short; those that changed are all shown.
std::string bytesText(const Image& image, Range range, bool oneSided)
{
    constexpr std::size_t longest = 16;
    if (range.size == 0) {
        return "-";
    }
    const bool cut = oneSided && range.size > longest;
    return toHex(image.bytes({range.start, cut ? longest : range.size}), ' ') + (cut ? " …" : "");
}

class Diff final : public VersionsCommand {
public:
    Usage usage() override
    {
        return {"diff",
                "Compare two tables, packs or folders cell by cell, or two files byte by byte",
                {{"OLD", "", "A table, a pack or a folder", &old_},
                 {"NEW", "", "Another version of it", &new_},
                 {"--patch", "OUT", "Write the differences as a patch, and print only how many there are", &patch_},
                 {"--bytes", "", "Print offset, name, old bytes and new bytes wherever the bytes differ", &bytes_},
                 {"--aligned", "", "With --bytes: compare each row and string with its counterpart", &aligned_},
                 nameOption(),
                 schemaOption(),
                 entryOption()},
                {"diff Item2.tbl Item2.new.tbl --patch stacks.rowpatch", "diff Item2.tbl Item2.new.tbl",
                 "diff --bytes --aligned Item2.tbl Item2.new.tbl"}};
    }

    Status run() override
    {
        if (bytes_ ? patch_.has_value() : aligned_) {
            throw Error(bytes_ ? "a patch holds cells, so --patch does not go with --bytes"
                               : "--aligned needs --bytes");
        }
        if (bytes_) {
            return compareBytes();
        }
        const std::vector<FileDifference> differences = compareCells();
        if (patch_) {
            const MadePatch made = makePatch(differences);
            writePatch(made.patch, QString::fromStdString(*patch_));
            for (const FileDifference& difference : differences) {
                printLine(difference.name.text() + ": " + difference.summary);
            }
            std::ranges::for_each(made.notices, printMessage);
        } else {
            printDifferences(differences);
        }
        return differences.empty() ? Status::Done : Status::Found;
    }

private:
    std::vector<FileDifference> compareCells()
    {
        const QFileInfo before(QString::fromStdString(old_));
        const QFileInfo after(QString::fromStdString(new_));
        if (!before.isDir() || !after.isDir()) {
            const std::vector<TableFile> files = openVersions({old_, new_});
            return compareFiles(files[0].source().name, files[0], files[1]);
        }
        if (entry() || schema() || name) {
            throw Error("--entry, --schema and --name are for two files, and these are folders");
        }
        return compareFolders(before.filePath(), after.filePath());
    }

    Status compareBytes()
    {
        const std::vector<TableFile> files = openVersions({old_, new_});
        std::future<Image> left = std::async(std::launch::async, [&] { return files[0].originalImage(); });
        Image right = files[1].originalImage();
        const ByteComparison comparison(left.get(), std::move(right),
                                        aligned_ ? CompareMode::ByStructure : CompareMode::ByOffset);
        for (auto found = comparison.nextDifference(0); found;
             found = comparison.nextDifference(found->positions.end())) {
            const bool oneSided = found->left.size == 0 || found->right.size == 0;
            print(fmt::format("{:#010x}\t{}\t{}\t{}\n", (found->right.size == 0 ? found->left : found->right).start,
                              printable(found->name), bytesText(comparison.image(Side::Left), found->left, oneSided),
                              bytesText(comparison.image(Side::Right), found->right, oneSided)));
        }
        if (comparison.isIdentical()) {
            return Status::Done;
        }
        printLine(comparison.summary());
        return Status::Found;
    }

    std::string old_;
    std::string new_;
    std::optional<std::string> patch_;
    bool bytes_ = false;
    bool aligned_ = false;
};

} // namespace

std::unique_ptr<Command> diffCommand()
{
    return std::make_unique<Diff>();
}

} // namespace rowsmith::cli
