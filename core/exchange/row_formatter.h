#pragma once

#include "core/exchange/export.h"
#include "core/table/number_text.h"

namespace rowsmith {

/// The `_hex` of a table that has no schema.
Column wholeRowColumn(const Table& table);

/// Turns rows into lines of CSV, TSV or JSON. What depends on a column alone is settled once, here.
class RowFormatter {
public:
    RowFormatter(const Table& table, ExportFormat format);
    /// TSV of some columns.
    RowFormatter(const Table& table, std::span<const std::size_t> columns);
    RowFormatter(const RowFormatter&) = delete;
    RowFormatter& operator=(const RowFormatter&) = delete;

    /// The line of column names, where the format has one.
    const std::string& header() const { return header_; }
    /// The lines of some rows, made in `buffer`. Threads may call this at once, each with its own buffer.
    Bytes format(std::span<const RowId> ids, std::string& buffer) const;
    /// Passes the lines to `write` in order, a piece at a time and from any thread.
    void writeRows(std::span<const RowId> ids, const TextSink& write) const;

private:
    /// Small, so that those of a wide table stay in the cache.
    struct Field {
        const Column* column;
        /// Null for a string or a raw field.
        NumberWriter writeNumber;
        std::uint64_t mask;
        std::uint32_t offset;
        /// In `prefixes_`: the separator, and in JSON the name.
        std::uint32_t prefixStart;
        std::uint32_t prefixSize;
        std::uint8_t firstBit;
        /// In JSON, infinities and NaNs are strings.
        bool quotesNonFinite;
    };

    void addField(const Column& column);
    char* writeText(char* out, std::string_view text) const;
    char* writeBytesCell(char* out, const Column& column, const char* row, std::string& buffer,
                         std::string& textBuffer) const;

    const Table& table_;
    bool json_;
    char separator_;
    Column wholeRow_;
    std::vector<Field> fields_;
    /// With spare bytes at the end, so that each can be copied in whole blocks.
    std::string prefixes_;
    std::string header_;
    /// Room for one row, but for its strings and raw fields.
    std::size_t rowRoom_ = 8;
    /// A row's share of the work, in numbers.
    std::size_t rowWeight_ = 1;
};

} // namespace rowsmith
