#pragma once

#include "core/exchange/export.h"
#include "core/table/number_text.h"

namespace rowsmith {

/// Turns rows into lines of CSV, TSV or JSON. What depends on a column alone is settled once, here.
class RowFormatter {
public:
    RowFormatter(const Table& table, ExportFormat format);
    RowFormatter(const RowFormatter&) = delete;
    RowFormatter& operator=(const RowFormatter&) = delete;

    /// The line of column names, where the format has one.
    const std::string& header() const { return header_; }
    /// The lines of some rows, made in `buffer`. Threads may call this at once, each with its own buffer.
    Bytes format(Range rows, std::string& buffer) const;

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
                         std::string& text) const;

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
};

} // namespace rowsmith
