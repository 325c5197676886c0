#include "core/bytes/bytes.h"

#include <QByteArray>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace rowsmith {

Blob Blob::holding(std::string content)
{
    const auto owner = std::make_shared<const std::string>(std::move(content));
    return {owner, *owner};
}

std::string toHex(Bytes bytes, char separator)
{
    return QByteArray::fromRawData(bytes.data(), std::ssize(bytes)).toHex(separator).toStdString();
}

std::uint64_t hashBytes(Bytes bytes, std::uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

} // namespace rowsmith
