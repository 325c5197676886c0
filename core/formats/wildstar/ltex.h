#pragma once

#include "core/formats/codec.h"

namespace rowsmith::wildstar {

/// WildStar's text tables: header, three names, records of an id and a string offset, and the pool.
Format ltexFormat();

} // namespace rowsmith::wildstar
