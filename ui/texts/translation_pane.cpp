#include "ui/texts/translation_pane.h"

#include "core/workspace/texts.h"
#include "ui/common/dialogs.h"
#include "ui/models/count_of.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>

namespace rowsmith {

TranslationPane::TranslationPane(Navigator& navigator)
    : navigator_(navigator), model_(new TranslationModel(
                                 [this](const TableId& file, std::uint32_t id, const std::string& text) {
                                     FolderSession* const session = navigator_.session();
                                     if (session == nullptr) {
                                         throw Error("the folder has been closed");
                                     }
                                     navigator_.apply(*session, tr("edit of text %1").arg(id),
                                                      setText(session->workspace(), file, id, text), document());
                                 },
                                 this)),
      source_(new QComboBox), filter_(new QComboBox), language_(new QComboBox), id_(new QLineEdit),
      count_(plainLabel()), view_(new CellView)
{
    source_->setAccessibleName(tr("Source language"));
    filter_->setAccessibleName(tr("Texts to show"));
    filter_->addItems({tr("All texts"), tr("Missing text"), tr("Markup differs")});
    language_->setAccessibleName(tr("Language to check"));
    id_->setPlaceholderText(tr("Go to id"));
    id_->setAccessibleName(tr("Go to a text id"));
    view_->setAccessibleName(tr("Translations"));
    view_->setModel(model_);
    view_->setPlaceholder(tr("No texts to show."));
    setFocusProxy(view_);

    auto* const tools = new QHBoxLayout;
    tools->setContentsMargins(6, 3, 4, 3);
    tools->setSpacing(6);
    for (QWidget* widget : std::initializer_list<QWidget*>{plainLabel(tr("Source")), source_, filter_,
                                                           plainLabel(tr("in")), language_, id_}) {
        tools->addWidget(widget);
    }
    tools->addWidget(count_, 1);
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(tools);
    layout->addWidget(view_, 1);

    for (QComboBox* box : {source_, filter_, language_}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        connect(box, &QComboBox::activated, this, [this] { refresh(true); });
    }
    connect(id_, &QLineEdit::returnPressed, this, [this] {
        view_->setCurrentIndex(
            model_->index(std::min(model_->rowFrom(id_->text().toUInt()), model_->rowCount() - 1), 0));
        view_->setFocus();
    });
    connect(&navigator, &Navigator::workspaceChanged, this, [this] { refresh(false); });
    connect(&job_, &LatestJob::failed, count_, &QLabel::setText);
}

void TranslationPane::refresh(bool filtering)
{
    job_.cancel();
    filterIsDue_ = filterIsDue_ || filtering;
    if (!isInSight() || navigator_.session() == nullptr) {
        model_->show(nullptr, 0, {});
        return;
    }
    const Workspace& workspace = navigator_.session()->workspace();
    job_.start([this, workspace, filter = static_cast<Translations::Filter>(filter_->currentIndex()),
                sourceName = source_->currentText(),
                languageName = language_->currentText()](const std::stop_token& stop) {
        const auto texts = std::make_shared<const Translations>(workspace, stop);
        const auto named = [&](const QString& name) {
            const auto found = std::ranges::find(texts->languages(), name, &Translations::Language::name);
            return found != texts->languages().end()
                       ? std::optional(static_cast<std::size_t>(found - texts->languages().begin()))
                       : std::nullopt;
        };
        const std::size_t source = named(sourceName).value_or(named(workspace.language()).value_or(0));
        auto ids = texts->languages().empty() ? std::vector<std::uint32_t>()
                                              : texts->ids(filter, source, named(languageName), stop);
        return [this, texts, source, ids = std::move(ids), filter] {
            const bool keepsRows = !filterIsDue_ && (filter != Translations::Filter::All ||
                                                     std::cmp_equal(ids.size(), model_->rowCount()));
            if (!(keepsRows && model_->update(texts)) && finishEditing()) {
                show(texts, source, ids);
            }
        };
    });
}

void TranslationPane::show(std::shared_ptr<const Translations> texts, std::size_t source,
                           std::vector<std::uint32_t> ids)
{
    filterIsDue_ = false;
    const QString language = language_->currentText();
    source_->clear();
    language_->clear();
    language_->addItem(tr("any language"));
    for (const Translations::Language& each : texts->languages()) {
        source_->addItem(each.name);
        language_->addItem(each.name);
    }
    source_->setCurrentIndex(static_cast<int>(source));
    language_->setCurrentText(language);
    count_->setText(countOf(ids.size(), Noun::Text));
    const std::uint32_t current = view_->currentIndex().isValid() ? model_->idAt(view_->currentIndex().row()) : 0;
    model_->show(std::move(texts), source, std::move(ids));
    for (int column = 0; column < model_->columnCount(); ++column) {
        view_->setColumnWidth(column,
                              std::max(view_->widthOf(30), (width() - view_->widthOf(12)) / model_->columnCount()));
    }
    view_->setCurrentIndex(model_->index(std::min(model_->rowFrom(current), model_->rowCount() - 1), 0));
}

} // namespace rowsmith
