#pragma once

#include <QSettings>

namespace rowsmith {

/// What the window remembers between runs, in `rowsmith/settings.ini` in the user's configuration folder.
class Settings {
public:
    Settings();

    QString theme() const { return store_.value("theme", "system").toString(); }
    void setTheme(const QString& name) { store_.setValue("theme", name); }

    /// The latest first.
    QStringList recentFiles() const { return store_.value("recentFiles").toStringList(); }
    void noteRecentFile(const QString& path);

    QByteArray geometry() const { return store_.value("geometry").toByteArray(); }
    QByteArray dockLayout() const { return store_.value("dockLayout").toByteArray(); }
    void setLayout(const QByteArray& geometry, const QByteArray& dockLayout);

private:
    QSettings store_;
};

} // namespace rowsmith
