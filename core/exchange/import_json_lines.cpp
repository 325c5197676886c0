#include "core/bytes/error.h"
#include "core/exchange/import_source.h"
#include "core/table/number_text.h"
#include "core/table/value_text.h"

#include <fmt/format.h>
#include <simdjson.h>

namespace rowsmith {
namespace {

class JsonReader final : public RecordReader {
public:
    explicit JsonReader(const ImportColumns& columns) : columns_(columns) {}

    std::span<const ImportField> read(std::string_view record) override
    {
        fields_.clear();
        padded_.assign(record).append(simdjson::SIMDJSON_PADDING, ' ');
        try {
            simdjson::ondemand::document document = parser_.iterate(padded_.data(), record.size(), padded_.size());
            for (simdjson::ondemand::field field : document.get_object()) {
                const std::size_t column = columnFor(field.unescaped_key());
                fields_.push_back({column, textOf(field.value(), columns_[column])});
            }
            if (document.current_location().error() != simdjson::OUT_OF_BOUNDS) {
                throw Error("something follows the object; JSON Lines has one object on each line");
            }
        } catch (const simdjson::simdjson_error& failure) {
            if (failure.error() == simdjson::UTF8_ERROR) {
                throw Error("the text is not valid UTF-8; give its encoding (--encoding)");
            }
            throw Error(fmt::format("{} is not one whole JSON object, as each line must be", inQuotes(record)));
        }
        return fields_;
    }

private:
    /// Most lines have the names of the line before, in the same order.
    std::size_t columnFor(std::string_view name)
    {
        const std::size_t place = fields_.size();
        if (place == names_.size() || names_[place] != name) {
            names_.resize(place);
            matched_.resize(place);
            matched_.push_back(columns_.match(name, matched_));
            names_.emplace_back(name);
        }
        return matched_[place];
    }

    /// A number is passed on as it is written, because one read as a double could be rounded twice.
    static std::string_view textOf(simdjson::ondemand::value& value, const Column& column)
    {
        const std::string_view token = trimmed(value.raw_json_token());
        if (token.starts_with('"')) {
            return value.get_string().value();
        }
        if (column.nullable && token == "null") {
            return nullText;
        }
        if (!column.isNumeric() || token == "null" || token == "[" || token == "{") {
            throw Error(fmt::format("{} needs a {}, not {}", column.name, column.isNumeric() ? "number" : "string",
                                    token == "null" ? "null" : inQuotes(token)));
        }
        return token;
    }

    const ImportColumns& columns_;
    simdjson::ondemand::parser parser_;
    std::string padded_;
    std::vector<std::string> names_;
    std::vector<std::size_t> matched_;
    std::vector<ImportField> fields_;
};

} // namespace

ImportSource jsonLinesSource(std::string_view text, const ImportColumns& columns)
{
    const auto takeLine = [lineEnd = lineEndOf(text)](std::string_view& rest) {
        const std::string_view line = rest.substr(0, rest.find(lineEnd));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        return trimmed(line);
    };
    return {Records(text, 0, takeLine), [&columns] { return std::make_unique<JsonReader>(columns); }};
}

} // namespace rowsmith
