// rowsmith-fuzz --target=NAME --seeds=FOLDER [libFuzzer's arguments]: writes the target's seeds, then fuzzes it.

#include "core/bytes/file.h"
#include "tests/core/specimens/specimen.h"
#include "tests/fuzz/target.h"
#include "tests/support/tables.h"

#include <QDir>

namespace rowsmith::fuzz {
namespace {

std::function<Target()> codecOf(std::vector<std::string_view> formats)
{
    return [formats = std::move(formats)] { return codecTarget(formats); };
}

Target targetNamed(const QString& name)
{
    const std::map<QString, std::function<Target()>> targets{
        {"tbl", codecOf({"WildStar table"})},
        {"ltex", codecOf({"WildStar text table"})},
        {"nfmap", codecOf({"NexusForever map"})},
        {"xlce", codecOf({"Tactics Ogre xlce"})},
        {"header", codecOf({"Tactics Ogre pgrs", "Table with its own header"})},
        {"ntf", codecOf({"Closers NTF"})},
        {"pack", packTarget},
        {"text", textTarget},
        {"yaml", yamlTarget},
        {"sheet", sheetTarget},
        {"patch", patchTarget},
        {"import", importTarget},
    };
    return targets.at(name)();
}

QString option(std::span<char*> arguments, std::string_view prefix)
{
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(prefix)) {
            return decodeUtf8(argument.substr(prefix.size()));
        }
    }
    throw std::invalid_argument(std::string(prefix) + " is missing");
}

Target& chosenTarget()
{
    static Target target;
    return target;
}

void start(std::span<char*> arguments)
{
    chosenTarget() = targetNamed(option(arguments, "--target="));
    const QDir folder(option(arguments, "--seeds="));
    folder.mkpath(".");
    for (int number = 0; const std::string& seed : chosenTarget().seeds) {
        FileReplacement file(folder.filePath(QString("seed-%1").arg(number++)), FileReplacement::Kind::Export);
        file.write(seed);
        file.commit();
    }
}

} // namespace

const std::vector<TableFile>& specimens()
{
    static const std::vector<TableFile> files = [] {
        std::vector<TableFile> all;
        for (const test::FormatSpecimens& format : test::specimenRegistry()) {
            for (const test::Specimen& specimen : format.make()) {
                all.push_back(test::decoded(specimen.name, specimen.bytes, specimen.schema));
            }
        }
        return all;
    }();
    return files;
}

} // namespace rowsmith::fuzz

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer fixes these signatures.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments)
{
    rowsmith::fuzz::start({*arguments, static_cast<std::size_t>(*count)});
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    rowsmith::fuzz::chosenTarget().run({data, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
