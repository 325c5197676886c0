#include "core/bytes/file.h"
#include "core/mods/patch.h"

#include <fmt/format.h>

namespace rowsmith {
namespace {

/// Characters that cannot be seen are escaped, so that editors keep them and terminals do not act on them.
std::string patchString(std::string_view text)
{
    QString result;
    for (const QChar character : decodeUtf8(text)) {
        const QChar::Category category = character.category();
        if (const qsizetype at = QStringView(u"\\\"\n\r\t").indexOf(character); at >= 0) {
            result.append(u'\\').append(QStringView(uR"(\"nrt)")[at]);
        } else if (category == QChar::Other_Control || category == QChar::Other_Format ||
                   category == QChar::Separator_Line || category == QChar::Separator_Paragraph) {
            result += QString::asprintf("\\u%04x", character.unicode());
        } else {
            result += character;
        }
    }
    return '"' + result.toStdString() + '"';
}

std::string patchWord(const std::string& text, bool isText = false)
{
    const auto isPlain = [](char byte) {
        return byte > ' ' && byte < 0x7f && byte != '"' && byte != '#' && byte != '\\';
    };
    const bool bare = !isText && !text.empty() && text != "->" && text.front() != '@' && text.front() != '+' &&
                      std::ranges::all_of(text, isPlain);
    return bare ? text : patchString(text);
}

std::string placeText(const PatchLine& line)
{
    if (line.place == PatchLine::Place::After) {
        return " after " + line.anchor.text();
    }
    if (line.place == PatchLine::Place::First) {
        return " first";
    }
    return line.verb == PatchLine::Verb::Move ? " last" : "";
}

std::string lineText(const PatchLine& line)
{
    const std::string row = line.row.text();
    const std::string oldWord = line.oldText ? patchWord(*line.oldText, line.isText) : "";
    switch (line.verb) {
    case PatchLine::Verb::Set:
        return fmt::format("set {} {} {}{}{}\n", row, patchWord(line.column), oldWord, line.oldText ? " -> " : "",
                           patchWord(line.newText, line.isText));
    case PatchLine::Verb::Where:
        return fmt::format("where {} {} {}\n", row, patchWord(line.column), oldWord);
    case PatchLine::Verb::Remove:
        return fmt::format("remove {}\n", row);
    default:
        return fmt::format("{} {}{}\n", line.verb == PatchLine::Verb::Add ? "add" : "move", row, placeText(line));
    }
}

} // namespace

std::string RowName::text() const
{
    if (by == By::Key) {
        return number == 1 ? patchWord(key) : fmt::format("{}#{}", patchWord(key), number);
    }
    return fmt::format("{}{}", by == By::Position ? '@' : '+', number);
}

std::string patchText(const Patch& patch)
{
    std::string text = "rowsmith patch 1\n";
    for (const TablePatch& table : patch.tables) {
        text += "\ntable " + patchString(table.name.file);
        text += table.name.entry.empty() ? "\n" : " entry " + patchWord(table.name.entry) + '\n';
        text += table.key.empty() ? "" : "key " + patchWord(table.key) + '\n';
        text += table.rowCount ? fmt::format("rows {}\n", *table.rowCount) : "";
        for (const PatchLine& line : table.lines) {
            text += lineText(line);
        }
    }
    return text;
}

void requirePatchSize(std::size_t size)
{
    if (size > limits::patchSize) {
        throw Error(fmt::format("a patch holds at most {}", counted(limits::patchSize, "byte")));
    }
}

void writePatch(const Patch& patch, const QString& path)
{
    const std::string text = patchText(patch);
    requirePatchSize(text.size());
    refuseToReplaceBinary(path, "rowsmith patch");
    FileReplacement file(path);
    file.write(text);
    file.commit();
}

} // namespace rowsmith
