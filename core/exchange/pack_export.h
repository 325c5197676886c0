#pragma once

#include "core/exchange/export.h"
#include "core/formats/table_file.h"

namespace rowsmith {

/// Exports every table of a pack: into one database, or else into the folder `path` as `11.arms.csv` and so on.
/// Returns how many. Throws Error before it writes anything if a table is damaged or its schema does not fit.
std::size_t exportPack(const TableFile& pack, const QString& path, std::optional<ExportFormat> format = {},
                       const std::stop_token& stop = {});

} // namespace rowsmith
