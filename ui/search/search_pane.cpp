#include "ui/search/search_pane.h"

#include "core/workspace/search.h"
#include "ui/common/dialogs.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QPushButton>

namespace rowsmith {

SearchPane::SearchPane(Navigator& navigator)
    : navigator_(navigator), text_(new QLineEdit), matchCase_(new QCheckBox(tr("Case"))),
      wholeCell_(new QCheckBox(tr("Whole cell"))), regex_(new QCheckBox(tr("Regex"))), outcome_(plainLabel()),
      model_(new LineListModel({tr("Table"), tr("Row"), tr("Column"), tr("Value")}, this)), list_(new CellView)
{
    text_->setPlaceholderText(tr("Search the folder for text or a number"));
    text_->setAccessibleName(tr("Search the folder"));
    outcome_->setObjectName("searchOutcome");
    outcome_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    list_->setAccessibleName(tr("Hits"));
    list_->setModel(model_);
    list_->behaveAsList();
    setFocusProxy(text_);
    auto* const stop = new QPushButton(tr("Stop"));
    stop->setEnabled(false);

    auto* const tools = new QHBoxLayout;
    tools->setContentsMargins(6, 3, 4, 3);
    tools->setSpacing(6);
    tools->addWidget(text_, 1);
    for (QCheckBox* option : {matchCase_, wholeCell_, regex_}) {
        tools->addWidget(option);
    }
    tools->addWidget(outcome_, 1);
    tools->addWidget(stop);
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(tools);
    layout->addWidget(list_, 1);
    setTabOrder(text_, list_);

    connect(text_, &QLineEdit::returnPressed, this, &SearchPane::search);
    connect(list_, &QAbstractItemView::clicked, this, &SearchPane::goTo);
    connect(list_, &QAbstractItemView::activated, this, &SearchPane::goTo);
    connect(stop, &QPushButton::clicked, this, [this] {
        job_.cancel();
        text_->setFocus();
        outcome_->setText(tr("Stopped."));
    });
    connect(&job_, &LatestJob::runningChanged, stop, &QWidget::setEnabled);
    connect(&job_, &LatestJob::failed, this,
            [this](const QString& message) { outcome_->setText(asSentence(message)); });
    connect(&navigator, &Navigator::folderChanged, this, &SearchPane::clear);
    clear();
}

void SearchPane::clear()
{
    job_.cancel();
    model_->setLines(0, [this](std::size_t line, int field) {
        const auto [hits, cell] = hitAt(line);
        const std::array texts{hits.table->name(), hits.rowName(cell.row), hits.table->table().column(cell.column).name,
                               hits.valueOf(cell)};
        return oneLine(texts.at(static_cast<std::size_t>(field)));
    });
    list_->setColumnWidths({28, 10, 30});
    hits_.clear();
    starts_.clear();
    outcome_->clear();
}

void SearchPane::search()
{
    clear();
    navigator_.rescan();
    const FolderSession* const session = navigator_.folder() != nullptr ? navigator_.folder() : navigator_.session();
    if (session == nullptr) {
        outcome_->setText(tr("Open a folder first."));
        return;
    }
    outcome_->setText(tr("Searching…"));
    const TextPattern pattern{text_->text(), matchCase_->isChecked(), wholeCell_->isChecked(), regex_->isChecked()};
    job_.start([this, workspace = session->workspace(), pattern](const std::stop_token& stop) {
        const auto post = [this, stop](Hits hits) {
            QMetaObject::invokeMethod(this, [this, stop, hits = std::move(hits)] {
                if (!stop.stop_requested()) {
                    add(hits);
                }
            });
        };
        return [this, unread = searchFolder(workspace, pattern, post, {}, stop)] { conclude(Noun::Hit, unread); };
    });
}

void SearchPane::showUses(Uses uses)
{
    clear();
    for (Hits& hits : uses.tables) {
        add(std::move(hits));
    }
    conclude(Noun::Use, uses.unread);
    list_->setFocus();
}

void SearchPane::add(Hits hits)
{
    starts_.push_back(static_cast<std::size_t>(model_->rowCount()));
    model_->appendLines(hits_.emplace_back(std::move(hits)).cells.size());
    if (hits_.size() == 1) {
        list_->setCurrentIndex(model_->index(0, 0));
    }
}

void SearchPane::conclude(Noun noun, const std::vector<Error>& unread)
{
    const QString passed =
        unread.empty() ? QString() : tr(" %1 could not be read.").arg(countOf(unread.size(), Noun::File));
    outcome_->setText(
        tr("%1 in %2.")
            .arg(countOf(static_cast<std::size_t>(model_->rowCount()), noun), countOf(hits_.size(), Noun::Table)) +
        passed);
    outcome_->setToolTip(unread.empty() ? QString() : plainToolTip(unread.front().what()));
}

std::pair<const Hits&, Cell> SearchPane::hitAt(std::size_t line) const
{
    const std::size_t table = pieceAt(starts_, line);
    return {hits_[table], hits_[table].cells[line - starts_[table]]};
}

void SearchPane::goTo(const QModelIndex& index)
{
    const auto [hits, cell] = hitAt(static_cast<std::size_t>(index.row()));
    navigator_.goTo({hits.table->id(), hits.table->table().idAt(cell.row), cell.column});
}

} // namespace rowsmith
