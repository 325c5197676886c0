#pragma once

#include "core/exchange/export.h"
#include "core/table/number_text.h"

namespace rowsmith {

/// Turns rows into lines of CSV, TSV or JSON. What depends on a column alone is settled once, here.
class RowFormatter {
public:
    RowFormatter(const Table& table, ExportFormat format);

    /// The line of column names, where the format has one.
    const std::string& header() const { return header_; }
    /// The lines of some rows, made in `buffer`. Threads may call this at once, each with its own buffer.
    Bytes format(Range rows, std::string& buffer) const;

private:
    struct Field {
        Column column;
        /// The separator, and in JSON the name, followed by spare bytes so that it can be copied in whole blocks.
        std::string prefix;
        std::size_t prefixSize;
        NumberWriter writeNumber;
        /// In JSON, infinities and NaNs are strings.
        bool quotesNonFinite;
    };

    void addField(const Column& column);
    char* writeText(char* out, std::string_view text) const;
    char* writeBytesCell(char* out, const Field& field, const char* row, std::string& buffer, std::string& text) const;

    const Table& table_;
    bool json_;
    char separator_;
    std::vector<Field> fields_;
    std::string header_;
    /// Room for one row, but for its strings and raw fields.
    std::size_t rowRoom_ = 8;
};

} // namespace rowsmith
