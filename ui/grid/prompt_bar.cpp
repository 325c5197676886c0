#include "ui/grid/prompt_bar.h"

#include "ui/common/dialogs.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QToolButton>

namespace rowsmith {

PromptBar::PromptBar(GridView& grid, const QString& label)
    : grid_(grid), line_(new QHBoxLayout), text_(new QLineEdit), remark_(plainLabel())
{
    text_->setAccessibleName(label);
    text_->setMaximumWidth(30 * fontMetrics().averageCharWidth());
    remark_->setObjectName("barRemark");
    remark_->setWordWrap(true);
    remark_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* const close = new QToolButton;
    close->setText(tr("Close"));
    close->setAutoRaise(true);
    line_->addWidget(plainLabel(label));
    line_->addWidget(text_, 1);
    line_->addWidget(remark_, 1);
    line_->addWidget(close);
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 3, 3, 3);
    layout->setSpacing(3);
    layout->addLayout(line_);

    connect(text_, &QLineEdit::returnPressed, this, [this] { attemptHere([this] { act(); }); });
    connect(text_, &QLineEdit::textEdited, remark_, &QLabel::clear);
    connect(close, &QToolButton::clicked, this, &PromptBar::leave);
    hide();
}

void PromptBar::activate()
{
    remark_->clear();
    show();
    text_->setFocus();
    text_->selectAll();
}

void PromptBar::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape) {
        leave();
    }
}

void PromptBar::remark(const QString& remark)
{
    remark_->setText(remark);
}

void PromptBar::attemptHere(const std::function<void()>& action)
{
    try {
        remark({});
        if (grid_.finishEditing()) {
            action();
        }
    } catch (const Error& error) {
        remark(asSentence(error.what()));
    } catch (const Cancelled&) {
        remark(tr("Cancelled."));
    }
}

void PromptBar::leave()
{
    grid_.setFocus();
    hide();
}

} // namespace rowsmith
