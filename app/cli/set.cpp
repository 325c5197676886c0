#include "app/cli/save_options.h"
#include "core/bytes/error.h"
#include "core/table/keys.h"
#include "core/table/number_text.h"

#include <fmt/format.h>

namespace rowsmith::cli {
namespace {

class Set final : public Command {
public:
    Usage usage() override
    {
        return {"set",
                "Change cells of one row",
                {{"FILE", "", "A table", &path_},
                 {"ASSIGNMENT", "COLUMN=VALUE", "A cell and its new value, written as export writes it", &assignments_},
                 {"--id", "KEY", "The row that has this key", &id_},
                 {"--row", "N", "The row at this position, counted from 0", &row_},
                 saving_.outputOption(),
                 saving_.inPlaceOption(),
                 schemaOption(),
                 entryOption()},
                {"set Item2.tbl --id 42 maxStackCount=250 -o Item2.new.tbl",
                 "set arms_data.xlc --schema arms.yaml --row 3 attack=17 'name=Iron Sword' --in-place",
                 "set Western.nfmap --id 64,64,3,5 'height[8][8]=120.5' --in-place"}};
    }

    Status run() override
    {
        if (id_.has_value() == row_.has_value()) {
            throw Error("set needs either --id KEY or --row N");
        }
        saving_.require("set");
        TableFile file = open(path_);
        try {
            const std::size_t row = findRow(file.table());
            file.apply(file.prepare([&](EditBuilder& edit) {
                for (const std::string_view assignment : assignments_) {
                    const std::size_t equals = assignment.find('=');
                    if (equals == std::string_view::npos) {
                        throw Error(fmt::format("{} is not of the form COLUMN=VALUE", inQuotes(assignment)));
                    }
                    edit.setNamed(row, assignment.substr(0, equals), assignment.substr(equals + 1));
                    noteRounding(file.table().layout(), assignment.substr(0, equals), assignment.substr(equals + 1));
                }
            }));
        } catch (const Error& error) {
            throw error.in(path_);
        }
        saving_.save(file, path_);
        std::ranges::for_each(notes_, printLine);
        return Status::Done;
    }

private:
    void noteRounding(const Layout& layout, std::string_view name, std::string_view text)
    {
        const Block* const block = layout.elementNamed(name).first;
        const Column& column = block ? block->element : layout.columns()[layout.columnNamed(name)];
        if (column.kind == Kind::Float && isRoundedOnStoring(column, text)) {
            notes_.push_back(
                fmt::format("{}: {} is stored as {}", name, text, storedNumberText(column, parseNumber(column, text))));
        }
    }

    std::size_t findRow(const Table& table) const
    {
        try {
            return id_ ? onlyRowWithKey(table, *id_) : parseNumber({.size = 4}, row_.value_or(""));
        } catch (const Error& error) {
            throw error.at(id_ ? "--id" : "--row");
        }
    }

    static std::size_t onlyRowWithKey(const Table& table, const std::string& id)
    {
        const std::vector<std::size_t> rows = rowsWithKey(table, id);
        if (rows.size() > 1) {
            throw Error(fmt::format("rows {} and {} both have the id {}; pick one with --row", rows[0], rows[1], id));
        }
        if (rows.empty()) {
            throw Error("no row has the id " + id);
        }
        return rows.front();
    }

    std::string path_;
    std::vector<std::string> assignments_;
    std::optional<std::string> id_;
    std::optional<std::string> row_;
    SaveOptions saving_;
    std::vector<std::string> notes_;
};

} // namespace

std::unique_ptr<Command> setCommand()
{
    return std::make_unique<Set>();
}

} // namespace rowsmith::cli
