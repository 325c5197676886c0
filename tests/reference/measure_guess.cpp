// Measures how many columns `guessFields` recovers, from a folder of tables whose true columns it is not shown, and
// from made-up packed rows. docs/schemas.md gives the figures.

#include "core/formats/registry.h"
#include "core/formats/table_file.h"
#include "core/schema/bundled_schemas.h"
#include "core/schema/guess.h"
#include "core/schema/schema_layout.h"

#include <fmt/format.h>

#include <random>

namespace rowsmith {
namespace {

/// The sign is left out, since a `.tbl` does not record it.
std::string shapeOf(const Column& column)
{
    return column.isInteger() ? fmt::format("int{}", column.width()) : column.typeName();
}

class Score {
public:
    void add(const Table& table)
    {
        if (table.rowCount() == 0) {
            return;
        }
        const Bytes rows(table.originalRow(0), table.rowCount() * table.stride());
        const std::vector<Column> guessed = guessFields(rows, table.stride(), PoolView::of(table));
        for (const Column& column : table.columns()) {
            const Bytes first = table.bytesIn(table.row(0), column.range());
            const auto differs = [&](RowId id) { return table.bytesIn(table.rowWithId(id), column.range()) != first; };
            if (std::ranges::any_of(table.order(), differs)) {
                const auto found = std::ranges::find(guessed, column.offset, &Column::offset);
                ++outcomes_[shapeOf(column)][found == guessed.end() ? "no field" : shapeOf(*found)];
            }
        }
    }

    void print(std::string_view title) const
    {
        std::size_t right = 0;
        std::size_t all = 0;
        std::string details;
        for (const auto& [truth, guesses] : outcomes_) {
            details += fmt::format("  {} taken for", truth);
            for (const auto& [guess, count] : guesses) {
                details += fmt::format("  {}: {}", guess, count);
                right += guess == truth ? count : 0;
                all += count;
            }
            details += '\n';
        }
        fmt::print("{}: {} of {} columns, {:.1f}%\n{}", title, right, all,
                   100.0 * static_cast<double>(right) / static_cast<double>(std::max<std::size_t>(all, 1)), details);
    }

private:
    std::map<std::string, std::map<std::string, std::size_t>> outcomes_;
};

/// Each column draws a ceiling and a share of zeros, and then its values evenly below the ceiling.
Table withMadeUpRows(const Layout& layout, std::mt19937_64& dice)
{
    constexpr std::size_t count = 300;
    constexpr std::array<std::uint64_t, 5> byteCeilings{4, 10, 30, 101, 256};
    constexpr std::array<std::uint64_t, 5> wideCeilings{100, 500, 1'000, 5'000, 30'000};
    std::string rows(count * layout.stride(), '\0');
    for (const Column& column : layout.columns()) {
        const std::uint64_t drawn = (column.size == 1 ? byteCeilings : wideCeilings).at(dice() % 5);
        const std::uint64_t ceiling = column.kind == Kind::Boolean ? 2 : drawn;
        const std::uint64_t zerosInTen = column.unnamed && dice() % 2 == 0 ? 10 : dice() % 10;
        for (std::size_t row = 0; row < count; ++row) {
            const std::uint64_t value = dice() % ceiling - (column.kind == Kind::Signed ? ceiling / 4 : 0);
            storeNumber(&rows[row * layout.stride() + column.offset], column.size,
                        dice() % 10 < zerosInTen ? 0 : value);
        }
    }
    return {layout, Blob::holding(std::move(rows))};
}

void measure(const QString& folder)
{
    std::array<Score, 2> halves;
    Score whole;
    std::size_t index = 0;
    for (const QString& path : expandFolders({folder})) {
        const Table table = TableFile::open(path).table();
        halves.at(index++ % 2).add(table);
        whole.add(table);
    }
    halves[0].print("Tuning half (the 1st, 3rd… file by name)");
    halves[1].print("Held-out half");
    whole.print("All files");

    Score packed;
    std::mt19937_64 dice(1);
    for (const BundledSchema& bundled : bundledSchemas()) {
        const Schema& schema = *parsedSchema(bundled);
        for (int round = 0; round < 10 && !schema.fields.empty(); ++round) {
            packed.add(withMadeUpRows(layOut(schema, schema.rowSize.value_or(0), {}), dice));
        }
    }
    packed.print("Made-up rows in the bundled layouts");
}

} // namespace
} // namespace rowsmith

int main(int argc, char** argv)
{
    try {
        if (argc != 2) {
            throw rowsmith::Error("usage: rowsmith-measure-guess FOLDER");
        }
        rowsmith::measure(QString::fromLocal8Bit(argv[1]));
        return 0;
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        std::fputs("\n", stderr);
        return 2;
    }
}
