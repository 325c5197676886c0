#pragma once

#include <csv.h>

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace rowsmith {

struct Dialect {
    char separator = ',';
    /// As in `1, Wolf, 10`: spaces around a field, outside any quotes, are no part of it.
    bool padded = false;
};

/// Takes a record of CSV or TSV off the front of `rest`, and returns it without its line ending. If its quotes do not
/// pair up, it throws Error with `rest` at the fault.
std::string_view takeRecord(std::string_view& rest, Dialect dialect, char lineEnd);

/// Reads the fields of one record after another.
class FieldReader {
public:
    explicit FieldReader(Dialect dialect);

    /// At least one field, of a record from `takeRecord`. They last as long as it, and until the next call. Throws
    /// Error.
    std::span<const std::string_view> read(std::string_view record);

private:
    /// Returns whether libcsv dropped any spaces.
    bool parse(std::string_view record);
    void takeField(const char* text, std::size_t size);

    Dialect dialect_;
    std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
    /// What libcsv has yet to pass of the record.
    const char* next_ = nullptr;
    const char* end_ = nullptr;
    /// The fields that are not as the record has them.
    std::string texts_;
    char* textsEnd_ = nullptr;
    std::vector<std::string_view> fields_;
    std::string_view* fieldsEnd_ = nullptr;
    bool droppedSpaces_ = false;
    bool endedEarly_ = false;
};

/// Excel's clipboard leaves a cell such as `"Iron" Sword` or `"Halt!"` as it is. This puts such cells in quotes of
/// their own.
std::string withStrayQuotesQuoted(std::string_view tsv);

} // namespace rowsmith
