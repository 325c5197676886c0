#pragma once

#include <QString>

namespace rowsmith {

/// A place in Rowsmith's part of the user's data folder. It may not exist yet.
QString userDataPath(const QString& name);

/// Makes a folder there. Nobody else may look in, since it will hold copies of files that may be private. Throws Error.
void makeUserDataFolder(const QString& path);

} // namespace rowsmith
