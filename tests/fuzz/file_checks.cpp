#include "tests/fuzz/file_checks.h"

#include "core/table/value_text.h"
#include "tests/fuzz/target.h"
#include "tests/support/property.h"
#include "tests/support/tables.h"

namespace rowsmith::fuzz {
namespace {

using test::require;

/// Work that a limit allows but that would slow the search is left out.
constexpr std::size_t mostVisits = 100;
constexpr std::uint64_t highestId = 20'000;

/// A `.tbl`'s lookup takes 4 bytes for each possible id.
bool needsLargeLookup(const Table& table)
{
    const std::uint64_t limit = table.layout().traits().keyLimit.value_or(0);
    return limit != 0 && std::ranges::any_of(table.order(), [&](RowId row) {
               const std::uint64_t id = table.layout().key()->bitsIn(table.rowWithId(row));
               return id > highestId && id < limit;
           });
}

void requireNamedBytes(const Image& image)
{
    for (std::size_t offset = 0; offset < image.size();) {
        const Place place = image.locate(offset);
        require(place.range.contains(offset) && place.range.end() <= image.size(), "a place holds its byte");
        require(!image.describe(place).empty(), "a place has a name");
        offset = std::max(place.range.end(), offset + image.size() / mostVisits);
    }
}

void requireTextGivesValues(const Table& table)
{
    const std::size_t width = table.columns().size();
    const std::size_t count = table.rowCount() * width;
    for (std::size_t number = 0; number < count; number += 1 + count / mostVisits) {
        const Cell cell{number / width, number % width};
        const Column& column = table.column(cell.column);
        require(fromText(table, column, cellText(table, cell)) == table.value(cell), "text gives back its value");
        displayText(table, column, table.value(cell));
    }
}

} // namespace

void requireFaithful(const TableFile& file)
{
    const Bytes bytes = file.source().content.bytes;
    require(file.encodeAfresh().flatten().bytes == bytes, "what decodes encodes to the same bytes");
    requireNamedBytes(file.originalImage());
    requireTextGivesValues(file.table());
    require(!file.facts().empty(), "a file has facts");
    bool fixed = false;
    for (const Problem& problem : file.findProblems()) {
        require(!placeOf(problem, file.table()).empty() && (problem.cell || problem.offset), "a problem has a place");
        if (problem.fix && !std::exchange(fixed, true)) {
            requireSaves(changed(file, problem.fix).value_or(file));
        }
    }
}

void requireSaves(const TableFile& file)
{
    if (!needsLargeLookup(file.table())) {
        file.verify(test::tightCopy(file.encode().flatten().bytes));
    }
}

std::optional<TableFile> changed(TableFile file, const Change& change)
{
    return unlessRefused([&] {
        file.apply(file.prepare(change));
        return file;
    });
}

std::vector<Change> someChanges(const Table& table, std::uint64_t salt)
{
    std::vector<Change> changes{
        [at = salt % (table.rowCount() + 1)](EditBuilder& edit) { edit.insertRows(at, 1); },
    };
    if (table.rowCount() == 0 || table.columns().empty()) {
        return changes;
    }
    const std::size_t row = (salt >> 8) % table.rowCount();
    const auto set = [&](std::size_t column, const char* text) {
        changes.emplace_back([=](EditBuilder& edit) { edit.setText({row, column}, text); });
    };
    changes.emplace_back([=](EditBuilder& edit) { edit.removeRows({&row, 1}); });
    set((salt >> 24) % table.columns().size(), "1");
    if (const std::vector<std::size_t>& strings = table.layout().stringColumns(); !strings.empty()) {
        set(strings[(salt >> 40) % strings.size()], "new \"text\"");
    }
    return changes;
}

} // namespace rowsmith::fuzz
