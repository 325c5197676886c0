#include "core/schema/schema_search.h"

#include "core/schema/bundled_schemas.h"

#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>

namespace rowsmith {
namespace {

bool sameName(std::string_view one, std::string_view other)
{
    return !one.empty() && QAnyStringView::compare(one, other, Qt::CaseInsensitive) == 0;
}

/// Gibbed's tools call the table `arms` `arms_data`.
bool sameTable(std::string_view one, std::string_view other)
{
    const auto bare = [](std::string_view name) {
        constexpr std::string_view suffix = "_data";
        const std::size_t end = name.size() - std::min(name.size(), suffix.size());
        return sameName(name.substr(end), suffix) ? name.substr(0, end) : name;
    };
    return sameName(bare(one), bare(other));
}

} // namespace

SchemaCatalogue::SchemaCatalogue(const QString& path)
{
    const QFileInfo file(path);
    fileNames_.append(file.fileName());
    if (sameName(file.fileName().toStdString(), "pack")) {
        fileNames_.append(file.absoluteDir().dirName());
    }
    stem_ = file.completeBaseName().toStdString();
    // Other games have tables called Class or Effect too.
    mayBeExtracted_ = QStringList{"", "xlc", "xlce", "pgrs", "bin"}.contains(file.suffix(), Qt::CaseInsensitive);
    readFolder(file.dir().filePath("schemas"));
    readFolder(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/rowsmith/schemas");
}

void SchemaCatalogue::readFolder(const QString& path)
{
    const QDir folder(path);
    if (!folder.exists()) {
        return;
    }
    QStringList names = folder.entryList({"*.yaml", "*.yml"}, QDir::Files, QDir::Name);
    names += folder.entryList({"*.sheet.toml"}, QDir::Files, QDir::Name);
    for (const QString& name : names) {
        try {
            const auto schema = std::make_shared<const Schema>(readSchema(folder.filePath(name)));
            const QString pattern = QString::fromStdString(schema->match.value_or(Schema::Match()).file);
            const auto matches = [&](const QString& file) { return QDir::match(QStringList{pattern}, file); };
            candidates_.push_back(
                {schema, pattern.isEmpty() || std::ranges::any_of(fileNames_, matches), unreadable_.size()});
        } catch (const Error& error) {
            unreadable_.push_back(error);
        }
    }
}

bool SchemaCatalogue::isExtractedTable(std::string_view name) const
{
    return mayBeExtracted_ && sameTable(name, stem_);
}

const BundledSchema* SchemaCatalogue::findBundled(std::string_view entry, Bytes content) const
{
    const auto matches = [&](const BundledSchema& bundled) {
        if (!bundled.magic.empty() && content.starts_with(bundled.magic)) {
            return true;
        }
        const auto isItsPack = [&](const QString& file) {
            return file.startsWith(QLatin1StringView(bundled.packPrefix.data(), std::ssize(bundled.packPrefix)),
                                   Qt::CaseInsensitive);
        };
        return entry.empty() ? isExtractedTable(bundled.name)
                             : entry == bundled.entry && std::ranges::any_of(fileNames_, isItsPack);
    };
    const std::span<const BundledSchema> all = bundledSchemas();
    const auto found = std::ranges::find_if(all, matches);
    return found == all.end() ? nullptr : &*found;
}

const SchemaCatalogue::Candidate* SchemaCatalogue::findInFolders(std::string_view entry, Bytes content,
                                                                 const BundledSchema* bundled) const
{
    const auto matches = [&](const Candidate& candidate) {
        const Schema& schema = *candidate.schema;
        if (!schema.match) {
            return (entry.empty() && (sameName(schema.name, stem_) || isExtractedTable(schema.name))) ||
                   (bundled != nullptr && sameTable(schema.name, bundled->name));
        }
        const Schema::Match& match = *schema.match;
        if (entry.empty() && !match.entry.empty()) {
            return isExtractedTable(schema.name);
        }
        const bool anyEntry = match.entry.empty() && !match.magic.empty();
        return candidate.matchesFileName && (anyEntry || match.entry == entry) && content.starts_with(match.magic);
    };
    const auto found = std::ranges::find_if(candidates_, matches);
    return found == candidates_.end() ? nullptr : &*found;
}

SchemaSearch SchemaCatalogue::find(std::string_view entry, Bytes content) const
{
    const BundledSchema* const bundled = findBundled(entry, content);
    if (const Candidate* const nearer = findInFolders(entry, content, bundled)) {
        const std::span<const Error> before = std::span(unreadable_).first(nearer->unreadableBefore);
        return {nearer->schema, {before.begin(), before.end()}};
    }
    return {bundled != nullptr ? parsedSchema(*bundled) : nullptr, unreadable_};
}

std::string SchemaCatalogue::nameOf(std::string_view entry, Bytes content) const
{
    const BundledSchema* const bundled = findBundled(entry, content);
    const Candidate* const nearer = findInFolders(entry, content, bundled);
    // A schema with no match borrows the entry from the bundled one, and so leaves it its name.
    if (nearer != nullptr && !nearer->schema->name.empty() && (nearer->schema->match || bundled == nullptr)) {
        return nearer->schema->name;
    }
    return std::string(bundled != nullptr ? bundled->name : "");
}

SchemaSearch findSchemaFor(const QString& path, std::string_view entry, Bytes content)
{
    return SchemaCatalogue(path).find(entry, content);
}

} // namespace rowsmith
