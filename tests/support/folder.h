#pragma once

#include <QTemporaryDir>

#include <string>

namespace rowsmith::test {

/// A temporary folder. Names are relative to it.
class Folder {
public:
    QString path(const QString& name = {}) const { return name.isEmpty() ? folder_.path() : folder_.filePath(name); }

    /// Makes the folders on the way, and returns the file's path.
    QString write(const QString& name, std::string_view bytes) const;
    std::string read(const QString& name) const;
    /// Everything directly in it, hidden files too, sorted and with spaces between.
    std::string listing() const;

private:
    QTemporaryDir folder_;
};

/// Stands in for the user's data folder while it lasts, so that a test starts with no backups or recovery copies.
class UserDataFolder : public Folder {
public:
    UserDataFolder();
    ~UserDataFolder();

private:
    QByteArray outer_;
};

} // namespace rowsmith::test
