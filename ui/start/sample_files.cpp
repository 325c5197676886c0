#include "ui/start/sample_files.h"

#include "core/bytes/error.h"

#include <QDirIterator>
#include <QStandardPaths>

namespace rowsmith {
namespace {

constexpr const char* bundledSamples = ":/resources/samples";

} // namespace

QStringList sampleNames()
{
    return QDir(bundledSamples).entryList(QDir::Files, QDir::Name | QDir::IgnoreCase);
}

QString unpackSamples()
{
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/rowsmith/samples");
    for (QDirIterator files(bundledSamples, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        QFile sample(files.next());
        const QString copy = folder.filePath(QDir(bundledSamples).relativeFilePath(sample.fileName()));
        folder.mkpath(QFileInfo(copy).path());
        // A copy is read-only at first, as a resource is.
        if (!QFile::exists(copy) &&
            !(sample.copy(copy) && QFile::setPermissions(copy, sample.permissions() | QFile::WriteOwner))) {
            throw Error("cannot write: " + sample.errorString().toStdString()).in(copy.toStdString());
        }
    }
    return folder.path();
}

} // namespace rowsmith
