#include "ui/models/diff_line_model.h"

#include "ui/models/qt_text.h"

namespace rowsmith {
namespace {

std::size_t cellLinesOf(const FileDifference& difference)
{
    return difference.cells ? difference.cells->lineCount() : 0;
}

QString subjectOf(const DiffLine& line)
{
    switch (line.what) {
    case DiffLine::What::RowAdded:
        return DiffLineModel::tr("(added)");
    case DiffLine::What::RowRemoved:
        return DiffLineModel::tr("(removed)");
    case DiffLine::What::RowMoved:
        return DiffLineModel::tr("(moved)");
    default:
        return oneLine(line.name);
    }
}

} // namespace

DiffLineModel::DiffLineModel(QObject* parent)
    : LineListModel({tr("Table"), tr("Row"), tr("Column"), tr("Old"), tr("New")}, parent)
{
}

void DiffLineModel::setDifferences(std::vector<FileDifference> differences)
{
    setLines(0, {});
    differences_ = std::move(differences);
    firstLines_.clear();
    std::size_t count = 0;
    for (const FileDifference& difference : differences_) {
        firstLines_.push_back(std::exchange(count, count + std::max<std::size_t>(1, cellLinesOf(difference))));
    }
    setLines(count, [this](std::size_t row, int field) { return textAt(row, field); });
}

QString DiffLineModel::summary() const
{
    if (differences_.size() == 1) {
        return oneLine(differences_.front().summary);
    }
    return differences_.empty() ? tr("no cell differs") : tr("%L1 files or entries differ").arg(differences_.size());
}

QString DiffLineModel::textAt(std::size_t row, int field) const
{
    const auto first = std::prev(std::ranges::upper_bound(firstLines_, row));
    const FileDifference& difference = differences_[static_cast<std::size_t>(first - firstLines_.begin())];
    if (field == TableField) {
        return oneLine(difference.name.text());
    }
    if (cellLinesOf(difference) == 0) {
        return field == NewField ? oneLine(difference.summary) : QString();
    }
    const DiffLine line = difference.cells->line(row - *first);
    switch (field) {
    case RowField:
        return oneLine(line.key);
    case ColumnField:
        return subjectOf(line);
    default:
        return oneLine(field == OldField ? line.oldText : line.newText);
    }
}

} // namespace rowsmith
