#include "core/formats/table_file.h"

#include "core/bytes/file.h"
#include "core/bytes/parallel.h"
#include "core/bytes/system.h"
#include "core/formats/bare_bytes.h"
#include "core/formats/registry.h"
#include "core/table/keys.h"
#include "core/table/row_comparer.h"

#include <QFileInfo>

#include <fmt/format.h>

#include <algorithm>

namespace rowsmith {
namespace {

Source sourceAt(const QString& path, Blob content, std::shared_ptr<const Schema> schema = {})
{
    // With a schema given, the folders need not be read.
    auto catalogue = schema ? nullptr : std::make_shared<const SchemaCatalogue>(path);
    return {std::move(content), QFileInfo(path).fileName().toStdString(), std::move(schema), {}, std::move(catalogue)};
}

} // namespace

TableFile TableFile::open(const QString& path, std::shared_ptr<const Schema> schema, const std::stop_token& stop)
{
    return decode(path, readFile(path, limits::fileSize, stop), std::move(schema));
}

TableFile TableFile::decode(const QString& path, Blob content, std::shared_ptr<const Schema> schema)
{
    try {
        const Source source = sourceAt(path, std::move(content), std::move(schema));
        TableFile file = source.schema ? TableFile(source) : withFoundSchema(source);
        if (source.schema && file.isPack()) {
            throw Error("this is a pack, and a schema is for one table; say which with --entry");
        }
        return file;
    } catch (const Error& error) {
        throw error.in(path.toStdString());
    }
}

TableFile TableFile::decodeDespiteSchema(const QString& path, const Blob& content, const QString& schemaPath)
{
    try {
        return decode(path, content, std::make_shared<const Schema>(readSchema(schemaPath)));
    } catch (const Error& error) {
        if (error.file() != schemaPath.toStdString()) {
            throw;
        }
        TableFile file = ofBytes(path, content).readAgain(nullptr);
        file.schemaFailure_ = error;
        return file;
    }
}

TableFile TableFile::ofBytes(Source source)
{
    return {std::move(source), bareBytesFormat()};
}

TableFile TableFile::ofBytes(const QString& path, Blob content)
{
    return ofBytes(sourceAt(path, std::move(content)));
}

TableFile TableFile::readAgain(std::shared_ptr<const Schema> schema) const
{
    Source source = source_;
    source.schema = std::move(schema);
    const bool isKnown = isRecognised(source);
    if (!isKnown && source.schema && !source.schema->fields.empty()) {
        throw source.schema->errorAt(1, "these bytes are in no known format, so their schema needs a header");
    }
    TableFile file = isKnown ? TableFile(std::move(source)) : ofBytes(std::move(source));
    file.pack_ = pack_;
    return file;
}

TableFile TableFile::withFoundSchema(const Source& source)
{
    SchemaSearch search =
        source.catalogue ? source.catalogue->find(source.entry, source.content.bytes) : SchemaSearch();
    std::optional<Error> failure;
    std::optional<TableFile> file;
    try {
        file.emplace(Source{source.content, source.name, search.found, source.entry, source.catalogue});
    } catch (const Error& error) {
        // The schema may be all that would have told the format.
        const bool isUnknown = !isRecognised(source);
        if (isUnknown && !search.found && !search.unreadable.empty() && source.entry.empty()) {
            throw Error(fmt::format("{}. A schema that may be for it is faulty: {}", error.cause(),
                                    search.unreadable.back().what()));
        }
        if (!search.found || (isUnknown && search.found->bundled)) {
            throw;
        }
        failure = error;
        file.emplace(isUnknown ? ofBytes(source) : TableFile(source));
    }
    const bool bundled = search.found && search.found->bundled;
    const bool undocumented = file->table().layout().traits().undocumented;
    if (failure && bundled) {
        if (undocumented) {
            file->notices_.push_back(
                fmt::format("the bundled schema {} does not fit: {}", search.found->name, failure->cause()));
        }
        failure.reset();
    }
    // A schema that cannot be read may well be the one that this table needs.
    if (!failure && (undocumented || (bundled && file->source_.schema)) && !search.unreadable.empty()) {
        failure = search.unreadable.back();
        search.unreadable.pop_back();
    }
    file->schemaFailure_ = failure;
    for (const Error& error : search.unreadable) {
        file->notices_.push_back(std::string("a schema was passed over: ") + error.what());
    }
    return std::move(*file);
}

TableFile::TableFile(Source source)
    : source_(std::move(source)), format_(&recognise(source_)), codec_(format_->decode(source_)),
      table_(codec_->original())
{
}

TableFile::TableFile(Source source, const Format& format)
    : source_(std::move(source)), format_(&format), codec_(format_->decode(source_)), table_(codec_->original())
{
}

const TableFile& TableFile::requireSound() const
{
    if (const std::optional<Error>& fault = damage_ ? damage_ : schemaFailure_) {
        throw source_.entry.empty() ? Error(*fault) : fault->within("entry " + source_.entry);
    }
    return *this;
}

Edit TableFile::prepare(const Change& change) const
{
    EditBuilder builder(table_);
    change(builder);
    builder.checkKeys();
    codec_->completeEdit(builder);
    Edit edit = builder.finish();
    codec_->checkEdit(table_, builder.draft());
    return edit;
}

void TableFile::save(const QString& path, const std::stop_token& stop) const
{
    stage(path, stop)->commit();
}

std::unique_ptr<FileReplacement> TableFile::stage(const QString& path, const std::stop_token& stop) const
{
    try {
        if (pack_) {
            return whole().stage(path, stop);
        }
        auto replacement = std::make_unique<FileReplacement>(path);
        codec_->encode(table_).stream([&](Bytes piece) { replacement->write(piece, stop); });
        system::releaseFreedMemory();
        verify(replacement->written());
        replacement->awaitBackup(stop);
        throwIfCancelled(stop);
        return replacement;
    } catch (const Error& error) {
        throw error.in(path.toStdString());
    }
}

void TableFile::verify(const Blob& bytes) const
{
    try {
        const std::unique_ptr<const Codec> again = format_->decode({bytes, source_.name, source_.schema});
        if (!holdsTable() && bytes.bytes != source_.content.bytes) {
            throw Error("they are not the bytes that were meant");
        }
        const Table& read = again->original();
        if (read.rowCount() != table_.rowCount() || read.stride() != table_.stride()) {
            throw Error(
                fmt::format("they hold {} of {}", counted(read.rowCount(), "row"), counted(read.stride(), "byte")));
        }
        const RowComparer comparer(table_, read);
        forEachPiece(read.rowCount(), 16'384, [&](Range rows) {
            for (std::size_t row = rows.start; row < rows.end(); ++row) {
                if (table_.mayBeEdited(table_.idAt(row))) {
                    table_.prefetchStrings(table_.order(), row);
                    read.prefetchStrings(read.order(), row);
                }
                if (!comparer.same(table_.row(row), read.row(row))) {
                    throw Error(fmt::format("row {} differs", row));
                }
            }
        });
    } catch (const Error& error) {
        throw Error(fmt::format("not saved, because the new bytes do not read back as the table: {}", error.what()));
    }
}

