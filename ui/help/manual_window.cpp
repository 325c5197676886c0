#include "ui/help/manual_window.h"

#include <QBoxLayout>
#include <QFile>
#include <QListWidget>
#include <QRegularExpression>
#include <QScreen>

namespace rowsmith {

void ManualWindow::open(QWidget& owner, const QString& path)
{
    auto* manual = owner.findChild<ManualWindow*>();
    if (manual == nullptr) {
        manual = new ManualWindow(owner);
    }
    manual->show();
    manual->raise();
    manual->activateWindow();
    if (!path.isEmpty() || manual->view_->source().isEmpty()) {
        manual->view_->setSource(ManualView::urlOf(path.isEmpty() ? "docs/tour.md" : path));
    }
}

ManualWindow::ManualWindow(QWidget& owner) : QDialog(&owner, Qt::Window), view_(new ManualView)
{
    setWindowTitle(tr("Manual"));
    const int line = fontMetrics().height();
    auto* const pages = new QListWidget;
    pages->setAccessibleName(tr("Contents"));
    pages->setFrameShape(QFrame::NoFrame);
    pages->setFixedWidth(13 * line);
    QFile readme(":/README.md");
    readme.open(QFile::ReadOnly);
    const QRegularExpression entry(R"(\n\| \[(.+?)\]\((.+?)\))");
    for (const QRegularExpressionMatch& match : entry.globalMatch(QString::fromUtf8(readme.readAll()))) {
        auto* const item = new QListWidgetItem(match.captured(1), pages);
        item->setData(Qt::UserRole, ManualView::urlOf(match.captured(2)));
        item->setSizeHint({0, line * 8 / 5});
    }
    connect(pages, &QListWidget::currentItemChanged, view_,
            [this](const QListWidgetItem* item) { view_->setSource(item->data(Qt::UserRole).toUrl()); });
    connect(view_, &QTextBrowser::sourceChanged, pages, [pages](const QUrl& url) {
        const QSignalBlocker quiet(pages);
        for (int row = 0; row < pages->count(); ++row) {
            if (pages->item(row)->data(Qt::UserRole).toUrl().path() == url.path()) {
                pages->setCurrentRow(row);
            }
        }
    });

    auto* const layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    layout->addWidget(pages);
    layout->addWidget(view_);
    view_->setFocus();
    resize(QSize(70 * line, 54 * line).boundedTo(screen()->availableSize() * 0.9));
}

} // namespace rowsmith
