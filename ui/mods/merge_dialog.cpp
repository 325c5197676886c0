#include "ui/mods/merge_dialog.h"

#include "ui/common/dialogs.h"
#include "ui/models/count_of.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace rowsmith {
namespace {

using MergeChoice = Resolution::Choice;

QString subjectOf(const Conflict& conflict)
{
    switch (conflict.what) {
    case Conflict::What::Cell:
        return oneLine(conflict.column);
    case Conflict::What::EditedAndRemoved:
        return MergeDialog::tr("(edited and removed)");
    case Conflict::What::AddedTwice:
        return MergeDialog::tr("(added twice)");
    default:
        return MergeDialog::tr("(no table)");
    }
}

QString outcomeOf(const Resolution& resolution)
{
    switch (resolution.choice) {
    case MergeChoice::Ours:
        return MergeDialog::tr("Ours");
    case MergeChoice::Theirs:
        return MergeDialog::tr("Theirs");
    case MergeChoice::Typed:
        return "= " + oneLine(resolution.text);
    case MergeChoice::Renumber:
        return MergeDialog::tr("Both, renumbered");
    default:
        return "?";
    }
}

} // namespace

MergeDialog::MergeDialog(QWidget* parent, const QString& title, Merge& merge)
    : QDialog(parent), merge_(merge), summary_(plainLabel()),
      model_(new LineListModel({tr("Row"), tr("Column"), tr("Base"), tr("Ours"), tr("Theirs"), tr("Result")}, this)),
      list_(new CellView), value_(new QLineEdit)
{
    setWindowTitle(title);
    summary_->setObjectName("mergeSummary");
    list_->setAccessibleName(tr("Conflicts"));
    list_->setModel(model_);
    list_->behaveAsList();
    list_->setFrameShape(QFrame::StyledPanel);
    model_->setLines(merge.conflicts().size(), [this](std::size_t row, int field) { return textAt(row, field); });
    list_->setColumnWidths({16, 22, 24, 28, 28});
    auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    accept_ = buttons->button(QDialogButtonBox::Ok);
    accept_->setText(tr("&Merge"));
    QWidget* const choices = makeChoices();

    auto* const layout = new QVBoxLayout(this);
    layout->addWidget(summary_);
    layout->addWidget(list_, 3);
    layout->addWidget(choices);
    if (!merge.leftOut().empty()) {
        layout->addWidget(plainLabel(tr("Not carried over:")));
        layout->addWidget(makeLeftOut(), 1);
    }
    layout->addWidget(buttons);
    if (merge.conflicts().empty()) {
        list_->hide();
        choices->hide();
    } else {
        resize(QSize(list_->widthOf(145), 20 * list_->rowHeight()).boundedTo(parent->window()->size()));
    }

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(list_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &MergeDialog::offerChoices);
    list_->setCurrentIndex(model_->index(0, 0));
    showProgress();
}

QWidget* MergeDialog::makeChoices()
{
    auto* const choices = new QWidget;
    auto* const bar = new QHBoxLayout(choices);
    bar->setContentsMargins({});
    const auto add = [&](const char* name, const QString& text, const std::function<void()>& run) {
        auto* const button = new QPushButton(text);
        button->setObjectName(name);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, run);
        bar->addWidget(button);
        return button;
    };
    add("takeOurs", tr("&Ours"), [this] { choose({MergeChoice::Ours}); });
    add("takeTheirs", tr("&Theirs"), [this] { choose({MergeChoice::Theirs}); });
    renumber_ = add("renumber", tr("&Renumber"), [this] { choose({MergeChoice::Renumber}); });
    renumber_->setToolTip(tr("Keep both rows, and give theirs a free id. References to it do not change."));
    value_->setAccessibleName(tr("Merged value"));
    value_->setPlaceholderText(tr("Or type a value"));
    value_->setMaxLength(std::numeric_limits<int>::max());
    bar->addWidget(value_, 1);
    useValue_ =
        add("useValue", tr("Use &Value"), [this] { choose({MergeChoice::Typed, value_->text().toStdString()}); });
    // Enter goes to the default button.
    connect(value_, &QLineEdit::textEdited, useValue_, [this] { useValue_->setDefault(true); });
    bar->addSpacing(12);
    add("allOurs", tr("All O&urs"), [this] { chooseForAll(MergeChoice::Ours); });
    add("allTheirs", tr("All T&heirs"), [this] { chooseForAll(MergeChoice::Theirs); });
    return choices;
}

QWidget* MergeDialog::makeLeftOut() const
{
    QStringList lines;
    std::ranges::transform(merge_.leftOut(), std::back_inserter(lines), qString);
    auto* const text = new QPlainTextEdit(lines.join(u'\n'));
    text->setAccessibleName(tr("Not carried over"));
    text->setReadOnly(true);
    text->setMinimumWidth(list_->widthOf(80));
    return text;
}

QString MergeDialog::textAt(std::size_t conflict, int field) const
{
    const Conflict& shown = merge_.conflicts()[conflict];
    const QString entry = shown.entry.empty() ? QString() : tr("entry %1: ").arg(qString(shown.entry));
    return QStringList{entry + oneLine(shown.key), subjectOf(shown),      oneLine(shown.base),
                       oneLine(shown.ours),        oneLine(shown.theirs), outcomeOf(merge_.resolution(conflict))}
        .value(field);
}

const Conflict* MergeDialog::currentConflict() const
{
    const QModelIndex index = list_->currentIndex();
    return index.isValid() ? &merge_.conflicts()[static_cast<std::size_t>(index.row())] : nullptr;
}

void MergeDialog::offerChoices()
{
    const Conflict* const conflict = currentConflict();
    const bool isCell = conflict != nullptr && conflict->what == Conflict::What::Cell;
    renumber_->setEnabled(conflict != nullptr && conflict->canRenumber);
    useValue_->setEnabled(isCell);
    value_->setEnabled(isCell);
    value_->setText(isCell ? exactString(merge_.resolution(static_cast<std::size_t>(list_->currentIndex().row())).text)
                           : QString());
}

void MergeDialog::choose(const Resolution& resolution)
{
    if (currentConflict() == nullptr) {
        return;
    }
    const auto current = static_cast<std::size_t>(list_->currentIndex().row());
    try {
        merge_.resolve(current, resolution);
    } catch (const Error& error) {
        summary_->setText(asSentence(qString(error.cause())));
        return;
    }
    list_->setFocus();
    const std::size_t count = merge_.conflicts().size();
    for (std::size_t step = 1; step < count; ++step) {
        if (const std::size_t next = (current + step) % count; merge_.resolution(next).choice == MergeChoice::None) {
            list_->setCurrentIndex(model_->index(static_cast<int>(next), 0));
            break;
        }
    }
    showProgress();
}

void MergeDialog::chooseForAll(MergeChoice choice)
{
    for (std::size_t conflict = 0; conflict < merge_.conflicts().size(); ++conflict) {
        merge_.resolve(conflict, {choice});
    }
    showProgress();
}

void MergeDialog::showProgress()
{
    const std::size_t open = merge_.unresolvedCount();
    const QString all = countOf(merge_.conflicts().size(), Noun::Conflict);
    summary_->setText(merge_.conflicts().empty() ? tr("Their changes merge without a conflict.")
                                                 : tr("%1, %L2 left to settle.").arg(all).arg(open));
    accept_->setEnabled(open == 0);
    accept_->setDefault(true);
    if (open == 0) {
        accept_->setFocus();
    }
    list_->viewport()->update();
}

} // namespace rowsmith
