#include "ui/window/settings.h"

#include <QStandardPaths>

namespace rowsmith {

Settings::Settings()
    : store_(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/rowsmith/settings.ini",
             QSettings::IniFormat)
{
}

void Settings::noteRecentFile(const QString& path)
{
    constexpr qsizetype most = 10;
    QStringList files = recentFiles();
    files.removeAll(path);
    files.prepend(path);
    store_.setValue("recentFiles", files.mid(0, most));
}

void Settings::setLayout(const QByteArray& geometry, const QByteArray& dockLayout)
{
    store_.setValue("geometry", geometry);
    store_.setValue("dockLayout", dockLayout);
}

} // namespace rowsmith
