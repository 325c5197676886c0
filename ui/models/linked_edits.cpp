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
    for (const auto& [other, name] : *link) {
        if (other == nullptr) {
            throw Error(fmt::format("this step also changed {}, which has been closed", name.toStdString()));
        }
        if (nextLink(*other) != link) {
            throw Error(fmt::format("this step also changed {}, {}", name.toStdString(),
                                    undoing ? "where later edits must be undone first"
                                            : "which is not as it was then; undo or redo there first, if you can"));
        }
        takers.push_back(other);
    }
    return takers;
}

} // namespace

void pushTogether(const QString& label, std::vector<DocumentEdit> edits)
{
    std::erase_if(edits, [](const DocumentEdit& each) { return each.edit.isEmpty(); });
    const auto link = edits.size() > 1 ? std::make_shared<Document::Link>() : nullptr;
    for (DocumentEdit& each : edits) {
        if (link) {
            link->emplace_back(each.document, each.document->name());
        }
        each.document->push(label, std::move(each.edit), link);
    }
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
