#include "core/compare/file_diff.h"

#include "core/bytes/file.h"
#include "core/compare/byte_comparison.h"
#include "core/formats/pack_listing.h"
#include "core/formats/registry.h"

#include <QDir>

#include <fmt/format.h>

#include <set>

namespace rowsmith {
namespace {

using Differences = std::vector<FileDifference>;

/// "3 bytes differ, first at 0x10 (header: Flags)"; empty if none does.
std::string whereBytesDiffer(Image before, Image after, CompareMode mode, const std::stop_token& stop)
{
    const ByteComparison comparison(std::move(before), std::move(after), mode, stop);
    const std::optional<Difference> first = comparison.nextDifference(0);
    return first ? fmt::format("{}, first at {:#x} ({})", comparison.summary(),
                               (first->right.size == 0 ? first->left : first->right).start, first->name)
                 : "";
}

void compareBytes(FileDifference::What what, const TableName& name, const TableFile& before, const TableFile& after,
                  Differences& found, const std::stop_token& stop)
{
    if (before.source().content.bytes != after.source().content.bytes) {
        const std::string where =
            whereBytesDiffer(before.originalImage(), after.originalImage(), CompareMode::ByOffset, stop);
        const bool isTable = what == FileDifference::What::BytesOutsideCells;
        found.push_back(
            {what, name, (isTable ? "the bytes differ and no cell does: " : "no table: ") + where, before, after});
    }
}

void compareTables(const TableName& name, const TableFile& before, const TableFile& after, Differences& found,
                   const std::stop_token& stop)
{
    if (!before.holdsTable() || !after.holdsTable()) {
        compareBytes(FileDifference::What::Bytes, name, before, after, found, stop);
        return;
    }
    const auto cells = std::make_shared<const TableDiff>(before.table(), after.table(), stop);
    if (cells->isEmpty()) {
        compareBytes(FileDifference::What::BytesOutsideCells, name, before, after, found, stop);
    } else {
        found.push_back({FileDifference::What::Cells, name, cells->summary(), before, after, cells});
    }
}

std::map<std::string_view, const Entry*> entriesByPath(const TableFile& pack)
{
    std::map<std::string_view, const Entry*> entries;
    for (const Entry& entry : pack.container().entries()) {
        entries.emplace(entry.path, &entry);
    }
    return entries;
}

void comparePacks(const TableName& name, const TableFile& before, const TableFile& after, Differences& found,
                  const std::stop_token& stop)
{
    std::map<std::string_view, const Entry*> unmatched = entriesByPath(before);
    Replacements changed;
    bool sameEntries = true;
    for (const Entry& entry : after.container().entries()) {
        const auto twin = unmatched.extract(entry.path);
        if (twin.empty()) {
            found.push_back({FileDifference::What::Added, {name.file, entry.path}, "added"});
            sameEntries = false;
        } else if (const Entry& old = *twin.mapped();
                   !(old.isPack && entry.isPack) && before.bytesOf(old).bytes != after.bytesOf(entry).bytes) {
            compareTables({name.file, entry.path}, TableFile::ofEntryOrBytes(before.source(), old).requireSound(),
                          TableFile::ofEntryOrBytes(after.source(), entry).requireSound(), found, stop);
            changed.emplace(entry.path, after.bytesOf(entry));
        }
    }
    for (const auto& [path, entry] : unmatched) {
        found.push_back({FileDifference::What::Removed, {name.file, entry->path}, "removed"});
    }
    if (sameEntries && unmatched.empty()) {
        compareBytes(FileDifference::What::BytesOutsideCells, name, before.withEntries(changed), after, found, stop);
    }
}

/// 2 if the name finds a schema, 1 if only a format, else 0.
int worthOfName(const QString& path, const Blob& content)
{
    const Format* const format = formatByMagic(content.bytes);
    if (format != nullptr && !format->holdsTable) {
        const auto isNamed = [](const ListedEntry& entry) { return !entry.name.empty(); };
        return std::ranges::any_of(listEntries(TableFile::decode(path, content)), isNamed) ? 2 : 1;
    }
    if (findSchemaFor(path, {}, content.bytes).found) {
        return 2;
    }
    return isRecognised({content, path.toStdString()}) ? 1 : 0;
}

std::set<QString> namesIn(const QString& folder)
{
    std::set<QString> names;
    for (const QString& path : expandFolders({folder})) {
        names.insert(QDir(folder).relativeFilePath(QFileInfo(path).absoluteFilePath()));
    }
    return names;
}

} // namespace

std::vector<FileDifference> compareFiles(const std::string& name, const TableFile& before, const TableFile& after,
                                         const std::stop_token& stop)
{
    if (before.isPack() != after.isPack()) {
        throw Error("one version is a pack and the other is not").in(name);
    }
    Differences found;
    try {
        (before.isPack() ? comparePacks : compareTables)({name, after.source().entry}, before, after, found, stop);
    } catch (const Error& error) {
        throw error.in(name);
    }
    return found;
}

std::vector<FileDifference> compareFolders(const QString& before, const QString& after, const std::stop_token& stop)
{
    const std::set<QString> oldNames = namesIn(before);
    const std::set<QString> newNames = namesIn(after);
    std::set<QString> names = oldNames;
    names.insert(newNames.begin(), newNames.end());
    Differences found;
    for (const QString& name : names) {
        if (!oldNames.contains(name) || !newNames.contains(name)) {
            const bool added = newNames.contains(name);
            found.push_back({added ? FileDifference::What::Added : FileDifference::What::Removed,
                             {name.toStdString()},
                             added ? "added" : "removed"});
            continue;
        }
        const QStringList paths{QDir(before).filePath(name), QDir(after).filePath(name)};
        const std::array contents{readFile(paths[0], limits::fileSize, stop),
                                  readFile(paths[1], limits::fileSize, stop)};
        if (contents[0].bytes != contents[1].bytes) {
            const QStringList readAs = namesForVersions(paths, contents);
            std::ranges::move(compareFiles(name.toStdString(), TableFile::decode(readAs[0], contents[0]).requireSound(),
                                           TableFile::decode(readAs[1], contents[1]).requireSound(), stop),
                              std::back_inserter(found));
        }
    }
    return found;
}

std::string bytesBeyondCells(const TableFile& before, const TableFile& after, const std::stop_token& stop)
{
    TableFile carried = before;
    carried.apply(carried.prepare(TableDiff(after.table(), before.table(), stop).revertAll()));
    const Image wanted = after.encode();
    const Image made = carried.encode();
    // An entry may have been padded since.
    if (!after.source().entry.empty()) {
        const Blob one = made.flatten(stop);
        const Blob other = wanted.flatten(stop);
        if (other.bytes.starts_with(one.bytes) && allZero(other.bytes.substr(one.bytes.size()))) {
            return {};
        }
    }
    return whereBytesDiffer(made, wanted, CompareMode::ByOffset, stop);
}

QStringList namesForVersions(const QStringList& paths, std::span<const Blob> contents)
{
    std::vector<int> worths;
    for (const QString& path : paths) {
        worths.push_back(worthOfName(path, contents[worths.size()]));
    }
    const auto best = std::ranges::max_element(worths);
    QStringList names;
    for (const int worth : worths) {
        names.append(paths[worth == *best ? names.size() : best - worths.begin()]);
    }
    return names;
}

} // namespace rowsmith
