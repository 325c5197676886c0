#include "core/exchange/row_formatter.h"

#include "core/bytes/parallel.h"
#include "core/exchange/quoting.h"
#include "core/table/value_text.h"

#include <algorithm>

namespace rowsmith {
namespace {

constexpr std::size_t block = 16;

/// Makes room for `size` bytes at `out`, which points into `buffer`, and returns where it points then.
char* makeRoom(std::string& buffer, const char* out, std::size_t size)
{
    const auto used = static_cast<std::size_t>(out - buffer.data());
    if (buffer.size() < used + size) {
        buffer.resize(2 * (used + size));
    }
    return buffer.data() + used;
}

} // namespace

Column wholeRowColumn(const Table& table)
{
    return {.name = "_hex", .kind = Kind::Raw, .size = table.stride(), .derived = true};
}

RowFormatter::RowFormatter(const Table& table, ExportFormat format)
    : table_(table), json_(format == ExportFormat::JsonLines), separator_(format == ExportFormat::Tsv ? '\t' : ','),
      wholeRow_(wholeRowColumn(table))
{
    for (const Column& column : table.columns()) {
        addField(column);
    }
    if (!json_) {
        header_ += '\n';
    } else if (table.layout().traits().undocumented) {
        addField(wholeRow_);
    }
    prefixes_.append(block, '\0');
}

RowFormatter::RowFormatter(const Table& table, std::span<const std::size_t> columns)
    : table_(table), json_(false), separator_('\t')
{
    for (const std::size_t column : columns) {
        addField(table.column(column));
    }
    prefixes_.append(block, '\0');
}

void RowFormatter::addField(const Column& column)
{
    std::string name(longestQuoted(column.name), '\0');
    name.resize(static_cast<std::size_t>(writeText(name.data(), column.name) - name.data()));
    std::string prefix(fields_.empty() ? 0 : 1, separator_);
    if (json_) {
        prefix += (fields_.empty() ? "{" : "") + name + ':';
    } else {
        header_ += prefix + name;
    }
    const bool numeric = column.isNumeric();
    fields_.push_back({&column, numeric ? numberWriter(column) : nullptr, numeric ? column.mask() : 0,
                       static_cast<std::uint32_t>(column.offset), static_cast<std::uint32_t>(prefixes_.size()),
                       static_cast<std::uint32_t>(prefix.size()), static_cast<std::uint8_t>(column.firstBit),
                       json_ && column.kind == Kind::Float});
    prefixes_ += prefix;
    rowWeight_ += numeric ? 1 : 9;
    rowRoom_ += prefix.size() + block + longestNumberText;
}

char* RowFormatter::writeText(char* out, std::string_view text) const
{
    return json_ ? writeJsonString(out, text) : writeField(out, text, separator_);
}

char* RowFormatter::writeBytesCell(char* out, const Column& column, const char* row, std::string& buffer,
                                   std::string& textBuffer) const
{
    std::string_view text;
    if (column.kind == Kind::Raw) {
        text = textBuffer = toHex({row + column.offset, column.size});
    } else if (const std::optional<Bytes> stored = table_.stringIn(row, column)) {
        text = table_.strings().encoding().textIn(textBuffer, *stored);
    } else {
        return copyBytes(json_ ? "null" : nullText, out);
    }
    out = makeRoom(buffer, out, longestQuoted(text) + rowRoom_);
    // An empty line would read as no row at all.
    return text.empty() && fields_.size() == 1 ? std::ranges::fill_n(out, 2, '"') : writeText(out, text);
}

Bytes RowFormatter::format(std::span<const RowId> ids, std::string& buffer) const
{
    std::string textBuffer;
    // A copy of the row with room after it, so that any number can be read as 8 bytes and masked.
    std::string padded(table_.stride() + 8, '\0');
    const char* const row = padded.data();
    const char* const prefixes = prefixes_.data();
    char* out = buffer.data();
    for (std::size_t at = 0; at < ids.size(); ++at) {
        table_.prefetchStrings(ids, at);
        std::copy_n(table_.rowWithId(ids[at]), table_.stride(), padded.data());
        out = makeRoom(buffer, out, rowRoom_);
        for (const Field& field : fields_) {
            std::size_t copied = 0;
            do {
                std::memcpy(out + copied, prefixes + field.prefixStart + copied, block);
                copied += block;
            } while (copied < field.prefixSize);
            out += field.prefixSize;
            const std::uint64_t bits = (load<std::uint64_t>(row + field.offset) >> field.firstBit) & field.mask;
            if (field.writeNumber == nullptr) {
                out = writeBytesCell(out, *field.column, row, buffer, textBuffer);
            } else if (field.quotesNonFinite && !isFinite(*field.column, bits)) {
                out = writeJsonString(out, numberText(*field.column, bits));
            } else {
                out = field.writeNumber(out, *field.column, bits);
            }
        }
        if (json_) {
            *out++ = '}';
        }
        *out++ = '\n';
    }
    return {buffer.data(), out};
}

void RowFormatter::writeRows(std::span<const RowId> ids, const TextSink& write) const
{
    forEachPieceInTurn(ids.size(), 65'536 / rowWeight_ + 1, [&](Range rows) {
        thread_local std::string buffer;
        return [&write, lines = format(ids.subspan(rows.start, rows.size), buffer)] { write(lines); };
    });
}

} // namespace rowsmith
