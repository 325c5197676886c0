#include "ui/start/start_page.h"

#include "core/formats/registry.h"
#include "ui/common/colours.h"
#include "ui/common/dialogs.h"
#include "ui/models/qt_text.h"
#include "ui/start/sample_files.h"

#include <QCoreApplication>
#include <QDir>
#include <QFormLayout>
#include <QGridLayout>
#include <QPushButton>
#include <QShortcut>
#include <QStyledItemDelegate>
#include <QTreeWidget>

namespace rowsmith {
namespace {

/// Draws a list's first column as links, and its second as remarks on them.
class LinkDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(16, option.fontMetrics.height() * 2 / 3);
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        option->font.setUnderline(index.column() == 0 && option->state.testFlag(QStyle::State_MouseOver));
        if (index.column() != 0) {
            option->palette.setColor(QPalette::Text, colours::quietText(option->palette));
        }
    }
};

QLabel* heading(const QString& text, double scale = 1.2)
{
    QLabel* const label = plainLabel(text);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setBold(true);
    label->setFont(font);
    return label;
}

QTreeWidgetItem* addLink(QTreeWidget& list, const QString& name, const QString& remark, const QString& target)
{
    auto* const item = new QTreeWidgetItem(&list, {name, remark});
    item->setData(0, Qt::UserRole, target);
    list.resizeColumnToContents(0);
    return item;
}

QLayout* listFormats(std::span<const Format> formats)
{
    auto* const layout = new QFormLayout;
    layout->setHorizontalSpacing(16);
    for (const Format& format : formats) {
        QStringList endings;
        for (const std::string_view extension : format.extensions) {
            endings << u'.' + qString(extension);
        }
        layout->addRow(plainLabel(qString(format.name)),
                       plainLabel(endings.isEmpty() ? StartPage::tr("with a schema") : endings.join(u' ')));
    }
    return layout;
}

} // namespace

StartPage::StartPage(const Settings& settings) : settings_(settings)
{
    setObjectName("startPage");
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    setAlignment(Qt::AlignCenter);
}

void StartPage::showEvent(QShowEvent* event)
{
    if (widget() == nullptr) {
        fill();
    }
    listRecentFiles();
    setFocus();
    QScrollArea::showEvent(event);
}

void StartPage::fill()
{
    auto* const content = new QWidget;
    auto* const layout = new QGridLayout(content);
    const int line = fontMetrics().height();
    layout->setHorizontalSpacing(2 * line);

    auto* const icon = plainLabel();
    icon->setPixmap(window()->windowIcon().pixmap(3 * line));
    auto* const title = new QHBoxLayout;
    title->setSpacing(line / 2);
    title->addWidget(icon);
    title->addWidget(heading(QCoreApplication::applicationName(), 2.2), 1);
    layout->addLayout(title, 0, 0, 1, 2);
    layout->addWidget(plainLabel(tr("Open a game table or a folder of them, or drop one here.")), 1, 0, 1, 2);
    layout->addLayout(makeButtons(), 2, 0, 1, 2);
    layout->setRowMinimumHeight(3, line / 2);

    recent_ = makeList(tr("Recent files"), &StartPage::pathChosen);
    QTreeWidget* const samples = makeList(tr("Samples to try"), &StartPage::sampleChosen);
    for (const QString& name : sampleNames()) {
        addLink(*samples, name, qString(formatByExtension(name)->name), name);
    }
    addLink(*samples, tr("All of them"), tr("As a folder"), {});
    samples->setMinimumHeight(samples->sizeHintForRow(0) * samples->topLevelItemCount() + 2 * samples->frameWidth());
    for (const auto& [list, column] : {std::pair{recent_, 0}, {samples, 1}}) {
        layout->addWidget(heading(list->accessibleName()), 4, column);
        layout->addWidget(list, 5, column);
        layout->setColumnStretch(column, 1);
    }
    layout->setRowStretch(5, 1);
    layout->setRowMinimumHeight(6, line / 2);
    layout->addWidget(heading(tr("What opens")), 7, 0, 1, 2);
    const std::size_t half = (allFormats().size() + 1) / 2;
    layout->addLayout(listFormats(allFormats().first(half)), 8, 0);
    layout->addLayout(listFormats(allFormats().subspan(half)), 8, 1);
    layout->addWidget(
        plainLabel(tr("Files must be decrypted and out of their archives. The manual has a page for each game.")), 9, 0,
        1, 2);

    content->setMaximumSize(54 * line, 37 * line);
    setWidget(content);
    setFocusProxy(content->findChild<QPushButton*>());
}

QLayout* StartPage::makeButtons()
{
    auto* const buttons = new QHBoxLayout;
    buttons->setSpacing(fontMetrics().height() / 2);
    for (const auto& [id, text] :
         {std::pair{"open", tr("Open…")}, {"openFolder", tr("Open Folder…")}, {"manual", tr("Read the Manual")}}) {
        auto* const button = new QPushButton(text);
        button->setAutoDefault(true);
        connect(button, &QPushButton::clicked, this, [this, id = id] { emit actionWanted(id); });
        buttons->addWidget(button);
    }
    buttons->addStretch();
    return buttons;
}

QTreeWidget* StartPage::makeList(const QString& name, void (StartPage::*chosen)(const QString&))
{
    auto* const list = new QTreeWidget;
    list->setAccessibleName(name);
    list->setColumnCount(2);
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setAllColumnsShowFocus(true);
    list->setTextElideMode(Qt::ElideMiddle);
    list->setItemDelegate(new LinkDelegate(list));
    list->viewport()->setCursor(Qt::PointingHandCursor);
    const auto choose = [this, chosen](const QTreeWidgetItem* item) {
        emit(this->*chosen)(item->data(0, Qt::UserRole).toString());
    };
    // Not `itemActivated`, which takes one click in some styles and two in others.
    connect(list, &QTreeWidget::itemClicked, this, choose);
    auto* const enter = new QShortcut(list);
    enter->setKeys({Qt::Key_Return, Qt::Key_Enter});
    enter->setContext(Qt::WidgetShortcut);
    connect(enter, &QShortcut::activated, this, [list, choose] {
        if (QTreeWidgetItem* const item = list->currentItem()) {
            choose(item);
        }
    });
    return list;
}

void StartPage::listRecentFiles()
{
    if (recent_ == nullptr) {
        return;
    }
    recent_->clear();
    for (const QString& path : settings_.recentFiles()) {
        const QFileInfo file(path);
        QTreeWidgetItem* const item = addLink(*recent_, file.fileName(), QDir::toNativeSeparators(file.path()), path);
        item->setToolTip(1, plainToolTip(item->text(1)));
    }
    recent_->setEnabled(recent_->topLevelItemCount() != 0);
    if (!recent_->isEnabled()) {
        addLink(*recent_, tr("None yet"), {}, {});
    }
}

} // namespace rowsmith
