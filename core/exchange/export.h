#pragma once

#include "core/table/table.h"

#include <QString>

#include <functional>
#include <stop_token>

namespace rowsmith {

enum class ExportFormat : std::uint8_t { Csv, Tsv, JsonLines };

/// "csv", "tsv" or "jsonl", in any letter case.
std::optional<ExportFormat> exportFormatNamed(const QString& name);

/// Passes the table to `write` as UTF-8, in order, a piece at a time and from any thread.
void exportTable(const Table& table, ExportFormat format, const std::function<void(Bytes)>& write);

/// Replaces `path` whole or not at all, and never a binary file. Without a `format` its extension decides, else it is
/// CSV. A `.csv` file starts with a BOM, which Excel needs to read UTF-8.
void exportToFile(const Table& table, const QString& path, std::optional<ExportFormat> format = {},
                  const std::stop_token& stop = {});

} // namespace rowsmith
