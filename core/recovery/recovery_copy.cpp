#include "core/recovery/recovery_copy.h"

#include "core/bytes/file.h"
#include "core/bytes/user_data.h"
#include "core/recovery/stored_edits.h"

#include <QCborArray>
#include <QCborMap>
#include <QDir>
#include <QUuid>

namespace rowsmith {
namespace {

using namespace Qt::StringLiterals;

constexpr auto recoveryStore = "recovery/v1";

QCborMap tableRecord(const TableFile& file, const std::stop_token& stop)
{
    QCborMap record{{u"entry"_s, QString::fromStdString(file.source().entry)},
                    {u"bare"_s, !file.holdsTable() && !file.isPack()},
                    {u"edits"_s, QByteArray::fromStdString(storeEdits(file.table(), stop))}};
    if (const std::shared_ptr<const Schema>& schema = file.source().schema) {
        record[u"schema"_s] = QCborMap{{u"text"_s, QByteArray::fromStdString(schema->text)},
                                       {u"path"_s, QString::fromStdString(schema->path)},
                                       {u"bundled"_s, schema->bundled}};
    }
    return record;
}

QCborMap stateRecord(const FileState& state, const QString& contentName, const std::stop_token& stop)
{
    QCborArray tables{tableRecord(state.file, stop)};
    for (const TableFile& table : state.tables) {
        tables.append(tableRecord(table, stop));
    }
    return {{u"content"_s, contentName}, {u"tables"_s, tables}};
}

std::shared_ptr<const Schema> schemaIn(const QCborValue& record)
{
    if (!record.isMap()) {
        return nullptr;
    }
    Schema schema =
        parseSchema(record[u"text"_s].toByteArray().toStdString(), record[u"path"_s].toString().toStdString());
    schema.bundled = record[u"bundled"_s].toBool();
    return std::make_shared<const Schema>(std::move(schema));
}

FileState stateIn(const QCborValue& record, const TableFile& bytes, std::map<std::string, Edit>& edits)
{
    FileState state{bytes};
    for (const QCborValue table : record[u"tables"_s].toArray()) {
        const std::string entry = table[u"entry"_s].toString().toStdString();
        TableFile& file = entry.empty() ? state.file : state.tables.emplace_back(state.file.entry(entry));
        if (!table[u"bare"_s].toBool()) {
            file = file.readAgain(schemaIn(table[u"schema"_s]));
        }
        const QByteArray stored = table[u"edits"_s].toByteArray();
        file.apply(edits[entry] = loadEdits(file.table(), {stored.begin(), stored.end()}));
    }
    return state;
}

void replaceWith(const QString& path, Bytes bytes, FileReplacement::Kind kind, const std::stop_token& stop)
{
    FileReplacement file(path, kind);
    file.write(bytes, stop);
    file.commit();
}

QString contentNameOf(Bytes content)
{
    return hashText(hashBytes(content)) + ".bytes";
}

} // namespace

RecoveryCopy::RecoveryCopy()
    : RecoveryCopy(userDataPath(recoveryStore) + u'/' + QUuid::createUuid().toString(QUuid::Id128))
{
}

RecoveryCopy::RecoveryCopy(QString folder) : folder_(std::move(folder)), lock_(folder_ + ".lock")
{
    // Only the end of its process frees a lock, never its age.
    lock_.setStaleLockTime(0);
}

std::vector<std::shared_ptr<RecoveryCopy>> RecoveryCopy::abandoned()
{
    std::vector<std::shared_ptr<RecoveryCopy>> copies;
    const QDir store(userDataPath(recoveryStore));
    for (const QFileInfo& folder :
         store.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time | QDir::Reversed)) {
        std::shared_ptr<RecoveryCopy> copy(new RecoveryCopy(folder.filePath()));
        if (!copy->lock_.tryLock()) {
            continue;
        }
        if (QFileInfo::exists(copy->recordPath())) {
            copies.push_back(std::move(copy));
        } else {
            copy->remove();
        }
    }
    return copies;
}

