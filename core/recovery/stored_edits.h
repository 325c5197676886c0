#pragma once

#include "core/table/edit.h"

#include <stop_token>

namespace rowsmith {

/// How a table differs from the file as opened, as bytes for a recovery copy; none if it does not. docs/saving.md gives
/// the format, which holds values and no handles.
std::string storeEdits(const Table& table, const std::stop_token& stop = {});

/// The one edit that takes the file as opened to that table again. Throws Error if the bytes are not for these rows.
Edit loadEdits(const Table& original, Bytes stored);

} // namespace rowsmith
