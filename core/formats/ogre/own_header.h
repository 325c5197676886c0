#pragma once

#include "core/formats/codec.h"

namespace rowsmith::ogre {

/// Any flat table whose schema describes its header. What follows the header is rebuilt as in an xlce.
Format ownHeaderFormat();

/// Tactics Ogre's story progress: such a table, with a header that is known from its magic.
Format pgrsFormat();

} // namespace rowsmith::ogre
