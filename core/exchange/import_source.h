#pragma once

#include "core/exchange/records.h"
#include "core/table/table.h"

#include <functional>

namespace rowsmith {

/// The columns that an import may name: the table's own, then `_hex` where there is no schema.
class ImportColumns {
public:
    explicit ImportColumns(const Table& table);

    const Column& operator[](std::size_t index) const { return columns_[index]; }

    /// Those that a heading names, whatever its letter case, the spaces around it or a ` [type]` after it.
    std::vector<std::size_t> named(std::string_view heading) const;
    /// The first of those that is not `taken`. Throws Error if there is none.
    std::size_t match(std::string_view heading, std::span<const std::size_t> taken) const;

private:
    std::vector<Column> columns_;
    std::multimap<QString, std::size_t> byFoldedName_;
};

struct ImportField {
    /// In ImportColumns.
    std::size_t column;
    std::string_view text;
};

/// Reads one record after another, on one thread.
class RecordReader {
public:
    virtual ~RecordReader() = default;

    /// The fields last until the next call. Throws Error.
    virtual std::span<const ImportField> read(std::string_view record) = 0;
};

/// A text with a record for each row, and the way to read one. It refers to the text and the columns that it was made
/// from.
struct ImportSource {
    enum class Cells : std::uint8_t { Plain, Spreadsheet, SpreadsheetWithSemicolons };

    Records records;
    std::function<std::unique_ptr<RecordReader>()> makeReader;
    Cells cells = Cells::Plain;
};

/// CSV or TSV. The separator is the one by which a line near the top names the most columns, and `usual` if
/// several do, as in a table of one column. Throws Error.
ImportSource delimitedSource(std::string_view text, char usual, const ImportColumns& columns);
ImportSource jsonLinesSource(std::string_view text, const ImportColumns& columns);

} // namespace rowsmith
