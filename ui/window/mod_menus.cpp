#include "ui/models/baseline_marks.h"
#include "ui/mods/mod_commands.h"
#include "ui/window/menus.h"

#include <QFileDialog>
#include <QMenu>

namespace rowsmith {

void Menus::addModActions(QMenu& menu)
{
    DocumentTabs& tabs = window_.tabs();
    const auto baselineOf = [](DocumentPage& page) { return BaselineMarks::of(page.document()).path(); };
    const auto compareTwo = [this, &tabs](bool folders) {
        return [this, &tabs, folders] {
            DocumentPage* const page = tabs.currentPage();
            emit tabs.done(askToCompareTwo(folders, page ? QFileInfo(page->document().path()).path() : "", &window_));
        };
    };
    menu.addSeparator();
    addForPage(menu, {"compareCells", tr("Show Differing &Cells"), "Ctrl+Alt+K"}, [this](DocumentPage&) {
        window_.comparePane().showCells();
        window_.bringForward(window_.comparePane());
    });
    add(menu, {"compareTwoFiles", tr("&Two Files…")}, compareTwo(false));
    add(menu, {"compareTwoFolders", tr("Two Fol&ders…")}, compareTwo(true));
    menu.addSeparator();
    addForPage(menu, {"exportPatch", tr("&Export Changes as a Patch…")}, [this, &tabs, baselineOf](DocumentPage& page) {
        emit tabs.done(askToExportPatch(page.document(), baselineOf(page), &window_));
    });
    addForPage(menu, {"applyPatch", tr("&Apply Patch…")},
               [&tabs](DocumentPage&) { emit tabs.done(askToApplyPatch(tabs)); });
    addForPage(menu, {"merge", tr("&Merge…")}, [this, &tabs, baselineOf](DocumentPage& page) {
        emit tabs.done(askToMerge(page.document(), baselineOf(page), &window_));
    });
    addBaselineActions(menu);
}

void Menus::addBaselineActions(QMenu& menu)
{
    DocumentTabs& tabs = window_.tabs();
    const auto follow = [this, &tabs] {
        const QString folder = window_.settings().baselineFolder();
        bool hasBaseline = false;
        if (DocumentPage* const page = tabs.currentPage()) {
            BaselineMarks& marks = BaselineMarks::of(page->document());
            connect(&marks, &BaselineMarks::failed, &tabs, &DocumentTabs::done, Qt::UniqueConnection);
            marks.setFolder(folder);
            hasBaseline = !marks.path().isEmpty();
        }
        action("compareBaseline")->setEnabled(hasBaseline);
        action("clearBaseline")->setEnabled(!folder.isEmpty());
    };
    menu.addSeparator();
    add(menu, {"setBaseline", tr("&Set Baseline Folder…")}, [this, &tabs, follow] {
        const QString folder = QFileDialog::getExistingDirectory(&window_, tr("Folder of Untouched Files"),
                                                                 window_.settings().baselineFolder());
        if (!folder.isEmpty()) {
            window_.settings().setBaselineFolder(folder);
            follow();
            const bool lacksFile = tabs.currentPage() != nullptr && !action("compareBaseline")->isEnabled();
            emit tabs.done((lacksFile ? tr("The baseline is %1, which lacks this file") : tr("The baseline is %1"))
                               .arg(QDir::toNativeSeparators(folder)));
        }
    });
    add(menu, {"compareBaseline", tr("With the &Baseline")}, [this, &tabs] {
        if (window_.finishEditing()) {
            window_.bringForward(window_.comparePane());
            window_.comparePane().compareWithFile(BaselineMarks::of(tabs.currentPage()->document()).path());
        }
    });
    add(menu, {"clearBaseline", tr("C&lear the Baseline")}, [this, follow] {
        window_.settings().setBaselineFolder({});
        follow();
    });
    connect(&window_, &MainWindow::pageChanged, this, follow);
    follow();
}

} // namespace rowsmith
