#include "core/formats/pack_listing.h"

#include "core/bytes/file.h"
#include "core/formats/registry.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <cctype>

namespace rowsmith {
namespace {

std::string kindOfBytes(Bytes bytes)
{
    const Bytes start = bytes.substr(0, 4);
    if (start == "PK\x03\x04") {
        return "zip";
    }
    const auto isLetterOrDigit = [](char byte) { return std::isalnum(static_cast<unsigned char>(byte)) != 0; };
    if (start.size() == 4 && std::ranges::all_of(start, isLetterOrDigit)) {
        return "bytes: " + std::string(start);
    }
    return bytes.empty() ? "empty" : "bytes";
}

} // namespace

std::string nameOfEntry(const Source& pack, const Entry& entry)
{
    return pack.catalogue && !entry.isPack
               ? pack.catalogue->nameOf(entry.path, pack.content.bytes.substr(entry.range.start, entry.range.size))
               : "";
}

std::vector<TableFile> tablesOf(const TableFile& pack)
{
    std::vector<TableFile> tables;
    for (const Entry& entry : pack.container().entries()) {
        if (!entry.fault.empty()) {
            throw Error(entry.fault).at("entry " + entry.path);
        }
        if (TableFile file = TableFile::ofEntryOrBytes(pack.source(), entry); file.requireSound().holdsTable()) {
            tables.push_back(std::move(file));
        }
    }
    return tables;
}

std::string fileNameOfEntry(const TableFile& pack, std::string_view entry)
{
    static const QRegularExpression unsafe("[^\\w-]+", QRegularExpression::UseUnicodePropertiesOption);
    const Entry& found = pack.container().at(entry);
    // A file's name has 255 bytes, of which the deepest path takes about 100, and a code unit up to 3.
    const QString name = QString::fromStdString(nameOfEntry(pack.source(), found)).left(40).replace(unsafe, "_");
    return (QString::fromStdString(found.path).replace(u'/', u'.') + (name.isEmpty() ? "" : u'.' + name)).toStdString();
}

void extractEntry(const TableFile& pack, std::string_view entry, const QString& packPath, const QString& path)
{
    const Blob bytes = pack.bytesOf(pack.container().at(entry));
    if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(packPath)) {
        throw Error("this is the pack itself, which one entry would destroy; choose another name")
            .in(path.toStdString());
    }
    FileReplacement file(path);
    file.write(bytes.bytes);
    file.commit();
}

std::vector<ListedEntry> listEntries(const TableFile& pack)
{
    std::vector<ListedEntry> listed;
    for (const Entry& entry : pack.container().entries()) {
        const Bytes bytes = pack.bytesOf(entry).bytes;
        ListedEntry& line = listed.emplace_back(ListedEntry{entry, nameOfEntry(pack.source(), entry)});
        const Format* format = formatByMagic(bytes);
        // Only its schema can tell whether bytes with no magic are a table.
        if (format == nullptr && !line.name.empty()) {
            format = &TableFile::ofEntryOrBytes(pack.source(), entry).format();
        }
        line.isTable = format != nullptr && format->holdsTable;
        line.kind = line.isTable || entry.isPack ? std::string(format->name) : kindOfBytes(bytes);
    }
    return listed;
}

} // namespace rowsmith
