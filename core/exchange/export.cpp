#include "core/exchange/export.h"

#include "core/bytes/file.h"
#include "core/bytes/parallel.h"
#include "core/exchange/row_formatter.h"

#include <QFileInfo>

#include <condition_variable>
#include <mutex>

namespace rowsmith {

std::optional<ExportFormat> exportFormatNamed(const QString& name)
{
    static const std::map<QString, ExportFormat> formats{
        {"csv", ExportFormat::Csv}, {"tsv", ExportFormat::Tsv}, {"jsonl", ExportFormat::JsonLines}};
    const auto found = formats.find(name.toLower());
    return found == formats.end() ? std::nullopt : std::optional(found->second);
}

void exportTable(const Table& table, ExportFormat format, const std::function<void(Bytes)>& write)
{
    const RowFormatter formatter(table, format);
    write(formatter.header());

    // Each core formats a piece, then waits for its turn to write it.
    std::mutex mutex;
    std::condition_variable turnChanged;
    std::size_t nextRow = 0;
    bool failed = false;
    const std::size_t rowsInPiece =
        65'536 / (table.columns().size() + 8 * table.layout().stringColumns().size() + 1) + 1;
    forEachPiece(table.rowCount(), rowsInPiece, [&](Range rows) {
        thread_local std::string buffer;
        try {
            const Bytes lines = formatter.format(rows, buffer);
            std::unique_lock lock(mutex);
            turnChanged.wait(lock, [&] { return failed || nextRow == rows.start; });
            if (!failed) {
                write(lines);
                nextRow = rows.end();
            }
        } catch (...) {
            const std::scoped_lock lock(mutex);
            failed = true;
            turnChanged.notify_all();
            throw;
        }
        turnChanged.notify_all();
    });
}

void exportToFile(const Table& table, const QString& path, std::optional<ExportFormat> format,
                  const std::stop_token& stop)
{
    const std::optional<ExportFormat> byExtension = exportFormatNamed(QFileInfo(path).suffix());
    const ExportFormat chosen = format.value_or(byExtension.value_or(ExportFormat::Csv));
    // Text saved as UTF-16 has NULs too.
    refuseToReplaceBinary(path, "\xff\xfe");
    FileReplacement file(path, FileReplacement::Kind::Export);
    if (chosen == ExportFormat::Csv && byExtension == ExportFormat::Csv) {
        file.write("\xef\xbb\xbf");
    }
    exportTable(table, chosen, [&](Bytes lines) { file.write(lines, stop); });
    file.commit();
}

} // namespace rowsmith
