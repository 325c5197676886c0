#pragma once

#include "core/bytes/nuls.h"

#include <QString>

namespace rowsmith {

/// How a format's strings become UTF-8 text and back. Any stored bytes survive the round trip.
class TextEncoding {
public:
    virtual ~TextEncoding() = default;

    /// Bytes in a code unit, and so in the terminating NUL.
    virtual std::size_t unit() const = 0;
    /// The text, made at the start of `buffer`, which is for use again and again.
    virtual std::string_view textIn(std::string& buffer, Bytes stored) const = 0;
    /// The same text in UTF-16, for searching. It replaces what `units` held.
    virtual void readUnits(Bytes stored, std::u16string& units) const;
    /// Throws Error for text that cannot be stored.
    virtual void appendStored(std::string_view text, std::string& stored) const = 0;

    std::string text(Bytes stored) const
    {
        thread_local std::string buffer;
        return std::string(textIn(buffer, stored));
    }
    std::string parse(std::string_view text) const
    {
        std::string stored;
        appendStored(text, stored);
        return stored;
    }
};

/// UTF-16LE. An unpaired surrogate is written as U+FFFD and `{d800}`, and a real U+FFFD is followed by `{fffd}`.
const TextEncoding& utf16Encoding();

/// Unlike QString::fromUtf8, it keeps a U+FEFF at the start.
QString decodeUtf8(std::string_view text);

/// Throws Error unless `text` is UTF-8.
void requireUtf8(std::string_view text);

} // namespace rowsmith
