#include "tests/support/folder.h"

#include <QDir>
#include <QFile>

#include <stdexcept>

namespace rowsmith::test {
namespace {

/// Every test that can save a file links this, so neither it nor a program that it starts touches the user's backups.
[[gnu::constructor]] void divertUserData()
{
    static const QTemporaryDir folder;
    qputenv("XDG_DATA_HOME", QFile::encodeName(folder.path()));
}

} // namespace

UserDataFolder::UserDataFolder() : outer_(qgetenv("XDG_DATA_HOME"))
{
    qputenv("XDG_DATA_HOME", QFile::encodeName(path()));
}

UserDataFolder::~UserDataFolder()
{
    qputenv("XDG_DATA_HOME", outer_);
}

QString Folder::write(const QString& name, std::string_view bytes) const
{
    QFile file(path(name));
    QDir().mkpath(QFileInfo(file).path());
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes)) {
        throw std::runtime_error("cannot write " + name.toStdString());
    }
    return file.fileName();
}

std::string Folder::read(const QString& name) const
{
    QFile file(path(name));
    if (!file.open(QIODevice::ReadOnly)) {
        throw std::runtime_error("cannot read " + name.toStdString());
    }
    return file.readAll().toStdString();
}

std::string Folder::listing() const
{
    const QDir::Filters everything = QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot;
    return QDir(path()).entryList(everything, QDir::Name).join(' ').toStdString();
}

} // namespace rowsmith::test
