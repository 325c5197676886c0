#include "core/query/clipboard.h"

#include "core/exchange/delimited.h"
#include "core/exchange/records.h"
#include "core/exchange/row_formatter.h"
#include "core/exchange/spreadsheet_cells.h"
#include "core/query/fill.h"

#include <fmt/format.h>

namespace rowsmith {
namespace {

/// The items that any area covers along one of its sides, in order.
template <typename Item>
std::vector<Item> covered(std::span<const Item> items, const Areas& areas, Range Area::* side)
{
    std::vector<Range> ranges;
    std::ranges::transform(areas, std::back_inserter(ranges), side);
    std::ranges::sort(ranges, {}, &Range::start);
    std::vector<Item> result;
    std::size_t end = 0;
    for (const Range& range : ranges) {
        const std::size_t start = std::max(end, range.start);
        end = std::max(end, range.end());
        std::ranges::copy(items.subspan(start, end - start), std::back_inserter(result));
    }
    return result;
}

std::vector<std::string_view> clipboardLines(std::string_view tsv)
{
    std::vector<std::string_view> lines;
    for (const char lineEnd = lineEndOf(tsv); !tsv.empty();) {
        lines.push_back(takeRecord(tsv, {'\t'}, lineEnd));
    }
    if (lines.empty()) {
        throw Error("the clipboard holds no text");
    }
    return lines;
}

class Paster {
public:
    Paster(EditBuilder& edit, const Sheet& sheet, std::string_view text)
        : edit_(edit), sheet_(sheet), cells_(sheet), lines_(clipboardLines(text)),
          width_(reader_.read(lines_.front()).size())
    {
        while (width_ > 1 && lines_.back().empty()) {
            lines_.pop_back();
        }
    }

    /// Gives a selected area the size that will be written, and adds the rows that it lacks.
    void makeRoom(Area& area)
    {
        area.rows.size = area.rows.size % lines_.size() == 0 ? area.rows.size : lines_.size();
        area.columns.size = area.columns.size % width_ == 0 ? area.columns.size : width_;
        if (area.columns.end() > sheet_.columns.size()) {
            throw Error(fmt::format("the clipboard has {}, but there is room for only {}", counted(width_, "column"),
                                    withThousands(sheet_.columns.size() - area.columns.start)));
        }
        const std::size_t rowCount = edit_.draft().rowCount();
        if (const std::size_t present = sheet_.ids().size() + rowCount - sheet_.table.rowCount();
            area.rows.end() > present) {
            edit_.insertRows(rowCount, area.rows.end() - present);
        }
    }

    void paste(const Area& area, SpreadsheetCells& texts, const std::stop_token& stop)
    {
        for (std::size_t down = 0; down < area.rows.size; ++down) {
            throwIfCancelled(stop);
            const std::size_t line = down % lines_.size();
            const std::span<const std::string_view> fields = reader_.read(lines_[line]);
            if (fields.size() != width_) {
                throw Error(fmt::format("line {} of the clipboard has {}, but the first has {}", line + 1,
                                        counted(fields.size(), "cell"), withThousands(width_)));
            }
            for (std::size_t across = 0; across < area.columns.size; ++across) {
                pasteCell(cells_.at(area.rows.start + down, area.columns.start + across), fields[across % width_],
                          texts);
            }
        }
    }

private:
    void pasteCell(Cell cell, std::string_view field, SpreadsheetCells& texts)
    {
        const Table& draft = edit_.draft();
        const Column& column = draft.column(cell.column);
        try {
            edit_.setUnlessSame(cell, field.empty() ? blankValue(column) : texts.value(draft, column, field));
        } catch (const Error& error) {
            throw error.at(draft.nameOf(cell));
        }
    }

    EditBuilder& edit_;
    const Sheet& sheet_;
    TableCells cells_;

    std::vector<std::string_view> lines_;
    FieldReader reader_{Dialect{'\t'}};
    std::size_t width_;
};

} // namespace

std::string copyCells(const Sheet& sheet, const Areas& areas, const std::stop_token& stop)
{
    const std::vector<RowId> ids = covered(sheet.ids(), areas, &Area::rows);
    const std::vector<std::size_t> columns = covered(std::span(sheet.columns), areas, &Area::columns);
    std::size_t selected = 0;
    for (const Area& area : areas) {
        selected += area.rows.size * area.columns.size;
    }
    if (selected < ids.size() * columns.size()) {
        throw Error("parts of a selection can be copied together only if they have the same rows or the same columns");
    }
    std::string text;
    RowFormatter(sheet.table, columns).writeRows(ids, [&](Bytes lines) {
        throwIfCancelled(stop);
        text += lines;
    });
    if (selected == 1) {
        text.pop_back();
    }
    return text;
}

Areas pasteCells(EditBuilder& edit, const Sheet& sheet, Areas areas, std::string_view text, const std::stop_token& stop)
{
    return pasteCopiedCells(edit, sheet, std::move(areas), withStrayQuotesQuoted(text), stop);
}

Areas pasteCopiedCells(EditBuilder& edit, const Sheet& sheet, Areas areas, std::string_view text,
                       const std::stop_token& stop)
{
    if (areas.empty()) {
        areas.push_back({{sheet.ids().size(), 1}, {0, 1}});
    }
    Paster paster(edit, sheet, text);
    for (Area& area : areas) {
        paster.makeRoom(area);
    }
    SpreadsheetCells::read(true, [&](SpreadsheetCells& texts) {
        for (const Area& area : areas) {
            paster.paste(area, texts, stop);
        }
    });
    return areas;
}

std::string pasteIntoBlock(const Block& block, Bytes bytes, Areas areas, std::string_view text)
{
    std::vector<Column> columns(block.side, block.element);
    for (std::size_t index = 0; index < columns.size(); ++index) {
        columns[index].name = fmt::format("column {}", index);
        columns[index].offset = index * block.element.size;
    }
    const Table table(Layout(std::move(columns), block.side * block.element.size), Blob::holding(std::string(bytes)));
    EditBuilder edit(table);
    pasteCells(edit, Sheet::whole(table), std::move(areas), text);
    if (const std::size_t beyond = edit.draft().rowCount() - block.side; beyond != 0) {
        throw Error(fmt::format("the clipboard has {} more than there is room for", counted(beyond, "row")));
    }
    std::string pasted;
    for (std::size_t row = 0; row < block.side; ++row) {
        pasted.append(edit.draft().row(row), table.stride());
    }
    return pasted;
}

} // namespace rowsmith
