#include "core/query/find.h"

#include "core/bytes/parallel.h"

#include <atomic>
#include <mutex>

namespace rowsmith {
namespace {

/// Looks through a sheet a row at a time. Each thread needs its own copy.
class RowSearch {
public:
    /// `alsoAsShown` tries names and display forms too, which cannot be replaced in.
    RowSearch(const Sheet& sheet, const Areas& areas, const TextPattern& pattern, bool alsoAsShown)
        : sheet_(sheet), matcher_(sheet.table, pattern)
    {
        for (const Area& area : pattern.text.isEmpty() && !pattern.wholeCell ? Areas() : areas) {
            Stretch& stretch = stretches_.emplace_back(Stretch{area.rows});
            for (std::size_t place = area.columns.start; place < area.columns.end(); ++place) {
                if (const Column& column = sheet.table.column(sheet.columns[place]); matcher_.mayMatch(column)) {
                    stretch.columns.emplace_back(place, &column);
                }
                Column shown = shownColumn(sheet.table, sheet.columns[place], sheet.forms);
                if (alsoAsShown && shown.isInteger() && (shown.names || shown.flagNames || shown.show != Show::Plain)) {
                    stretch.reformed.emplace_back(place, std::move(shown));
                }
            }
        }
    }

    CellMatcher& matcher() { return matcher_; }
    /// How many rows are worth giving to a thread.
    std::size_t grain() const { return 262'144 / (sheet_.columns.size() + 16); }

    /// Calls `visit` with the sheet's column of each cell of the row that matches, in no set order.
    template <typename Visit>
    void forEachMatch(std::size_t row, Visit visit)
    {
        sheet_.table.prefetchStrings(sheet_.ids(), row);
        const char* const bytes = sheet_.table.rowWithId(sheet_.ids()[row]);
        for (const Stretch& stretch : stretches_) {
            if (!stretch.rows.contains(row)) {
                continue;
            }
            for (const auto& [place, column] : stretch.columns) {
                if (matcher_.matches(*column, bytes)) {
                    visit(place);
                }
            }
            for (const auto& [place, column] : stretch.reformed) {
                if (matcher_.matchesAsShown(column, bytes)) {
                    visit(place);
                }
            }
        }
    }

private:
    struct Stretch {
        Range rows;
        std::vector<std::pair<std::size_t, const Column*>> columns;
        std::vector<std::pair<std::size_t, Column>> reformed;
    };

    const Sheet& sheet_;
    CellMatcher matcher_;
    std::vector<Stretch> stretches_;
};

} // namespace

std::optional<Cell> findCell(const Sheet& sheet, const Areas& areas, const TextPattern& pattern,
                             std::optional<Cell> from, FindDirection direction, const std::stop_token& stop)
{
    const RowSearch model(sheet, areas, pattern, true);
    const std::size_t height = sheet.ids().size();
    const std::size_t width = sheet.columns.size();
    const std::size_t total = height * width;
    if (total == 0) {
        return std::nullopt;
    }
    // Cells are numbered in the order of the search, so that both directions are the same walk.
    const bool backwards = direction == FindDirection::Previous;
    const auto turned = [&](std::size_t index, std::size_t count) { return backwards ? count - 1 - index : index; };
    const std::size_t first = from ? (turned(from->row * width + from->column, total) + 1) % total : 0;

    std::atomic<std::size_t> nearest = total;
    std::mutex mutex;
    forEachPiece(height, model.grain() + 1, [&](Range steps) {
        throwIfCancelled(stop);
        std::optional<RowSearch> search;
        for (std::size_t step = steps.start; step < steps.end() && step * width < nearest + width; ++step) {
            const std::size_t row = turned((first / width + step) % height, height);
            (search ? *search : search.emplace(model)).forEachMatch(row, [&](std::size_t column) {
                const std::scoped_lock lock(mutex);
                nearest = std::min(nearest.load(), (turned(row * width + column, total) + total - first) % total);
            });
        }
    });
    const std::size_t found = turned((first + nearest) % total, total);
    return nearest == total ? std::nullopt : std::optional(Cell{found / width, found % width});
}

std::size_t replaceInCells(EditBuilder& edit, const Sheet& sheet, const Areas& areas, const TextPattern& pattern,
                           const QString& replacement, const std::stop_token& stop)
{
    const RowSearch model(sheet, areas, pattern, false);
    // Part of "true" or "false" is no value, so a letter that they hold must not refuse the rest.
    const bool takesBooleans = pattern.wholeCell || pattern.text.compare(u"true", Qt::CaseInsensitive) == 0 ||
                               pattern.text.compare(u"false", Qt::CaseInsensitive) == 0;
    const TableCells cells(sheet);
    std::size_t count = 0;
    forEachPieceInTurn(sheet.ids().size(), model.grain() + 1, [&](Range rows) {
        throwIfCancelled(stop);
        RowSearch search = model;
        // The new texts one after another, and where each cell's ends.
        std::string texts;
        std::vector<std::pair<Cell, std::size_t>> ends;
        for (std::size_t row = rows.start; row < rows.end(); ++row) {
            search.forEachMatch(row, [&](std::size_t place) {
                const Cell cell = cells.at(row, place);
                if (const Column& column = sheet.table.column(cell.column);
                    !column.derived && (column.kind != Kind::Boolean || takesBooleans)) {
                    texts += search.matcher().replaced(column, sheet.table.row(cell.row), replacement);
                    ends.emplace_back(cell, texts.size());
                }
            });
        }
        return [&edit, &count, texts = std::move(texts), ends = std::move(ends)] {
            std::size_t start = 0;
            for (const auto& [cell, end] : ends) {
                edit.setText(cell, std::string_view(texts).substr(start, end - start));
                start = end;
            }
            count += ends.size();
        };
    });
    return count;
}

} // namespace rowsmith
