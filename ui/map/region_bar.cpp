#include "ui/map/region_bar.h"

#include "core/bytes/error.h"
#include "core/table/number_text.h"
#include "core/terrain/map_edits.h"
#include "ui/common/dialogs.h"
#include "ui/common/task.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace rowsmith {

RegionBar::RegionBar(Document& document, MapView& view, QWidget* parent)
    : QWidget(parent), document_(document), view_(view), tools_(new QToolBar), amount_(new QLineEdit("1")),
      extent_(plainLabel()), callout_(new Callout(this))
{
    QAction* const select = tools_->addAction(tr("&Select by Dragging"), &view, &MapView::setDragSelects);
    select->setIconText(tr("Select"));
    addAction(select);
    select->setCheckable(true);
    select->setToolTip(tr("Drag to select a region rather than to pan. With Shift, a drag always selects."));
    tools_->addSeparator();
    addOperation("raise", tr("&Raise by"), tr("Add the number to every height in the region"),
                 tr("raising of a region"), std::plus());
    addOperation("lower", tr("L&ower by"), tr("Take the number from every height in the region"),
                 tr("lowering of a region"), std::minus());
    addOperation("flatten", tr("Fla&tten to"), tr("Set every height in the region to the number"),
                 tr("flattening of a region"), [](double, double level) { return level; });
    amount_->setObjectName("regionAmount");
    amount_->setAccessibleName(tr("Amount or level, in world units"));
    amount_->setAlignment(Qt::AlignRight);
    amount_->setFixedWidth(9 * fontMetrics().horizontalAdvance(u'0'));
    extent_->setIndent(8);
    extent_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    // A narrow toolbar moves its actions to a menu, but would hide the number that they use.
    auto* const layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(tools_);
    layout->addWidget(amount_);
    layout->addWidget(extent_, 1);
    connect(&view, &MapView::regionChanged, this, &RegionBar::showRegion);
    showRegion();
}

void RegionBar::addOperation(const char* id, const QString& text, const QString& tip, const QString& label,
                             const std::function<double(double, double)>& newHeight)
{
    QAction* const action = operations_.emplace_back(tools_->addAction(
        text, this, [=, this] { attempt(this, tr("No height was changed."), [&] { run(label, newHeight); }); }));
    action->setObjectName(id);
    action->setToolTip(tip);
    action->setIconText(action->iconText());
    action->setText(tr("%1 the Number").arg(text));
}

void RegionBar::run(const QString& label, const std::function<double(double, double)>& newHeight)
{
    callout_->hide();
    try {
        const auto amount =
            std::bit_cast<double>(parseNumber({.kind = Kind::Float, .size = 8}, amount_->text().toStdString()));
        double rounding = 0;
        Task<Edit> task([&, file = document_.file(), terrain = view_.terrain(),
                         region = view_.region()](const std::stop_token& stop) {
            return file.prepare([&](EditBuilder& edit) {
                rounding =
                    changeHeights(edit, terrain, region, [&](float height) { return newHeight(height, amount); }, stop);
            });
        });
        Edit edit = task.await(this, tr("Changing heights…"));
        QString outcome = edit.isEmpty() ? tr("No height changed.") : tr("Done.");
        if (rounding > 0) {
            outcome +=
                u' ' + tr("Heights were rounded by up to %1 to what the file can hold.").arg(rounding, 0, 'g', 3);
        }
        document_.push(label, std::move(edit));
        emit reported(outcome);
    } catch (const Cancelled&) {
        emit reported(tr("Cancelled."));
    } catch (const Error& error) {
        callout_->showBeside(*amount_, amount_->rect(), asSentence(qString(error.cause())));
    }
}

void RegionBar::showRegion()
{
    const QRect region = view_.region();
    for (QAction* operation : operations_) {
        operation->setEnabled(!region.isEmpty());
    }
    extent_->setText(region.isEmpty() ? tr("Shift+drag selects a region")
                                      : tr("%1 × %2 samples").arg(region.width()).arg(region.height()));
}

} // namespace rowsmith
