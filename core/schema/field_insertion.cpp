#include "core/schema/field_insertion.h"

#include "core/bytes/limits.h"
#include "core/schema/schema_layout.h"

#include <QList>

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

namespace rowsmith {
namespace {

constexpr std::string_view blanks = " \t\r\n";

std::size_t positionOf(const YAML::Node& node)
{
    return static_cast<std::size_t>(std::max(node.Mark().pos, 0));
}

/// yaml-cpp says where each node starts, but drops comments and layout, so the text itself is edited.
class FieldInserter {
public:
    FieldInserter(std::string text, std::string item)
        : text_(std::move(text)), item_(std::move(item)), newline_(text_.find("\r\n") == Bytes::npos ? "\n" : "\r\n")
    {
    }

    /// Puts the item before the one with index `before`, or else last.
    std::string insert(const YAML::Node& root, std::optional<std::size_t> before)
    {
        const bool inBraces = root.Style() == YAML::EmitterStyle::Flow;
        auto key = root.begin();
        while (key != root.end() && key->first.Scalar() != "fields") {
            ++key;
        }
        if (key == root.end()) {
            addList(root, inBraces);
            return text_;
        }
        const YAML::Node list = key->second;
        if (list.size() == 0) {
            fillEmptyList(positionOf(key->first), list, inBraces);
        } else if (list.Style() == YAML::EmitterStyle::Flow) {
            addToFlowList(list, before);
        } else {
            const auto next = std::next(key);
            addToBlockList(list, before, next == root.end() ? documentEnd() : lineStart(positionOf(next->first)));
        }
        return text_;
    }

private:
    std::size_t lineStart(std::size_t at) const { return at == 0 ? 0 : text_.rfind('\n', at - 1) + 1; }
    std::size_t nextLine(std::size_t at) const { return std::min(text_.find('\n', at), text_.size() - 1) + 1; }
    std::size_t firstNonBlank(std::size_t at) const
    {
        return std::min(text_.find_first_not_of(blanks, at), text_.size());
    }
    std::size_t indentAt(std::size_t at) const { return firstNonBlank(lineStart(at)) - lineStart(at); }
    bool startsLine(std::size_t at) const { return firstNonBlank(lineStart(at)) == at; }
    std::size_t documentEnd() const { return std::min(text_.find("\n..."), text_.size() - 1) + 1; }

    void insertLine(std::size_t at, std::size_t indent, std::string_view line)
    {
        const bool endsUnfinishedLine = at != 0 && text_[at - 1] != '\n';
        text_.insert(at, fmt::format("{}{:{}}{}{}", endsUnfinishedLine ? newline_ : "", "", indent, line, newline_));
    }

    /// Comments and blank lines belong to what follows them, unless they are indented past `indent`.
    std::size_t aboveComments(std::size_t at, std::size_t indent) const
    {
        while (at != 0) {
            const std::size_t above = lineStart(at - 1);
            const std::size_t first = firstNonBlank(above);
            if (first < at && (text_[first] != '#' || first - above > indent)) {
                break;
            }
            at = above;
        }
        return at;
    }

    void addList(const YAML::Node& root, bool inBraces)
    {
        if (inBraces) {
            text_.insert(text_.find('{', positionOf(root)) + 1,
                         fmt::format("fields: [{}]{}", item_, root.size() == 0 ? "" : ", "));
            return;
        }
        const std::size_t indent = root.IsMap() ? indentAt(positionOf(root.begin()->first)) : 0;
        insertLine(documentEnd(), indent, fmt::format("fields:{}{:{}}- {}", newline_, "", indent + 2, item_));
    }

    void fillEmptyList(std::size_t key, const YAML::Node& list, bool inBraces)
    {
        const std::size_t value = text_.find(':', key) + 1;
        const std::size_t first = firstNonBlank(value);
        std::size_t size = 0;
        for (const std::string_view nothing : {"[]", "~", "null", "Null", "NULL"}) {
            size = Bytes(text_).substr(first).starts_with(nothing) ? first + nothing.size() - value : size;
        }
        if (list.IsSequence() && size == 0) {
            text_.insert(text_.find('[', positionOf(list)) + 1, item_);
        } else if (inBraces) {
            text_.replace(value, size, fmt::format(" [{}]", item_));
        } else {
            text_.erase(value, size);
            insertLine(nextLine(value), indentAt(key) + 2, "- " + item_);
        }
    }

    void addToBlockList(const YAML::Node& list, std::optional<std::size_t> before, std::size_t end)
    {
        const auto dashLineOf = [&](std::size_t index) {
            std::size_t line = lineStart(positionOf(list[index]));
            while (line != 0 && text_[firstNonBlank(line)] != '-') {
                line = lineStart(line - 1);
            }
            return line;
        };
        const std::size_t indent = indentAt(dashLineOf(0));
        insertLine(aboveComments(before ? dashLineOf(*before) : end, indent), indent, "- " + item_);
    }

