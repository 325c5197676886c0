#include "ui/saving/restore_dialog.h"

#include "core/bytes/file.h"
#include "ui/common/dialogs.h"
#include "ui/models/count_of.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QPushButton>

namespace rowsmith {

RestoreDialog::RestoreDialog(QWidget* parent, QString path, std::vector<EarlierVersion> versions)
    : QDialog(parent), path_(std::move(path)), versions_(std::move(versions)), list_(new CellView),
      summary_(plainLabel()), differences_(new DiffLineView)
{
    std::ranges::reverse(versions_);
    setWindowTitle(tr("Earlier Versions of %1").arg(QFileInfo(path_).fileName()));
    auto* const model = new LineListModel({tr("Version"), tr("Written"), tr("Size")}, this);
    list_->setAccessibleName(tr("Earlier versions"));
    list_->setModel(model);
    list_->behaveAsList();
    model->setLines(versions_.size(), [this](std::size_t row, int column) { return textAt(row, column); });
    list_->setColumnWidths({24, 28});
    summary_->setObjectName("restoreSummary");
    summary_->setWordWrap(true);
    auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("&Restore"));

    auto* const layout = new QVBoxLayout(this);
    layout->addWidget(list_, 2);
    layout->addWidget(summary_);
    layout->addWidget(differences_, 3);
    layout->addWidget(plainLabel(tr("The file's present bytes are kept as a version too.")));
    layout->addWidget(buttons);
    for (CellView* view : std::initializer_list<CellView*>{list_, differences_}) {
        view->setFrameShape(QFrame::StyledPanel);
    }
    resize(QSize(list_->widthOf(130), 26 * list_->rowHeight()).boundedTo(parent->window()->size()));

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(list_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &RestoreDialog::compare);
    connect(&job_, &LatestJob::failed, this,
            [this](const QString& message) { showDifferences({}, tr("It cannot be compared: %1").arg(message)); });
    list_->setCurrentIndex(model->index(0, 0));
    list_->setFocus();
}

const EarlierVersion& RestoreDialog::chosen() const
{
    return versions_.at(static_cast<std::size_t>(std::max(list_->currentIndex().row(), 0)));
}

QString RestoreDialog::textAt(std::size_t row, int column) const
{
    const EarlierVersion& version = versions_[row];
    switch (column) {
    case 0:
        return row + 1 == versions_.size() ? tr("%1 (the first)").arg(version.number) : QString::number(version.number);
    case 1:
        return version.written.toLocalTime().toString("yyyy-MM-dd HH:mm:ss");
    default:
        return countOf(version.size, Noun::Byte);
    }
}

void RestoreDialog::compare()
{
    showDifferences({}, tr("Comparing…"));
    job_.start([this, path = path_, version = chosen()](const std::stop_token& stop) {
        const TableFile now = TableFile::open(path, {}, stop);
        const TableFile then = TableFile::decode(path, Backups::read(version, stop));
        return [this, differences = compareFiles(now.source().name, then, now, stop)] {
            showDifferences(differences, tr("No differences"));
        };
    });
    job_.waitBriefly();
}

void RestoreDialog::showDifferences(std::vector<FileDifference> differences, const QString& placeholder)
{
    const bool any = !differences.empty();
    const bool namesEntries = any && !differences.front().name.entry.empty();
    differences_->setPlaceholder(placeholder);
    differences_->showDifferences(std::move(differences), namesEntries);
    summary_->setText(tr("From version %1 to the file on disk: %2")
                          .arg(chosen().number)
                          .arg(any ? differences_->lines().summary() : QString()));
}

} // namespace rowsmith
