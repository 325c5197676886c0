#pragma once

#include "core/schema/schema.h"

#include <QStringList>

namespace rowsmith {

struct BundledSchema;

struct SchemaSearch {
    std::shared_ptr<const Schema> found;
    /// For each nearer schema that could not be read, why.
    std::vector<Error> unreadable;
};

/// The schemas on offer to a file and its entries, nearest first: those in `schemas/` beside it, those in the user's
/// configuration folder, and the bundled ones. The folders are read once, when it is made.
///
/// An `entry` is "11" or "0/1", or empty for the whole file. `content` is its bytes, for schemas that match by magic.
class SchemaCatalogue {
public:
    explicit SchemaCatalogue(const QString& path);

    SchemaSearch find(std::string_view entry = {}, Bytes content = {}) const;
    /// Empty if no schema names it. It parses nothing.
    std::string nameOf(std::string_view entry, Bytes content = {}) const;

private:
    struct Candidate {
        std::shared_ptr<const Schema> schema;
        bool matchesFileName = false;
        std::size_t unreadableBefore = 0;
    };

    void readFolder(const QString& path);
    bool isExtractedTable(std::string_view name) const;
    const BundledSchema* findBundled(std::string_view entry, Bytes content) const;
    const Candidate* findInFolders(std::string_view entry, Bytes content, const BundledSchema* bundled) const;

    /// The file's name, and its folder's if the file is a bare `pack`.
    QStringList fileNames_;
    std::string stem_;
    bool mayBeExtracted_ = false;
    std::vector<Candidate> candidates_;
    std::vector<Error> unreadable_;
};

SchemaSearch findSchemaFor(const QString& path, std::string_view entry = {}, Bytes content = {});

} // namespace rowsmith
