#pragma once

#include "core/bytes/error.h"

#include <QObject>

#include <optional>

namespace rowsmith {

class Document;
struct SchemaText;

/// The text of a document's schema while it is being worked on. The document follows the last text that was good.
class SchemaDraft : public QObject {
    Q_OBJECT

public:
    explicit SchemaDraft(Document& document);

    const QString& text() const { return text_; }
    void setText(const QString& text);
    /// Takes the text of a YAML file, or of a sheet as YAML. Throws Error if it cannot be read at all.
    void load(const QString& path);

    /// Why the document does not follow the text.
    const std::optional<Error>& fault() const { return fault_; }
    /// Counted from 1; 0 if the fault has none.
    int faultLine() const;

    /// The YAML file that the text came from; empty for a new schema, a bundled one or a sheet.
    const QString& path() const { return path_; }
    /// That file, or a name in the folder where it will be found.
    QString suggestedPath() const;
    bool isModified() const { return text_ != savedText_; }
    /// Throws Error.
    void save(const QString& path);
    /// Whether another program has written its file since it was read or saved. Throws Error.
    bool wasChangedOnDisk() const;

    SchemaText state() const;
    /// Goes on from the state of another draft.
    void restore(const SchemaText& state);

signals:
    void changed();

private:
    void read(const QString& path);
    void apply();

    Document& document_;
    QString text_;
    QString savedText_;
    QString path_;
    std::optional<Error> fault_;
};

} // namespace rowsmith
