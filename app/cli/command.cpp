#include "app/cli/command.h"

#include "core/bytes/file.h"
#include "core/formats/registry.h"
#include "core/schema/schema.h"

#include <fmt/format.h>

#include <cstdio>
#include <system_error>

namespace rowsmith::cli {
namespace {

[[noreturn]] void failToWrite()
{
    throw Error("cannot write: " + std::generic_category().message(errno)).in("standard output");
}

} // namespace

Parameter Command::schemaOption()
{
    return {"--schema", "FILE", "A YAML schema that names the columns", &schemaPath_};
}

std::shared_ptr<const Schema> Command::schema()
{
    if (schemaPath_ && !schema_) {
        schema_ = std::make_shared<const Schema>(readSchema(QString::fromStdString(*schemaPath_)));
    }
    return schema_;
}

TableFile Command::open(const std::string& path)
{
    return decode(QString::fromStdString(path), readFile(QString::fromStdString(path)));
}

TableFile Command::decode(const QString& path, Blob content)
{
    TableFile file = TableFile::decode(path, std::move(content), schema());
    // The window shows such a file as bytes. Here that would change what columns and --id mean, with no one to see it.
    if (const std::optional<Error>& failure = file.schemaFailure()) {
        throw failure->in(path.toStdString());
    }
    for (const std::string& notice : file.notices()) {
        printMessage(fmt::format("{}: {}", path.toStdString(), notice));
    }
    return file;
}

QStringList filesIn(const std::vector<std::string>& paths)
{
    QStringList named;
    for (const std::string& path : paths) {
        named.append(QString::fromStdString(path));
    }
    return expandFolders(named);
}

void print(std::string_view text)
{
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
        failToWrite();
    }
}

void printLine(std::string_view text)
{
    print(printable(text) + '\n');
}

void flushOutput()
{
    if (std::fflush(stdout) != 0) {
        failToWrite();
    }
}

void printMessage(std::string_view text)
{
    std::fflush(stdout);
    std::fputs(fmt::format("rowsmith-cli: {}\n", printable(text)).c_str(), stderr);
}

} // namespace rowsmith::cli
