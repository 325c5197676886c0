#include "core/bytes/file.h"
#include "core/bytes/parallel.h"
#include "core/mods/patch.h"

#include <fmt/format.h>

namespace rowsmith {
namespace {

bool isInvisible(QChar character)
{
    if (character >= u' ' && character <= u'~') {
        return false;
    }
    const QChar::Category category = character.category();
    return category == QChar::Other_Control || category == QChar::Other_Format || category == QChar::Separator_Line ||
           category == QChar::Separator_Paragraph;
}

/// Characters that cannot be seen are escaped, so that editors keep them and terminals do not act on them.
std::string patchString(std::string_view text)
{
    std::u16string result(1, u'"');
    result.reserve(text.size() + 2);
    for (const QChar character : decodeUtf8(text)) {
        if (const std::size_t at = std::u16string_view(u"\\\"\n\r\t").find(character.unicode());
            at != std::u16string_view::npos) {
            result += {u'\\', uR"(\"nrt)"[at]};
        } else if (isInvisible(character)) {
            result += QString::asprintf("\\u%04x", character.unicode()).toStdU16String();
        } else {
            result += character.unicode();
        }
    }
    return QStringView(result += u'"').toUtf8().toStdString();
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
        forEachPieceInTurn(table.lines.size(), 4'096, [&](Range piece) {
            std::string lines;
            for (const PatchLine& line : std::span(table.lines).subspan(piece.start, piece.size)) {
                lines += lineText(line);
            }
            return [&text, lines = std::move(lines)] { text += lines; };
        });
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
