#include "ui/models/file_versions.h"

#include "core/bytes/file.h"
#include "core/formats/registry.h"

#include <QDir>

namespace rowsmith {

TableFile VersionReader::decodeAs(const QString& name, const Blob& content,
                                  const std::shared_ptr<const Schema>& schema) const
{
    if (own_.entry.empty()) {
        return TableFile::decode(name, content, schema);
    }
    const TableFile file = TableFile::decode(name, content);
    return file.isPack() ? file.entry(own_.entry, schema) : file.readAgain(schema);
}

TableFile VersionReader::decode(const QString& path, const Blob& content) const
{
    const Format* const format = formatByMagic(content.bytes);
    const bool isLooseEntry = !own_.entry.empty() && (format == nullptr || format->holdsTable);
    try {
        const TableFile file = decodeAs(isLooseEntry ? path : path_, content, own_.schema);
        // A schema is found by name even if the document has none.
        return file.source().schema == own_.schema ? file : file.readAgain(own_.schema);
    } catch (const Error&) {
        return decodeAs(path, content, nullptr);
    }
}

TableFile VersionReader::open(const QString& path, const std::stop_token& stop) const
{
    return decode(path, readFile(path, limits::fileSize, stop)).requireSound();
}

TableFile VersionReader::opened(const Image& original, const std::stop_token& stop) const
{
    Source source = own_;
    source.content = original.flatten(stop);
    return TableFile(std::move(source));
}

QString counterpartIn(const QString& folder, const QString& path)
{
    QStringList parts = path.split(u'/', Qt::SkipEmptyParts);
    for (; !folder.isEmpty() && !parts.isEmpty(); parts.removeFirst()) {
        if (const QFileInfo candidate(folder + u'/' + parts.join(u'/')); candidate.isFile()) {
            return QDir::cleanPath(candidate.filePath());
        }
    }
    return {};
}

} // namespace rowsmith
