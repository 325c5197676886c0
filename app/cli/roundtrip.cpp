#include "app/cli/command.h"
#include "core/bytes/error.h"
#include "core/compare/byte_comparison.h"
#include "core/formats/pack_listing.h"

#include <fmt/format.h>

namespace rowsmith::cli {
namespace {

class Roundtrip final : public Command {
public:
    Usage usage() override
    {
        return {"roundtrip",
                "Decode and encode files, and report those whose bytes would change",
                {{"PATH", "", "Tables, or folders of them", &paths_}, schemaOption(), entryOption()},
                {"roundtrip tbl/", "roundtrip arms_data.xlc --schema arms.yaml"}};
    }

    Status run() override
    {
        schema();
        Status status = Status::Done;
        std::size_t identical = 0;
        const QStringList paths = filesIn(paths_);
        for (const QString& path : paths) {
            const Status result = roundtrip(path.toStdString());
            identical += result == Status::Done ? 1 : 0;
            status = std::max(status, result);
        }
        printLine(fmt::format("{} of {} identical", withThousands(identical),
                              counted(static_cast<std::size_t>(paths.size()), "file")));
        return status;
    }

private:
    static Image encodeAll(const TableFile& file)
    {
        Replacements tables;
        for (const TableFile& table : file.isPack() ? tablesOf(file) : std::vector<TableFile>()) {
            tables.emplace(table.source().entry, table.encodeAfresh().flatten());
        }
        return file.withEntries(tables).encodeAfresh();
    }

    Status roundtrip(const std::string& path)
    {
        try {
            const TableFile file = openAny(path);
            const ByteComparison comparison(Image::ofBytes(file.source().content), encodeAll(file),
                                            CompareMode::ByOffset);
            if (const std::optional<Difference> first = comparison.nextDifference(0)) {
                printLine(fmt::format("{}: differs at offset {:#x}: {}", path, first->positions.start, first->name));
                return Status::Found;
            }
            return Status::Done;
        } catch (const Error& error) {
            printMessage(error.in(path).what());
            return Status::Failed;
        }
    }

    std::vector<std::string> paths_;
};

} // namespace

std::unique_ptr<Command> roundtripCommand()
{
    return std::make_unique<Roundtrip>();
}

} // namespace rowsmith::cli
