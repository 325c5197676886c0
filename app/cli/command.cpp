#include "app/cli/command.h"

#include "core/bytes/file.h"
#include "core/bytes/system.h"
#include "core/formats/registry.h"
#include "core/schema/schema.h"

#include <QFileInfo>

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
    return {"--schema", "FILE", "A schema, YAML or .sheet.toml, that names the columns", &schemaPath_};
}

std::shared_ptr<const Schema> Command::schema()
{
    if (schemaPath_ && !schema_) {
        schema_ = std::make_shared<const Schema>(readSchema(QString::fromStdString(*schemaPath_)));
    }
    return schema_;
}

Parameter Command::entryOption()
{
    return {"--entry", "N", "An entry of a pack, such as 11 or 0/1", &entry_};
}

bool Command::isFolder(const std::string& path) const
{
    const bool folder = QFileInfo(QString::fromStdString(path)).isDir();
    if (folder && picksTable()) {
        throw Error("this is a folder, and --schema and --entry are for one file").in(path);
    }
    return folder;
}

TableFile Command::openAny(const std::string& path)
{
    return decode(QString::fromStdString(path), readFile(QString::fromStdString(path)));
}

TableFile Command::open(const std::string& path)
{
    TableFile file = openAny(path);
    requireTable(file, path);
    return file;
}

void requireTable(const TableFile& file, const std::string& path)
{
    if (file.isPack()) {
        throw Error("this is a pack; pick one of its tables with --entry, from those that info lists").in(path);
    }
    if (!file.holdsTable()) {
        throw Error("this entry is no known table; extract it, or describe its rows with --schema").in(path);
    }
}

TableFile Command::decode(const QString& path, Blob content)
{
    TableFile file = TableFile::decode(path, std::move(content), entry_ ? nullptr : schema());
    try {
        file = entry_ ? file.entry(*entry_, schema()) : file;
        file.requireSound();
    } catch (const Error& error) {
        throw error.in(path.toStdString());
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

void printAsIs(std::string_view text)
{
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
        failToWrite();
    }
}

void print(std::string_view text)
{
    static const bool toTerminal = system::outputIsTerminal();
    if (toTerminal) {
        printAsIs(printable(text, "\n\t"));
    } else {
        printAsIs(text);
    }
}

void printLine(std::string_view text)
{
    printAsIs(printable(text) + '\n');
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
