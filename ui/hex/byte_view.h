#pragma once

#include "ui/hex/byte_painter.h"

#include <QAbstractScrollArea>

namespace rowsmith {

/// A scrolling hex dump with a cursor and a selection. It reads only the bytes in view.
class ByteView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit ByteView(QWidget* parent = nullptr);

    /// Keeps the cursor and the scroll position where it can.
    void setContent(std::optional<ByteContent> content);
    const std::optional<ByteContent>& content() const { return content_; }
    /// Asked at each key whether the byte at a position may be typed over. Without it, none may.
    void setTypingGuard(std::function<bool(std::size_t)> mayType) { mayType_ = std::move(mayType); }
    /// Drops half a byte that was typed. If `untilMoved`, digits are then ignored until the user moves the cursor,
    /// so that those meant for the next byte do not land on this one.
    void stopTyping(bool untilMoved);
    /// Takes the line length of another view, and scrolls with it.
    void follow(ByteView& leader);

    std::size_t cursorOffset() const { return cursor_; }
    Range selected() const { return selected_; }
    /// These emit nothing.
    void select(std::size_t cursor, Range selected);
    void reveal(std::size_t position);
    /// In the viewport.
    QRect rectOf(std::size_t position) const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

public slots:
    void copy();
    void copyAsText();
    /// As the user would.
    void moveCursor(std::size_t position, bool extending = false);

signals:
    /// By the user. While `extending`, the selection is theirs and should be left alone.
    void cursorMoved(std::size_t position, bool extending);
    /// The receiver moves the cursor on if it takes the byte.
    void typed(std::size_t position, char byte);
    void lineLayoutChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    std::size_t size() const { return content_ ? content_->size : 0; }
    std::size_t perLine() const { return static_cast<std::size_t>(geometry_.bytesPerLine()); }
    std::size_t firstShown() const;
    int wholeLinesShown() const;
    std::size_t positionAt(QPointF point) const;
    QRectF rectOf(std::size_t position, HexGeometry::Area area) const;
    std::optional<std::ptrdiff_t> stepFor(const QKeyEvent& event) const;
    void type(QChar character);
    void copyWith(const std::function<QString(Bytes)>& asText);
    void layOutLines();
    void paintCursor(QPainter& painter) const;

    BytePainter painter_;
    HexGeometry geometry_;
    const ByteView* leader_ = nullptr;
    std::optional<ByteContent> content_;
    std::function<bool(std::size_t)> mayType_;
    std::size_t cursor_ = 0;
    std::size_t anchor_ = 0;
    Range selected_;
    HexGeometry::Area area_ = HexGeometry::Area::Hex;
    /// The first of a byte's two digits. The byte changes only with the second, as one edit.
    std::optional<int> pendingDigit_;
    bool halted_ = false;
};

} // namespace rowsmith
