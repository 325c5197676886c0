#include "ui/common/picker.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>

namespace rowsmith {

void Picker::offer(QWidget& window, const QString& prompt, QList<Choice> choices, std::function<void(qsizetype)> chosen)
{
    new Picker(window, prompt, std::move(choices), std::move(chosen));
}

Picker::Picker(QWidget& window, const QString& prompt, QList<Choice> choices, std::function<void(qsizetype)> chosen)
    : QFrame(&window), choices_(std::move(choices)), chosen_(std::move(chosen)), previousFocus_(window.focusWidget()),
      text_(new QLineEdit), model_(new LineListModel({prompt, QString()}, this)), list_(new CellView)
{
    setFrameStyle(Box | Plain);
    setAutoFillBackground(true);
    text_->setAccessibleName(prompt);
    text_->setPlaceholderText(tr("Type part of a name"));
    list_->setObjectName("choices");
    list_->setModel(model_);
    list_->behaveAsList();
    list_->setPlaceholder(tr("Nothing has that name."));
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setFocusProxy(text_);
    list_->takeArrowsFrom(*text_);
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->addWidget(text_);
    layout->addWidget(list_);
    resize(QSize(80 * fontMetrics().averageCharWidth(), 15 * list_->rowHeight()).boundedTo(window.size() * 0.9));
    move((window.width() - width()) / 2, window.height() / 12);

    connect(text_, &QLineEdit::textChanged, this, &Picker::narrow);
    connect(text_, &QLineEdit::returnPressed, this, [this] { leave(true); });
    connect(list_, &QAbstractItemView::clicked, this, [this] { leave(true); });
    narrow();
    show();
    raise();
    text_->setFocus();
    text_->installEventFilter(this);
}

/// Names that hold every word typed: one that is the text, then those that start with it, then the rest.
void Picker::narrow()
{
    const QString typed = text_->text().trimmed();
    const QStringList words = typed.split(u' ', Qt::SkipEmptyParts);
    matches_.clear();
    for (qsizetype index = 0; index < choices_.size(); ++index) {
        const auto isInName = [&](const QString& word) {
            return choices_[index].name.contains(word, Qt::CaseInsensitive);
        };
        if (std::ranges::all_of(words, isInName)) {
            matches_.append(index);
        }
    }
    std::ranges::stable_sort(matches_, {}, [&](qsizetype index) {
        const QString& name = choices_[index].name;
        return std::pair(!name.startsWith(typed, Qt::CaseInsensitive), name.size() != typed.size());
    });
    model_->setLines(static_cast<std::size_t>(matches_.size()), [this](std::size_t line, int field) {
        const Choice& choice = choices_[matches_[static_cast<qsizetype>(line)]];
        return field == 0 ? choice.name : choice.note;
    });
    list_->setColumnWidth(0, width() * 2 / 3);
    list_->setCurrentIndex(model_->index(0, 0));
}

void Picker::leave(bool choosing)
{
    const int line = list_->currentIndex().row();
    if (isHidden() || (choosing && line < 0)) {
        return;
    }
    text_->removeEventFilter(this);
    if (previousFocus_ && text_->hasFocus()) {
        previousFocus_->setFocus();
    }
    hide();
    if (choosing) {
        QTimer::singleShot(0, parentWidget(), [chosen = chosen_, index = matches_[line]] { chosen(index); });
    }
    deleteLater();
}

bool Picker::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Escape || event->type() == QEvent::FocusOut) {
        leave(false);
        return key != 0;
    }
    return false;
}

} // namespace rowsmith
