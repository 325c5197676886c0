#pragma once

#include "core/formats/codec.h"
#include "core/formats/container.h"
#include "core/schema/schema_search.h"

#include <QString>

namespace rowsmith {

class FileReplacement;

/// Describes a change by making it on a builder.
using Change = std::function<void(EditBuilder&)>;

/// An open file and its edits so far: what both front ends work on. A copy is a cheap snapshot.
class TableFile {
public:
    /// Without a `schema`, one that matches the file is looked for. Throws an Error that names the file.
    static TableFile open(const QString& path, std::shared_ptr<const Schema> schema = {},
                          const std::stop_token& stop = {});
    /// As `open`, on bytes already read from `path`.
    static TableFile decode(const QString& path, Blob content, std::shared_ptr<const Schema> schema = {});

    /// As `decode`, but a faulty schema is left out, as `schemaFailure` then says.
    static TableFile decodeDespiteSchema(const QString& path, const Blob& content, const QString& schemaPath);
    /// Bytes that are not to be recognised, such as those of an unknown format.
    static TableFile ofBytes(Source source);
    static TableFile ofBytes(const QString& path, Blob content);
    /// An entry with the schema that is found for it, or as bytes if it is no table or a damaged one.
    static TableFile ofEntryOrBytes(const Source& pack, const Entry& entry);

    explicit TableFile(Source source);
    /// The file as opened, by another schema or none.
    TableFile readAgain(std::shared_ptr<const Schema> schema) const;

    const Source& source() const { return source_; }
    const Format& format() const { return *format_; }
    const Codec& codec() const { return *codec_; }
    const Table& table() const { return table_; }
    /// What the user should hear although the file opened, such as a schema that was passed over.
    const std::vector<std::string>& notices() const { return notices_; }

    /// Why the schema that was found for the file was left out, so that the file opened without one.
    const std::optional<Error>& schemaFailure() const { return schemaFailure_; }

    /// Why an entry that should be a table has opened as bytes.
    const std::optional<Error>& damage() const { return damage_; }

    /// Throws either of those. The window shows such a file as bytes, but work that nobody watches must stop, since
    /// columns and keys would mean something else.
    const TableFile& requireSound() const;

    bool holdsTable() const { return format_->holdsTable; }
    bool isPack() const { return codec_->container() != nullptr; }
    /// These throw Error unless it is a pack.
    const Container& container() const;
    Blob bytesOf(const Entry& entry) const { return source_.content.slice(entry.range.start, entry.range.size); }
    /// Without a `schema`, as `ofEntryOrBytes`. Saving it saves this pack around it.
    TableFile entry(std::string_view path, std::shared_ptr<const Schema> schema = {}) const;
    TableFile withEntries(const Replacements& replacements) const;
    /// With the edits of some of its entries, each checked as `save` checks a file.
    TableFile withTables(std::span<const TableFile> tables) const;
    /// What `save` writes: this file, or for an entry its pack with the edits.
    TableFile whole() const { return pack_ ? pack_->withTables({this, 1}) : *this; }

    /// Checks a change whole, against the table and the format. Throws Error; changes nothing.
    Edit prepare(const Change& change) const;
    void apply(const Edit& edit) { edit.apply(table_); }
    void revert(const Edit& edit) { edit.revert(table_); }

    /// The bytes that `save` would write.
    Image encode() const { return codec_->encodeForViewing(table_); }
    /// The same bytes, with no row taken as it lies in the file, so that a round trip proves the encoder.
    Image encodeAfresh() const { return codec_->encode(table_.withRowsCopied()); }
    /// The bytes as opened, with their names.
    Image originalImage() const { return codec_->encodeForViewing(codec_->original()).withBytes(source_.content); }

    /// Replaces `path` in one step, and only once the new bytes have been decoded and found to hold the table.
    /// After an Error or Cancelled, the file is as it was.
    void save(const QString& path, const std::stop_token& stop = {}) const;
    /// All of `save` but the last step, which is to commit what it returns.
    std::unique_ptr<FileReplacement> stage(const QString& path, const std::stop_token& stop = {}) const;

    /// The format, sizes and header of the file as opened.
    std::vector<Fact> facts() const;
    /// Errors first.
    std::vector<Problem> findProblems() const;

    /// Throws Error unless `bytes` decode to the table's values.
    void verify(const Blob& bytes) const;

private:
    TableFile(Source source, const Format& format);
    static TableFile withFoundSchema(const Source& source);
    void addProblemsOfEntries(std::vector<Problem>& problems) const;

    Source source_;
    const Format* format_;
    std::shared_ptr<const Codec> codec_;
    Table table_;
    std::vector<std::string> notices_;
    std::optional<Error> schemaFailure_;
    std::optional<Error> damage_;
    std::shared_ptr<const TableFile> pack_;
};

/// "row 3, ID" or "offset 0x50"
std::string placeOf(const Problem& problem, const Table& table);

} // namespace rowsmith
