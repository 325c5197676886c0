#include "ui/models/linked_edits.h"

#include <fmt/format.h>

namespace rowsmith {
namespace {

/// The documents that must take this step together, or else just this one.
std::vector<Document*> takersOf(Document& document, bool undoing)
{
    const auto nextLink = [undoing](Document& taker) {
        return taker.linkOfStep(taker.undoStack().index() - (undoing ? 1 : 0));
    };
    const Document::Link* const link = nextLink(document);
    if (link == nullptr) {
        return {&document};
    }
    std::vector<Document*> takers;
    for (const auto& [other, name, isBystander] : *link) {
        if (other != nullptr && nextLink(*other) == link) {
            takers.push_back(other);
        } else if (other != nullptr && !isBystander) {
            if (std::ranges::find_if(*link, [&](const auto& sharer) {
                    return sharer.document == &document;
                })->isBystander) {
                return {&document};
            }
            throw Error(fmt::format("this step also changed {}, {}", name.toStdString(),
                                    undoing ? "where later edits must be undone first"
                                            : "which is not as it was then; undo or redo there first, if you can"));
        }
    }
    return takers;
}

} // namespace

void pushTogether(const QString& label, std::vector<DocumentEdit> edits, Document* origin)
{
    std::erase_if(edits, [](const DocumentEdit& each) { return each.edit.isEmpty(); });
    if (origin != nullptr && !edits.empty() &&
        std::ranges::find(edits, origin, &DocumentEdit::document) == edits.end()) {
        edits.push_back({origin, Edit()});
    }
    const auto link = edits.size() > 1 ? std::make_shared<Document::Link>() : nullptr;
    for (DocumentEdit& each : edits) {
        if (link) {
            link->push_back({each.document, each.document->name(), each.edit.isEmpty()});
        }
        each.document->push(label, std::move(each.edit), link);
    }
}

QStringList closedSharers(const Document& document, int steps)
{
    QStringList names;
    const int index = document.undoStack().index();
    for (int step = std::min(index, steps); step < std::max(index, steps); ++step) {
        const Document::Link* const link = document.linkOfStep(step);
        for (const auto& [other, name, isBystander] : link != nullptr ? *link : Document::Link()) {
            if (other == nullptr && !isBystander && !names.contains(name)) {
                names.append(name);
            }
        }
    }
    return names;
}

void goToStep(Document& document, int steps)
{
    QUndoStack& stack = document.undoStack();
    steps = std::clamp(steps, 0, stack.count());
    while (stack.index() != steps) {
        const bool undoing = stack.index() > steps;
        for (Document* taker : takersOf(document, undoing)) {
            taker->undoStack().setIndex(taker->undoStack().index() + (undoing ? -1 : 1));
        }
    }
}

} // namespace rowsmith
