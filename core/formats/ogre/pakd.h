#pragma once

#include "core/formats/codec.h"

namespace rowsmith::ogre {

/// Tactics Ogre Reborn's packs: a header of offsets, then entries end to end, some of them packs again.
Format pakdFormat();

} // namespace rowsmith::ogre
