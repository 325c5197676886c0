#include "core/exchange/delimited.h"

#include "core/bytes/error.h"

#include <QByteArray>

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace rowsmith {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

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

std::string_view takeRecord(std::string_view& rest, Dialect dialect, char lineEnd)
{
    const std::string_view text = rest;
    std::string_view record = text.substr(0, text.find(lineEnd));
    for (std::size_t quote = record.find('"'); quote != nowhere; quote = record.find('"', quote + 1)) {
        if (startsField(text, quote, dialect)) {
            const std::size_t closing = closingQuote(text, quote, dialect.separator);
            if (closing == nowhere) {
                rest.remove_prefix(quote);
                throw Error(fmt::format("the cell at {} starts with a quote but does not end with one",
                                        inQuotes(record.substr(quote, record.find('\r', quote) - quote))));
            }
            record = closing < record.size() ? record : text.substr(0, text.find(lineEnd, closing));
            quote = closing;
        }
    }
    rest.remove_prefix(std::min(record.size() + 1, rest.size()));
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
        texts_.resize(record.size());
        fields_.resize(record.size() + 1);
    }
    // libcsv trims spaces and tabs unless it has a test of ours, which costs a call for each byte.
    if (parse(record) && !dialect_.padded) {
        csv_set_space_func(parser_.get(), [](unsigned char) { return 0; });
        parse(record);
        csv_set_space_func(parser_.get(), nullptr);
    }
    if (endedEarly_) {
        throw Error("a carriage return stands within the line; put its cell in quotes");
    }
    return {fields_.data(), std::max(fieldsEnd_, fields_.data() + 1)};
}

bool FieldReader::parse(std::string_view record)
{
    next_ = record.data();
    end_ = record.data() + record.size();
    textsEnd_ = texts_.data();
    fields_.front() = {};
    fieldsEnd_ = fields_.data();
    droppedSpaces_ = false;
    endedEarly_ = false;
    const auto take = [](void* text, std::size_t size, void* reader) {
        static_cast<FieldReader*>(reader)->takeField(static_cast<const char*>(text), size);
    };
    const auto endEarly = [](int, void* reader) { static_cast<FieldReader*>(reader)->endedEarly_ = true; };
    if (csv_parse(parser_.get(), record.data(), record.size(), take, endEarly, this) != record.size()) {
        throw Error(csv_strerror(csv_error(parser_.get())));
    }
    csv_fini(parser_.get(), take, nullptr, this);
    return droppedSpaces_ || next_ != end_;
}

/// Most fields are views of the record, because reading the bytes that libcsv has just written stalls the processor.
inline void FieldReader::takeField(const char* text, std::size_t size)
{
    const auto left = static_cast<std::size_t>(end_ - next_);
    const char first = left == 0 ? dialect_.separator : *next_;
    std::size_t written = size;
    if (first == '"' || dialect_.padded) {
        *fieldsEnd_++ = {textsEnd_, size};
        textsEnd_ = std::copy_n(text, size, textsEnd_);
        written += 2 + static_cast<std::size_t>(std::count(text, text + size, '"'));
    } else {
        *fieldsEnd_++ = {next_, size};
        // One in quotes after a space may be of any length.
        droppedSpaces_ |= first == ' ' || (first == '\t' && dialect_.separator != '\t');
    }
    droppedSpaces_ |= written < left && next_[written] != dialect_.separator;
    next_ += std::min(written + 1, left);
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
