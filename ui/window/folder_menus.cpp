// The members of Menus that make the actions on a folder and its references.

#include "ui/folder/folder_pane.h"
#include "ui/models/qt_text.h"
#include "ui/search/search_pane.h"
#include "ui/window/main_window.h"
#include "ui/window/menus.h"
#include "ui/window/reference_commands.h"

#include <QFileDialog>
#include <QMenuBar>

namespace rowsmith {

void Menus::addFolderActions(QMenu& menu)
{
    Navigator& navigator = window_.navigator();
    add(menu, {"openFolder", tr("Open &Folder…"), "Ctrl+Alt+O"}, [this, &navigator] {
        if (const QString path = QFileDialog::getExistingDirectory(&window_, tr("Open Folder")); !path.isEmpty()) {
            navigator.openFolder(path);
        }
    });
    QAction* const close = add(menu, {"closeFolder", tr("Close Fol&der")}, [&navigator] { navigator.closeFolder(); });
    close->setEnabled(false);
    connect(&navigator, &Navigator::folderChanged, close,
            [close, &navigator] { close->setEnabled(navigator.folder() != nullptr); });
}

void Menus::addGoMenu()
{
    Navigator& navigator = window_.navigator();
    const auto addForCell = [&](QMenu& menu, const Label& label, const std::function<void(ReferenceCommands)>& run) {
        addForSelection(menu, label,
                        [&navigator, run](DocumentPage& page) { run(ReferenceCommands(navigator, page)); });
    };
    QMenu& menu = *window_.menuBar()->addMenu(tr("&Go"));
    add(menu, {"quickOpen", tr("To a &Table by Name…"), "Ctrl+P"},
        [this] { window_.findChild<FolderPane*>()->askToOpen(); });
    addForCell(menu, {"goToTarget", tr("To the &Referenced Row"), "F12"},
               [](ReferenceCommands cell) { cell.goToTarget(); });
    for (const auto& [label, direction] :
         {std::pair{Label{"back", tr("&Back"), "Alt+Left; Back", "go-previous"}, -1},
          std::pair{Label{"forward", tr("&Forward"), "Alt+Right; Forward", "go-next"}, 1}}) {
        QAction* const step = add(menu, label, [this, &navigator, direction = direction] {
            if (window_.finishEditing()) {
                navigator.retrace(direction);
            }
        });
        step->setEnabled(false);
        connect(&navigator, &Navigator::trailChanged, step,
                [step, &navigator, direction = direction] { step->setEnabled(navigator.canRetrace(direction)); });
    }
    addForCell(menu, {"findUses", tr("Find &Uses of the Row"), "Shift+F12"}, [this](ReferenceCommands rows) {
        if (std::optional<Uses> uses = rows.findUses()) {
            auto& pane = *window_.findChild<SearchPane*>();
            window_.bringForward(pane);
            pane.showUses(std::move(*uses));
        }
    });
    menu.addSeparator();
    addForCell(menu, {"editText", tr("&Edit the Cell's Text…"), "Shift+F2"},
               [](ReferenceCommands cell) { cell.editText(false); });
    addForCell(menu, {"newText", tr("Give the Cell a &New Text…")},
               [](ReferenceCommands cell) { cell.editText(true); });
    QMenu* const languages = menu.addMenu(tr("&Language of Texts"));
    languages->setObjectName("languages");
    connect(languages, &QMenu::aboutToShow, this, [this, languages] { listLanguages(*languages); });
}

void Menus::listLanguages(QMenu& menu)
{
    menu.clear();
    const FolderSession* const session = window_.navigator().session();
    for (const QString& language : session != nullptr ? session->workspace().languages() : QStringList()) {
        QAction* const choice = menu.addAction(withoutMnemonics(language), this,
                                               [this, language] { window_.navigator().chooseLanguage(language); });
        choice->setCheckable(true);
        choice->setChecked(language == session->workspace().language());
    }
    if (menu.isEmpty()) {
        menu.addAction(tr("No text file is present"))->setEnabled(false);
    }
}

} // namespace rowsmith
