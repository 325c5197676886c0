#pragma once

#include "core/formats/codec.h"

namespace rowsmith {

/// Bytes that no format reads: they can be seen and compared, and a schema with a header can make a table of them.
/// Nothing is ever recognised as this.
const Format& bareBytesFormat();

} // namespace rowsmith
