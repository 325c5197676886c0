#include "core/query/query_result.h"

#include "core/bytes/error.h"
#include "core/exchange/quoting.h"
#include "core/query/virtual_table.h"
#include "core/table/value_text.h"

#include <fmt/format.h>

#include <cmath>

namespace rowsmith {
namespace {

/// Stops a query that never ends before it has taken all the memory.
constexpr std::size_t largestResult = 1'500'000'000;

QueryResult::Type appendResultText(std::string& texts, sqlite3_value* result, std::string_view declared)
{
    using enum QueryResult::Type;
    std::string buffer;
    const SqlValue value = sqlValueOf(result, buffer);
    if (const auto* integer = std::get_if<std::int64_t>(&value)) {
        if (declared == sql_types::boolean && *integer >= 0) {
            texts += numberText({.kind = Kind::Boolean}, static_cast<std::uint64_t>(*integer));
        } else {
            texts += fmt::format_int(*integer).c_str();
        }
        return Number;
    }
    if (const auto* real = std::get_if<double>(&value)) {
        texts += doubleText(*real);
        return std::isfinite(*real) ? Number : NonFiniteNumber;
    }
    if (const auto* text = std::get_if<std::string_view>(&value)) {
        texts += *text;
        const bool isU64 = declared == sql_types::u64 && !text->starts_with('0') && !text->empty() &&
                           text->find_first_not_of("0123456789") == std::string_view::npos;
        return isU64 ? Number : Text;
    }
    if (const char* const nan = nanTextOf(result)) {
        texts += nan;
        return NonFiniteNumber;
    }
    texts += declared == sql_types::nullableText ? nullText : "";
    return Null;
}

void appendQuoted(std::string& lines, std::string_view text, ExportFormat format)
{
    const std::size_t start = lines.size();
    lines.resize(start + longestQuoted(text));
    const char* const end = format == ExportFormat::JsonLines
                                ? writeJsonString(&lines[start], text)
                                : writeField(&lines[start], text, format == ExportFormat::Tsv ? '\t' : ',');
    lines.resize(static_cast<std::size_t>(end - lines.data()));
}

} // namespace

QueryResult::QueryResult(Statement& statement)
{
    std::vector<std::string> declared;
    for (int column = 0; column < sqlite3_column_count(statement.handle()); ++column) {
        const char* const type = sqlite3_column_decltype(statement.handle(), column);
        names_.emplace_back(sqlite3_column_name(statement.handle(), column));
        declared.emplace_back(type == nullptr ? "" : type);
    }
    while (statement.step()) {
        for (std::size_t column = 0; column < names_.size(); ++column) {
            types_.push_back(appendResultText(texts_, statement.column(column), declared[column]));
            starts_.push_back(static_cast<std::uint32_t>(texts_.size()));
            if (texts_.size() + 5 * types_.size() > largestResult) {
                throw Error(fmt::format("the result is too large after {}; add a LIMIT", counted(rowCount(), "row")));
            }
        }
    }
}

std::string_view QueryResult::text(Cell cell) const
{
    const std::size_t index = cell.row * names_.size() + cell.column;
    return std::string_view(texts_).substr(starts_[index], starts_[index + 1] - starts_[index]);
}

void QueryResult::write(ExportFormat format, const TextSink& sink) const
{
    if (format == ExportFormat::Sqlite) {
        throw Error("a query's result can be written as csv, tsv or jsonl, but not as sqlite");
    }
    const bool json = format == ExportFormat::JsonLines;
    std::string lines;
    std::vector<std::string> prefixes;
    for (const std::string& name : names_) {
        std::string prefix(json ? 1 : 0, '{');
        if (!prefixes.empty()) {
            prefix = format == ExportFormat::Tsv ? '\t' : ',';
        }
        appendQuoted(json ? prefix : lines += prefix, name, format);
        prefixes.push_back(json ? prefix + ':' : prefix);
    }
    lines += json ? "" : "\n";
    for (Cell cell; cell.row < rowCount(); ++cell.row) {
        for (cell.column = 0; cell.column < names_.size(); ++cell.column) {
            lines += prefixes[cell.column];
            if (json && type(cell) == Type::Null) {
                lines += "null";
            } else if (text(cell).empty() && names_.size() == 1) {
                lines += "\"\"";
            } else if (type(cell) == Type::Text || (json && type(cell) == Type::NonFiniteNumber)) {
                appendQuoted(lines, text(cell), format);
            } else {
                lines += text(cell);
            }
        }
        lines += json ? "}\n" : "\n";
        if (lines.size() > 262'144) {
            sink(lines);
            lines.clear();
        }
    }
    sink(lines);
}

void QueryResult::writeToFile(const QString& path, std::optional<ExportFormat> format,
                              const std::stop_token& stop) const
{
    exportTextToFile(path, format, [this](ExportFormat chosen, const TextSink& sink) { write(chosen, sink); }, stop);
}

} // namespace rowsmith
