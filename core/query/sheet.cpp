#include "core/query/sheet.h"

#include <numeric>

namespace rowsmith {

Column shownColumn(const Table& table, std::size_t column, const ShownForms& forms)
{
    Column shown = table.column(column);
    if (const auto form = forms.find(column); form != forms.end() && shown.isInteger()) {
        shown.show = form->second;
    }
    shown.takesNegative = shown.show == Show::Signed;
    return shown;
}

Sheet Sheet::whole(const Table& table)
{
    Sheet sheet{table, table.orderList(), std::vector<std::size_t>(table.columns().size())};
    std::iota(sheet.columns.begin(), sheet.columns.end(), std::size_t{0});
    return sheet;
}

Areas allCells(const Sheet& sheet)
{
    if (sheet.rows.isEmpty() || sheet.columns.empty()) {
        return {};
    }
    return {{{0, sheet.ids().size()}, {0, sheet.columns.size()}}};
}

} // namespace rowsmith
