#pragma once

#include "core/formats/codec.h"

namespace rowsmith::closers {

/// Closers' tables: column types, a row count, rows with their strings inline, and a footer of each row's end.
Format ntfFormat();

} // namespace rowsmith::closers
