#pragma once

#include <QSettings>

namespace rowsmith {

/// What the window remembers between runs, in `rowsmith/settings.ini` in the user's configuration folder.
class Settings {
public:
    Settings();

    QString theme() const { return store_.value("theme", "system").toString(); }
    void setTheme(const QString& name) { store_.setValue("theme", name); }

    /// The stem of the text file that labels come from; empty for the default.
    QString language() const { return store_.value("language").toString(); }
    void setLanguage(const QString& stem) { store_.setValue("language", stem); }

    /// The latest first.
    QStringList recentFiles() const { return store_.value("recentFiles").toStringList(); }
    void noteRecentFile(const QString& path) { putFirst("recentFiles", path, 10); }
    void forgetRecentFiles() { store_.remove("recentFiles"); }

    /// SQL that has been run, the latest first.
    QStringList statements() const { return store_.value("statements").toStringList(); }
    void noteStatement(const QString& sql) { putFirst("statements", sql, 200); }

    /// A folder of untouched game files; empty for none.
    QString baselineFolder() const { return store_.value("baselineFolder").toString(); }
    void setBaselineFolder(const QString& path) { store_.setValue("baselineFolder", path); }

    QByteArray geometry() const { return store_.value("geometry").toByteArray(); }
    QByteArray dockLayout() const { return store_.value("dockLayout").toByteArray(); }
    void setLayout(const QByteArray& geometry, const QByteArray& dockLayout);

private:
    void putFirst(const QString& key, const QString& item, qsizetype most);

    QSettings store_;
};

} // namespace rowsmith
