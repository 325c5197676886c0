#pragma once

#include "core/formats/codec.h"

#include <QStringList>

namespace rowsmith {

std::span<const Format> allFormats();

/// Null if the bytes start with no format's magic.
const Format* formatByMagic(Bytes bytes);

/// By magic, else by extension, else by having a schema. Throws an Error that says what the file is instead.
const Format& recognise(const Source& source);

bool isRecognised(const Source& source);

/// Null if the name ends in no format's extension.
const Format* formatByExtension(const QString& name);

/// The paths, with each folder replaced by the files below it that have a format's extension, sorted.
QStringList expandFolders(const QStringList& paths);

} // namespace rowsmith
