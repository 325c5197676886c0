#include "core/exchange/delimited.h"

#include "core/bytes/error.h"

#include <QByteArray>

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace rowsmith {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
/// Copying this many bytes is quicker than copying fewer, and libcsv's buffer is never smaller.
constexpr std::size_t shortField = 16;

bool endsField(char byte, char separator)
{
    return byte == separator || byte == '\n' || byte == '\r';
}

bool startsField(std::string_view text, std::size_t at, Dialect dialect)
{
    while (dialect.padded && at != 0 && text[at - 1] == ' ') {
        --at;
    }
    return at == 0 || endsField(text[at - 1], dialect.separator);
}

/// The quote that closes a field; nowhere if there is none, or if the field goes on after it.
std::size_t closingQuote(std::string_view text, std::size_t opening, char separator)
{
    std::size_t quote = text.find('"', opening + 1);
    while (quote != nowhere && text.substr(quote + 1).starts_with('"')) {
        quote = text.find('"', quote + 2);
    }
    return quote == nowhere || quote + 1 == text.size() || endsField(text[quote + 1], separator) ? quote : nowhere;
}

void destroyParser(csv_parser* parser)
{
    csv_free(parser);
    delete parser;
}

} // namespace

char lineEndOf(std::string_view text)
{
    return text.find('\n') == nowhere ? '\r' : '\n';
}

std::string lineAt(std::string_view text, const char* place)
{
    return fmt::format("line {}", 1 + std::count(text.data(), place, lineEndOf(text)));
}

RecordSplitter::RecordSplitter(std::string_view text, Dialect dialect)
    : text_(text), dialect_(dialect), lineEnd_(lineEndOf(text)), nextQuote_(text.find('"'))
{
}

std::optional<std::string_view> RecordSplitter::next()
{
    if (start_ >= text_.size()) {
        return std::nullopt;
    }
    std::size_t end = text_.find(lineEnd_, start_);
    for (; nextQuote_ < end; nextQuote_ = text_.find('"', nextQuote_ + 1)) {
        if (!startsField(text_, nextQuote_, dialect_)) {
            continue;
        }
        const std::size_t closing = closingQuote(text_, nextQuote_, dialect_.separator);
        if (closing == nowhere) {
            throw Error(fmt::format("the cell at {} starts with a quote but does not end with one",
                                    inQuotes(text_.substr(nextQuote_, end - nextQuote_))))
                .at(lineAt(text_, &text_[nextQuote_]));
        }
        end = closing > end ? text_.find(lineEnd_, closing) : end;
        nextQuote_ = closing;
    }
    std::string_view record = text_.substr(start_, end - start_);
    start_ += record.size() + 1;
    while (record.ends_with('\r')) {
        record.remove_suffix(1);
    }
    return record;
}

FieldReader::FieldReader(Dialect dialect) : dialect_(dialect), parser_(new csv_parser, destroyParser)
{
    csv_init(parser_.get(), CSV_REPALL_NL);
    csv_set_delim(parser_.get(), static_cast<unsigned char>(dialect.separator));
    csv_set_blk_size(parser_.get(), 16'384);
}

std::span<const std::string_view> FieldReader::read(std::string_view record)
{
    // The room is made here, because the callbacks must not throw.
    if (fields_.size() <= record.size()) {
        texts_.resize(record.size() + shortField);
        fields_.resize(record.size() + 1);
    }
    // libcsv trims spaces and tabs unless it has a test of ours, which costs a call for each byte.
    const bool keepsSpaces = !dialect_.padded && (record.find(' ') != nowhere ||
                                                  (dialect_.separator != '\t' && record.find('\t') != nowhere));
    csv_set_space_func(parser_.get(), keepsSpaces ? +[](unsigned char) { return 0; } : nullptr);
    textsEnd_ = texts_.data();
    fields_.front() = {};
    fieldCount_ = 0;
    endedEarly_ = false;
    const auto takeField = [](void* text, std::size_t size, void* reader) {
        FieldReader& self = *static_cast<FieldReader*>(reader);
        self.fields_[self.fieldCount_++] = {self.textsEnd_, size};
        char* const copy = std::exchange(self.textsEnd_, self.textsEnd_ + size);
        if (size <= shortField) {
            std::memcpy(copy, text, shortField);
        } else {
            std::memcpy(copy, text, size);
        }
    };
    const auto endEarly = [](int, void* reader) { static_cast<FieldReader*>(reader)->endedEarly_ = true; };
    if (csv_parse(parser_.get(), record.data(), record.size(), takeField, endEarly, this) != record.size()) {
        throw Error(csv_strerror(csv_error(parser_.get())));
    }
    csv_fini(parser_.get(), takeField, nullptr, this);
    if (endedEarly_) {
        throw Error("a carriage return stands within the line; put its cell in quotes");
    }
    return std::span(fields_).first(std::max<std::size_t>(fieldCount_, 1));
}

std::string withStrayQuotesQuoted(std::string_view tsv)
{
    std::string result;
    std::size_t copied = 0;
    for (std::size_t quote = tsv.find('"'); quote != nowhere; quote = tsv.find('"', quote + 1)) {
        if (!startsField(tsv, quote, {'\t'})) {
            continue;
        }
        if (const std::size_t closing = closingQuote(tsv, quote, '\t');
            closing != nowhere && (closing == quote + 1 || tsv.find_first_of("\t\r\n\"", quote + 1) < closing)) {
            quote = closing;
            continue;
        }
        const std::string_view cell = tsv.substr(quote, tsv.find_first_of("\t\r\n", quote) - quote);
        result.append(tsv, copied, quote - copied);
        result += '"' + QByteArray(cell.data(), std::ssize(cell)).replace('"', "\"\"").toStdString() + '"';
        copied = quote + cell.size();
        quote = copied - 1;
    }
    return result.append(tsv, copied);
}

} // namespace rowsmith
