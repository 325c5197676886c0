#include "ui/models/block_model.h"

#include "core/bytes/error.h"
#include "core/query/clipboard.h"
#include "core/table/number_text.h"
#include "ui/models/cell_roles.h"
#include "ui/models/qt_text.h"

namespace rowsmith {

void BlockModel::show(Document* document, std::optional<RowId> id, std::size_t blockIndex)
{
    if (document_) {
        document_->disconnect(this);
    }
    document_ = document;
    id_ = id;
    blockIndex_ = blockIndex;
    if (document) {
        connect(document, &Document::edited, this, &BlockModel::refresh);
    }
    refresh();
}

void BlockModel::refresh()
{
    std::string bytes;
    std::string original;
    if (document_ && id_ && blockIndex_ < document_->table().layout().blocks().size() &&
        document_->table().rowOf(*id_)) {
        const Table& table = document_->table();
        bytes = table.blockIn(table.rowWithId(*id_), block());
        original = table.originalRow(*id_) ? table.blockIn(table.originalRow(*id_), block()) : Bytes();
    }
    const int side = bytes.empty() ? 0 : static_cast<int>(block().side);
    const bool resized = side != side_;
    if (resized) {
        beginResetModel();
    }
    side_ = side;
    bytes_ = std::move(bytes);
    original_ = std::move(original);
    if (resized) {
        endResetModel();
    } else if (side != 0) {
        emit dataChanged(index(0, 0), index(side - 1, side - 1));
    }
}

std::size_t BlockModel::numberOf(const QModelIndex& index) const
{
    return static_cast<std::size_t>(index.row()) * block().side + static_cast<std::size_t>(index.column());
}

std::size_t BlockModel::rowOffsetOf(const QModelIndex& index) const
{
    return block().offset + numberOf(index) * block().element.size;
}

QModelIndex BlockModel::indexAt(std::size_t rowOffset) const
{
    if (side_ == 0 || !block().range().contains(rowOffset)) {
        return {};
    }
    const auto number = static_cast<int>((rowOffset - block().offset) / block().element.size);
    return index(number / side_, number % side_);
}

QString BlockModel::textOf(std::uint64_t bits) const
{
    return qString(storedNumberText(block().element, bits));
}

QVariant BlockModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || !document_) {
        return {};
    }
    const std::size_t number = numberOf(index);
    const std::uint64_t bits = block().bitsIn(bytes_, number);
    const bool changed = !original_.empty() && block().bitsIn(original_, number) != bits;
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return textOf(bits);
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | Qt::AlignRight).toInt();
    case Qt::ToolTipRole:
        return plainToolTip(
            qString(block().nameOf(number)) + " = " + textOf(bits) +
            (changed ? u'\n' + tr("Was: %1").arg(textOf(block().bitsIn(original_, number))) : QString()));
    case MarkRole:
        if (original_.empty()) {
            return static_cast<int>(CellMark::Added);
        }
        return static_cast<int>(changed ? CellMark::Changed : CellMark::None);
    case RefusalRole:
        return refusal_;
    default:
        return {};
    }
}

QVariant BlockModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const
{
    return role == Qt::DisplayRole ? QString::number(section) : QVariant();
}

Qt::ItemFlags BlockModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index) | (index.isValid() ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool BlockModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    return role == Qt::EditRole && index.isValid() && setAll({index}, value.toString());
}

bool BlockModel::setAll(const QModelIndexList& indexes, const QString& text)
{
    if (indexes.isEmpty() ||
        !write(indexes, [&](std::size_t) { return parseNumber(block().element, text.toStdString()); })) {
        return false;
    }
    const QString stored = data(indexes.front(), Qt::DisplayRole).toString();
    if (isRoundedOnStoring(block().element, text.toStdString())) {
        emit rounded(text.trimmed(), stored);
    }
    return true;
}

bool BlockModel::revertAll(const QModelIndexList& indexes)
{
    return original_.empty() || write(indexes, [&](std::size_t number) { return block().bitsIn(original_, number); });
}

bool BlockModel::paste(const QItemSelection& selection, const QString& text)
{
    const auto range = [](int start, int size) {
        return Range{static_cast<std::size_t>(start), static_cast<std::size_t>(size)};
    };
    Areas areas;
    for (const QItemSelectionRange& part : selection) {
        areas.push_back({range(part.top(), part.height()), range(part.left(), part.width())});
    }
    const std::string cells = text.toStdString();
    if (areas.empty() || !replaceBytes([&] { return pasteIntoBlock(block(), bytes_, areas, cells); })) {
        return false;
    }
    if (block().element.kind == Kind::Float) {
        // Doubles keep the numbers as they were copied.
        const Block wide{.element = {.kind = Kind::Float, .size = 8}, .side = block().side};
        const std::string copied = pasteIntoBlock(wide, std::string(wide.range().size, '\0'), areas, cells);
        for (std::size_t number = 0; number < wide.count(); ++number) {
            if (const std::string exact = numberText(wide.element, wide.bitsIn(copied, number));
                isRoundedOnStoring(block().element, exact)) {
                emit rounded(qString(exact), textOf(block().bitsIn(bytes_, number)));
                break;
            }
        }
    }
    return true;
}

bool BlockModel::write(const QModelIndexList& indexes, const std::function<std::uint64_t(std::size_t)>& bitsFor)
{
    return replaceBytes([&] {
        std::string bytes = bytes_;
        const std::size_t size = block().element.size;
        for (const QModelIndex& index : indexes) {
            storeNumber(&bytes[numberOf(index) * size], size, bitsFor(numberOf(index)));
        }
        return bytes;
    });
}

bool BlockModel::replaceBytes(const std::function<std::string()>& newBytes)
{
    try {
        const std::string bytes = newBytes();
        document_->edit(tr("edit of %1").arg(qString(block().title).toLower()), [&](EditBuilder& edit) {
            edit.setBlock(edit.draft().rowOf(id_.value_or(0)).value_or(0), block(), bytes);
        });
        return true;
    } catch (const Error& error) {
        refusal_ = qString(error.cause());
        return false;
    }
}

} // namespace rowsmith
