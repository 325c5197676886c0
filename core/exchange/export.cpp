#include "core/exchange/export.h"

#include "core/bytes/file.h"
#include "core/exchange/row_formatter.h"
#include "core/exchange/sqlite_export.h"

#include <QFileInfo>

namespace rowsmith {

ExportFormat exportFormatFor(const QString& path, std::optional<ExportFormat> asked)
{
    return asked.value_or(exportFormatNamed(QFileInfo(path).suffix()).value_or(ExportFormat::Csv));
}

QString extensionOf(ExportFormat format)
{
    return std::array{"csv", "tsv", "jsonl", "sqlite"}.at(static_cast<std::size_t>(format));
}

std::optional<ExportFormat> exportFormatNamed(const QString& name)
{
    static const std::map<QString, ExportFormat> formats{
        {"csv", ExportFormat::Csv},          {"tsv", ExportFormat::Tsv},       {"jsonl", ExportFormat::JsonLines},
        {"ndjson", ExportFormat::JsonLines}, {"sqlite", ExportFormat::Sqlite}, {"sqlite3", ExportFormat::Sqlite},
        {"db", ExportFormat::Sqlite}};
    const auto found = formats.find(name.toLower());
    return found == formats.end() ? std::nullopt : std::optional(found->second);
}

void exportTable(const Table& table, ExportFormat format, const TextSink& write)
{
    const RowFormatter formatter(table, format);
    write(formatter.header());
    formatter.writeRows(table.order(), write);
}

void exportToFile(const Table& table, const QString& path, std::optional<ExportFormat> format,
                  const std::stop_token& stop, const std::string& name)
{
    if (exportFormatFor(path, format) == ExportFormat::Sqlite) {
        SqliteExport database(stop);
        database.add(name.empty() ? sqlTableName(path) : name, table);
        database.save(path);
        return;
    }
    exportTextToFile(
        path, format, [&](ExportFormat chosen, const TextSink& write) { exportTable(table, chosen, write); }, stop);
}

void exportTextToFile(const QString& path, std::optional<ExportFormat> format,
                      const std::function<void(ExportFormat, const TextSink&)>& produce, const std::stop_token& stop)
{
    const ExportFormat chosen = exportFormatFor(path, format);
    // Text saved as UTF-16 has NULs too.
    refuseToReplaceBinary(path, "\xff\xfe");
    FileReplacement file(path, FileReplacement::Kind::Export);
    if (chosen == ExportFormat::Csv && exportFormatNamed(QFileInfo(path).suffix()) == ExportFormat::Csv) {
        file.write("\xef\xbb\xbf");
    }
    produce(chosen, [&](Bytes lines) { file.write(lines, stop); });
    file.commit();
}

} // namespace rowsmith
