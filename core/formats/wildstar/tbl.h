#pragma once

#include "core/formats/codec.h"

namespace rowsmith::wildstar {

/// WildStar's game tables: header, name, column descriptors, column names, rows and pool, id lookup.
Format tblFormat();

} // namespace rowsmith::wildstar
