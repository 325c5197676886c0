#include "core/formats/registry.h"

#include "core/bytes/error.h"
#include "core/formats/closers/ntf.h"
#include "core/formats/ogre/own_header.h"
#include "core/formats/ogre/pakd.h"
#include "core/formats/ogre/xlce.h"
#include "core/formats/wildstar/ltex.h"
#include "core/formats/wildstar/nfmap.h"
#include "core/formats/wildstar/tbl.h"
#include "core/schema/schema.h"

#include <QDirIterator>
#include <QFileInfo>

#include <fmt/format.h>

#include <algorithm>

namespace rowsmith {
namespace {

bool hasExtensionOf(const Format& format, const QString& name)
{
    // What follows the last dot, or all of the name: an unzipped pack may be called just `pack`.
    const QString ending = QFileInfo(name).fileName().section(u'.', -1);
    return std::ranges::count(format.extensions, ending.toLower().toStdString()) != 0;
}

/// For files that people reasonably try, what to do with them; else empty.
std::string adviceOnArchive(Bytes bytes)
{
    if (bytes.starts_with("KCAP")) {
        return "this is a WildStar .archive or .index; extract its tables with NexusForever's MapGenerator, then open "
               "those";
    }
    const bool encrypted = bytes.substr(1, 3) == "\x3a\x19\x50";
    if (!encrypted && !bytes.starts_with("PK\x03\x04")) {
        return {};
    }
    return fmt::format("this is {}. Tactics Ogre keeps each pack as the one member of a zip, in an encrypted .dat. {} "
                       "it and open the pack inside. After editing, zip it again, then run Gibbed's EncryptData and "
                       "RebuildFileTable",
                       encrypted ? "an encrypted Tactics Ogre .dat" : "a zip archive",
                       encrypted ? "Run Gibbed's DecryptData on this file, then unzip" : "Unzip");
}

const Format* findFormat(const Source& source)
{
    const Bytes bytes = source.content.bytes;
    const bool hasOwnHeader = source.schema && source.schema->header;
    if (bytes.empty() || (!hasOwnHeader && !adviceOnArchive(bytes).empty())) {
        return nullptr;
    }
    const std::initializer_list<std::function<bool(const Format&)>> signs{
        [&](const Format& format) { return hasOwnHeader && format.readsSchemaHeader; },
        [&](const Format& format) { return &format == formatByMagic(bytes); },
        [&](const Format& format) { return source.schema && format.fitsWithSchema && format.fitsWithSchema(bytes); },
        [&](const Format& format) {
            return source.entry.empty() && hasExtensionOf(format, QString::fromStdString(source.name));
        },
    };
    for (const auto& sign : signs) {
        if (const auto format = std::ranges::find_if(allFormats(), sign); format != allFormats().end()) {
            return &*format;
        }
    }
    return nullptr;
}

} // namespace

std::span<const Format> allFormats()
{
    static const std::vector<Format> formats{
        wildstar::tblFormat(), wildstar::ltexFormat(),  wildstar::nfmapFormat(), ogre::xlceFormat(),
        ogre::pgrsFormat(),    ogre::ownHeaderFormat(), ogre::pakdFormat(),      closers::ntfFormat(),
    };
    return formats;
}

const Format* formatByMagic(Bytes bytes)
{
    const auto found = std::ranges::find_if(
        allFormats(), [&](const Format& format) { return !format.magic.empty() && bytes.starts_with(format.magic); });
    return found == allFormats().end() ? nullptr : &*found;
}

const Format* formatByExtension(const QString& name)
{
    const auto found =
        std::ranges::find_if(allFormats(), [&](const Format& format) { return hasExtensionOf(format, name); });
    return found == allFormats().end() ? nullptr : &*found;
}

bool isRecognised(const Source& source)
{
    return findFormat(source) != nullptr;
}

const Format& recognise(const Source& source)
{
    if (const Format* const format = findFormat(source)) {
        return *format;
    }
    const Bytes bytes = source.content.bytes;
    if (bytes.empty()) {
        throw Error::atOffset(0, "the file is empty");
    }
    if (std::string advice = adviceOnArchive(bytes); !advice.empty()) {
        throw Error::atOffset(0, std::move(advice));
    }
    std::vector<std::string_view> names;
    std::ranges::transform(allFormats(), std::back_inserter(names), &Format::name);
    throw Error::atOffset(0,
                          fmt::format("the file starts with {}, which is none of the formats that Rowsmith opens: {}",
                                      toHex(bytes.substr(0, 4), ' '), fmt::join(names, ", ")));
}

QStringList expandFolders(const QStringList& paths)
{
    QStringList files;
    for (const QString& path : paths) {
        if (!QFileInfo(path).isDir()) {
            files.append(path);
            continue;
        }
        QStringList found;
        for (QDirIterator entries(path, QDir::Files, QDirIterator::Subdirectories); entries.hasNext();) {
            const QString file = entries.next();
            if (formatByExtension(file) != nullptr) {
                found.append(file);
            }
        }
        if (found.isEmpty()) {
            throw Error("this folder holds no tables").in(path.toStdString());
        }
        found.sort(Qt::CaseInsensitive);
        files += found;
    }
    return files;
}

} // namespace rowsmith
