// The members of TableFile that concern packs and their entries.

#include "core/formats/registry.h"
#include "core/formats/table_file.h"

#include <fmt/format.h>

namespace rowsmith {
namespace {

Source sourceOf(const Source& pack, const Entry& entry, std::shared_ptr<const Schema> schema = {})
{
    return {pack.content.slice(entry.range.start, entry.range.size), pack.name, std::move(schema), entry.path,
            pack.catalogue};
}

} // namespace

const Container& TableFile::container() const
{
    if (!isPack()) {
        throw Error(fmt::format("this is a {}, not a pack, so it has no entries", format_->name));
    }
    return *codec_->container();
}

TableFile TableFile::ofEntryOrBytes(const Source& pack, const Entry& entry)
{
    const Source source = sourceOf(pack, entry);
    const Format* const claimed = formatByMagic(source.content.bytes);
    try {
        if (claimed == nullptr || claimed->holdsTable) {
            return withFoundSchema(source);
        }
    } catch (const Error& error) {
        // A bundled name alone claims nothing: another version of the game may keep something else there.
        if (claimed != nullptr) {
            TableFile bytes = ofBytes(source);
            bytes.damage_ = error;
            return bytes;
        }
    }
    return ofBytes(source);
}

TableFile TableFile::entry(std::string_view path, std::shared_ptr<const Schema> schema) const
{
    const Entry& found = container().at(path);
    try {
        TableFile file = schema || found.isPack ? TableFile(sourceOf(source_, found, std::move(schema)))
                                                : ofEntryOrBytes(source_, found);
        file.pack_ = std::make_shared<const TableFile>(*this);
        return file;
    } catch (const Error& error) {
        throw error.within("entry " + found.path);
    }
}

TableFile TableFile::withEntries(const Replacements& replacements) const
{
    if (replacements.empty()) {
        return *this;
    }
    TableFile rebuilt = *this;
    rebuilt.source_.content = container().rebuild(replacements);
    rebuilt.codec_ = format_->decode(rebuilt.source_);
    for (const auto& [path, bytes] : replacements) {
        const Bytes held = rebuilt.bytesOf(rebuilt.container().at(path)).bytes;
        if (!held.starts_with(bytes.bytes) || !allZero(held.substr(bytes.bytes.size()))) {
            throw Error(fmt::format("entry {} does not read back from the rebuilt pack", path));
        }
    }
    return rebuilt;
}

TableFile TableFile::withTables(std::span<const TableFile> tables) const
{
    Replacements replacements;
    for (const TableFile& table : tables) {
        try {
            const Blob bytes = table.codec_->encode(table.table_).flatten();
            table.verify(bytes);
            replacements.emplace(table.source_.entry, bytes);
        } catch (const Error& error) {
            throw error.within("entry " + table.source_.entry);
        }
    }
    return withEntries(replacements);
}

void TableFile::addProblemsOfEntries(std::vector<Problem>& problems) const
{
    for (const Entry& entry : container().entries()) {
        const auto add = [&](Problem::Severity severity, std::size_t offset, const std::string& cause) {
            problems.push_back({.severity = severity,
                                .offset = entry.range.start + offset,
                                .cause = fmt::format("entry {}: {}", entry.path, cause)});
        };
        if (!entry.fault.empty()) {
            add(Problem::Severity::Error, 0, entry.fault);
        }
        const TableFile file = ofEntryOrBytes(source_, entry);
        for (const Problem& problem : file.findProblems()) {
            add(problem.severity, problem.offset.value_or(0),
                (problem.cell ? placeOf(problem, file.table()) + ": " : "") + problem.cause);
        }
    }
}

} // namespace rowsmith
