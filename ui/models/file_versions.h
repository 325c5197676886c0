#pragma once

#include "ui/models/document.h"

namespace rowsmith {

/// Reads other versions of a document the way it is read itself, so that their columns match. For any thread.
class VersionReader {
public:
    explicit VersionReader(const Document& document) : path_(document.path()), own_(document.file().source()) {}

    /// Under the document's name and schema if those fit, else under its own. For an entry, another pack stands for the
    /// same entry in it. Throws Error.
    TableFile decode(const QString& path, const Blob& content) const;
    TableFile open(const QString& path, const std::stop_token& stop) const;
    /// The document's file as it was opened, given its original image.
    TableFile opened(const Image& original, const std::stop_token& stop) const;

private:
    TableFile decodeAs(const QString& name, const Blob& content, const std::shared_ptr<const Schema>& schema) const;

    QString path_;
    Source own_;
};

/// The file in `folder` whose path there is the longest end of `path`; empty if there is none.
QString counterpartIn(const QString& folder, const QString& path);

} // namespace rowsmith
