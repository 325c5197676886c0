#include "app/cli/command.h"
#include "core/bytes/error.h"
#include "core/compare/byte_comparison.h"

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

class Diff final : public Command {
public:
    Usage usage() override
    {
        return {"diff",
                "Compare two files byte by byte: a line of offset, name, old bytes and new bytes for each difference",
                {{"OLD", "", "A table", &old_},
                 {"NEW", "", "Another version of it", &new_},
                 {"--bytes", "", "Compare bytes, each with the one at the same offset", &bytes_},
                 {"--aligned", "", "With --bytes: compare each row and string with its counterpart", &aligned_},
                 schemaOption(),
                 entryOption()},
                {"diff --bytes Item2.tbl Item2.new.tbl", "diff --bytes --aligned Item2.tbl Item2.new.tbl"}};
    }

    Status run() override
    {
        if (!bytes_) {
            throw Error("diff compares bytes, and needs --bytes");
        }
        schema();
        std::future<Image> left = std::async(std::launch::async, [this] { return openAny(old_).originalImage(); });
        Image right = openAny(new_).originalImage();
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

private:
    std::string old_;
    std::string new_;
    bool bytes_ = false;
    bool aligned_ = false;
};

} // namespace

std::unique_ptr<Command> diffCommand()
{
    return std::make_unique<Diff>();
}

} // namespace rowsmith::cli
