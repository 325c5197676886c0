#pragma once

#include <csv.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace rowsmith {

struct Dialect {
    char separator = ',';
    /// As in `1, Wolf, 10`: spaces around a field, outside any quotes, are no part of it.
    bool padded = false;
};

/// A line feed, or a carriage return in a text that has none.
char lineEndOf(std::string_view text);

/// "line 12", for a place in `text`.
std::string lineAt(std::string_view text, const char* place);

/// Cuts CSV or TSV into records, so that their fields can be read on several threads.
class RecordSplitter {
public:
    RecordSplitter(std::string_view text, Dialect dialect);

    /// The next record without its line ending. Throws an Error that names the line if its quotes do not pair up.
    std::optional<std::string_view> next();

private:
    std::string_view text_;
    Dialect dialect_;
    char lineEnd_;
    std::size_t start_ = 0;
    std::size_t nextQuote_;
};

/// Reads the fields of one record after another.
class FieldReader {
public:
    explicit FieldReader(Dialect dialect);

    /// At least one field. They last until the next call. Throws Error.
    std::span<const std::string_view> read(std::string_view record);

private:
    Dialect dialect_;
    std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
    std::string texts_;
    char* textsEnd_ = nullptr;
    std::vector<std::string_view> fields_;
    std::size_t fieldCount_ = 0;
    bool endedEarly_ = false;
};

/// Excel's clipboard leaves a cell such as `"Iron" Sword` or `"Halt!"` as it is. This puts such cells in quotes of
/// their own.
std::string withStrayQuotesQuoted(std::string_view tsv);

} // namespace rowsmith
