#include "core/mods/merge.h"

#include "app/cli/save_options.h"
#include "app/cli/versions.h"

#include <fmt/format.h>

namespace rowsmith::cli {
namespace {

class MergeCommand final : public VersionsCommand {
public:
    Usage usage() override
    {
        return {
            "merge",
            "Bring their changes since a common base into ours, cell by cell",
            {{"BASE", "", "The table or pack that both started from", &base_},
             {"OURS", "", "One changed version, whose columns the result has", &ours_},
             {"THEIRS", "", "The other", &theirs_},
             {"--prefer", "SIDE", "ours or theirs: the side that wins each conflict", &prefer_},
             {"--renumber", "", "Where both add a row under one id, keep both, and give theirs a free one", &renumber_},
             saving_.outputOption(),
             saving_.inPlaceOption(),
             nameOption(),
             schemaOption(),
             entryOption()},
            {"merge Item2.tbl Item2.new.tbl Item2.imported.tbl -o Item2.merged.tbl",
             "merge Item2.tbl Item2.new.tbl Item2.imported.tbl --prefer theirs --in-place"}};
    }

    Status run() override
    {
        saving_.require("merge");
        if (prefer_ && prefer_ != "ours" && prefer_ != "theirs") {
            throw Error("--prefer must be ours or theirs, not " + inQuotes(*prefer_));
        }
        const std::vector<TableFile> files = openVersions({base_, ours_, theirs_});
        const std::string shown = name.value_or(ours_);
        try {
            // Their file can then be had whole, with the columns and bytes that no merge of cells could carry.
            if (!entry() && files[0].source().content.bytes == files[1].source().content.bytes &&
                &files[0].format() == &files[2].format()) {
                saving_.save(files[2], ours_);
                return Status::Done;
            }
            Merge merge(files[0], files[1], files[2]);
            settle(merge, shown);
            if (merge.unresolvedCount() != 0) {
                printMessage(fmt::format("{}: {}, so nothing was written; --prefer ours or theirs settles them", shown,
                                         counted(merge.unresolvedCount(), "conflict")));
                return Status::Found;
            }
            saving_.save(merge.result(), ours_);
            for (const std::string& line : merge.leftOut()) {
                printMessage(fmt::format("{}: not carried over: {}", shown, line));
            }
            return merge.leftOut().empty() ? Status::Done : Status::Found;
        } catch (const Error& error) {
            throw error.in(shown);
        }
    }

private:
    void settle(Merge& merge, const std::string& shown) const
    {
        for (std::size_t index = 0; index < merge.conflicts().size(); ++index) {
            const Conflict& conflict = merge.conflicts()[index];
            std::string outcome;
            if (renumber_ && conflict.canRenumber) {
                merge.resolve(index, {Resolution::Choice::Renumber});
                outcome = " (theirs is renumbered)";
            } else if (prefer_) {
                merge.resolve(index, {prefer_ == "ours" ? Resolution::Choice::Ours : Resolution::Choice::Theirs});
                outcome = fmt::format(" ({} is taken)", *prefer_);
            }
            printLine(fmt::format("{}: {}{}", shown, conflict.text(), outcome));
        }
    }

    std::string base_;
    std::string ours_;
    std::string theirs_;
    std::optional<std::string> prefer_;
    bool renumber_ = false;
    SaveOptions saving_;
};

} // namespace

std::unique_ptr<Command> mergeCommand()
{
    return std::make_unique<MergeCommand>();
}

} // namespace rowsmith::cli
