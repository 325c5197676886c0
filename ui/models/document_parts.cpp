#include "ui/models/document_parts.h"

#include "ui/models/pack_document.h"

namespace rowsmith {

std::vector<Document*> wholeAndParts(Document& file)
{
    std::vector<Document*> documents{&file};
    if (const auto* const pack = qobject_cast<PackDocument*>(&file)) {
        std::ranges::transform(pack->parts(), std::back_inserter(documents), &std::shared_ptr<Document>::get);
    }
    return documents;
}

Document& partOrWhole(Document& file, const std::string& entry)
{
    if (entry.empty()) {
        return file;
    }
    file.file().container();
    return *qobject_cast<PackDocument*>(&file)->open(entry);
}

bool hasUnsavedWork(Document& file)
{
    return file.isModified() || std::ranges::any_of(wholeAndParts(file), &Document::hasUnsavedSchema);
}

SchemaTexts unsavedSchemasOf(Document& file)
{
    SchemaTexts schemas;
    for (Document* document : wholeAndParts(file)) {
        if (document->hasUnsavedSchema()) {
            schemas[document->file().source().entry] = document->schemaDraft().state();
        }
    }
    return schemas;
}

void restoreSchemas(Document& file, const SchemaTexts& schemas)
{
    for (const auto& [entry, schema] : schemas) {
        partOrWhole(file, entry).schemaDraft().restore(schema);
    }
}

} // namespace rowsmith
