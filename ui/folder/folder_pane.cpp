#include "ui/folder/folder_pane.h"

#include "ui/common/dialogs.h"
#include "ui/common/picker.h"
#include "ui/models/cell_roles.h"
#include "ui/models/count_of.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QDir>
#include <QLineEdit>

namespace rowsmith {

FolderPane::FolderPane(Navigator& navigator)
    : navigator_(navigator), filter_(new QLineEdit), model_(new LineListModel({}, this)), list_(new CellView),
      count_(plainLabel())
{
    filter_->setPlaceholderText(tr("Filter"));
    filter_->setAccessibleName(tr("Filter files"));
    filter_->setClearButtonEnabled(true);
    list_->setAccessibleName(tr("Files"));
    list_->setModel(model_);
    list_->behaveAsList();
    list_->columnHeader().setStretchLastSection(false);
    list_->takeArrowsFrom(*filter_);
    count_->setMargin(4);
    count_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setFocusProxy(filter_);

    auto* const top = new QHBoxLayout;
    top->setContentsMargins(6, 4, 6, 4);
    top->addWidget(filter_);
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(list_, 1);
    layout->addWidget(count_);

    const auto openCurrent = [this] {
        if (list_->currentIndex().isValid()) {
            open(FilePtr(shown_[static_cast<std::size_t>(list_->currentIndex().row())]));
        }
    };
    connect(filter_, &QLineEdit::textChanged, this, [this] {
        listFiles();
        list_->setCurrentIndex(model_->index(0, 0));
    });
    connect(filter_, &QLineEdit::returnPressed, this, openCurrent);
    connect(list_, &QAbstractItemView::activated, this, openCurrent);
    connect(&navigator, &Navigator::workspaceChanged, this, &FolderPane::listFiles);
    listFiles();
}

void FolderPane::documentChanged()
{
    if (document()) {
        connect(document(), &Document::titleChanged, this, &FolderPane::listFiles);
        const auto current = std::ranges::find(shown_, idOf(document()->root()), &FolderFile::id);
        if (current != shown_.end()) {
            list_->setCurrentIndex(model_->index(static_cast<int>(current - shown_.begin()), 0));
        }
    }
}

void FolderPane::listFiles()
{
    const Workspace* const workspace = navigator_.folder() != nullptr ? &navigator_.folder()->workspace() : nullptr;
    std::vector<FilePtr> files = workspace != nullptr ? workspace->files() : std::vector<FilePtr>();
    const std::size_t all = files.size();
    std::erase_if(files, [&](const FilePtr& file) {
        return !file->name().contains(filter_->text().trimmed(), Qt::CaseInsensitive);
    });
    list_->setPlaceholder(workspace != nullptr ? tr("No file has that name.")
                                               : tr("File ▸ Open Folder lists a game's tables here."));
    list_->viewport()->update();
    const QString part = files.size() == all ? QString() : tr("%L1 of ").arg(files.size());
    count_->setText(workspace != nullptr
                        ? tr("%1 in %2").arg(part + countOf(all, Noun::File), QDir(workspace->folder()).dirName())
                        : QString());
    if (files == shown_) {
        return;
    }
    const QModelIndex current = list_->currentIndex();
    const auto same =
        current.isValid()
            ? std::ranges::find(files, shown_[static_cast<std::size_t>(current.row())]->id(), &FolderFile::id)
            : files.end();
    shown_ = files;
    model_->setTable({tr("File"), tr("Rows")}, files.size(),
                     [this, files](std::size_t row, int field, int role) { return dataOf(*files[row], field, role); });
    list_->setColumnWidth(1, list_->widthOf(8));
    list_->columnHeader().setSectionResizeMode(0, QHeaderView::Stretch);
    list_->setCurrentIndex(model_->index(same == files.end() ? 0 : static_cast<int>(same - files.begin()), 0));
}

QVariant FolderPane::dataOf(const FolderFile& file, int field, int role) const
{
    if (role == Qt::TextAlignmentRole) {
        return Qt::Alignment(field == 0 ? Qt::AlignLeft : Qt::AlignRight).toInt();
    }
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != MarkRole) {
        return {};
    }
    const Document* const open = navigator_.documentIfOpen(file.id());
    const bool modified = open != nullptr && open->isModified();
    if (role == MarkRole) {
        return static_cast<int>(modified && field == 0 ? CellMark::Changed : CellMark::None);
    }
    if (field == 0 && role == Qt::DisplayRole) {
        return file.name() + (modified ? "*" : "");
    }
    const FileSummary summary = file.summary();
    if (role == Qt::ToolTipRole) {
        return plainToolTip(summary.damage ? summary.damage->what() : file.name());
    }
    if (summary.damage && open == nullptr) {
        return tr("damaged");
    }
    const std::optional<std::size_t> rows =
        open != nullptr && open->file().holdsTable() ? open->table().rowCount() : summary.rows;
    return rows ? qString(withThousands(*rows))
                : QStringList{"", tr("pack"), tr("map"), ""}.value(static_cast<int>(summary.type));
}

void FolderPane::open(const FilePtr& file)
{
    if (DocumentPage* const page = navigator_.goTo({file->id()})) {
        page->setFocus();
    } else if (FolderSession* const folder = navigator_.folder()) {
        // Damage past the header is known only once the workspace has tried too.
        folder->workspace().soundTable(file->id());
        list_->viewport()->update();
    }
}

void FolderPane::askToOpen()
{
    const FolderSession* const session = navigator_.folder() != nullptr ? navigator_.folder() : navigator_.session();
    const std::vector<FilePtr> files = session != nullptr ? session->workspace().files() : std::vector<FilePtr>();
    QList<Picker::Choice> choices;
    for (const FilePtr& file : files) {
        choices.append({file->name(), navigator_.documentIfOpen(file->id()) != nullptr ? tr("open") : QString()});
    }
    Picker::offer(*window(), tr("Open table"), choices,
                  [this, files](qsizetype chosen) { open(files[static_cast<std::size_t>(chosen)]); });
}

} // namespace rowsmith
