#include "core/exchange/import.h"

#include "core/bytes/file.h"
#include "core/exchange/export.h"
#include "core/exchange/import_staging.h"
#include "core/table/keys.h"
#include "core/table/number_text.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QStringDecoder>

#include <fmt/format.h>

#include <numeric>

namespace rowsmith {
namespace {

/// UTF-8 is left where it is, and checked cell by cell. Any other text is converted into `converted`.
std::string_view asUtf8(Bytes data, const std::string& encoding, QByteArray& converted)
{
    const std::optional<QStringConverter::Encoding> marked = QStringConverter::encodingForData(data);
    if (marked == QStringConverter::Utf8 || (!marked && encoding.empty())) {
        return data.substr(marked ? 3 : 0);
    }
    QStringDecoder decoder = marked ? QStringDecoder(*marked) : QStringDecoder(encoding.c_str());
    if (!decoder.isValid()) {
        throw Error(fmt::format("{} is not a known encoding", inQuotes(encoding)));
    }
    converted = QString(decoder.decode(data)).toUtf8();
    const std::string_view text(converted.constData(), static_cast<std::size_t>(converted.size()));
    if (decoder.hasError()) {
        throw Error(fmt::format("the text is not valid {}", decoder.name()))
            .at(lineAt(text, text.data() + std::min(text.find("\xef\xbf\xbd"), text.size())));
    }
    return text;
}

bool isJsonLines(const QString& path)
{
    const QString extension = QFileInfo(path).suffix().toLower();
    return extension == u"json" || exportFormatNamed(extension) == ExportFormat::JsonLines;
}

class Importer {
public:
    Importer(const Table& table, std::string_view text, const QString& path, const std::stop_token& stop)
        : stop_(stop), columns_(table),
          source_(isJsonLines(path)
                      ? jsonLinesSource(text, columns_)
                      : delimitedSource(text, exportFormatFor(path) == ExportFormat::Tsv ? '\t' : ',', columns_)),
          staged_(stageImport(table, columns_, source_, stop))
    {
    }

    PendingChange propose(const TableFile& file, bool replace)
    {
        placeRecords(file.table());
        try {
            return {file, [&](EditBuilder& edit) {
                        writeRows(edit);
                        if (replace) {
                            keepOnlyRecords(edit);
                        }
                    }};
        } catch (const Error& error) {
            throw atLineOfRow(error);
        }
    }

private:
    std::string lineOf(std::uint32_t record) const { return source_.records.lineOf(record); }

    /// New rows come after the others.
    void placeRecords(const Table& table)
    {
        recordOfRow_.reserve(std::transform_reduce(staged_.begin(), staged_.end(), table.rowCount(), std::plus(),
                                                   [](const StagedRows& piece) { return piece.added.count; }));
        recordOfRow_.assign(table.rowCount(), noRow);
        std::uint32_t record = 0;
        for (const StagedRows& piece : staged_) {
            for (const std::uint32_t row : piece.rowOfRecord) {
                if (row == noRow) {
                    recordOfRow_.push_back(record);
                } else if (const std::uint32_t earlier = std::exchange(recordOfRow_[row], record); earlier != noRow) {
                    throw Error(fmt::format("{} also has {}", lineOf(earlier), keyText(table, row)))
                        .at(fmt::format("{}, {}", lineOf(record), table.layout().key()->name));
                }
                ++record;
            }
        }
    }

    void writeRows(EditBuilder& edit)
    {
        // A few pieces at a time, so that the new rows are not all in memory twice.
        constexpr std::size_t piecesAtOnce = 64;
        std::vector<NewRows> added;
        for (StagedRows& stored : staged_) {
            throwIfCancelled(stop_);
            StagedRows piece = std::move(stored);
            added.push_back(std::move(piece.added));
            if (added.size() == piecesAtOnce) {
                edit.appendRows(std::exchange(added, {}));
            }
            const char* bytes = piece.rowBytes.data();
            for (const std::uint32_t row : piece.rows) {
                edit.setPlainBytes(row, bytes);
                bytes += edit.draft().stride();
            }
            Bytes strings = piece.strings;
            for (const auto& [row, column, size] : piece.texts) {
                edit.setString({row, column}, size ? std::optional(strings.substr(0, *size)) : std::nullopt);
                strings.remove_prefix(size.value_or(0));
            }
        }
        edit.appendRows(added);
    }

    void keepOnlyRecords(EditBuilder& edit)
    {
        std::vector<std::uint32_t> recordOfId(edit.draft().idCount());
        std::vector<std::size_t> others;
        for (std::size_t row = 0; row < recordOfRow_.size(); ++row) {
            recordOfId[edit.draft().idAt(row)] = recordOfRow_[row];
            if (recordOfRow_[row] == noRow) {
                others.push_back(row);
            }
        }
        edit.removeRows(others);
        std::erase(recordOfRow_, noRow);
        if (!std::ranges::is_sorted(recordOfRow_)) {
            edit.orderRows([&](RowId id) { return recordOfId[id]; }, EditBuilder::Moving::AnyRow);
            std::ranges::sort(recordOfRow_);
        }
    }

    /// The builder and the codec name rows of the table, where the user needs lines of the file.
    Error atLineOfRow(const Error& error) const
    {
        static const QRegularExpression rowName(R"(^row (\d+))");
        const auto withLine = [&](QString text) {
            const QRegularExpressionMatch match = rowName.match(text);
            const std::size_t row = match.captured(1).toUInt();
            if (match.hasMatch() && row < recordOfRow_.size() && recordOfRow_[row] != noRow) {
                text.replace(0, match.capturedLength(), QString::fromStdString(lineOf(recordOfRow_[row])));
            }
            return text.toStdString();
        };
        const QString message = QString::fromUtf8(error.what());
        return rowName.match(message).hasMatch()
                   ? Error(withLine(QString::fromStdString(error.cause()))).at(withLine(message.section(": ", 0, 0)))
                   : error;
    }

    std::stop_token stop_;
    ImportColumns columns_;
    ImportSource source_;
    std::vector<StagedRows> staged_;
    /// By the draft's rows; `noRow` where the data has none.
    std::vector<std::uint32_t> recordOfRow_;
};

} // namespace

PendingChange importFile(const TableFile& file, const QString& path, const ImportOptions& options,
                         const std::stop_token& stop)
{
    return importBytes(file, path, readFile(path, limits::fileSize, stop).bytes, options, stop);
}

PendingChange importBytes(const TableFile& file, const QString& path, Bytes data, const ImportOptions& options,
                          const std::stop_token& stop)
{
    try {
        QByteArray converted;
        const std::string_view text = asUtf8(data, options.encoding, converted);
        // It is right for a table with no rows, but is more often what a failed export leaves.
        if (trimmed(text).empty() && (!isJsonLines(path) || file.table().rowCount() != 0)) {
            throw Error("the file is empty");
        }
        Importer importer(file.table(), text, path, stop);
        return importer.propose(file, options.replace);
    } catch (const Error& error) {
        throw error.in(path.toStdString());
    }
}

} // namespace rowsmith