std::vector<Fact> TableFile::facts() const
{
    const Table& original = codec_->original();
    const Column* const key = original.layout().key();
    std::vector<Fact> facts{{"Format", std::string(format_->name)},
                            {"Size", counted(source_.content.bytes.size(), "byte")}};
    if (holdsTable()) {
        facts.insert(
            facts.end(),
            {{"Rows", withThousands(original.rowCount())},
             {"Columns", withThousands(original.columns().size())},
             {"Row size", original.layout().traits().variableRows ? "varies" : counted(original.stride(), "byte")},
             {"Key", key ? key->name : "none; rows go by position"},
             {"Schema", source_.schema ? source_.schema->path : "none"}});
    }
    std::ranges::move(codec_->facts(), std::back_inserter(facts));
    return facts;
}

std::vector<Problem> TableFile::findProblems() const
{
    std::vector<Problem> problems;
    if (schemaFailure_) {
        problems.push_back(
            {.offset = 0, .cause = std::string("the file or its schema is faulty: ") + schemaFailure_->what()});
    }
    if (damage_) {
        problems.push_back({.offset = 0, .cause = damage_->what()});
    }
    if (isPack()) {
        addProblemsOfEntries(problems);
    }
    if (const std::optional<std::size_t> key = table_.layout().traits().key) {
        for (const auto& [row, firstRow] : repeatedKeys(table_)) {
            const Cell cell{row, *key};
            problems.push_back(
                {.cell = cell,
                 .cause = fmt::format("repeated id: row {} also has {}", firstRow, printable(keyText(table_, row)))});
        }
    }
    std::ranges::move(codec_->findProblems(table_), std::back_inserter(problems));
    std::ranges::stable_sort(problems, {}, &Problem::severity);
    return problems;
}

std::string placeOf(const Problem& problem, const Table& table)
{
    return problem.cell ? table.nameOf(*problem.cell) : fmt::format("offset {:#x}", problem.offset.value_or(0));
}

} // namespace rowsmith
