#include "core/exchange/row_formatter.h"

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

RowFormatter::RowFormatter(const Table& table, ExportFormat format)
    : table_(table), json_(format == ExportFormat::JsonLines), separator_(format == ExportFormat::Tsv ? '\t' : ',')
{
    for (const Column& column : table.columns()) {
        addField(column);
    }
    if (!json_) {
        header_ += '\n';
    } else if (table.layout().traits().undocumented) {
        addField({.name = "_hex", .kind = Kind::Raw, .size = table.stride()});
    }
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
    const std::size_t size = prefix.size();
    prefix.resize(alignUp(size, block));
    rowRoom_ += prefix.size() + longestNumberText;
    fields_.push_back({column, std::move(prefix), size, numberWriter(column), json_ && column.kind == Kind::Float});
}

char* RowFormatter::writeText(char* out, std::string_view text) const
{
    return json_ ? writeJsonString(out, text) : writeField(out, text, separator_);
}

char* RowFormatter::writeBytesCell(char* out, const Field& field, const char* row, std::string& buffer,
                                   std::string& text) const
{
    text.clear();
    if (field.column.kind == Kind::Raw) {
        text = toHex({row + field.column.offset, field.column.size});
    } else if (const std::optional<Bytes> stored = table_.stringIn(row, field.column)) {
        table_.strings().encoding().appendText(*stored, text);
    } else {
        return std::ranges::copy(json_ ? "null" : nullText, out).out;
    }
    out = makeRoom(buffer, out, longestQuoted(text) + rowRoom_);
    // An empty line would read as no row at all.
    return text.empty() && fields_.size() == 1 ? std::ranges::fill_n(out, 2, '"') : writeText(out, text);
}

Bytes RowFormatter::format(Range rows, std::string& buffer) const
{
    std::string text;
    char* out = buffer.data();
    for (const RowId id : table_.order().subspan(rows.start, rows.size)) {
        const char* const row = table_.rowWithId(id);
        out = makeRoom(buffer, out, rowRoom_);
        for (const Field& field : fields_) {
            for (std::size_t at = 0; at < field.prefixSize; at += block) {
                std::memcpy(out + at, field.prefix.data() + at, block);
            }
            out += field.prefixSize;
            if (!field.column.isNumeric()) {
                out = writeBytesCell(out, field, row, buffer, text);
                continue;
            }
            const std::uint64_t bits = field.column.bitsIn(row);
            if (field.quotesNonFinite && !isFinite(field.column, bits)) {
                out = writeJsonString(out, numberText(field.column, bits));
            } else {
                out = field.writeNumber(out, field.column, bits);
            }
        }
        if (json_) {
            *out++ = '}';
        }
        *out++ = '\n';
    }
    return {buffer.data(), out};
}

} // namespace rowsmith
