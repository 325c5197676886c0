#include "ui/models/merge_applying.h"

#include "ui/models/linked_edits.h"
#include "ui/models/pack_document.h"

namespace rowsmith {
namespace {

/// A pack's merge reads each entry by the schema that is found for it, and its changes name those columns.
Document& mergedPart(PackDocument& pack, const std::string& entry)
{
    Document& part = *pack.open(entry);
    const auto shape = [](const Column& column) { return std::tuple(column.name, column.offset, column.typeName()); };
    if (!std::ranges::equal(part.table().columns(), pack.file().entry(entry).table().columns(), {}, shape, shape)) {
        throw Error("this entry has been given another schema; merge it from its own tab").at("entry " + entry);
    }
    return part;
}

} // namespace

bool applyMerge(const Merge& merge, Document& document, const QString& label)
{
    auto* const pack = qobject_cast<PackDocument*>(&document);
    std::vector<DocumentEdit> edits;
    for (const auto& [entry, change] : merge.changes()) {
        Document& target = pack != nullptr ? mergedPart(*pack, entry) : document;
        edits.push_back({&target, target.file().prepare(change)});
    }
    const Replacements replacements = merge.replacements();
    for (const auto& [entry, bytes] : replacements) {
        pack->replace(entry, bytes);
    }
    const bool edited = std::ranges::any_of(edits, [](const DocumentEdit& each) { return !each.edit.isEmpty(); });
    pushTogether(label, std::move(edits), &document);
    return edited || !replacements.empty();
}

} // namespace rowsmith
