#include "core/workspace/search.h"

#include "core/table/number_text.h"
#include "core/workspace/collect.h"
#include "core/workspace/references.h"

#include <QFileInfo>

namespace rowsmith {
namespace {

/// What makes a cell of one column a hit.
struct ColumnTest {
    std::size_t index;
    const Column* column;
    std::optional<std::uint64_t> equalBits;
    /// Text ids, ascending.
    std::span<const std::uint64_t> matchingIds;

    bool passesNumber(const char* row) const
    {
        const std::uint64_t bits = column->bitsIn(row);
        return bits == equalBits || (!matchingIds.empty() && !Reference::isBlank(*column, bits) &&
                                     std::ranges::binary_search(matchingIds, bits));
    }
};

class FolderSearch {
public:
    FolderSearch(const Workspace& workspace, const TextPattern& pattern, const std::stop_token& stop)
        : workspace_(workspace), pattern_(pattern), stop_(stop), text_(pattern.text.trimmed().toStdString()),
          mayBeNumber_(text_.find_first_of("0123456789") < 3)
    {
    }

    /// Other tables need these, and they are the largest files, so they get every core first.
    void searchTexts()
    {
        const QString language = workspace_.language();
        for (const FilePtr& file : workspace_.listing().textFiles()) {
            const bool isShown = QFileInfo(file->name()).completeBaseName().compare(language, Qt::CaseInsensitive) == 0;
            if (const TablePtr texts = isShown ? workspace_.soundTable(file->id()) : nullptr) {
                SearchedTexts searched{hitsIn(texts)};
                for (const Cell& cell : searched.hits.cells) {
                    if (texts->table().column(cell.column).kind == Kind::String) {
                        searched.ids.push_back(numberOfRow(texts->table(), cell.row));
                    }
                }
                std::ranges::sort(searched.ids);
                texts_.emplace(texts->id(), std::move(searched));
            }
        }
    }

    Hits hitsIn(const TablePtr& held) const
    {
        if (const auto searched = texts_.find(held->id()); searched != texts_.end()) {
            return searched->second.hits;
        }
        Hits hits{held};
        const Table& table = held->table();
        const std::vector<ColumnTest> tests = testsFor(hits);
        if (tests.empty()) {
            return hits;
        }
        hits.cells = collectInOrder<Cell>(table.rowCount(), stop_, [&](Range rows, std::vector<Cell>& found) {
            CellMatcher matcher(table, pattern_);
            for (std::size_t row = rows.start; row < rows.end(); ++row) {
                const char* const bytes = table.row(row);
                for (const ColumnTest& test : tests) {
                    if (test.column->kind == Kind::String ? matcher.matches(*test.column, bytes)
                                                          : test.passesNumber(bytes)) {
                        found.push_back({row, test.index});
                    }
                }
            }
        });
        return hits;
    }

private:
    struct SearchedTexts {
        Hits hits;
        std::vector<std::uint64_t> ids;
    };

    /// Also notes the table's text ids in `hits`.
    std::vector<ColumnTest> testsFor(Hits& hits) const
    {
        const Table& table = hits.table->table();
        std::vector<ColumnTest> tests;
        tests.reserve(table.columns().size());
        for (std::size_t index = 0; index < table.columns().size(); ++index) {
            tests.push_back({index, &table.column(index), bitsEqualToPattern(table.column(index))});
        }
        for (const Reference& reference :
             texts_.empty() ? std::vector<Reference>() : referencesOf(workspace_, *hits.table)) {
            if (const auto searched = texts_.find(reference.target); reference.isText && searched != texts_.end()) {
                tests[reference.column].matchingIds = searched->second.ids;
                hits.texts = searched->second.hits.table;
                hits.textColumns.push_back(reference.column);
            }
        }
        std::erase_if(tests, [](const ColumnTest& test) {
            return test.column->kind != Kind::String && !test.equalBits && test.matchingIds.empty();
        });
        return tests;
    }

    std::optional<std::uint64_t> bitsEqualToPattern(const Column& column) const
    {
        const bool isFloat = column.kind == Kind::Float;
        if (pattern_.regex || !(isFloat || column.isInteger()) || !(mayBeNumber_ || column.names)) {
            return std::nullopt;
        }
        try {
            return isFloat && isRoundedOnStoring(column, text_) ? std::nullopt
                                                                : std::optional(parseNumber(column, text_));
        } catch (const Error&) {
            return std::nullopt;
        }
    }

    const Workspace& workspace_;
    const TextPattern& pattern_;
    const std::stop_token& stop_;
    std::string text_;
    /// It has a digit where a number has its first. This spares most searches an Error for every column.
    bool mayBeNumber_;
    std::map<TableId, SearchedTexts> texts_;
};

std::vector<Error> damagedTextsFor(const Workspace& workspace, const TableId& table)
{
    try {
        if (const auto texts = workspace.table(table)->file().format().refersByName
                                   ? workspace.textsFor(table, workspace.language())
                                   : std::nullopt) {
            workspace.requireTable(*texts);
        }
        return {};
    } catch (const Error& error) {
        return {error};
    }
}

/// Passes on the hits of files that finish in any order, as soon as those before them have.
class HitQueue {
public:
    HitQueue(std::size_t files, const HitSink& sink) : waiting_(files), sink_(sink) {}

    void finish(std::size_t file, std::vector<Hits> tables)
    {
        const std::scoped_lock lock(mutex_);
        waiting_[file] = {true, std::move(tables)};
        for (; next_ < waiting_.size() && waiting_[next_].first; ++next_) {
            for (Hits& hits : std::exchange(waiting_[next_].second, {})) {
                if (!hits.cells.empty()) {
                    sink_(std::move(hits));
                }
            }
        }
    }

private:
    std::mutex mutex_;
    std::vector<std::pair<bool, std::vector<Hits>>> waiting_;
    std::size_t next_ = 0;
    const HitSink& sink_;
};

} // namespace

std::vector<Error> searchFolder(const Workspace& workspace, const TextPattern& pattern, const HitSink& found,
                                const std::optional<TableId>& only, const std::stop_token& stop)
{
    if (pattern.text.isEmpty()) {
        throw Error("there is nothing to search for");
    }
    if (pattern.regex) {
        compileRegex(pattern);
    }
    FolderSearch search(workspace, pattern, stop);
    std::vector<TableId> files;
    if (only) {
        files.push_back(*only);
    } else {
        std::ranges::transform(workspace.files(), std::back_inserter(files), &FolderFile::id);
    }
    if (!only || std::ranges::any_of(referencesOf(workspace, *workspace.table(*only)), &Reference::isText)) {
        search.searchTexts();
    }
    HitQueue queue(files.size(), found);
    forEachPiece(files.size(), 1, [&](Range file) {
        throwIfCancelled(stop);
        std::vector<Hits> tables;
        for (const TablePtr& table : workspace.readableTablesIn(files[file.start])) {
            tables.push_back(search.hitsIn(table));
        }
        queue.finish(file.start, std::move(tables));
    });
    return only ? damagedTextsFor(workspace, *only) : workspace.loadAll(stop).unread();
}

} // namespace rowsmith
