#include "ui/common/dialogs.h"
#include "ui/models/document_parts.h"
#include "ui/models/recovery_keeper.h"
#include "ui/saving/saving_commands.h"
#include "ui/window/document_tabs.h"

#include <QDir>
#include <QPushButton>

namespace rowsmith {
namespace {

using RecoveryCopies = std::vector<std::shared_ptr<RecoveryCopy>>;

QMessageBox::StandardButton askAbout(const RecoveryCopies& copies, QWidget* parent)
{
    constexpr std::size_t mostListed = 10;
    QStringList lines;
    for (const auto& copy : std::span(copies).first(std::min(mostListed, copies.size()))) {
        const QString path = QDir::toNativeSeparators(copy->path());
        lines.append(QString("%1 (%2)").arg(path.isEmpty() ? QObject::tr("A damaged copy") : path,
                                            copy->written().toString("yyyy-MM-dd HH:mm")));
    }
    if (copies.size() > mostListed) {
        lines.append(QObject::tr("and %1 more").arg(copies.size() - mostListed));
    }
    QMessageBox box(QMessageBox::Question, QCoreApplication::applicationName(), {},
                    QMessageBox::Yes | QMessageBox::Discard | QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(QObject::tr("Rowsmith ended with unsaved edits to:\n\n%1\n\nRecovering opens them here, and changes no "
                            "file until you save.")
                    .arg(lines.join(u'\n')));
    box.button(QMessageBox::Yes)->setText(QObject::tr("&Recover"));
    // No mnemonic, which a key meant for the grid would press.
    box.button(QMessageBox::Discard)->setText(QObject::tr("Discard"));
    box.button(QMessageBox::Cancel)->setText(QObject::tr("&Later"));
    box.setDefaultButton(QMessageBox::Yes);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

void recoverInto(DocumentTabs& tabs, const std::shared_ptr<RecoveryCopy>& copy)
{
    const QString name = QFileInfo(copy->path()).fileName();
    attempt(&tabs, QObject::tr("The edits to %1 were not recovered. Their copy is kept.").arg(name), [&] {
        if (Document* const open = tabs.fileAt(copy->path());
            open != nullptr && (!tabs.finishEditingIn(*open) || hasUnsavedWork(*open))) {
            throw Error("it is open with other edits; save or close it, then choose Recover Unsaved Edits");
        }
        Task<RecoveryCopy::Recovered> task([&](const std::stop_token& stop) { return copy->read(stop); });
        tabs.showInstead(RecoveryKeeper::recover(copy, task.await(&tabs, QObject::tr("Recovering %1…").arg(name))));
    });
}

} // namespace

bool offerRecovery(DocumentTabs& tabs)
{
    const RecoveryCopies copies = RecoveryCopy::abandoned();
    const QMessageBox::StandardButton answer = copies.empty() ? QMessageBox::Cancel : askAbout(copies, &tabs);
    for (const std::shared_ptr<RecoveryCopy>& copy : copies) {
        if (answer == QMessageBox::Yes) {
            recoverInto(tabs, copy);
        } else if (answer == QMessageBox::Discard) {
            copy->remove();
        }
    }
    return !copies.empty();
}

} // namespace rowsmith
