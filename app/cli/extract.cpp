#include "app/cli/command.h"
#include "core/formats/pack_listing.h"

namespace rowsmith::cli {
namespace {

class Extract final : public Command {
public:
    Usage usage() override
    {
        return {"extract",
                "Write the bytes of a pack's entry to a file",
                {{"PACK", "", "A pack", &path_}, entryOption(), {"-o,--output", "OUT", "The file to write", &output_}},
                {"extract battle.pack --entry 0/1 -o table.xlc"}};
    }

    Status run() override
    {
        if (!entry() || !output_) {
            throw Error("extract needs --entry N and -o OUT");
        }
        const QString path = QString::fromStdString(path_);
        try {
            extractEntry(TableFile::open(path), entry().value_or(""), path, QString::fromStdString(*output_));
        } catch (const Error& error) {
            throw error.in(path_);
        }
        return Status::Done;
    }

private:
    std::string path_;
    std::optional<std::string> output_;
};

} // namespace

std::unique_ptr<Command> extractCommand()
{
    return std::make_unique<Extract>();
}

} // namespace rowsmith::cli
