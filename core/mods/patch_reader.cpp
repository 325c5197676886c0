#include "core/bytes/file.h"
#include "core/mods/patch.h"

#include <QRegularExpression>

#include <fmt/format.h>

#include <charconv>

namespace rowsmith {
namespace {

constexpr std::string_view blanks = " \t\r";

std::size_t countIn(std::string_view digits, int base = 10)
{
    std::uint32_t number = 0;
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
    if (failure != std::errc() || end != digits.data() + digits.size() || number > limits::rows) {
        throw Error(fmt::format("{} is not a number from 0 to {}", inQuotes(digits), withThousands(limits::rows)));
    }
    return number;
}

/// Takes the words off one line.
class LineScanner {
public:
    explicit LineScanner(std::string_view line) : rest_(line) {}

    bool atEnd()
    {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(blanks), rest_.size()));
        return rest_.empty() || rest_.starts_with('#');
    }
    bool atQuote() { return !atEnd() && rest_.starts_with('"'); }

    bool take(std::string_view keyword)
    {
        const bool found = !atEnd() && rest_.substr(0, rest_.find_first_of(blanks)) == keyword;
        rest_.remove_prefix(found ? keyword.size() : 0);
        return found;
    }

    std::string word(std::string_view what)
    {
        std::string text = bareOrQuoted(what);
        requireBreak();
        return text;
    }

    RowName row()
    {
        const bool isQuoted = atQuote();
        RowName name{.key = bareOrQuoted("a row")};
        if (!isQuoted && (name.key.starts_with('@') || name.key.starts_with('+'))) {
            name = {name.key.starts_with('@') ? RowName::By::Position : RowName::By::Label, "",
                    countIn(name.key.substr(1))};
        } else if (rest_.starts_with('#')) {
            name.number = countIn(upTo(blanks).substr(1));
        }
        requireBreak();
        if (name.by == RowName::By::Key && name.number == 0) {
            throw Error("rows that share a key count from #1");
        }
        return name;
    }

