#include "core/schema/schema_search.h"

#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>

namespace rowsmith {
namespace {

bool matches(const Schema& schema, const QFileInfo& file)
{
    if (!schema.match) {
        return file.completeBaseName().compare(QString::fromStdString(schema.name), Qt::CaseInsensitive) == 0;
    }
    return schema.match->entry.empty() &&
           QDir::match(QStringList{QString::fromStdString(schema.match->file)}, file.fileName());
}

} // namespace

SchemaSearch findSchemaFor(const QString& path)
{
    const QFileInfo file(path);
    const QString settings = QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation);
    SchemaSearch search;
    for (const QDir folder : {file.dir().filePath("schemas"), settings + "/rowsmith/schemas"}) {
        if (!folder.exists()) {
            continue;
        }
        for (const QString& name : folder.entryList({"*.yaml", "*.yml"}, QDir::Files, QDir::Name)) {
            try {
                if (Schema schema = readSchema(folder.filePath(name)); matches(schema, file)) {
                    search.found = std::make_shared<const Schema>(std::move(schema));
                    return search;
                }
            } catch (const Error& error) {
                search.unreadable.push_back(error);
            }
        }
    }
    return search;
}

} // namespace rowsmith
