#include "core/workspace/texts.h"

#include "core/workspace/row_labels.h"

namespace rowsmith {
namespace {

/// An id that only another language has would show that language's old text beside the new one.
std::uint64_t idFreeInEveryLanguage(const Workspace& workspace, const TableId& table)
{
    std::vector<TablePtr> files;
    std::uint64_t id = 1;
    for (const QString& language : workspace.languages()) {
        const std::optional<TableId> texts = workspace.textsFor(table, language);
        if (const TablePtr file = texts ? workspace.soundTable(*texts) : nullptr) {
            id = std::max(id, freeIntegerKeys(file->table(), *file->table().layout().key(), 1).front());
            files.push_back(file);
        }
    }
    while (std::ranges::any_of(files, [&](const TablePtr& file) { return file->rows()->find(id).has_value(); })) {
        ++id;
    }
    return id;
}

} // namespace

FolderChange setText(const Workspace& workspace, const TableId& texts, std::uint64_t id, std::string_view text)
{
    const TablePtr file = workspace.table(texts);
    if (!file->file().format().holdsTexts) {
        throw errorIn(texts, Error("this is not a text file"));
    }
    return {prepareChange(file, [&](EditBuilder& edit) {
        const std::size_t end = file->table().rowCount();
        const std::optional<std::uint32_t> row = file->rows()->find(id);
        if (!row) {
            edit.appendRows(1);
            edit.set({end, 0}, id);
        }
        edit.setText({row ? *row : end, textColumn}, text);
    })};
}

FolderChange giveNewText(const Workspace& workspace, const TableId& table, RowId row, std::size_t column,
                         std::string_view text)
{
    const TablePtr source = workspace.table(table);
    const std::vector<Reference> references = referencesOf(workspace, *source);
    const auto reference = std::ranges::find(references, column, &Reference::column);
    if (reference == references.end() || !reference->isText) {
        throw errorIn(table, Error("this column holds no text ids, or the folder has no text file"));
    }
    const std::optional<std::size_t> position = source->table().rowOf(row);
    if (!position) {
        throw errorIn(table, Error("the row has been deleted"));
    }
    const std::uint64_t id = idFreeInEveryLanguage(workspace, table);
    return {prepareChange(source, [&](EditBuilder& edit) { edit.set({*position, column}, id); }),
            setText(workspace, reference->target, id, text).front()};
}

} // namespace rowsmith
