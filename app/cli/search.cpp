#include "core/workspace/search.h"

#include "app/cli/hit_lines.h"
#include "core/workspace/table_names.h"

#include <fmt/format.h>

namespace rowsmith::cli {
namespace {

class Search final : public Command {
public:
    Usage usage() override
    {
        return {"search",
                "Find text or a number, also behind text ids",
                {{"PATH", "", "A folder, a table or a pack", &path_},
                 {"TEXT", "", "Text that strings hold, or a number that cells equal", &text_},
                 {"--regex", "", "TEXT is a regular expression", &pattern_.regex},
                 {"--match-case", "", "Letter case matters", &pattern_.matchCase},
                 {"--whole", "", "TEXT must be all of a string", &pattern_.wholeCell},
                 {"--language", "NAME", "The text file behind text ids, such as de-DE", &language_},
                 schemaOption(),
                 entryOption()},
                {"search tbl/ 'iron sword'", "search tbl/ --regex '^iron .*d$'", "search Item2.tbl 42"}};
    }

    Status run() override
    {
        pattern_.text = decodeUtf8(text_);
        const QString path = QString::fromStdString(path_);
        if (!isFolder(path_)) {
            return searchFile(path);
        }
        const Workspace folder = inLanguage(Workspace::ofFolder(path));
        const TableNames names(folder);
        const auto show = [&](const Hits& hits) { printHits(names.of(hits.table->id()), hits); };
        return reportUnread(searchFolder(folder, pattern_, show));
    }

private:
    Status searchFile(const QString& path)
    {
        Workspace around = inLanguage(Workspace::beside(path));
        const TableFile file = openAny(path_);
        around.setOpen(path, file);
        const auto show = [](const Hits& hits) { printHits(hits.table->name(), hits); };
        return reportUnread(searchFolder(around, pattern_, show, TableId::of(path, file.source().entry)));
    }

    Workspace inLanguage(Workspace workspace) const
    {
        if (language_) {
            const QStringList present = workspace.languages();
            if (!present.contains(QString::fromStdString(*language_), Qt::CaseInsensitive)) {
                throw Error(fmt::format("there is no text file for {}; the languages here are: {}",
                                        inQuotes(*language_),
                                        present.isEmpty() ? "none" : present.join(", ").toStdString()))
                    .in(path_);
            }
            workspace.chooseLanguage(QString::fromStdString(*language_));
        }
        return workspace;
    }

    std::string path_;
    std::string text_;
    std::optional<std::string> language_;
    TextPattern pattern_;
};

} // namespace

std::unique_ptr<Command> searchCommand()
{
    return std::make_unique<Search>();
}

} // namespace rowsmith::cli
