#include "ui/window/exchange_dialogs.h"

#include "core/exchange/import.h"
#include "core/exchange/pack_export.h"
#include "core/exchange/sql_values.h"
#include "core/formats/pack_listing.h"
#include "ui/common/change_preview.h"
#include "ui/common/dialogs.h"
#include "ui/common/task.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>

namespace rowsmith {

QString askToImport(Document& document, QWidget* parent)
{
    const QString path = QFileDialog::getOpenFileName(
        parent, ChangePreview::tr("Import"), QFileInfo(document.path()).path(),
        ChangePreview::tr("CSV, TSV and JSON Lines (*.csv *.tsv *.txt *.jsonl *.ndjson);;All files (*)"));
    if (path.isEmpty()) {
        return {};
    }
    const QString name = QFileInfo(path).fileName();
    ChangePreview preview(parent, ChangePreview::tr("Import %1").arg(name));
    auto* const replace = new QCheckBox(ChangePreview::tr("&Remove rows that the file lacks"));
    auto* const encoding = new QComboBox;
    encoding->setAccessibleName(ChangePreview::tr("Encoding"));
    encoding->addItems({"UTF-8", "windows-1252", "windows-1250", "windows-1251", "Shift_JIS", "windows-949", "GB18030",
                        "Big5", "UTF-16LE"});
    preview.options().addWidget(replace, 1);
    preview.options().addWidget(plainLabel(ChangePreview::tr("Encoding")));
    preview.options().addWidget(encoding);

    std::optional<PendingChange> change;
    const auto workOut = [&] {
        const ImportOptions options{replace->isChecked(),
                                    encoding->currentIndex() == 0 ? "" : encoding->currentText().toStdString()};
        preview.showFault(ChangePreview::tr("Cancelled."));
        return attempt(parent, ChangePreview::tr("Nothing was imported."), [&] {
            try {
                Task<PendingChange> task([file = document.file(), path, options](const std::stop_token& stop) {
                    return importFile(file, path, options, stop);
                });
                change =
                    task.await(preview.isVisible() ? &preview : parent, ChangePreview::tr("Reading %1…").arg(name));
                preview.showChanges({{document.name(), &*change}});
            } catch (const Error& error) {
                preview.showFault(ChangePreview::tr("This cannot be imported.\n%1").arg(error.what()));
            }
        });
    };
    QObject::connect(replace, &QCheckBox::toggled, &preview, workOut);
    QObject::connect(encoding, &QComboBox::currentIndexChanged, &preview, workOut);
    if (!workOut() || preview.exec() != QDialog::Accepted || !change) {
        return {};
    }
    document.push(ChangePreview::tr("import of %1").arg(name), change->edit());
    return ChangePreview::tr("Imported %1: %2").arg(name, qString(change->summary()));
}

QString askToExport(Document& document, QWidget* parent)
{
    const QFileInfo source(document.path());
    const std::string& entry = document.file().source().entry;
    const QString stem =
        entry.empty() ? source.completeBaseName() : qString(fileNameOfEntry(document.root().file(), entry));
    QString path =
        askWhereToSave(parent, ChangePreview::tr("Export"), source.dir().filePath(stem + ".csv"),
                       ChangePreview::tr("CSV (*.csv);;TSV (*.tsv);;JSON Lines (*.jsonl);;SQLite (*.sqlite)"))
            .path;
    const ExportFormat format = exportFormatFor(path);
    if (document.file().isPack() && format != ExportFormat::Sqlite && !QFileInfo(path).suffix().isEmpty()) {
        path = path.section(u'.', 0, -2);
    }
    const bool done = !path.isEmpty() && attempt(parent, ChangePreview::tr("Nothing was exported."), [&] {
        Task<void>([now = document.snapshot(), path, format](const std::stop_token& stop) {
            if (now.file.isPack()) {
                exportPack(now.whole(), path, format, stop);
            } else {
                exportToFile(now.file.table(), path, format, stop, sqlTableName(now.file.source()));
            }
        }).await(parent, ChangePreview::tr("Exporting…"));
    });
    return done ? ChangePreview::tr("Exported %1").arg(QFileInfo(path).fileName()) : QString();
}

} // namespace rowsmith
