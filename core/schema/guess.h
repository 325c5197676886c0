#pragma once

#include "core/schema/evidence.h"
#include "core/schema/schema.h"

#include <stop_token>

namespace rowsmith {

/// Fields that cover a row, in offset order, judged from nothing but the values. `rows` holds at least one whole row.
/// Each is named for what it seems to be, and zeros that belong to no value are `raw` padding. Throws Cancelled.
std::vector<Column> guessFields(Bytes rows, std::size_t stride, const PoolView& pool, const std::stop_token& stop = {});

/// The YAML of a schema with such fields, for the table's rows as they were opened. Its columns are not looked at.
/// It matches that file and entry, and keeps the name, match and header of any `current` schema.
/// Throws Error if there are no rows to judge.
std::string guessSchema(const Table& table, const std::string& fileName, const std::string& entry = {},
                        const Schema* current = nullptr, const std::stop_token& stop = {});

} // namespace rowsmith
