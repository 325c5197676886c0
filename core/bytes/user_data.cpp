#include "core/bytes/user_data.h"

#include "core/bytes/error.h"

#include <QDir>
#include <QStandardPaths>

namespace rowsmith {

QString userDataPath(const QString& name)
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/rowsmith/" + name;
}

void makeUserDataFolder(const QString& path)
{
    if (!QDir().mkpath(path)) {
        throw Error("cannot make this folder").in(path.toStdString());
    }
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

} // namespace rowsmith
