#include "ui/common/reference_editor.h"

#include "core/workspace/labeller.h"
#include "ui/models/qt_text.h"

namespace rowsmith {

ReferenceEditor::ReferenceEditor(Completing completing, QWidget* parent)
    : ListEditor(tr("Completions"), parent), completing_(std::move(completing))
{
    connect(this, &QLineEdit::textEdited, this, &ReferenceEditor::complete);
    connect(&list(), &QListWidget::itemPressed, this,
            [this](const QListWidgetItem* item) { setText(item->data(Qt::UserRole).toString()); });
}

QString ReferenceEditor::value()
{
    // Only a choice by label needs the list.
    if (job_.isRunning() && !text().isEmpty() && !text().front().isDigit()) {
        job_.wait();
    }
    return list().currentItem() != nullptr ? list().currentItem()->data(Qt::UserRole).toString() : text();
}

void ReferenceEditor::complete()
{
    constexpr std::size_t most = 50;
    list().setCurrentRow(-1);
    job_.start([this, completing = completing_, typed = text().trimmed()](const std::stop_token& stop) {
        auto found = typed.isEmpty() ? std::vector<Completion>()
                                     : completing.labeller->complete(completing.column, typed, most, stop);
        return [this, typed, found = std::move(found)] {
            list().clear();
            for (const auto& [number, label] : found) {
                (new QListWidgetItem(number + "  " + oneLine(label.toStdString()), &list()))
                    ->setData(Qt::UserRole, number);
            }
            const bool isNumber = !typed.isEmpty() && (typed.front().isDigit() || typed.front() == u'-');
            list().setCurrentRow(isNumber ? -1 : 0);
            placeList();
        };
    });
}

} // namespace rowsmith