    void requireEnd()
    {
        if (!atEnd()) {
            throw Error(fmt::format("{} is more than this line takes; text with spaces needs quotes", inQuotes(rest_)));
        }
    }

private:
    std::string_view upTo(std::string_view stops)
    {
        const std::string_view taken = rest_.substr(0, rest_.find_first_of(stops));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    void requireBreak() const
    {
        if (!rest_.empty() && blanks.find(rest_.front()) == std::string_view::npos) {
            throw Error(
                fmt::format(R"(a space is missing before {}; text with # or \" in it needs quotes)", inQuotes(rest_)));
        }
    }

    std::string bareOrQuoted(std::string_view what)
    {
        if (atEnd() || take("->")) {
            throw Error(fmt::format("{} is missing", what));
        }
        if (rest_.starts_with("“") || rest_.starts_with("„")) {
            throw Error("text goes in straight quotes, not curly ones");
        }
        if (!atQuote()) {
            return std::string(upTo(" \t\r#\""));
        }
        rest_.remove_prefix(1);
        std::string text(upTo("\"\\"));
        for (; rest_.size() > 1 && rest_.starts_with('\\'); text += upTo("\"\\")) {
            text += escaped();
        }
        if (!rest_.starts_with('"')) {
            throw Error(R"(a quote is not closed; a line break in text is written \n)");
        }
        rest_.remove_prefix(1);
        return text;
    }

    std::string escaped()
    {
        static const QRegularExpression unit(R"(^\\u(?![dD][89a-fA-F])[0-9a-fA-F]{4}$)");
        if (const std::size_t at = std::string_view(R"(\"nrt)").find(rest_[1]); at != std::string_view::npos) {
            rest_.remove_prefix(2);
            return {"\\\"\n\r\t"[at]};
        }
        if (!unit.match(decodeUtf8(rest_.substr(0, 6))).hasMatch()) {
            throw Error(
                R"(a backslash in quotes must start \\, \", \n, \r, \t, or \u and a character's four hex digits)");
        }
        const QChar character(static_cast<char16_t>(countIn(rest_.substr(2, 4), 16)));
        rest_.remove_prefix(6);
        return QString(character).toStdString();
    }

    std::string_view rest_;
};

class PatchReader {
public:
    std::vector<TablePatch> run(std::string_view text)
    {
        text.remove_prefix(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
        try {
            do {
                const std::string_view line = text.substr(0, text.find('\n'));
                text.remove_prefix(std::min(line.size() + 1, text.size()));
                ++number_;
                requireUtf8(line);
                if (LineScanner words(line); !words.atEnd()) {
                    read(words);
                    words.requireEnd();
                }
            } while (!text.empty());
            if (!started_) {
                throw Error("this is no patch: it is empty");
            }
        } catch (const Error& error) {
            throw Error(error.cause()).at(fmt::format("line {}", number_));
        }
        return std::move(tables_);
    }

private:
    void read(LineScanner& words)
    {
        if (!std::exchange(started_, true)) {
            readVersion(words);
        } else if (words.take("table")) {
            startTable(words);
        } else if (tables_.empty()) {
            throw Error("a line that starts with \"table\" must first say which table is meant");
        } else if (words.take("key")) {
            tables_.back().key = words.word("the key's column");
        } else if (words.take("rows")) {
            tables_.back().rowCount = countIn(words.word("the count of rows"));
        } else {
            tables_.back().lines.push_back(readChange(words));
            requireFirstOfItsKind(tables_.back().lines.back());
        }
    }

    static void readVersion(LineScanner& words)
    {
        if (!words.take("rowsmith") || !words.take("patch")) {
            throw Error("this is no patch: it must start with \"rowsmith patch 1\"");
        }
        if (const std::string version = words.word("the version"); version != "1") {
            throw Error(fmt::format("the patch has version {}, and this Rowsmith reads version 1", inQuotes(version)));
        }
    }

    void startTable(LineScanner& words)
    {
        TableName name{words.word("the file's name")};
        requireNameWithinFolder(name.file);
        name.entry = words.take("entry") ? words.word("the entry") : "";
        if (const auto [earlier, isNew] = tableLines_.emplace(name, number_); !isNew) {
            throw Error(fmt::format("line {} has already named this table", earlier->second));
        }
        tables_.push_back({.name = std::move(name), .number = number_});
        changeLines_.clear();
    }

    PatchLine readChange(LineScanner& words) const
    {
        using enum PatchLine::Verb;
        static const std::map<std::string, PatchLine::Verb> verbs{
            {"set", Set}, {"add", Add}, {"remove", Remove}, {"move", Move}, {"where", Where}};
        const std::string word = words.word("a verb");
        if (!verbs.contains(word)) {
            throw Error(inQuotes(word) + " is none of table, key, rows, set, add, remove, move and where");
        }
        PatchLine line{.verb = verbs.at(word), .row = words.row(), .number = number_};
        if (line.verb == Set || line.verb == Where) {
            line.column = words.word("the column");
            line.isText = words.atQuote();
            line.newText = words.word("the value");
        }
        if (line.verb == Where || (line.verb == Set && words.take("->"))) {
            line.oldText = std::exchange(line.newText, line.verb == Set ? words.word("the new value") : "");
        }
        if (line.verb == Add || line.verb == Move) {
            readPlace(words, line);
        }
        if (line.verb == Where && line.row.by != RowName::By::Position) {
            throw Error("where is for a row that is named by position, such as @17");
        }
        if (line.row.by == RowName::By::Label && line.verb != Add &&
            (line.verb != Set || !changeLines_.contains({line.row, Add, ""}))) {
            throw Error(fmt::format("{} can only be added, and then set", line.row.text()));
        }
        return line;
    }

    static void readPlace(LineScanner& words, PatchLine& line)
    {
        if (words.take("first")) {
            line.place = PatchLine::Place::First;
        } else if (words.take("after")) {
            line.place = PatchLine::Place::After;
            line.anchor = words.row();
        } else if (!words.take("last") && line.verb == PatchLine::Verb::Move) {
            throw Error("move needs a place: first, last, or after and a row");
        }
    }

    /// A row is added, removed or moved once, each of its cells is set once, and a removed row is not set.
    void requireFirstOfItsKind(const PatchLine& line)
    {
        using enum PatchLine::Verb;
        const auto refuse = [&](PatchLine::Verb verb, const std::string& column, bool anyColumn = false) {
            const auto found = changeLines_.lower_bound({line.row, verb, column});
            if (found != changeLines_.end() &&
                found->first == Subject{line.row, verb, anyColumn ? std::get<2>(found->first) : column}) {
                throw Error(fmt::format("this clashes with line {}, about the same row", found->second));
            }
        };
        refuse(line.verb, line.column);
        if (line.verb != Where) {
            refuse(Remove, "");
        }
        if (line.verb == Remove) {
            refuse(Set, "", true);
        }
        if (line.verb != Set && line.verb != Where) {
            refuse(Add, "");
            refuse(Move, "");
        }
        changeLines_.emplace(Subject{line.row, line.verb, line.column}, number_);
    }

    using Subject = std::tuple<RowName, PatchLine::Verb, std::string>;

    std::vector<TablePatch> tables_;
    std::map<TableName, std::size_t> tableLines_;
    std::map<Subject, std::size_t> changeLines_;
    std::size_t number_ = 0;
    bool started_ = false;
};

} // namespace

void requireNameWithinFolder(std::string_view name)
{
    // Windows drops a name's last dots and spaces, and reads a colon as a drive or a stream.
    static const QRegularExpression outside(R"([\\:\x00-\x1f]|(^|/)[. ]*(/|$))");
    // It takes these for devices in every folder, whatever their extension.
    static const QRegularExpression device(R"((^|/)(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *([./]|$))",
                                           QRegularExpression::CaseInsensitiveOption);
    if (device.match(decodeUtf8(name)).hasMatch()) {
        throw Error(fmt::format("{} names a device on Windows, not a file within the folder", inQuotes(name)));
    }
    if (outside.match(decodeUtf8(name)).hasMatch()) {
        throw Error(fmt::format(
            "{} is not a path within the folder: write it with /, and with no drive, leading / or ..", inQuotes(name)));
    }
}

Patch parsePatch(std::string_view text, std::string path)
{
    try {
        std::vector<TablePatch> tables = PatchReader().run(text);
        return {std::move(path), std::move(tables)};
    } catch (const Error& error) {
        throw error.in(path);
    }
}

Patch readPatch(const QString& path)
{
    return parsePatch(readFile(path, limits::patchSize).bytes, path.toStdString());
}

} // namespace rowsmith
