#pragma once

#include "core/table/text_encoding.h"

#include <optional>

namespace rowsmith::ogre {

/// Tactics Ogre's text: UTF-8 with control codes whose arguments are raw bytes, written as tags such as `{f8fd 03}`.
const TextEncoding& taggedTextEncoding();

/// If a string starts with an `f8fc` header whose length is not that of the rest plus 1: the length it should have.
std::optional<std::size_t> lengthForStaleHeader(Bytes stored);

/// The string with that header's length replaced.
std::string withHeaderLength(Bytes stored, std::uint8_t length);

} // namespace rowsmith::ogre
