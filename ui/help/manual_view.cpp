#include "ui/help/manual_view.h"

#include "ui/common/colours.h"
#include "ui/common/highlighting.h"

#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace rowsmith {
namespace {

/// The name by which links in Markdown know a heading.
QString anchorOf(const QString& heading)
{
    return heading.toLower().remove(QRegularExpression("[^\\w -]")).replace(u' ', u'-');
}

void typesetText(const QTextBlock& block, const QPalette& palette)
{
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        QTextCharFormat format;
        if (range.format.isAnchor()) {
            format.setForeground(colours::mix(palette.color(QPalette::Link), palette.color(QPalette::Text), 0.3F));
            format.setFontUnderline(true);
        }
        if (range.format.fontFixedPitch() || block.blockFormat().hasProperty(QTextFormat::BlockCodeFence)) {
            format.setFontFamilies(fixedFont().families());
        }
        if (range.start == 0 && block.blockFormat().headingLevel() != 0) {
            format.setAnchor(true);
            format.setAnchorNames({anchorOf(block.text())});
        }
        QTextCursor cursor(block);
        cursor.setPosition(block.position() + range.start);
        cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(format);
    }
}

} // namespace

ManualView::ManualView()
{
    setAccessibleName(tr("Page"));
    setFrameShape(NoFrame);
    document()->setDocumentMargin(fontMetrics().height() * 1.5);
    connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& url) {
        typeset();
        scrollToAnchor(url.fragment());
    });
}

void ManualView::doSetSource(const QUrl& url, QTextDocument::ResourceType /*type*/)
{
    QTextBrowser::doSetSource(source().resolved(url), QTextDocument::MarkdownResource);
}

QVariant ManualView::loadResource(int type, const QUrl& name)
{
    QVariant resource = QTextBrowser::loadResource(type, name);
    if (type != QTextDocument::ImageResource) {
        return resource;
    }
    const double room =
        viewport()->width() - 2 * document()->documentMargin() - 2 * verticalScrollBar()->sizeHint().width();
    QImage image = QImage::fromData(resource.toByteArray())
                       .scaledToWidth(static_cast<int>(room * devicePixelRatio()), Qt::SmoothTransformation);
    image.setDevicePixelRatio(devicePixelRatio());
    return image;
}

/// Qt's Markdown has no anchors, and sets everything tight.
void ManualView::typeset()
{
    const int line = fontMetrics().height();
    QTextCursor all(document());
    all.beginEditBlock();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        if (format.hasProperty(QTextFormat::BlockCodeFence)) {
            format.setBackground(palette().alternateBase());
            format.setNonBreakableLines(false);
        } else if (cursor.currentTable() == nullptr) {
            format.setTopMargin(format.headingLevel() > 1 ? line * 1.3 : line * 0.6);
            format.setBottomMargin(line * 0.6);
        }
        cursor.setBlockFormat(format);
        typesetText(block, palette());
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* const table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(palette().mid());
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setCellPadding(line * 0.3);
            format.setTopMargin(line * 0.6);
            format.setBottomMargin(line * 0.6);
            table->setFormat(format);
        }
    }
    all.endEditBlock();
}

} // namespace rowsmith
