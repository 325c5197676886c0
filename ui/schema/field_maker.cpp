#include "ui/schema/field_maker.h"

#include "core/bytes/error.h"
#include "ui/common/dialogs.h"
#include "ui/models/count_of.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>

namespace rowsmith {

FieldMaker::FieldMaker(QWidget* parent)
    : QWidget(parent), model_(new LineListModel({tr("Type"), tr("Across all rows")}, this)), list_(new CellView),
      title_(plainLabel()), name_(new QLineEdit), make_(new QPushButton(tr("Make Field"))), callout_(new Callout(this))
{
    list_->setAccessibleName(tr("Readings"));
    list_->setModel(model_);
    list_->behaveAsList();
    name_->setAccessibleName(tr("Field name"));
    name_->installEventFilter(this);

    auto* const tools = new QHBoxLayout;
    tools->setContentsMargins(6, 3, 4, 3);
    tools->setSpacing(6);
    tools->addWidget(title_);
    tools->addWidget(name_, 1);
    tools->addWidget(make_);
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(tools);
    layout->addWidget(list_, 1);

    connect(name_, &QLineEdit::returnPressed, this, &FieldMaker::make);
    connect(make_, &QPushButton::clicked, this, &FieldMaker::make);
    connect(list_, &QAbstractItemView::doubleClicked, this, &FieldMaker::make);
}

void FieldMaker::show(const Table* table, std::optional<Range> bytes)
{
    const bool laidOutBySchema = table != nullptr && table->layout().traits().referencedByPosition;
    const bool readable =
        table != nullptr && bytes && !table->layout().traits().variableRows && bytes->end() <= table->stride();
    model_->setLines(0, {});
    readings_ = readable ? readingsOf(*table, *bytes) : std::vector<Reading>();
    model_->setLines(readings_.size(), [this](std::size_t row, int column) {
        const Reading& reading = readings_[row];
        if (column != 0) {
            return oneLine(reading.summary);
        }
        return (reading.column.kind == Kind::String ? "str_ofs64" : qString(reading.column.typeName())) +
               (reading.plausible ? " ✓" : "");
    });
    list_->setColumnWidths({10});
    list_->setPlaceholder(table != nullptr
                              ? tr("Select neighbouring columns, or bytes of a row in the hex pane, to see "
                                   "them read as each type.")
                              : QString());
    list_->setCurrentIndex(model_->index(0, 0));
    title_->setText(readable ? tr("%1 at %2").arg(countOf(bytes->size, Noun::Byte), hexOffset(bytes->start))
                             : QString());
    name_->setPlaceholderText(readable ? QString::asprintf("field_0x%02zx", bytes->start) : QString());
    name_->setEnabled(readable && laidOutBySchema);
    make_->setEnabled(readable && laidOutBySchema);
    callout_->hide();
}

void FieldMaker::begin()
{
    if (name_->isEnabled()) {
        name_->setFocus();
        name_->selectAll();
    } else {
        explain(readings_.empty() ? tr("Select neighbouring columns or bytes of a row first.")
                                  : tr("This format describes its own columns."));
    }
}

void FieldMaker::make()
{
    if (make_->isEnabled() && list_->currentIndex().isValid()) {
        Column field = readings_[static_cast<std::size_t>(list_->currentIndex().row())].column;
        const QString typed = name_->text().trimmed();
        field.name = (typed.isEmpty() ? name_->placeholderText() : typed).toStdString();
        emit fieldWanted(field);
    }
}

void FieldMaker::finish()
{
    name_->clear();
    emit finished();
}

void FieldMaker::explain(const QString& reason)
{
    callout_->showBeside(*name_, name_->rect(), asSentence(reason));
}

bool FieldMaker::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Escape) {
        finish();
        return true;
    }
    return (key == Qt::Key_Up || key == Qt::Key_Down) && QCoreApplication::sendEvent(list_, event);
}

} // namespace rowsmith
