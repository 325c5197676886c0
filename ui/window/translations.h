#pragma once

namespace rowsmith {

/// Looks in each data folder for `rowsmith/translations/rowsmith_<language>.qm`. Call it before any widget is made.
void installTranslations();

} // namespace rowsmith
