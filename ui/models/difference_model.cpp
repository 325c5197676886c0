#include "ui/models/difference_model.h"

#include "core/table/number_text.h"
#include "core/table/value_text.h"
#include "ui/models/qt_text.h"

#include <QScopedValueRollback>

#include <algorithm>

namespace rowsmith {
namespace {

/// The value that differing bytes belong to, where one number or string holds them all; else the bytes.
QString valueOf(const Image& image, Range bytes, bool wholeItem)
{
    if (bytes.size == 0) {
        return {};
    }
    const Table& table = image.table();
    const Place place = image.locate(bytes.start);
    if (place.string && place.part != Part::Length && bytes.end() <= place.range.end()) {
        return oneLine('"' + table.strings().encoding().text(image.pool()->stored(*place.string)) + '"');
    }
    if (!wholeItem && bytes.end() <= place.range.end()) {
        if (place.part != Part::Length && place.row && place.column && table.column(*place.column).bitCount == 0) {
            return oneLine(displayText(table, table.column(*place.column), table.value({*place.row, *place.column})));
        }
        if (const Block* const block = table.layout().blockAt(place.rowOffset.value_or(0))) {
            return qString(numberText(block->element, block->bitsIn(image.bytes(place.range), 0)));
        }
        if ((place.part == Part::Header || place.part == Part::Length) && place.range.size <= 8) {
            return QString::number(loadNumber(image.bytes(place.range).data(), place.range.size));
        }
    }
    constexpr std::size_t longest = 16;
    return qString(toHex(image.bytes({bytes.start, std::min(bytes.size, longest)}), ' ')) +
           (bytes.size > longest ? " …" : "");
}

} // namespace

DifferenceModel::DifferenceModel(QObject* parent)
    : LineListModel({tr("Offset"), tr("Difference"), tr("Was"), tr("Now")}, parent)
{
}

void DifferenceModel::setComparison(std::shared_ptr<const ByteComparison> comparison)
{
    next_.reset();
    setLines(0, [this](std::size_t row, int column) { return textOf(differences_[row], column); });
    comparison_ = std::move(comparison);
    differences_.clear();
    next_ = comparison_ ? comparison_->nextDifference(0) : std::nullopt;
    fetchMore({});
}

std::optional<int> DifferenceModel::rowAt(std::size_t position)
{
    if (next_ && next_->positions.start <= position) {
        fetchMore({});
    }
    const auto found = std::ranges::upper_bound(
        differences_, position, {}, [](const Difference& difference) { return difference.positions.end(); });
    const bool listed = found != differences_.end() && found->positions.contains(position);
    return listed ? std::optional(static_cast<int>(found - differences_.begin())) : std::nullopt;
}

bool DifferenceModel::canFetchMore(const QModelIndex& parent) const
{
    return !parent.isValid() && next_.has_value() && !fetching_;
}

void DifferenceModel::fetchMore(const QModelIndex& parent)
{
    constexpr std::size_t batch = 1'000;
    if (!canFetchMore(parent)) {
        return;
    }
    const QScopedValueRollback fetching(fetching_, true);
    std::size_t count = 0;
    for (; next_ && count < batch; ++count) {
        differences_.push_back(*next_);
        next_ = comparison_->nextDifference(differences_.back().positions.end());
    }
    appendLines(count);
}

QString DifferenceModel::textOf(const Difference& difference, int column) const
{
    const bool oneSided = difference.left.size == 0 || difference.right.size == 0;
    switch (column) {
    case 0:
        return hexOffset((difference.right.size == 0 ? difference.left : difference.right).start);
    case 1:
        return oneLine(difference.name);
    case 2:
        return valueOf(comparison_->image(Side::Left), difference.left, oneSided);
    default:
        return valueOf(comparison_->image(Side::Right), difference.right, oneSided);
    }
}

} // namespace rowsmith
