#include "ui/common/dialogs.h"

#include "core/bytes/error.h"
#include "core/formats/registry.h"
#include "ui/models/qt_text.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QPushButton>

namespace rowsmith {
namespace {

class PlainMessageBox : public QMessageBox {
public:
    PlainMessageBox(QWidget* parent, Icon icon, const QString& text, StandardButtons buttons)
        : QMessageBox(icon, QCoreApplication::applicationName(), {}, buttons, parent)
    {
        setTextFormat(Qt::PlainText);
        setTextInteractionFlags(Qt::TextSelectableByMouse);
        setText(text);
        if (QAbstractButton* const discard = button(Discard)) {
            discard->setText(QObject::tr("&Discard"));
        }
    }
};

} // namespace

QLabel* plainLabel(const QString& text, QWidget* parent)
{
    auto* const label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

void showError(QWidget* parent, const QString& summary, const QString& detail)
{
    PlainMessageBox(parent, QMessageBox::Warning, summary + "\n\n" + detail, QMessageBox::Ok).exec();
}

QMessageBox::StandardButton ask(QWidget* parent, const QString& question, QMessageBox::StandardButtons buttons,
                                QMessageBox::StandardButton defaultButton)
{
    PlainMessageBox box(parent, QMessageBox::Question, question, buttons);
    box.setDefaultButton(defaultButton);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

bool confirm(QWidget* parent, const QString& question, const QString& verb, bool byDefault)
{
    PlainMessageBox box(parent, QMessageBox::Question, question, QMessageBox::Yes | QMessageBox::Cancel);
    box.button(QMessageBox::Yes)->setText(verb);
    box.setDefaultButton(byDefault ? QMessageBox::Yes : QMessageBox::Cancel);
    return box.exec() == QMessageBox::Yes;
}

void requireLeaveToReplace(QWidget* parent, const QString& name, const QString& advice)
{
    const QString question =
        QObject::tr(
            "Another program has changed %1. Saving will replace its version, which is kept among the earlier ones.")
            .arg(name);
    if (!confirm(parent, (question + u' ' + advice).trimmed(), QObject::tr("&Replace"), false)) {
        throw Cancelled();
    }
}

SaveChoice askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion, const QString& filters)
{
    QFileDialog dialog(parent, title, suggestion, filters);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
    QObject::connect(&dialog, &QFileDialog::filterSelected, [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section("*.", 1, 1).remove(u')').trimmed());
    });
    if (dialog.exec() != QDialog::Accepted) {
        return {};
    }
    return {dialog.selectedFiles().constFirst(), dialog.nameFilters().indexOf(dialog.selectedNameFilter())};
}

QString asSentence(QString cause)
{
    if (cause.isEmpty()) {
        return cause;
    }
    // A first word that is more than letters is a name, which must stay as it is.
    if (std::ranges::all_of(cause.section(u' ', 0, 0),
                            [](QChar letter) { return letter.isLower() || letter == u':' || letter == u','; })) {
        cause.front() = cause.front().toUpper();
    }
    return cause.endsWith(u'.') ? cause : cause + u'.';
}

QString tableFileFilters()
{
    QStringList all;
    QStringList filters;
    for (const Format& format : allFormats()) {
        QStringList patterns;
        for (const std::string_view extension : format.extensions) {
            patterns << "*." + qString(extension) << "*." + qString(extension).toUpper();
        }
        all += patterns;
        filters.append(QString("%1 (%2)").arg(qString(format.name), patterns.join(u' ')));
    }
    filters.prepend(QObject::tr("Game tables (%1)").arg(all.join(u' ')));
    filters.append(QObject::tr("All files (*)"));
    return filters.join(";;");
}

} // namespace rowsmith
