#include "app/cli/save_options.h"
#include "core/bytes/file.h"

namespace rowsmith::cli {
namespace {

class Replace final : public Command {
public:
    Usage usage() override
    {
        return {"replace",
                "Give a pack's entry the bytes of a file",
                {{"PACK", "", "A pack", &path_},
                 {"DATA", "", "The entry's new bytes", &data_},
                 entryOption(),
                 saving_.outputOption(),
                 saving_.inPlaceOption()},
                {"replace battle.pack arms_data.xlc --entry 0/1 -o battle.new.pack"}};
    }

    Status run() override
    {
        if (!entry()) {
            throw Error("replace needs --entry N");
        }
        saving_.require("replace");
        try {
            const TableFile pack = TableFile::open(QString::fromStdString(path_));
            saving_.save(pack.withEntries({{entry().value_or(""), readFile(QString::fromStdString(data_))}}), path_);
        } catch (const Error& error) {
            throw error.in(path_);
        }
        return Status::Done;
    }

private:
    std::string path_;
    std::string data_;
    SaveOptions saving_;
};

} // namespace

std::unique_ptr<Command> replaceCommand()
{
    return std::make_unique<Replace>();
}

} // namespace rowsmith::cli
