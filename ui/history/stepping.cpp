#include "ui/history/stepping.h"

#include "ui/common/dialogs.h"
#include "ui/common/task.h"
#include "ui/models/linked_edits.h"
#include "ui/models/pack_document.h"

namespace rowsmith {

void stepTo(Document& document, int steps, QWidget* parent)
{
    const auto* const pack = qobject_cast<PackDocument*>(&document);
    if (const Document* const part = pack != nullptr ? pack->modifiedPartSetAsideBy(steps) : nullptr;
        part != nullptr && !confirm(parent,
                                    Document::tr("%1 has unsaved edits, which go with the bytes that they were made "
                                                 "to. Only Redo brings them back.")
                                        .arg(part->name()),
                                    Document::tr("&Go On"), false)) {
        return;
    }
    if (const QStringList closed = closedSharers(document, steps);
        !closed.isEmpty() && !confirm(parent,
                                      Document::tr("This step also changed %1, which has been closed and will stay as "
                                                   "it is on disk. The files may then disagree.")
                                          .arg(closed.join(", ")),
                                      Document::tr("&Only in the Open Files"), false)) {
        return;
    }
    const bool undoing = steps < document.undoStack().index();
    attempt(parent, undoing ? Document::tr("This cannot be undone.") : Document::tr("This cannot be redone."),
            [&] { goToStep(document, steps); });
}

} // namespace rowsmith
