#include "ui/common/change_preview.h"

#include "core/table/keys.h"
#include "core/table/value_text.h"
#include "ui/common/dialogs.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QPushButton>

namespace rowsmith {
namespace {

/// How much of their common start to leave out, so that the first difference shows.
std::size_t startToSkip(std::string_view was, std::string_view becomes)
{
    constexpr std::size_t context = 16;
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(was, becomes).in1 - was.begin());
    std::size_t skipped = same > 2 * context ? same - context : 0;
    // Not within a character.
    while (skipped != 0 && (was[skipped] & 0xc0) == 0x80) {
        --skipped;
    }
    return skipped;
}

QStringList lineOf(const PendingChange& change, const ListedChange& listed)
{
    using What = ListedChange::What;
    const Table& table = listed.what == What::RemovedRow ? change.before() : change.after().table();
    const Column* const key = table.layout().key();
    const QString row = key != nullptr ? oneLine(key->name + ' ' + keyText(table, listed.row))
                                       : ChangePreview::tr("row %1").arg(listed.row);
    if (listed.what != What::ChangedCell) {
        constexpr std::size_t mostValues = 12;
        QStringList values;
        for (const Column& column : std::span(table.columns()).first(std::min(mostValues, table.columns().size()))) {
            values.append(oneLine(displayText(table, column, table.valueIn(table.row(listed.row), column))));
        }
        return listed.what == What::AddedRow ? QStringList{row, ChangePreview::tr("(added)"), {}, values.join(", ")}
                                             : QStringList{row, ChangePreview::tr("(removed)"), values.join(", ")};
    }
    const Column& column = table.column(listed.column);
    const std::size_t skipped = column.isNumeric() ? 0 : startToSkip(listed.oldText, listed.newText);
    const auto shown = [&](std::string_view text) { return (skipped == 0 ? "" : "…") + oneLine(text.substr(skipped)); };
    return {row, oneLine(column.name), shown(listed.oldText), shown(listed.newText)};
}

} // namespace

ChangePreview::ChangePreview(QWidget* parent, const QString& title)
    : QDialog(parent), options_(new QHBoxLayout), summary_(plainLabel()),
      model_(new LineListModel({tr("Row"), tr("Column"), tr("Was"), tr("Becomes")}, this)), list_(new CellView)
{
    setWindowTitle(title);
    summary_->setObjectName("previewSummary");
    summary_->setWordWrap(true);
    list_->setAccessibleName(tr("Changes"));
    list_->setModel(model_);
    list_->behaveAsList();
    list_->setFrameShape(QFrame::StyledPanel);
    auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    apply_ = buttons->button(QDialogButtonBox::Ok);
    apply_->setText(tr("&Apply"));
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* const layout = new QVBoxLayout(this);
    layout->addLayout(options_);
    layout->addWidget(summary_);
    layout->addWidget(list_, 1);
    layout->addWidget(buttons);
    resize(QSize(140 * fontMetrics().averageCharWidth(), 20 * list_->rowHeight()).boundedTo(parent->window()->size()));
}

void ChangePreview::showChanges(const std::vector<NamedChange>& changes, const QString& remarks)
{
    constexpr std::size_t mostListed = 10'000;
    constexpr qsizetype mostSummaries = 8;
    QStringList summaries;
    QList<QStringList> lines;
    bool any = false;
    for (const auto& [table, change] : changes) {
        any = any || !change->edit().isEmpty();
        summaries.append(table + ": " + qString(change->summary()) + u'.');
        for (const ListedChange& listed : change->list(mostListed - static_cast<std::size_t>(lines.size()))) {
            lines.append(lineOf(*change, listed));
            lines.back().front().prepend(changes.size() > 1 ? table + ": " : QString());
        }
    }
    if (const qsizetype more = summaries.size() - mostSummaries; more > 1) {
        summaries = summaries.first(mostSummaries) << tr("And %1 more tables.").arg(more);
    }
    if (std::cmp_equal(lines.size(), mostListed)) {
        summaries.append(tr("The first %L1 changes are listed.").arg(mostListed));
    }
    summary_->setText((summaries << remarks).join(u'\n').trimmed());
    model_->setLines(static_cast<std::size_t>(lines.size()),
                     [lines](std::size_t line, int field) { return lines[static_cast<qsizetype>(line)].value(field); });
    const auto charactersIn = [&](int field) {
        qsizetype longest = 7;
        for (const QStringList& line : std::as_const(lines)) {
            longest = std::max(longest, line[field].size());
        }
        return static_cast<int>(std::min<qsizetype>(longest, 26));
    };
    list_->setColumnWidths({charactersIn(0), charactersIn(1)});
    const int left = width() - list_->columnWidth(0) - list_->columnWidth(1) - list_->widthOf(4);
    list_->setColumnWidth(2, std::max(list_->widthOf(10), left / 2));
    apply_->setEnabled(any);
    apply_->setFocus();
}

void ChangePreview::offerToDecline(const QString& accepting, const QString& declining)
{
    apply_->setText(accepting);
    auto* const buttons = findChild<QDialogButtonBox*>();
    QPushButton* const decline = buttons->addButton(QDialogButtonBox::Discard);
    decline->setText(declining);
    decline->setIcon({});
    connect(decline, &QPushButton::clicked, this, [this] { done(declined); });
}

void ChangePreview::showFault(const QString& fault)
{
    showChanges({}, fault);
}

} // namespace rowsmith
