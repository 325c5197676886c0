#include "ui/saving/disk_bar.h"

#include "ui/common/colours.h"
#include "ui/common/dialogs.h"
#include "ui/models/disk_watch.h"
#include "ui/saving/saving_commands.h"
#include "ui/window/document_tabs.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>

namespace rowsmith {

DiskBar::DiskBar(DocumentTabs& tabs, Document& document, QWidget* parent)
    : QWidget(parent), document_(document), message_(plainLabel())
{
    setObjectName("diskBar");
    message_->setObjectName("diskState");
    message_->setWordWrap(true);
    auto* const layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 4, 4, 4);
    layout->addWidget(message_, 1);
    const auto add = [&](const QString& name, const QString& text, const QString& tip, auto answer) {
        auto* const button = new QPushButton(text);
        button->setObjectName(name);
        button->setToolTip(tip);
        layout->addWidget(button);
        // Queued, and not to the bar, since reloading ends that.
        connect(
            button, &QPushButton::clicked, &tabs,
            [&tabs, file = QPointer(&document), answer] {
                if (file != nullptr && tabs.finishEditingIn(*file)) {
                    answer(tabs, *file);
                    tabs.currentPage()->setFocus();
                }
            },
            Qt::QueuedConnection);
        return button;
    };
    reload_ = add("reloadFile", tr("Reload"), tr("Open the file as it is on disk"), askToReload);
    merge_ = add("mergeFile", tr("Merge"), tr("Bring its changes in beside yours, cell by cell"), mergeFromDisk);
    add("keepMine", tr("Keep Mine"), tr("Go on with the version in this window, which Save will write"),
        keepOwnVersion);
    connect(&DiskWatch::of(document), &DiskWatch::stateChanged, this, &DiskBar::showState);
    connect(&document, &Document::titleChanged, this, &DiskBar::showState);
    showState();
}

void DiskBar::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).fillRect(rect(), colours::markBackground(palette(), CellMark::Changed));
}

void DiskBar::showState()
{
    const DiskWatch::State state = DiskWatch::of(document_).state();
    const bool changed = state == DiskWatch::State::Changed;
    message_->setText((changed ? tr("Another program has changed %1.") : tr("%1 has been removed or renamed."))
                          .arg(document_.name()));
    reload_->setVisible(changed);
    merge_->setVisible(changed && document_.isModified());
    setVisible(state != DiskWatch::State::Same);
}

} // namespace rowsmith
