#pragma once

#include <QString>

namespace rowsmith {

/// Sets the application's palette and icons: "light", "dark", or anything else for the desktop's own.
void applyTheme(const QString& name);

} // namespace rowsmith
