#include "ui/mods/patch_preview.h"

#include "ui/common/dialogs.h"
#include "ui/common/highlighting.h"
#include "ui/models/count_of.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextBlock>

namespace rowsmith {
namespace {

QString startOfPatch(std::string_view text)
{
    constexpr std::size_t mostShown = 200'000;
    if (text.size() <= mostShown) {
        return qString(text);
    }
    return qString(text.substr(0, std::min(mostShown, text.rfind('\n', mostShown)))) +
           PatchPreview::tr("\n# The rest is too long to show.");
}

bool hasNoPlace(const Mismatch& mismatch)
{
    return mismatch.what != Mismatch::What::OldValue;
}

} // namespace

PatchPreview::PatchPreview(QWidget* parent, const QString& name, std::string_view text)
    : QDialog(parent), text_(new QPlainTextEdit(startOfPatch(text))), summary_(plainLabel()),
      model_(new LineListModel({tr("Line"), tr("Table"), tr("Row"), tr("Column"), tr("Does not fit")}, this)),
      list_(new CellView), keep_(new QCheckBox(tr("&Keep the cells that have another old value")))
{
    setWindowTitle(tr("Apply %1").arg(name));
    text_->setAccessibleName(tr("Patch"));
    text_->setReadOnly(true);
    text_->setLineWrapMode(QPlainTextEdit::NoWrap);
    text_->setFont(fixedFont());
    highlight(*text_, "Rowsmith Patch");
    summary_->setObjectName("patchSummary");
    summary_->setWordWrap(true);
    list_->setAccessibleName(tr("Lines that do not fit"));
    list_->setModel(model_);
    list_->behaveAsList();
    list_->setFrameShape(QFrame::StyledPanel);
    auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    apply_ = buttons->button(QDialogButtonBox::Ok);

    auto* const layout = new QVBoxLayout(this);
    layout->addWidget(text_, 3);
    layout->addWidget(summary_);
    layout->addWidget(list_, 2);
    layout->addWidget(keep_);
    layout->addWidget(buttons);
    resize(QSize(list_->widthOf(120), 26 * list_->rowHeight()).boundedTo(parent->window()->size()));

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(keep_, &QCheckBox::toggled, this, &PatchPreview::optionsChanged);
    connect(list_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &PatchPreview::showLineOf);
}

PatchOptions PatchPreview::options() const
{
    return {.keepsChangedCells = keep_->isChecked()};
}

void PatchPreview::showOutcome(Outcome outcome)
{
    model_->setLines(0, {});
    mismatches_ = std::move(outcome.mismatches);
    model_->setLines(mismatches_.size(), [this](std::size_t row, int field) {
        const Mismatch& each = mismatches_[row];
        const std::array fields{std::to_string(each.line), each.table.text(), each.row, each.column, each.cause};
        return oneLine(fields.at(static_cast<std::size_t>(field)));
    });
    list_->setColumnWidths({7, 26, 12, 20});
    list_->setVisible(!mismatches_.empty());
    keep_->setVisible(keep_->isChecked() || !std::ranges::all_of(mismatches_, hasNoPlace));
    summary_->setText(describe(outcome.changes));
    apply_->setText(std::ranges::any_of(mismatches_, hasNoPlace) ? tr("&Apply the Rest") : tr("&Apply"));
    apply_->setEnabled(!outcome.changes.isEmpty());
    if (!isVisible()) {
        apply_->setFocus();
    }
}

QString PatchPreview::describe(const QStringList& changes) const
{
    constexpr qsizetype mostChanges = 8;
    QStringList lines = changes.isEmpty() ? QStringList(tr("The patch changes nothing.")) : changes;
    if (const qsizetype more = lines.size() - mostChanges; more > 1) {
        lines = lines.first(mostChanges) << tr("And %1 more tables.").arg(more);
    }
    const auto placeless = static_cast<std::size_t>(std::ranges::count_if(mismatches_, hasNoPlace));
    if (const std::size_t stale = mismatches_.size() - placeless; stale != 0) {
        lines.append(tr("Another old value: %1.").arg(countOf(stale, Noun::Cell)));
    }
    if (placeless != 0) {
        lines.append(tr("Left out for want of a place: %1.").arg(countOf(placeless, Noun::Change)));
    }
    return lines.join(u'\n');
}

void PatchPreview::showLineOf(const QModelIndex& mismatch)
{
    const std::size_t line = mismatch.isValid() ? mismatches_[static_cast<std::size_t>(mismatch.row())].line : 0;
    if (const QTextBlock block = text_->document()->findBlockByNumber(static_cast<int>(line) - 1); block.isValid()) {
        QTextCursor cursor(block);
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        text_->setTextCursor(cursor);
    }
}

} // namespace rowsmith
