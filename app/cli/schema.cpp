#include "app/cli/command.h"
#include "core/bytes/file.h"
#include "core/schema/gibbed_sheet.h"
#include "core/schema/guess.h"

#include <fmt/format.h>

namespace rowsmith::cli {
namespace {

class SchemaCommand final : public Command {
public:
    Usage usage() override
    {
        return {"schema",
                "Print a YAML schema, guessed from a table's bytes or converted from a Gibbed sheet",
                {{"ACTION", "", "guess or convert", &action_},
                 {"FILE", "", "A table to guess from, or a .sheet.toml to convert", &path_},
                 schemaOption(),
                 entryOption()},
                {"schema guess Item2.tbl", "schema guess unknown.xlc", "schema convert arms_data.sheet.toml"}};
    }

    Status run() override
    {
        if (action_ == "guess") {
            print(guess());
        } else if (action_ == "convert") {
            print(parseSheet(readFile(QString::fromStdString(path_), limits::schemaSize).bytes, path_).text);
        } else {
            throw Error(fmt::format("schema takes guess or convert, not {}; see --help", inQuotes(action_)));
        }
        return Status::Done;
    }

private:
    std::string guess()
    {
        const TableFile file = open(path_);
        try {
            return guessSchema(file.table(), file.source().name, file.source().entry, file.source().schema.get());
        } catch (const Error& error) {
            throw error.in(path_);
        }
    }

    std::string action_;
    std::string path_;
};

} // namespace

std::unique_ptr<Command> schemaCommand()
{
    return std::make_unique<SchemaCommand>();
}

} // namespace rowsmith::cli
