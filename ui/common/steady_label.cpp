#include "ui/common/steady_label.h"

#include "ui/common/dialogs.h"

namespace rowsmith {

SteadyLabel::SteadyLabel(const QString& name, bool wraps) : label_(plainLabel({}, this))
{
    label_->setObjectName(name);
    label_->setWordWrap(wraps);
    setFixedHeight(fontMetrics().height());
}

void SteadyLabel::setText(const QString& text)
{
    label_->setText(text);
    fit();
}

void SteadyLabel::resizeEvent(QResizeEvent* /*event*/)
{
    fit();
}

void SteadyLabel::fit()
{
    const int needed = std::max(fontMetrics().height(), label_->wordWrap() ? label_->heightForWidth(width()) : 0);
    if (needed != height()) {
        setFixedHeight(needed);
    }
    label_->resize(size());
}

} // namespace rowsmith
