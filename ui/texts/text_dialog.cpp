#include "ui/texts/text_dialog.h"

#include "core/bytes/error.h"
#include "ui/common/dialogs.h"
#include "ui/common/highlighting.h"
#include "ui/common/text_editor.h"
#include "ui/models/qt_text.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QShortcut>
#include <QVBoxLayout>

namespace rowsmith {

bool askForText(QWidget* parent, const QString& title, const QString& note, const QString& text,
                std::string_view markup, const std::function<void(const std::string&)>& take)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(title);
    auto* const editor = new TextEditor;
    editor->setAccessibleName(TextEditor::tr("Text"));
    editor->setExactText(text);
    editor->selectAll();
    highlight(*editor, qString(markup));
    QLabel* const remark = plainLabel(note + u' ' + TextEditor::tr("Ctrl+Enter finishes."));
    remark->setWordWrap(true);
    auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* const layout = new QVBoxLayout(&dialog);
    layout->addWidget(editor);
    layout->addWidget(remark);
    layout->addWidget(buttons);
    dialog.resize(90 * dialog.fontMetrics().averageCharWidth(), 16 * dialog.fontMetrics().height());

    const auto finish = [&] {
        try {
            take(editor->exactText().toStdString());
            dialog.accept();
        } catch (const Error& error) {
            remark->setText(asSentence(error.what()));
        }
    };
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, finish);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(new QShortcut(QKeySequence("Ctrl+Return"), &dialog), &QShortcut::activated, &dialog, finish);
    return dialog.exec() == QDialog::Accepted;
}

} // namespace rowsmith
