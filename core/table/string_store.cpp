#include "core/table/string_store.h"

#include "core/bytes/error.h"

#include <algorithm>

namespace rowsmith {

StringStore::StringStore(Blob original, const TextEncoding& encoding, std::size_t handleScale, Framing framing)
    : original_(std::move(original)), encoding_(&encoding), unit_(encoding.unit()), handleScale_(handleScale),
      framing_(framing)
{
}

std::uint64_t StringStore::add(Bytes stored, bool finalNul)
{
    if (!isPrefixed()) {
        if (beforeNul(stored, unit_).size() != stored.size()) {
            throw Error("the text holds a NUL, which would end the string early");
        }
        return addBlock(std::string(stored).append(unit_, '\0'));
    }
    if (!finalNul && withoutFinalNul(stored) != stored) {
        throw Error("the text ends in a NUL, which would be taken for the string's terminator");
    }
    std::string framed = std::string(4, '\0').append(stored).append(finalNul ? unit_ : 0, '\0');
    storeNumber(framed.data(), 4, (framed.size() - 4) / unit_);
    return addBlock(framed);
}

std::uint64_t StringStore::addBlock(Bytes bytes)
{
    const std::size_t address = end();
    if (address + bytes.size() > std::numeric_limits<std::uint32_t>::max()) {
        throw Error("the file and the edits since it was opened have reached 4 GiB; save it and open it again");
    }
    restore(bytes);
    return address / handleScale_;
}

std::size_t StringStore::end() const
{
    // The gap keeps added strings off the null handle, and apart from the file's last string.
    return chunks_.isEmpty() ? alignUp(original_.bytes.size() + 1, 16)
                             : chunks_.back().address + static_cast<std::size_t>(chunks_.back().bytes.size());
}

std::string StringStore::addedSince(std::size_t address) const
{
    std::string added;
    while (address + added.size() < end()) {
        added += addedFrom(address + added.size());
    }
    return added;
}

void StringStore::restore(Bytes added)
{
    // Appending to a chunk that a snapshot shares copies it, so chunks stay small.
    constexpr qsizetype chunkSize = 65'536;
    if (added.empty()) {
        return;
    }
    if (chunks_.isEmpty() || chunks_.constLast().bytes.size() >= chunkSize) {
        chunks_.append(Chunk{end(), {}});
    }
    chunks_.last().bytes.append(added.data(), std::ssize(added));
}

void StringStore::dropFrom(std::size_t address)
{
    while (!chunks_.isEmpty() && chunks_.constLast().address >= address) {
        chunks_.removeLast();
    }
    if (!chunks_.isEmpty() && end() > address) {
        chunks_.last().bytes.truncate(static_cast<qsizetype>(address - chunks_.constLast().address));
    }
}

Bytes StringStore::addedFrom(std::size_t address) const
{
    const Chunk& chunk = *std::prev(std::ranges::upper_bound(chunks_, address, {}, &Chunk::address));
    return Bytes(chunk.bytes.begin(), chunk.bytes.end()).substr(address - chunk.address);
}

} // namespace rowsmith
