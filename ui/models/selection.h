#pragma once

#include "ui/models/document.h"

namespace rowsmith {

/// The one thing that the grid, the hex pane and the pool inspector all point at.
/// A pane picks it in its own terms; the rest read it in theirs.
class Selection : public QObject {
    Q_OBJECT

public:
    explicit Selection(Document& document, QObject* parent = nullptr);

    /// `picker` is told apart in `moved`, so that a pane does not follow itself.
    void pickCell(RowId id, std::optional<std::size_t> column, const QObject* picker);
    /// One of a row's own bytes, such as a sample's. See Place::rowOffset.
    void pickRowByte(RowId id, std::size_t rowOffset, const QObject* picker);
    void pickByte(std::size_t offset, const QObject* picker);
    void pickString(std::size_t entry, const QObject* picker);

    /// The bytes within a row that are selected, if they lie together.
    void setSpan(std::optional<Range> span);
    std::optional<Range> span() const { return span_; }

    std::optional<RowId> rowId() const { return id_; }
    std::optional<std::size_t> column() const { return column_; }
    std::optional<std::size_t> rowOffset() const { return rowOffset_; }
    /// In the document's image.
    std::optional<Range> bytes() const { return bytes_; }
    std::optional<std::size_t> cursor() const { return cursor_; }
    std::optional<std::size_t> string() const { return string_; }

signals:
    void moved(const QObject* picker);
    /// The same thing is picked, but the document's image is new, so it may lie elsewhere.
    void relocated();
    void spanChanged();

private:
    enum class Picked : std::uint8_t { Cell, Byte, String };

    void pick(Picked picked, const QObject* picker);
    void resolve();
    void takePlace(const Image& image, std::size_t offset);

    Document& document_;
    Picked picked_ = Picked::Cell;
    std::optional<RowId> id_;
    std::optional<std::size_t> column_;
    std::optional<std::size_t> rowOffset_;
    std::optional<Range> bytes_;
    std::optional<std::size_t> cursor_;
    std::optional<std::size_t> string_;
    std::optional<Range> span_;
};

} // namespace rowsmith
