#pragma once

#include "core/table/text_encoding.h"

#include <QByteArrayList>
#include <QList>

namespace rowsmith {

/// How the end of a stored string is known.
enum class Framing : std::uint8_t {
    NulTerminated,
    /// A u32 count of code units, then the units. A NUL that is the last of them is no part of the value.
    LengthPrefixed,
};

/// The strings and blocks that a table's rows point at: the file's own, then those that edits added.
///
/// Both lie in one range of addresses. A cell's handle is an address divided by `handleScale`, so the pointers in a
/// file's rows serve as handles unchanged. Copies are cheap and independent.
class StringStore {
public:
    StringStore() = default;
    /// `original` starts where the file's pointers count from, and holds the NUL of every string that they reach.
    StringStore(Blob original, const TextEncoding& encoding, std::size_t handleScale = 1,
                Framing framing = Framing::NulTerminated);

    const TextEncoding& encoding() const { return *encoding_; }
    std::size_t handleScale() const { return handleScale_; }
    std::size_t addressOf(std::uint64_t handle) const { return handle * handleScale_; }
    Bytes original() const { return original_.bytes; }
    bool isOriginal(std::size_t address) const { return address < original_.bytes.size(); }

    /// The string at `address`, without its NUL.
    Bytes at(std::size_t address) const
    {
        return isPrefixed() ? withoutFinalNul(prefixedAt(address).substr(4)) : beforeNul(from(address), unit_);
    }
    /// Whether that string is `stored`. Quicker than finding its end.
    bool holds(std::size_t address, Bytes stored) const
    {
        const Bytes rest = from(address);
        return isPrefixed() ? at(address) == stored
                            : rest.size() >= stored.size() + unit_ && rest[stored.size()] == 0 &&
                                  rest[stored.size() + unit_ - 1] == 0 && rest.starts_with(stored);
    }
    /// A part of that string, which is at least `part.start` long. It does not read the rest.
    Bytes partAt(std::size_t address, Range part) const
    {
        const Bytes whole = isPrefixed() ? prefixedAt(address).substr(4) : from(address);
        const std::size_t start = std::min(part.start, whole.size());
        const Bytes bytes(whole.data() + start, std::min(part.size, whole.size() - start));
        if (!isPrefixed()) {
            return beforeNul(bytes, unit_);
        }
        return part.end() < whole.size() ? bytes : withoutFinalNul(bytes);
    }
    bool isPrefixed() const { return framing_ == Framing::LengthPrefixed; }
    /// A length-prefixed string as a file holds it: the count, and the units with any final NUL.
    Bytes prefixedAt(std::size_t address) const
    {
        const Bytes rest = from(address);
        return rest.substr(0, 4 + unit_ * load<std::uint32_t>(rest.data()));
    }
    bool hasFinalNul(std::uint64_t handle) const
    {
        return isPrefixed() && prefixedAt(addressOf(handle)).size() != 4 + at(addressOf(handle)).size();
    }
    /// As many bytes from `address` on as lie together in memory: at least the rest of the string and its NUL.
    Bytes from(std::size_t address) const
    {
        return isOriginal(address) ? original_.bytes.substr(address) : addedFrom(address);
    }

    /// Stores a string and returns its handle. Only a length-prefixed one has a choice of a `finalNul`.
    /// Throws Error if it is too long, or a NUL in it would not read back.
    std::uint64_t add(Bytes stored, bool finalNul = false);
    /// Stores bytes as they are, and returns their handle.
    std::uint64_t addBlock(Bytes bytes);

    /// A store for strings that are to be added to this one later, which another thread can fill.
    StringStore annex() const { return {original_, *encoding_, handleScale_, framing_}; }
    /// Adds all that an annex holds, without copying it. Returns by how much its handles rise. Throws Error.
    std::uint64_t absorb(const StringStore& annex);

    /// The address that the next added string gets.
    std::size_t end() const;
    /// Everything added from `address` on, in the form that `restore` takes. It shares the store's memory.
    QByteArrayList addedSince(std::size_t address) const;
    void restore(const QByteArrayList& added);
    void dropFrom(std::size_t address);

private:
    struct Chunk {
        std::size_t address;
        QByteArray bytes;
    };

    /// Stores the parts one after another, and returns the handle of the first.
    std::uint64_t addParts(std::initializer_list<Bytes> parts);
    void requireRoom(std::size_t size) const;
    void noteStretches();
    bool lastChunkTakes(std::size_t size) const;
    Bytes addedFrom(std::size_t address) const;
    Bytes withoutFinalNul(Bytes units) const
    {
        const bool ended = !units.empty() && allZero(units.substr(units.size() - unit_));
        return units.substr(0, units.size() - (ended ? unit_ : 0));
    }

    Blob original_;
    const TextEncoding* encoding_ = &utf16Encoding();
    std::size_t unit_ = 2;
    std::size_t handleScale_ = 1;
    Framing framing_ = Framing::NulTerminated;
    QList<Chunk> chunks_;
    /// For each stretch of addresses as long as a chunk, the chunk that holds its first.
    QList<std::uint32_t> chunkOfStretch_;
};

} // namespace rowsmith
