#pragma once

#include "core/table/text_encoding.h"

#include <QByteArray>
#include <QList>

namespace rowsmith {

/// The strings that a table's cells point at: the file's own, then those that edits added.
///
/// Both lie in one range of addresses. A cell's handle is an address divided by `handleScale`, so the pointers in a
/// file's rows serve as handles unchanged. Copies are cheap and independent.
class StringStore {
public:
    StringStore() = default;
    /// `original` starts where the file's pointers count from, and holds the NUL of every string that they reach.
    StringStore(Blob original, const TextEncoding& encoding, std::size_t handleScale = 1);

    const TextEncoding& encoding() const { return *encoding_; }
    std::size_t handleScale() const { return handleScale_; }
    std::size_t addressOf(std::uint64_t handle) const { return handle * handleScale_; }
    bool isOriginal(std::size_t address) const { return address < original_.bytes.size(); }

    /// The string at `address`, without its NUL.
    Bytes at(std::size_t address) const { return beforeNul(from(address), unit_); }
    /// As many bytes from `address` on as lie together in memory: at least the rest of the string and its NUL.
    Bytes from(std::size_t address) const
    {
        return isOriginal(address) ? original_.bytes.substr(address) : addedFrom(address);
    }

    /// Stores a string and returns its handle. Throws Error if it holds a NUL.
    std::uint64_t add(Bytes stored);

    /// The address that the next added string gets.
    std::size_t end() const;
    /// Everything added from `address` on, in the form that `restore` takes.
    std::string addedSince(std::size_t address) const;
    void restore(Bytes added);
    void dropFrom(std::size_t address);

private:
    struct Chunk {
        std::size_t address;
        QByteArray bytes;
    };

    Bytes addedFrom(std::size_t address) const;

    Blob original_;
    const TextEncoding* encoding_ = &utf16Encoding();
    std::size_t unit_ = 2;
    std::size_t handleScale_ = 1;
    QList<Chunk> chunks_;
};

} // namespace rowsmith
