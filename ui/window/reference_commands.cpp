#include "ui/window/reference_commands.h"

#include "core/table/value_text.h"
#include "core/workspace/labeller.h"
#include "core/workspace/row_finder.h"
#include "core/workspace/row_labels.h"
#include "core/workspace/texts.h"
#include "ui/common/change_preview.h"
#include "ui/common/dialogs.h"
#include "ui/common/task.h"
#include "ui/models/count_of.h"
#include "ui/models/qt_text.h"
#include "ui/texts/text_dialog.h"

#include <QFileInfo>

namespace rowsmith {

namespace {

bool changesOnlyTheKey(const Table& before, const Table& after, RowId row)
{
    const Column* const key = after.layout().key();
    const auto differs = [&](const Column& column) {
        return column.range().size <= 8 && column.bitsIn(before.rowWithId(row)) != column.bitsIn(after.rowWithId(row));
    };
    return key != nullptr && key->isInteger() && differs(*key) && std::ranges::count_if(after.columns(), differs) == 1;
}

QString unreadRemark(const std::vector<Error>& unread)
{
    return unread.empty() ? QString()
                          : ReferenceCommands::tr("\n\n%1 could not be read, and may hold more: %2")
                                .arg(countOf(unread.size(), Noun::File), unread.front().what());
}

} // namespace

ReferenceCommands::ReferenceCommands(Navigator& navigator, DocumentPage& page)
    : navigator_(navigator), session_(navigator.sessionOf(page.document())), document_(page.document()),
      grid_(page.grid())
{
}

void ReferenceCommands::explain(const QString& reason)
{
    grid_.explainBeside(grid_.currentIndex(), reason);
}

std::vector<RowId> ReferenceCommands::selectedIds() const
{
    std::vector<RowId> ids;
    for (const int row : grid_.selectedRows()) {
        ids.push_back(grid_.tableModel().idAt(row));
    }
    return ids;
}

void ReferenceCommands::goToTarget()
{
    const Labeller* const labeller = session_.currentLabeller(document_);
    const auto column = static_cast<std::size_t>(grid_.currentColumn());
    if (labeller == nullptr || !grid_.currentIndex().isValid() || labeller->reference(column) == nullptr) {
        explain(tr("This column refers to no table that is present."));
        return;
    }
    const std::uint64_t bits = document_.table().column(column).bitsIn(
        document_.table().rowWithId(grid_.tableModel().idAt(grid_.currentIndex().row())));
    if (const std::optional<TargetRow> target = labeller->target(column, bits)) {
        navigator_.goTo({target->table, target->id, 0});
    } else {
        explain(labeller->label(column, bits).dangles
                    ? tr("There is no such row in %1.").arg(qString(labeller->targetTable(column)->name()))
                    : tr("This cell refers to nothing."));
    }
}

std::optional<Uses> ReferenceCommands::findUses()
{
    std::optional<Uses> uses;
    const std::vector<RowId> rows = selectedIds();
    if (rows.empty()) {
        return uses;
    }
    session_.rescan();
    attempt(&grid_, tr("The uses cannot be found."), [&] {
        Task<Uses> task([workspace = session_.workspace(), id = idOf(document_), &rows](const std::stop_token& stop) {
            return rowsmith::findUses(workspace, id, rows, stop);
        });
        uses = task.await(&grid_, tr("Looking for uses…"));
    });
    return uses;
}

bool ReferenceCommands::mayDelete()
{
    if (!isInFolder() || !takesReferences(document_.table())) {
        return true;
    }
    const std::optional<Uses> uses = findUses();
    if (!uses) {
        return false;
    }
    std::vector<RowId> doomed = selectedIds();
    std::ranges::sort(doomed);
    std::size_t count = 0;
    QStringList places;
    for (const Hits& hits : uses->tables) {
        const auto stays = [&](const Cell& cell) {
            return hits.table->id() != idOf(document_) ||
                   !std::ranges::binary_search(doomed, hits.table->table().idAt(cell.row));
        };
        if (const auto here = static_cast<std::size_t>(std::ranges::count_if(hits.cells, stays)); here != 0) {
            count += here;
            places.append(QString("%1: %2").arg(placeOfTable(hits.table->id()), countOf(here, Noun::Cell)));
        }
    }
    constexpr qsizetype mostNamed = 10;
    return count == 0 ||
           confirm(&grid_,
                   tr("%1 in use by %2, which would then refer to nothing.\n\n%3")
                           .arg(doomed.size() == 1 ? tr("This row is") : tr("These rows are"),
                                countOf(count, Noun::Cell),
                                places.mid(0, mostNamed).join(u'\n') + (places.size() > mostNamed ? "\n…" : "")) +
                       unreadRemark(uses->unread),
                   tr("&Delete Anyway"), false);
}

void ReferenceCommands::watchKeys(Navigator& navigator, DocumentPage& page)
{
    Document& document = page.document();
    QObject::connect(&document, &Document::edited, &page, [&](const Edit& edit, Document::Step step) {
        if (step != Document::Step::Made || edit.flips().size() != 1 ||
            edit.removed().size() != edit.inserted().size()) {
            return;
        }
        // Later, when the step is on the stack and the cell's editor has closed.
        QTimer::singleShot(0, &page, [&, edit, index = document.undoStack().index()] {
            if (document.undoStack().index() == index + 1 && document.linkOfStep(index) == nullptr) {
                ReferenceCommands(navigator, page).offerToChangeUses(edit);
            }
        });
    });
}

void ReferenceCommands::offerToChangeUses(const Edit& edit)
{
    if (!isInFolder() || !takesReferences(document_.table())) {
        return;
    }
    const RowId row = edit.flips().front().id;
    TableFile before = document_.file();
    before.revert(edit);
    const Table& table = document_.table();
    if (!changesOnlyTheKey(before.table(), table, row)) {
        return;
    }
    const Column& key = *table.layout().key();
    session_.rescan();
    attempt(&grid_, tr("The key has changed, but its uses have not. Undo puts it back."), [&] {
        Workspace workspace = session_.workspace();
        workspace.setOpen(document_.path(), before);
        Task<FolderChange> task(
            [&workspace, id = idOf(document_), row,
             text = toText(table, key, table.valueIn(table.rowWithId(row), key))](const std::stop_token& stop) {
                return changeKeyAndUses(workspace, id, row, text, stop);
            });
        const FolderChange changes = task.await(&grid_, tr("Looking for uses…"));
        if (changes.size() == 1 && changes.front().change.changedCells() <= 1) {
            return;
        }
        std::vector<ChangePreview::NamedChange> named;
        for (const auto& [changed, change] : changes) {
            named.push_back({placeOfTable(changed->id()), &change});
        }
        ChangePreview preview(&grid_, tr("Change the Key's Uses Too?"));
        preview.showChanges(named, tr("Other cells refer to this row by its old key.") +
                                       unreadRemark(workspace.loadAll().unread()));
        preview.offerToDecline(tr("Change the &Uses Too"), tr("Only the &Key"));
        if (const int answer = preview.exec(); answer == QDialog::Rejected) {
            document_.undoStack().undo();
        } else if (answer == QDialog::Accepted) {
            for (const TableChange& change : changes) {
                navigator_.documentOf(session_, change.table->id());
            }
            document_.undoStack().undo();
            navigator_.apply(session_, tr("change of a key and its uses"), changes);
        }
    });
}

void ReferenceCommands::editText(bool fresh)
{
    const Labeller* const labeller = session_.currentLabeller(document_);
    const auto column = static_cast<std::size_t>(grid_.currentColumn());
    const Reference* const reference =
        labeller != nullptr && grid_.currentIndex().isValid() ? labeller->reference(column) : nullptr;
    if (reference == nullptr || !reference->isText) {
        explain(tr("This is no text id, or no text file is present."));
        return;
    }
    const RowId row = grid_.tableModel().idAt(grid_.currentIndex().row());
    const std::uint64_t id = document_.table().column(column).bitsIn(document_.table().rowWithId(row));
    fresh = fresh || Reference::isBlank(document_.table().column(column), id);
    const TablePtr texts = labeller->targetTable(column);
    const std::optional<TargetRow> target = labeller->target(column, id);
    const QString name = QFileInfo(texts->id().path).fileName();
    const bool done =
        askForText(&grid_, fresh ? tr("New Text in %1").arg(name) : tr("Text %1 in %2").arg(id).arg(name),
                   fresh ? tr("This cell gets an id of its own.") : tr("Every cell with this id shows the same text."),
                   target ? stringAt(texts->table(), {target->row, textColumn}) : QString(),
                   texts->table().column(textColumn).markup, [&](const std::string& text) {
                       const Workspace& workspace = session_.workspace();
                       navigator_.apply(session_, fresh ? tr("new text") : tr("edit of text %1").arg(id),
                                        fresh ? giveNewText(workspace, idOf(document_), row, column, text)
                                              : setText(workspace, texts->id(), id, text),
                                        &document_);
                   });
    if (done) {
        grid_.setFocus();
    }
}

} // namespace rowsmith
