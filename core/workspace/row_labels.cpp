#include "core/workspace/row_labels.h"

#include "core/bytes/limits.h"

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

QString textOfStored(const Table& table, Bytes stored)
{
    thread_local std::u16string units;
    table.strings().encoding().readUnits(stored, units);
    return QStringView(units).toString();
}

} // namespace

QString stringAt(const Table& table, Cell cell)
{
    return textOfStored(table, table.stringIn(table.row(cell.row), table.column(cell.column)).value_or(""));
}

QString labelAt(const Table& table, Cell cell)
{
    const Column& column = table.column(cell.column);
    const std::uint64_t handle = column.bitsIn(table.row(cell.row));
    if (handle == 0 && column.nullable) {
        return {};
    }
    const Bytes start = table.strings().partAt(table.strings().addressOf(handle), {0, limits::labelSize + 2});
    const QString text = textOfStored(table, start.substr(0, limits::labelSize));
    return start.size() > limits::labelSize ? text + u'…' : text;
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
            label = labelAt(table, {row, source.column});
        } else if (const auto number = source.textId->numberIn(column, column.bitsIn(table.row(row)))) {
            const std::optional<std::uint32_t> textRow = textRows_->find(*number);
            label = textRow ? labelAt(texts_->table(), {*textRow, textColumn}) : QString();
        }
        if (!label.isEmpty()) {
            return label;
        }
    }
    return {};
}

} // namespace rowsmith
