#include "core/workspace/row_labels.h"

namespace rowsmith {
namespace {

/// Lower for a column that is likelier to hold a row's name.
int rankAsName(const Column& column)
{
    const QString name = QString::fromStdString(column.name).toLower();
    const bool isNameLike = name.contains(u"name") || name.contains(u"title");
    if (column.kind == Kind::String) {
        return isNameLike ? 3 : 4;
    }
    if (name.endsWith(u"idname") || name.endsWith(u"idtitle")) {
        return 0;
    }
    if (name.endsWith(u"id")) {
        return 1;
    }
    return isNameLike ? 2 : 5;
}

} // namespace

QString stringAt(const Table& table, Cell cell)
{
    thread_local std::u16string units;
    table.strings().encoding().readUnits(table.stringIn(table.row(cell.row), table.column(cell.column)).value_or(""),
                                         units);
    return QStringView(units).toString();
}

RowLabels::RowLabels(const Workspace& workspace, TablePtr table) : table_(std::move(table)), rows_(table_->rows())
{
    for (const Reference& reference : referencesOf(workspace, *table_)) {
        if (const TablePtr texts = reference.isText ? targetOf(workspace, reference) : nullptr) {
            texts_ = texts;
            textRows_ = texts->rows();
            sources_.push_back({reference.column, reference});
        }
    }
    for (const std::size_t column : table_->table().layout().stringColumns()) {
        sources_.push_back({column});
    }
    std::ranges::stable_sort(
        sources_, {}, [this](const Source& source) { return rankAsName(table_->table().column(source.column)); });
}

bool RowLabels::reads(const TableId& table) const
{
    return table == table_->id() || table == TableId{table_->id().path} || (texts_ && table == texts_->id());
}

QString RowLabels::of(std::size_t row) const
{
    const Table& table = table_->table();
    for (const Source& source : sources_) {
        const Column& column = table.column(source.column);
        QString label;
        if (!source.textId) {
            label = stringAt(table, {row, source.column});
        } else if (const auto number = source.textId->numberIn(column, column.bitsIn(table.row(row)))) {
            const std::optional<std::uint32_t> textRow = textRows_->find(*number);
            label = textRow ? stringAt(texts_->table(), {*textRow, textColumn}) : QString();
        }
        if (!label.isEmpty()) {
            return label;
        }
    }
    return {};
}

} // namespace rowsmith
