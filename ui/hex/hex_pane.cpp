#include "ui/hex/hex_pane.h"

#include "core/bytes/error.h"
#include "core/table/number_text.h"
#include "ui/common/dialogs.h"
#include "ui/models/count_of.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QScrollArea>

#include <fmt/format.h>

namespace rowsmith {
namespace {

QString whyReadOnly(const Image& image, const Place& place)
{
    if (!image.section(place.section).entry().empty()) {
        return HexPane::tr("Read-only here: open or replace the entry to change it.");
    }
    switch (place.part) {
    case Part::Pointer:
    case Part::Length:
        return HexPane::tr("Read-only: this is worked out from the cell's string on saving.");
    case Part::String:
        return HexPane::tr("Read-only: edit the string in the grid or the string pool.");
    case Part::Descriptor:
    case Part::Name:
        return HexPane::tr("Read-only: the game needs this to stay as it is.");
    case Part::Unknown:
        return HexPane::tr("Read-only: these bytes belong to no row, and are kept.");
    default:
        return HexPane::tr("Read-only: this is worked out on saving.");
    }
}

/// Where some of the file's bytes lie within their row, if one row holds them all.
std::optional<Range> spanInRow(const Image* image, Range bytes)
{
    const bool inFile = image != nullptr && bytes.size != 0 && bytes.end() <= image->size();
    const std::optional<std::size_t> row = inFile ? image->locate(bytes.start).row : std::nullopt;
    const std::optional<Range> whole = row ? image->findRow(*row) : std::nullopt;
    const bool inRow = whole && whole->contains(bytes.start) && bytes.end() <= whole->end();
    return inRow ? std::optional(Range{bytes.start - whole->start, bytes.size}) : std::nullopt;
}

/// Whether a byte of a row is new or was edited, or its string was.
bool isEdited(const Image& image, std::size_t offset, const Place& place)
{
    const Table& table = image.table();
    const bool ownString = place.part == Part::Pointer || (place.column && table.strings().isPrefixed());
    if (!place.row || (!place.rowOffset && !ownString)) {
        return false;
    }
    const RowId id = table.idAt(*place.row);
    const char* const original = table.originalRow(id);
    if (original == nullptr || !place.rowOffset) {
        return original == nullptr || table.isChanged(id, table.column(place.column.value_or(0)));
    }
    const Range within{*place.rowOffset + offset - place.range.start, 1};
    return table.bytesIn(table.rowWithId(id), within) != table.bytesIn(original, within);
}

} // namespace

HexPane::HexPane(QWidget* parent)
    : Pane(parent), view_(new ByteView), offset_(new QLineEdit), name_(new SteadyLabel("byteName", true)),
      detail_(new SteadyLabel("byteDetail", true)), inspector_(new ByteInspector), callout_(new Callout(this))
{
    view_->setAccessibleName(tr("Bytes"));
    view_->setTypingGuard([this](std::size_t offset) { return mayTypeAt(offset); });
    setFocusProxy(view_);
    auto* const layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(view_, 1);
    layout->addWidget(makeSidebar());
    connect(view_, &ByteView::cursorMoved, this, &HexPane::pick);
    connect(view_, &ByteView::typed, this, &HexPane::overwrite);
    connect(offset_, &QLineEdit::returnPressed, this, &HexPane::goToTypedOffset);
}

QWidget* HexPane::makeSidebar()
{
    offset_->setPlaceholderText(tr("Go to offset: 1a0 in hex, or #416"));
    offset_->setAccessibleName(tr("Go to offset"));
    QFont bold = font();
    bold.setBold(true);
    name_->setFont(bold);

    auto* const content = new QWidget;
    auto* const layout = new QVBoxLayout(content);
    layout->setContentsMargins(8, 4, 6, 0);
    layout->setSpacing(3);
    layout->addWidget(offset_);
    layout->addWidget(name_);
    layout->addWidget(detail_);
    layout->addWidget(inspector_);
    inspector_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    layout->addStretch();

    auto* const sidebar = new QScrollArea;
    sidebar->setFrameShape(QFrame::NoFrame);
    sidebar->setFocusPolicy(Qt::NoFocus);
    sidebar->setWidgetResizable(true);
    sidebar->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    sidebar->setWidget(content);
    sidebar->setFixedWidth(inspector_->sizeHint().width() + 28);
    return sidebar;
}

void HexPane::askForOffset()
{
    offset_->setFocus();
    offset_->selectAll();
}

bool HexPane::finishEditing()
{
    view_->stopTyping(false);
    return true;
}

void HexPane::documentChanged()
{
    callout_->hide();
    if (document()) {
        connect(selection(), &Selection::relocated, this, &HexPane::showImage);
        whenOthersPick([this] { followSelection(true); });
    }
    view_->select(0, {});
    view_->setContent({});
    showImage();
}

void HexPane::showImage()
{
    const Image* const image = document() ? document()->image() : nullptr;
    if (image == nullptr) {
        describeCursor();
        return;
    }
    const bool first = !view_->content();
    view_->setContent(wholeImage(
        *image, [image = *image](std::size_t offset, const Place& place) { return isEdited(image, offset, place); }));
    followSelection(first || selection()->cursor() != view_->cursorOffset());
}

void HexPane::followSelection(bool reveal)
{
    callout_->hide();
    const std::optional<std::size_t> cursor = selection()->cursor();
    view_->select(cursor.value_or(view_->cursorOffset()), selection()->bytes().value_or(Range()));
    if (cursor && reveal) {
        view_->reveal(*cursor);
    }
    describeCursor();
}

void HexPane::describeCursor()
{
    const std::optional<ByteContent>& content = view_->content();
    if (!content) {
        name_->setText({});
        detail_->setText({});
        inspector_->setBytes({});
        return;
    }
    const Image& image = content->image;
    const std::size_t offset = view_->cursorOffset();
    const Place place = image.locate(offset);
    name_->setText(oneLine(image.describe(place)));
    const QString extent = place.range == view_->selected() || view_->selected().size <= 1
                               ? tr("byte %1 of %2").arg(offset - place.range.start + 1).arg(place.range.size)
                               : tr("%1 selected").arg(countOf(view_->selected().size, Noun::Byte));
    detail_->setText(tr("Offset %1 · %2\n%3")
                         .arg(hexOffset(offset), extent,
                              place.rowOffset ? tr("Type hex digits to change it.") : whyReadOnly(image, place)));
    inspector_->setBytes(image.bytes({offset, std::min<std::size_t>(8, image.size() - offset)}));
}

void HexPane::pick(std::size_t offset, bool extending)
{
    callout_->hide();
    selection()->pickByte(offset, this);
    if (!extending) {
        view_->select(offset, selection()->bytes().value_or(Range()));
    }
    selection()->setSpan(spanInRow(document()->image(), view_->selected()));
    describeCursor();
}

void HexPane::goToTypedOffset()
{
    try {
        const std::size_t size = document()->currentImage().size();
        const QString text = offset_->text().trimmed();
        const QString prefix = text.startsWith(u'#') || text.startsWith("0x", Qt::CaseInsensitive) ? "" : "0x";
        const std::uint64_t offset =
            parseNumber({.size = 8}, (prefix + text.mid(text.startsWith(u'#') ? 1 : 0)).toStdString());
        if (offset >= size) {
            throw Error(fmt::format("the last byte is at {:#x}", size - 1));
        }
        view_->setFocus();
        view_->moveCursor(offset);
    } catch (const Error& error) {
        callout_->showBeside(*offset_, offset_->rect(), asSentence(error.what()));
    }
}

bool HexPane::mayTypeAt(std::size_t offset)
{
    try {
        const Image& image = document()->currentImage();
        // Waiting for the image may have moved the cursor with its cell.
        if (offset != view_->cursorOffset()) {
            return false;
        }
        const Place place = image.locate(offset);
        if (!place.rowOffset) {
            explain(offset, whyReadOnly(image, place));
        }
        return place.rowOffset.has_value();
    } catch (const Error& error) {
        explain(offset, error.what());
        return false;
    }
}

void HexPane::overwrite(std::size_t offset, char byte)
{
    try {
        const Place place = document()->currentImage().locate(offset);
        document()->edit(tr("edit of a byte"), [&](EditBuilder& edit) {
            edit.setBytes(place.row.value_or(0), place.rowOffset.value_or(0) + offset - place.range.start, {&byte, 1});
        });
        view_->moveCursor(offset + 1);
    } catch (const Error& error) {
        view_->stopTyping(true);
        explain(offset, asSentence(qString(error.cause())) + tr(" Press Esc or move the cursor to type again."));
    }
}

void HexPane::explain(std::size_t offset, const QString& reason)
{
    callout_->showBeside(*view_->viewport(), view_->rectOf(offset), asSentence(reason));
}

} // namespace rowsmith
