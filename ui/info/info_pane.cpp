#include "ui/info/info_pane.h"

#include "ui/models/qt_text.h"

#include <QBoxLayout>

namespace rowsmith {

InfoPane::InfoPane(QWidget* parent)
    : Pane(parent), model_(new LineListModel({tr("As opened"), QString()}, this)), list_(new CellView)
{
    list_->setAccessibleName(tr("File information"));
    list_->setModel(model_);
    list_->behaveAsList();
    setFocusProxy(list_);
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(list_);
}

void InfoPane::documentChanged()
{
    if (document()) {
        connect(document(), &Document::schemaChanged, this, &InfoPane::sightChanged);
    }
    sightChanged();
}

void InfoPane::sightChanged()
{
    const std::vector<Fact> facts = document() && isInSight() ? document()->file().facts() : std::vector<Fact>();
    model_->setLines(facts.size(), [facts](std::size_t row, int column) {
        return oneLine(column == 0 ? facts[row].label : facts[row].value);
    });
    list_->setColumnWidths({20});
}

} // namespace rowsmith
