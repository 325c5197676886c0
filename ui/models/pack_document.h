#pragma once

#include "ui/models/document.h"

namespace rowsmith {

/// An open pack. Each entry that has been opened is a document with an undo stack of its own, which lasts as long as
/// the pack does. Replacing an entry is a step on the pack's stack, and sets that entry's document aside.
class PackDocument : public Document {
    Q_OBJECT

public:
    PackDocument(const QString& path, TableFile file);

    /// The entry's document, made when first asked for. Throws Error.
    std::shared_ptr<Document> open(const std::string& entry);
    const std::vector<std::shared_ptr<Document>>& parts() const { return parts_; }
    /// Null unless it has been opened.
    Document* partAt(std::string_view entry) const;
    /// Throws Error.
    void replace(const std::string& entry, const Blob& bytes);

    /// Null if going to that many undo steps would leave all unsaved edits of entries in effect.
    const Document* modifiedPartSetAsideBy(int steps) const;

    Snapshot snapshot() const override;
    bool isModified() const override;
    void markSaved(const QString& path) override;

signals:
    /// An entry has been opened or set aside, or has come back.
    void partsChanged();
    /// It is no longer among the parts, so whatever shows it should close.
    void partLeft(const rowsmith::Document* part);

private:
    class Replacement;

    void exchange(const std::string& entry, TableFile& file, std::vector<std::shared_ptr<Document>>& parts);

    std::vector<std::shared_ptr<Document>> parts_;
};

/// A PackDocument if the file is a pack.
std::shared_ptr<Document> makeDocument(const QString& path, TableFile file);

} // namespace rowsmith
