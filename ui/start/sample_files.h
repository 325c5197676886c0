#pragma once

#include <QStringList>

/// The samples are part of the program. What opens is the user's own copy, in their data folder.
namespace rowsmith {

QStringList sampleNames();

/// Copies those that the user lacks, and returns their folder. Throws Error.
QString unpackSamples();

} // namespace rowsmith
