#include "ui/history/stepping.h"

#include "ui/common/dialogs.h"
#include "ui/common/task.h"
#include "ui/models/linked_edits.h"
#include "ui/models/pack_document.h"

#include <QDeadlineTimer>
#include <QScopeGuard>

namespace rowsmith {
namespace {

/// Takes steps a few at a time, so that the window paints, and Cancel stops at the step that has been reached.
class Stepper {
public:
    Stepper(Document& document, int steps)
        : document_(document), goal_(std::clamp(steps, 0, document.undoStack().count()))
    {
    }

    void run(QWidget* parent)
    {
        waitWithProgress(parent, Document::tr("Going through the history…"), stop_, [this](auto time) {
            try {
                return advance(time);
            } catch (...) {
                failure_ = std::current_exception();
                return true;
            }
        });
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

private:
    /// Returns whether it has ended.
    bool advance(std::chrono::milliseconds patience)
    {
        constexpr std::size_t manyFlips = 20'000;
        for (const QDeadlineTimer turn(20); !turn.hasExpired();) {
            const int index = document_.undoStack().index();
            if (index == goal_ || stop_.stop_requested()) {
                return true;
            }
            const bool undoing = index > goal_;
            const Edit* const edit = document_.editOfStep(undoing ? index - 1 : index);
            if (!next_.valid() && edit != nullptr && edit->flips().size() > manyFlips) {
                next_ = std::async(std::launch::async, [file = document_.file(), edit, undoing]() mutable {
                    undoing ? file.revert(*edit) : file.apply(*edit);
                    return file;
                });
            }
            if (next_.valid() && next_.wait_for(patience) != std::future_status::ready) {
                return false;
            }
            document_.foresee(next_.valid() ? std::optional(next_.get()) : std::nullopt);
            const QScopeGuard forget([this] { document_.foresee(std::nullopt); });
            goToStep(document_, undoing ? index - 1 : index + 1);
        }
        return document_.undoStack().index() == goal_;
    }

    Document& document_;
    int goal_;
    std::stop_source stop_;
    std::exception_ptr failure_;
    /// The file after a large step, which is worked out off the UI thread.
    std::future<TableFile> next_;
};

} // namespace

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
            [&] { Stepper(document, steps).run(parent); });
}

} // namespace rowsmith