    /// Just past the quote that closes the one at `at`.
    std::size_t pastQuoted(std::size_t at) const
    {
        const char quote = text_[at];
        for (++at; at < text_.size(); ++at) {
            if (quote == '"' ? text_[at] == '\\' : text_.compare(at, 2, "''") == 0) {
                ++at;
            } else if (text_[at] == quote) {
                break;
            }
        }
        return at + 1;
    }

    /// What lies between the last item, with any comma after it, and the bracket that closes the list at `open`.
    Range spaceBeforeClosing(std::size_t open) const
    {
        std::size_t end = open + 1;
        std::size_t at = firstNonBlank(end);
        for (int depth = 1; at < text_.size(); at = firstNonBlank(at)) {
            const char next = text_[at];
            if (next == '#' && at != end) {
                at = nextLine(at);
                continue;
            }
            depth += next == '[' ? 1 : 0;
            depth -= next == ']' ? 1 : 0;
            if (depth == 0) {
                break;
            }
            const bool opensQuote = (next == '"' || next == '\'') && Bytes("[{,:").find(text_[end - 1]) != Bytes::npos;
            at = end = opensQuote ? pastQuoted(at) : at + 1;
        }
        return {end, at - end};
    }

    void addToFlowList(const YAML::Node& list, std::optional<std::size_t> before)
    {
        const std::size_t neighbour = positionOf(list[before.value_or(list.size() - 1)]);
        const std::size_t indent = neighbour - lineStart(neighbour);
        if (before && startsLine(neighbour)) {
            insertLine(aboveComments(lineStart(neighbour), indent), indent, item_ + ',');
        } else if (before) {
            text_.insert(neighbour, item_ + ", ");
        } else {
            const Range space = spaceBeforeClosing(text_.find('[', positionOf(list)));
            const bool hasComma = text_[space.start - 1] == ',';
            if (nextLine(space.start) <= space.end()) {
                insertLine(nextLine(space.start), indent, item_ + (hasComma ? "," : ""));
            } else {
                text_.insert(space.start, (startsLine(neighbour) ? newline_ + std::string(indent, ' ') : " ") + item_);
            }
            text_.insert(space.start, hasComma ? "" : ",");
        }
    }

    std::string text_;
    std::string item_;
    std::string newline_;
};

/// Only a field with an offset of its own, or the list's end, can have another put before it and stay where it is.
std::optional<std::size_t> placedItemAfter(const Schema& schema, const Column& column)
{
    std::optional<std::size_t> previous;
    for (const Field& field : schema.fields) {
        const bool startsItem = std::exchange(previous, field.item) != field.item;
        if (startsItem && field.placed &&
            std::pair(field.column.offset, field.column.firstBit) > std::pair(column.offset, column.firstBit)) {
            return field.item;
        }
    }
    return std::nullopt;
}

/// Nothing if the text holds no more than comments.
std::optional<Schema> schemaUnlessBlank(const std::string& text)
{
    const QList<QByteArray> lines = QByteArray::fromStdString(text).split('\n');
    const auto isBlank = [](const QByteArray& line) {
        const QByteArray bare = line.trimmed();
        return bare.isEmpty() || bare.startsWith('#') || bare == "---";
    };
    return std::ranges::all_of(lines, isBlank) ? std::nullopt : std::optional(parseSchema(text, ""));
}

} // namespace

std::string withField(std::string_view yaml, const Column& field, const YamlPairs& more)
{
    // The parser's positions do not count a byte order mark.
    const std::string_view mark = yaml.starts_with("\ufeff") ? "\ufeff" : "";
    const std::string text(yaml.substr(mark.size()));
    const Schema before = schemaUnlessBlank(text).value_or(Schema());
    const std::string item = fieldYaml(field, more);
    const std::string result = FieldInserter(text, item).insert(YAML::Load(text), placedItemAfter(before, field));
    try {
        const Schema after = parseSchema(result, "");
        std::size_t end = 0;
        for (const Field& each : after.fields) {
            end = std::max(end, each.column.range().end());
        }
        layOut(after, after.rowSize.value_or(std::min(end, limits::rowSize)), {});
        if (after.fields.size() <= before.fields.size()) {
            throw Error("it cannot be added to YAML that is laid out like this; add it by hand: " + item);
        }
    } catch (const Error& error) {
        // The line would be one of a text that the user never sees.
        throw Error(error.cause());
    }
    return std::string(mark) + result;
}

} // namespace rowsmith
