#include "ui/grid/cell_commands.h"

#include "core/exchange/pending_change.h"
#include "core/query/clipboard.h"
#include "ui/common/task.h"
#include "ui/models/count_of.h"
#include "ui/models/qt_text.h"

#include <QApplication>
#include <QClipboard>
#include <QMimeData>

namespace rowsmith {
namespace {

/// Marks the clipboard's text as ours, which quotes more cells than a spreadsheet does.
constexpr auto ownCopyType = "application/x-rowsmith-cells";

} // namespace

bool CellCommands::explaining(const std::function<void()>& action)
{
    return attempt(&grid_, tr("Nothing was changed."), [&] {
        try {
            action();
        } catch (const Error& error) {
            grid_.explainBeside(grid_.currentIndex(), error.what());
            throw Cancelled();
        }
    });
}

std::size_t CellCommands::change(const QString& label, const Work& work)
{
    Document& document = grid_.tableModel().document();
    Task<PendingChange> task([&work, file = document.file(), sheet = grid_.sheet(),
                              areas = grid_.selectedAreas()](const std::stop_token& stop) {
        return PendingChange(file, [&](EditBuilder& edit) { work(edit, sheet, areas, stop); });
    });
    const PendingChange pending = task.await(&grid_, tr("Changing cells…"));
    document.push(label + " (" + countOf(pending.changedRows() + pending.addedRows(), Noun::Row) + ')', pending.edit());
    return pending.changedCells();
}

bool CellCommands::copy()
{
    const Areas areas = grid_.selectedAreas();
    return !areas.empty() && explaining([&] {
        Task<QString> task([sheet = grid_.sheet(), &areas](const std::stop_token& stop) {
            return exactString(copyCells(sheet, areas, stop));
        });
        auto copied = std::make_unique<QMimeData>();
        copied->setText(task.await(&grid_, tr("Copying…")));
        copied->setData(ownCopyType, "1");
        QApplication::clipboard()->setMimeData(copied.release());
    });
}

void CellCommands::cut()
{
    if (copy()) {
        explaining([&] { change(tr("cut"), clearCells); });
    }
}

void CellCommands::paste()
{
    explaining([&] {
        const std::string text = QApplication::clipboard()->text().toStdString();
        if (text.empty()) {
            throw Error("the clipboard holds no text; Del clears cells");
        }
        const auto pasteText =
            QApplication::clipboard()->mimeData()->hasFormat(ownCopyType) ? pasteCopiedCells : pasteCells;
        const Sheet before = grid_.sheet();
        Areas written;
        change(tr("paste"), [&](EditBuilder& edit, const Sheet& sheet, const Areas& areas,
                                const std::stop_token& stop) { written = pasteText(edit, sheet, areas, text, stop); });
        grid_.selectAreas(before, written);
    });
}

void CellCommands::clear()
{
    explaining([&] { change(tr("clearing of cells"), clearCells); });
}

void CellCommands::revert()
{
    explaining([&] { change(tr("revert"), revertCells); });
}

void CellCommands::fillDown()
{
    explaining([&] { change(tr("fill down"), rowsmith::fillDown); });
}

void CellCommands::fillSeries(SeriesStep step)
{
    explaining([&] {
        change(tr("series"),
               [step](EditBuilder& edit, const Sheet& sheet, const Areas& areas, const std::stop_token& stop) {
                   rowsmith::fillSeries(edit, sheet, areas, step, stop);
               });
    });
}

} // namespace rowsmith
