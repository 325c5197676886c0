#include "core/bytes/error.h"
#include "core/exchange/delimited.h"
#include "core/exchange/import_source.h"
#include "core/table/number_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace rowsmith {
namespace {

/// In place of a column, under an empty heading.
constexpr std::size_t unheaded = ~std::size_t{0};

bool isBlank(std::string_view field)
{
    return trimmed(field).empty();
}

class DelimitedReader final : public RecordReader {
public:
    DelimitedReader(Dialect dialect, std::vector<std::size_t> columns) : reader_(dialect), columns_(std::move(columns))
    {
        for (const std::size_t column : columns_) {
            if (column != unheaded) {
                fields_.push_back({column, {}});
            }
        }
    }

    std::span<const ImportField> read(std::string_view record) override
    {
        const std::span<const std::string_view> texts = reader_.read(record);
        if (texts.size() < columns_.size()) {
            throw Error(fmt::format("it has {}, but the header has {}", counted(texts.size(), "cell"),
                                    withThousands(columns_.size())));
        }
        ImportField* field = fields_.data();
        for (std::size_t index = 0; index < texts.size(); ++index) {
            if (index < columns_.size() && columns_[index] != unheaded) {
                field++->text = texts[index];
            } else if (!isBlank(texts[index])) {
                throw Error(fmt::format("cell {}, {}, has no heading above it", index + 1, inQuotes(texts[index])));
            }
        }
        return fields_;
    }

private:
    FieldReader reader_;
    std::vector<std::size_t> columns_;
    std::vector<ImportField> fields_;
};

struct HeaderLine {
    std::string_view record;
    Dialect dialect;
    std::size_t namedColumns = 0;
    /// Where the rows start in the text.
    std::size_t end = 0;
};

std::string_view possibleSeparators(std::string_view text, char usual)
{
    const std::string_view first = text.substr(text.starts_with('"') ? 1 : 0);
    const std::string_view all = usual == '\t' ? "\t,;|" : ",;\t|";
    return first.size() > 4 && qstrnicmp(first.data(), "sep=", 4) == 0 ? first.substr(4, 1) : all;
}

/// A header with a space after each separator shows that the rows have them too.
Dialect dialectOf(std::string_view header, char separator)
{
    const QByteArrayView text(header);
    const qsizetype spaced = text.count(std::string{separator, ' '});
    return {separator, separator != '\t' && spaced != 0 && spaced == text.count(separator)};
}

HeaderLine findHeader(std::string_view text, char usual, const ImportColumns& columns)
{
    constexpr int linesSearched = 30;
    const char lineEnd = lineEndOf(text);
    HeaderLine best;

    for (const char separator : possibleSeparators(text, usual)) {
        std::string_view rest = text;
        FieldReader reader({separator});
        try {
            for (int line = 0; line < linesSearched && !rest.empty(); ++line) {
                const std::string_view record = takeRecord(rest, {separator}, lineEnd);
                std::vector<std::size_t> named;
                for (const std::string_view heading : reader.read(record)) {
                    std::ranges::copy(columns.named(heading), std::back_inserter(named));
                }
                std::ranges::sort(named);
                named.erase(std::ranges::unique(named).begin(), named.end());
                best = named.size() > best.namedColumns
                           ? HeaderLine{record, dialectOf(record, separator), named.size(), text.size() - rest.size()}
                           : best;
            }
        } catch (const Error&) {
            // Quotes pair up only under the right separator. If that is this one, reading the rows will say so.
            continue;
        }
    }
    if (best.namedColumns == 0) {
        throw Error("no header names a column of the table; if the text is not UTF-8, give its encoding (--encoding)")
            .at("line 1");
    }
    return best;
}

std::vector<std::size_t> matchHeadings(const HeaderLine& header, const ImportColumns& columns)
{
    FieldReader reader(header.dialect);
    std::vector<std::size_t> matched;
    for (const std::string_view heading : reader.read(header.record)) {
        const bool ignored = isBlank(heading) && columns.named(heading).empty();
        matched.push_back(ignored ? unheaded : columns.match(heading, matched));
    }
    while (matched.back() == unheaded) {
        matched.pop_back();
    }
    return matched;
}

} // namespace

ImportSource delimitedSource(std::string_view text, char usual, const ImportColumns& columns)
{
    const HeaderLine header = findHeader(text, usual, columns);
    std::vector<std::size_t> matched;
    try {
        matched = matchHeadings(header, columns);
    } catch (const Error& error) {
        throw error.at(lineAt(text, header.record.data()));
    }
    // Where every column is text, a line of empty cells is a row like any other.
    const bool allText = std::ranges::all_of(
        matched, [&](std::size_t column) { return column == unheaded || columns[column].kind == Kind::String; });
    const auto isFiller = [separator = header.dialect.separator](char byte) {
        return byte == separator || byte == ' ' || byte == '\t' || byte == '"';
    };
    const auto takeRow = [=, dialect = header.dialect, lineEnd = lineEndOf(text)](std::string_view& rest) {
        const std::string_view record = takeRecord(rest, dialect, lineEnd);
        return allText || !std::ranges::all_of(record, isFiller) ? record : std::string_view();
    };
    return {Records(text, header.end, takeRow),
            [=] { return std::make_unique<DelimitedReader>(header.dialect, matched); },
            header.dialect.separator == ';' ? ImportSource::Cells::SpreadsheetWithSemicolons
                                            : ImportSource::Cells::Spreadsheet};
}

} // namespace rowsmith
