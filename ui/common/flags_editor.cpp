#include "ui/common/flags_editor.h"

#include "core/bytes/error.h"
#include "core/table/number_text.h"
#include "core/table/value_text.h"
#include "ui/models/qt_text.h"

#include <QKeyEvent>
#include <QRegularExpression>

namespace rowsmith {

FlagsEditor::FlagsEditor(Column column, QWidget* parent) : ListEditor(tr("Bits"), parent), column_(std::move(column))
{
    for (unsigned bit = 0; bit < column_.width(); ++bit) {
        const bool named = column_.flagNames && column_.flagNames->contains(bit);
        auto* const item = new QListWidgetItem(
            named ? QString("%1  %2").arg(bit).arg(oneLine(column_.flagNames->at(bit))) : QString::number(bit),
            &list());
        item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
    }
    list().setCurrentRow(0);
    connect(&list(), &QListWidget::pressed, this, [this](const QModelIndex& index) { toggle(index.row()); });
    connect(this, &QLineEdit::textChanged, this, &FlagsEditor::showBits);
}

std::optional<std::uint64_t> FlagsEditor::bits() const
{
    try {
        return parseNumberOrFlags(column_, text().toStdString());
    } catch (const Error&) {
        return std::nullopt;
    }
}

void FlagsEditor::toggle(int bit)
{
    setText(qString(numberText(column_, bits().value_or(0) ^ std::uint64_t{1} << bit)));
}

void FlagsEditor::showBits()
{
    const std::uint64_t set = bits().value_or(0);
    for (int bit = 0; bit < list().count(); ++bit) {
        list().item(bit)->setCheckState((set >> bit & 1) != 0 ? Qt::Checked : Qt::Unchecked);
    }
}

void FlagsEditor::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Space && text().count(QRegularExpression("[^-0-9]")) == 0) {
        toggle(list().currentRow());
    } else {
        ListEditor::keyPressEvent(event);
    }
}

} // namespace rowsmith
