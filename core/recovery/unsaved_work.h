#pragma once

#include "core/recovery/file_state.h"

namespace rowsmith {

/// The version of an open file that was last read from the disk or written to it.
struct DiskVersion {
    FileState state;
    /// Nothing while the bytes are those that `state` was opened from.
    std::optional<std::uint64_t> savedHash;

    std::uint64_t hash() const { return savedHash ? *savedHash : hashBytes(state.file.source().content.bytes); }
    Blob bytes(const std::stop_token& stop) const
    {
        return savedHash ? state.whole().encode().flatten(stop) : state.file.source().content;
    }
};

struct SchemaText {
    QString text;
    /// What the file at `path` holds, or the text that a new schema began with.
    QString savedText;
    QString path;
};

/// By entry; a whole file's is under "".
using SchemaTexts = std::map<std::string, SchemaText>;

/// Everything that a crash would lose of one open file.
struct UnsavedWork {
    QString path;
    FileState now;
    DiskVersion onDisk;
    SchemaTexts unsavedSchemas;
};

} // namespace rowsmith
