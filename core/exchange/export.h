#pragma once

#include "core/table/table.h"

#include <QString>

#include <functional>
#include <stop_token>

namespace rowsmith {

enum class ExportFormat : std::uint8_t { Csv, Tsv, JsonLines, Sqlite };

using TextSink = std::function<void(Bytes)>;

/// By a format's name or a file's extension, in any letter case.
std::optional<ExportFormat> exportFormatNamed(const QString& name);

/// The one `asked` for, else the one of the extension, else CSV.
ExportFormat exportFormatFor(const QString& path, std::optional<ExportFormat> asked = {});
QString extensionOf(ExportFormat format);

/// Passes the table to `write` as UTF-8, in order, a piece at a time and from any thread. Not for SQLite.
void exportTable(const Table& table, ExportFormat format, const TextSink& write);

/// Replaces `path` whole or not at all, and never a binary file of another kind. Without a `format` its extension
/// decides, else it is CSV. In a database, the table is called `name`, or else by the stem of `path`.
void exportToFile(const Table& table, const QString& path, std::optional<ExportFormat> format = {},
                  const std::stop_token& stop = {}, const std::string& name = {});

/// As `exportToFile`, with the text that `produce` makes. A `.csv` file starts with a BOM, which Excel needs to read
/// UTF-8.
void exportTextToFile(const QString& path, std::optional<ExportFormat> format,
                      const std::function<void(ExportFormat, const TextSink&)>& produce,
                      const std::stop_token& stop = {});

} // namespace rowsmith
