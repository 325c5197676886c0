#include "app/cli/versions.h"

#include "core/bytes/file.h"
#include "core/bytes/parallel.h"
#include "core/compare/file_diff.h"

namespace rowsmith::cli {

Parameter VersionsCommand::nameOption()
{
    return {"--name", "PATH", "Find the format and the schemas as if each file were this one", &name};
}

std::vector<TableFile> VersionsCommand::openVersions(const std::vector<std::string>& paths)
{
    schema();
    QStringList names;
    std::ranges::transform(paths, std::back_inserter(names), QString::fromStdString);
    std::vector<Blob> contents(paths.size());
    forEachPiece(paths.size(), 1,
                 [&](Range one) { contents[one.start] = readFile(QString::fromStdString(paths[one.start])); });
    names = name ? QStringList(names.size(), QString::fromStdString(*name)) : namesForVersions(names, contents);

    std::vector<std::optional<TableFile>> opened(paths.size());
    forEachPiece(paths.size(), 1, [&](Range one) {
        const QString& readAs = names.at(static_cast<qsizetype>(one.start));
        try {
            opened[one.start] = decode(readAs, contents[one.start]);
        } catch (const Error& error) {
            throw error.file() == readAs.toStdString() ? Error(error.cause()).at(error.place()).in(paths[one.start])
                                                       : error;
        }
    });
    std::vector<TableFile> files;
    std::ranges::transform(opened, std::back_inserter(files), [](const auto& file) { return file.value(); });
    return files;
}

} // namespace rowsmith::cli
