#include "ui/models/settings.h"

#include <QStandardPaths>

namespace rowsmith {

Settings::Settings()
    : store_(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/rowsmith/settings.ini",
             QSettings::IniFormat)
{
}

void Settings::putFirst(const QString& key, const QString& item, qsizetype most)
{
    QStringList items = store_.value(key).toStringList();
    items.removeAll(item);
    items.prepend(item);
    store_.setValue(key, items.mid(0, most));
}

void Settings::setLayout(const QByteArray& geometry, const QByteArray& dockLayout)
{
    store_.setValue("geometry", geometry);
    store_.setValue("dockLayout", dockLayout);
}

} // namespace rowsmith
