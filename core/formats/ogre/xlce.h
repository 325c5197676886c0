#pragma once

#include "core/formats/codec.h"

namespace rowsmith::ogre {

/// Tactics Ogre Reborn's tables: a 16-byte header, rows that only a schema explains, perhaps a pool, and padding.
Format xlceFormat();

} // namespace rowsmith::ogre
