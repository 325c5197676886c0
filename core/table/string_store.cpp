#include "core/table/string_store.h"

#include "core/bytes/error.h"
#include "core/bytes/limits.h"

#include <algorithm>
#include <array>

namespace rowsmith {
namespace {

/// Appending to a chunk that a snapshot shares copies it, so chunks stay small.
constexpr std::size_t chunkSize = 65'536;

} // namespace

StringStore::StringStore(Blob original, const TextEncoding& encoding, std::size_t handleScale, Framing framing)
    : original_(std::move(original)), encoding_(&encoding), unit_(encoding.unit()), handleScale_(handleScale),
      framing_(framing)
{
}

std::uint64_t StringStore::add(Bytes stored, bool finalNul)
{
    if (stored.size() > limits::stringSize) {
        throw Error("the text takes " + counted(stored.size(), "byte") + ", past the limit of " +
                    withThousands(limits::stringSize));
    }
    const Bytes nul("\0\0", unit_);
    if (!isPrefixed()) {
        if (beforeNul(stored, unit_).size() != stored.size()) {
            throw Error("the text holds a NUL, which would end the string early");
        }
        return addParts({stored, nul});
    }
    if (!finalNul && withoutFinalNul(stored) != stored) {
        throw Error("the text ends in a NUL, which would be taken for the string's terminator");
    }
    const auto count =
        std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(stored.size() / unit_ + (finalNul ? 1 : 0)));
    return addParts({{count.data(), count.size()}, stored, finalNul ? nul : Bytes()});
}

std::uint64_t StringStore::addBlock(Bytes bytes)
{
    return addParts({bytes});
}

std::uint64_t StringStore::addParts(std::initializer_list<Bytes> parts)
{
    const std::size_t address = end();
    std::size_t size = 0;
    for (const Bytes part : parts) {
        size += part.size();
    }
    requireRoom(size);

    if (!lastChunkTakes(size)) {
        chunks_.append(Chunk{address, {}});
        chunks_.last().bytes.reserve(static_cast<qsizetype>(std::max(size, chunkSize)));
    }
    QByteArray& chunk = chunks_.last().bytes;
    chunk.resize(chunk.size() + static_cast<qsizetype>(size));
    char* out = chunk.end() - size;
    for (const Bytes part : parts) {
        out = copyBytes(part, out);
    }
    noteStretches();
    return address / handleScale_;
}

std::uint64_t StringStore::absorb(const StringStore& annex)
{
    if (annex.chunks_.isEmpty()) {
        return 0;
    }
    const std::size_t start = annex.chunks_.front().address;
    requireRoom(annex.end() - start);
    const std::uint64_t rise = (end() - start) / handleScale_;
    restore(annex.addedSince(start));
    return rise;
}

void StringStore::requireRoom(std::size_t size) const
{
    if (end() + size > std::numeric_limits<std::uint32_t>::max()) {
        throw Error("the file and the edits since it was opened have reached 4 GiB; save it and open it again");
    }
}

void StringStore::noteStretches()
{
    const std::size_t size = chunks_.isEmpty() ? 0 : end() - chunks_.constFirst().address;
    if (const auto count = static_cast<qsizetype>(alignUp(size, chunkSize) / chunkSize);
        count != chunkOfStretch_.size()) {
        chunkOfStretch_.resize(count, static_cast<std::uint32_t>(chunks_.size() - 1));
    }
}

bool StringStore::lastChunkTakes(std::size_t size) const
{
    return !chunks_.isEmpty() && end() - chunks_.back().address + size <= chunkSize;
}

std::size_t StringStore::end() const
{
    // The gap keeps added strings off the null handle, and apart from the file's last string.
    return chunks_.isEmpty() ? alignUp(original_.bytes.size() + 1, 16)
                             : chunks_.back().address + static_cast<std::size_t>(chunks_.back().bytes.size());
}

QByteArrayList StringStore::addedSince(std::size_t address) const
{
    QByteArrayList added;
    for (const Chunk& chunk : chunks_) {
        if (chunk.address >= address) {
            added.append(chunk.bytes);
        } else if (const auto older = static_cast<qsizetype>(address - chunk.address); older < chunk.bytes.size()) {
            added.append(chunk.bytes.sliced(older));
        }
    }
    return added;
}

void StringStore::restore(const QByteArrayList& added)
{
    for (const QByteArray& bytes : added) {
        if (lastChunkTakes(static_cast<std::size_t>(bytes.size()))) {
            chunks_.last().bytes.append(bytes);
        } else {
            chunks_.append(Chunk{end(), bytes});
        }
        noteStretches();
    }
}

void StringStore::dropFrom(std::size_t address)
{
    while (!chunks_.isEmpty() && chunks_.constLast().address >= address) {
        chunks_.removeLast();
    }
    if (!chunks_.isEmpty() && end() > address) {
        chunks_.last().bytes.truncate(static_cast<qsizetype>(address - chunks_.constLast().address));
    }
    noteStretches();
}

Bytes StringStore::addedFrom(std::size_t address) const
{
    const Chunk* chunk = chunks_.constData();
    chunk += chunkOfStretch_.constData()[(address - chunk->address) / chunkSize];
    while (address - chunk->address >= static_cast<std::size_t>(chunk->bytes.size())) {
        ++chunk;
    }
    return {chunk->bytes.begin() + (address - chunk->address), chunk->bytes.end()};
}

} // namespace rowsmith
