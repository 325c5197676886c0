#include "ui/models/schema_draft.h"

#include "core/bytes/file.h"
#include "core/formats/schema_change.h"
#include "core/recovery/unsaved_work.h"
#include "ui/models/document.h"
#include "ui/models/qt_text.h"

#include <QDir>

namespace rowsmith {
namespace {

bool isSheet(const QString& path)
{
    return path.endsWith(".toml", Qt::CaseInsensitive);
}

/// The editor has one kind of line end.
QString editable(std::string_view yaml)
{
    return qString(yaml).replace("\r\n", "\n");
}

} // namespace

SchemaDraft::SchemaDraft(Document& document) : QObject(&document), document_(document)
{
    const TableFile& file = document.file();
    const Schema* const schema = file.source().schema.get();
    text_ = editable(schema != nullptr ? schema->text : blankSchemaFor(file));
    if (schema != nullptr && !schema->bundled && !isSheet(qString(schema->path))) {
        path_ = qString(schema->path);
    }
    savedText_ = text_;
    if (const std::optional<Error>& failure = file.schemaFailure()) {
        try {
            read(qString(failure->file()));
            fault_ = failure;
        } catch (const Error& error) {
            fault_ = error.file().empty() ? failure : error;
        }
    }
}

void SchemaDraft::setText(const QString& text)
{
    if (text != text_) {
        text_ = text;
        apply();
    }
}

void SchemaDraft::read(const QString& path)
{
    text_ = editable(isSheet(path) ? readSchema(path).text : std::string(readFile(path, limits::schemaSize).bytes));
    savedText_ = text_;
    path_ = isSheet(path) ? QString() : path;
}

void SchemaDraft::load(const QString& path)
{
    read(path);
    apply();
}

SchemaText SchemaDraft::state() const
{
    return {text_, savedText_, path_};
}

void SchemaDraft::restore(const SchemaText& state)
{
    text_ = state.text;
    savedText_ = state.savedText;
    path_ = state.path;
    apply();
}

void SchemaDraft::apply()
{
    try {
        const std::string name = (path_.isEmpty() ? tr("the schema") : path_).toStdString();
        document_.setSchema(text_.trimmed().isEmpty()
                                ? nullptr
                                : std::make_shared<const Schema>(parseSchema(text_.toStdString(), name)));
        fault_.reset();
    } catch (const Error& error) {
        fault_ = error;
    }
    emit changed();
}

int SchemaDraft::faultLine() const
{
    const QString place = fault_ && !isSheet(qString(fault_->file())) ? qString(fault_->place()) : QString();
    return place.startsWith("line ") ? place.section(u' ', 1).toInt() : 0;
}

QString SchemaDraft::suggestedPath() const
{
    if (!path_.isEmpty()) {
        return path_;
    }
    const Schema* const schema = document_.file().source().schema.get();
    const QFileInfo data(document_.path());
    QString name = schema != nullptr && !schema->name.empty() ? qString(schema->name) : data.completeBaseName();
    return data.dir().filePath("schemas/" + name.replace(u'/', u'_').replace(u'\\', u'_') + ".yaml");
}

bool SchemaDraft::wasChangedOnDisk() const
{
    return QFileInfo::exists(path_) && editable(readFile(path_, limits::schemaSize).bytes) != savedText_;
}

void SchemaDraft::save(const QString& path)
{
    refuseToReplaceBinary(path, "\xff\xfe");
    QFileInfo(path).dir().mkpath(".");
    FileReplacement file(path);
    file.write(text_.toStdString());
    file.commit();
    path_ = path;
    savedText_ = text_;
    emit changed();
}

} // namespace rowsmith
