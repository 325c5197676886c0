#pragma once

#include <QLabel>
#include <QMessageBox>

/// Ways to show text that may come from a file. None of them takes it for HTML.
namespace rowsmith {

QLabel* plainLabel(const QString& text = {}, QWidget* parent = nullptr);

void showError(QWidget* parent, const QString& summary, const QString& detail);

QMessageBox::StandardButton ask(QWidget* parent, const QString& question, QMessageBox::StandardButtons buttons,
                                QMessageBox::StandardButton defaultButton);

/// Whether the user chose the button labelled `verb` over Cancel.
bool confirm(QWidget* parent, const QString& question, const QString& verb, bool byDefault);

/// Asks before saving over a file that another program has changed. Throws Cancelled if the user declines.
void requireLeaveToReplace(QWidget* parent, const QString& name, const QString& advice = {});

struct SaveChoice {
    /// Empty if the user cancelled.
    QString path;
    qsizetype filter = 0;
};
/// A name typed without an extension gets that of the suggestion, or of the filter if the user picks another.
SaveChoice askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion, const QString& filters);

/// A cause, as the core words it, with a capital and a full stop.
QString asSentence(QString cause);

/// A file dialog's filters for every format that opens.
QString tableFileFilters();

} // namespace rowsmith
