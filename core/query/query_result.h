#pragma once

#include "core/exchange/export.h"

namespace rowsmith {

class Statement;

/// The rows that a query gave, in the text form of cells.
class QueryResult {
public:
    enum class Type : std::uint8_t {
        Null,
        /// Booleans too.
        Number,
        NonFiniteNumber,
        Text,
    };

    /// Runs the statement to its end.
    explicit QueryResult(Statement& statement);

    const std::vector<std::string>& columnNames() const { return names_; }
    std::size_t rowCount() const { return types_.size() / names_.size(); }
    Type type(Cell cell) const { return types_[cell.row * names_.size() + cell.column]; }
    /// NULL is empty, or `{null}` in a column of strings that may be null.
    std::string_view text(Cell cell) const;

    // These write as `exportTable` and `exportToFile` do, and throw Error for SQLite.

    void write(ExportFormat format, const TextSink& sink) const;
    void writeToFile(const QString& path, std::optional<ExportFormat> format = {},
                     const std::stop_token& stop = {}) const;

private:
    std::vector<std::string> names_;
    std::vector<Type> types_;
    /// Where each cell starts in `texts_`, and where the last ends.
    std::vector<std::uint32_t> starts_{0};
    std::string texts_;
};

} // namespace rowsmith