void RecoveryCopy::write(const UnsavedWork& work, const std::stop_token& stop)
{
    // The lock comes before the folder, so that no other window takes the folder for abandoned.
    makeUserDataFolder(userDataPath(recoveryStore));
    if (!lock_.isLocked() && !lock_.tryLock()) {
        throw Error("cannot write this lock").in(lock_.fileName().toStdString());
    }
    makeUserDataFolder(folder_);

    const QStringList names{nameFor(work.now.file.source().content), nameFor(work.onDisk.state.file.source().content)};
    std::erase_if(contents_, [&](const auto& each) { return !names.contains(each.first); });
    QCborMap schemas;
    for (const auto& [entry, schema] : work.unsavedSchemas) {
        schemas[QString::fromStdString(entry)] =
            QCborMap{{u"text"_s, schema.text}, {u"savedText"_s, schema.savedText}, {u"path"_s, schema.path}};
    }
    QCborMap record{{u"path"_s, work.path},
                    {u"now"_s, stateRecord(work.now, names[0], stop)},
                    {u"onDisk"_s, stateRecord(work.onDisk.state, names[1], stop)},
                    {u"unsavedSchemas"_s, schemas}};
    if (work.onDisk.savedHash) {
        record[u"savedHash"_s] = hashText(*work.onDisk.savedHash);
    }
    const auto writeRecord = [&, bytes = record.toCborValue().toCbor()] {
        replaceWith(recordPath(), {bytes.begin(), bytes.end()}, FileReplacement::Kind::Internal, stop);
    };

    // The first edits do not wait for a long copy, since the game file stands in for that. Later ones must, lest they
    // take the place of a record that can be read.
    const bool isFirst = !QFileInfo::exists(recordPath());
    if (isFirst) {
        writeRecord();
    }
    const QDir folder(folder_);
    for (const auto& [name, content] : contents_) {
        if (!folder.exists(name)) {
            replaceWith(folder.filePath(name), content.bytes, FileReplacement::Kind::Export, stop);
        }
    }
    if (!isFirst) {
        writeRecord();
    }
    for (const QString& name : folder.entryList({"*.bytes*"})) {
        if (!names.contains(name)) {
            QFile::remove(folder.filePath(name));
        }
    }
}

void RecoveryCopy::clear()
{
    QFile::remove(recordPath());
}

void RecoveryCopy::remove()
{
    clear();
    QDir(folder_).removeRecursively();
    lock_.unlock();
}

QString RecoveryCopy::path() const
{
    try {
        return record().value(u"path"_s).toString();
    } catch (const Error&) {
        return {};
    }
}

QDateTime RecoveryCopy::written() const
{
    return QFileInfo(recordPath()).lastModified();
}

RecoveryCopy::Recovered RecoveryCopy::read(const std::stop_token& stop)
{
    const QCborMap stored = record();
    const QString gameFile = stored[u"path"_s].toString();
    const auto state = [&](const QString& key, std::map<std::string, Edit>& edits) {
        const QCborValue record = stored[key];
        return stateIn(
            record, TableFile::ofBytes(gameFile, contentNamed(record[u"content"_s].toString(), gameFile, stop)), edits);
    };
    std::map<std::string, Edit> edits;
    std::map<std::string, Edit> savedEdits;
    UnsavedWork work{gameFile, state(u"now"_s, edits), {state(u"onDisk"_s, savedEdits)}};
    if (stored.contains(u"savedHash"_s)) {
        work.onDisk.savedHash = stored[u"savedHash"_s].toString().toULongLong(nullptr, 16);
    }
    for (const auto& [entry, value] : stored[u"unsavedSchemas"_s].toMap()) {
        const QCborValue schema = value;
        work.unsavedSchemas[entry.toString().toStdString()] = {
            schema[u"text"_s].toString(), schema[u"savedText"_s].toString(), schema[u"path"_s].toString()};
    }
    return {std::move(work), std::move(edits)};
}

QString RecoveryCopy::recordPath() const
{
    return folder_ + "/work.cbor";
}

QCborMap RecoveryCopy::record() const
{
    const Blob bytes = readFile(recordPath());
    QCborParserError failure;
    const QCborValue record = QCborValue::fromCbor(bytes.bytes.data(), std::ssize(bytes.bytes), &failure);
    if (failure.error != QCborError::NoError || !record[u"path"_s].isString()) {
        throw Error("this recovery copy is damaged").in(recordPath().toStdString());
    }
    return record.toMap();
}

QString RecoveryCopy::nameFor(const Blob& content)
{
    for (const auto& [name, known] : contents_) {
        if (known.bytes.data() == content.bytes.data() && known.bytes.size() == content.bytes.size()) {
            return name;
        }
    }
    return contents_.insert_or_assign(contentNameOf(content.bytes), content).first->first;
}

Blob RecoveryCopy::contentNamed(const QString& name, const QString& gameFile, const std::stop_token& stop)
{
    const QString copy = folder_ + u'/' + name;
    for (const QString& path : {copy, gameFile}) {
        if (!contents_.contains(name) && QFileInfo(path).isFile()) {
            if (const Blob content = readFile(path, limits::fileSize, stop); contentNameOf(content.bytes) == name) {
                contents_[name] = content;
            }
        }
    }
    if (!contents_.contains(name)) {
        throw Error("the file has changed, and the copy of the bytes that were edited is missing or damaged")
            .in(gameFile.toStdString());
    }
    return contents_[name];
}

} // namespace rowsmith
