#include "ui/profile/profile_pane.h"

#include "core/table/value_text.h"
#include "ui/common/dialogs.h"
#include "ui/common/highlighting.h"
#include "ui/models/count_of.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>

namespace rowsmith {
namespace {

QString valueLabel(const Table& table, const Column& column, const std::optional<Value>& value)
{
    const QString text = value ? oneLine(displayText(table, column, *value)) : ProfilePane::tr("none");
    return text.isEmpty() ? ProfilePane::tr("(empty)") : text;
}

QString shareOf(std::size_t count, std::size_t all)
{
    return QString::number(all == 0 ? 0 : 100.0 * static_cast<double>(count) / static_cast<double>(all), 'f', 1) + u'%';
}

/// From the highest bit down, in bytes: x for one that varies.
QString bitPattern(const Column& column, const Profile& profile)
{
    QString pattern;
    for (unsigned bit = column.width(); bit-- > 0;) {
        const bool set = (profile.alwaysSetBits >> bit & 1) != 0;
        pattern += (profile.varyingBits >> bit & 1) != 0 ? "x" : QString::number(set ? 1 : 0);
        pattern += bit % 8 == 0 && bit != 0 ? " " : "";
    }
    return pattern;
}

} // namespace

ProfilePane::ProfilePane(QWidget* parent)
    : Pane(parent), title_(plainLabel()), figures_(plainLabel()), bits_(plainLabel()), histogram_(new HistogramView),
      model_(new LineListModel({tr("Rows"), tr("Share"), tr("Commonest values")}, this)), values_(new CellView)
{
    QFont bold = font();
    bold.setBold(true);
    title_->setFont(bold);
    figures_->setObjectName("profileFigures");
    bits_->setObjectName("profileBits");
    bits_->setWordWrap(true);
    bits_->setToolTip(tr("From the highest bit down. An x differs between rows."));
    values_->setAccessibleName(tr("Commonest values"));
    values_->setModel(model_);
    values_->behaveAsList();
    setFocusProxy(values_);

    auto* const top = new QVBoxLayout;
    top->setContentsMargins(6, 4, 6, 4);
    top->setSpacing(4);
    for (QLabel* label : {title_, figures_, bits_}) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        top->addWidget(label);
    }
    top->addWidget(histogram_);
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(values_, 1);

    connect(values_, &QAbstractItemView::clicked, this, &ProfilePane::chooseValue);
    connect(values_, &QAbstractItemView::activated, this, &ProfilePane::chooseValue);
    connect(histogram_, &HistogramView::chosen, this, &ProfilePane::chooseBin);
    connect(&job_, &LatestJob::failed, title_, &QLabel::setText);
}

void ProfilePane::documentChanged()
{
    if (document()) {
        connect(selection(), &Selection::moved, this, &ProfilePane::followSelection);
        connect(document(), &Document::edited, this, &ProfilePane::refresh);
        connect(document(), &Document::schemaChanged, this, &ProfilePane::sightChanged);
    }
    sightChanged();
}

void ProfilePane::sightChanged()
{
    show(nullptr);
    column_ = document() ? selection()->column() : std::nullopt;
    refresh();
}

void ProfilePane::followSelection()
{
    if (selection()->column() && selection()->column() != column_) {
        column_ = selection()->column();
        refresh();
    }
}

void ProfilePane::refresh()
{
    job_.cancel();
    if (!isInSight() || document() == nullptr || !column_ || *column_ >= document()->table().columns().size()) {
        return;
    }
    job_.start([this, table = document()->table(), column = *column_](const std::stop_token& stop) {
        return [this, shown = std::make_shared<const Shown>(Shown{table, column, profileColumn(table, column, stop)})] {
            show(shown);
        };
    });
}

void ProfilePane::show(std::shared_ptr<const Shown> shown)
{
    shown_ = std::move(shown);
    model_->setLines(shown_ ? shown_->profile.commonest.size() : 0, [shown = shown_](std::size_t row, int field) {
        const auto& [value, count] = shown->profile.commonest[row];
        const std::array texts{qString(withThousands(count)), shareOf(count, shown->profile.rows),
                               valueLabel(shown->table, shown->table.column(shown->column), value)};
        return texts.at(static_cast<std::size_t>(field));
    });
    values_->setColumnWidths({8, 6});
    histogram_->setBins(shown_ ? shown_->profile.histogram : std::vector<Profile::Bin>());
    if (!shown_) {
        title_->clear();
        figures_->clear();
        bits_->clear();
        return;
    }
    const auto& [table, index, profile] = *shown_;
    const Column& column = table.column(index);
    title_->setText(oneLine(column.name + " · " + column.typeName()));
    figures_->setText(tr("Minimum: %1\nMaximum: %2\nDistinct: %3 in %4\n%5: %6")
                          .arg(valueLabel(table, column, profile.minimum), valueLabel(table, column, profile.maximum),
                               qString(withThousands(profile.distinct)), countOf(profile.rows, Noun::Row),
                               column.kind == Kind::String ? tr("Empty") : tr("Zeros"),
                               shareOf(profile.zeros, profile.rows)));
    bits_->setFont(fixedFont());
    bits_->setText(column.isNumeric() ? tr("Bits: %1").arg(bitPattern(column, profile)) : tr("By length:"));
    bits_->setHidden(column.kind == Kind::Raw);
}

void ProfilePane::chooseValue(const QModelIndex& index)
{
    const std::shared_ptr<const Shown> shown = shown_;
    const Column& column = shown->table.column(shown->column);
    const Value& value = shown->profile.commonest[static_cast<std::size_t>(index.row())].value;
    emit rowsChosen(rowsHolding(document()->table(), shown->column, value),
                    tr("%1 is %2").arg(oneLine(column.name), valueLabel(shown->table, column, value)));
}

void ProfilePane::chooseBin(const Profile::Bin& bin)
{
    const Column& column = shown_->table.column(shown_->column);
    emit rowsChosen(rowsInBin(document()->table(), shown_->column, bin),
                    (column.isNumeric() ? tr("%1 is %2") : tr("the length of %1 is %2"))
                        .arg(oneLine(column.name), qString(bin.label)));
}

} // namespace rowsmith
