#include "core/workspace/baseline.h"

#include <QFileInfo>

namespace rowsmith {

std::vector<FolderProblem> problemsOfFile(const QString& path, TableFile file)
{
    const TableId id = TableId::of(path, file.source().entry);
    const auto whole = std::make_shared<const HeldTable>(id, std::move(file));
    std::vector<TablePtr> tables{whole};
    std::ranges::copy(whole->entries(), std::back_inserter(tables));
    std::vector<FolderProblem> problems;
    for (const TablePtr& table : tables) {
        for (const Problem& problem : table->problems()) {
            problems.push_back({table->id(), table, problem});
        }
    }
    return problems;
}

Baseline::Baseline(const QString& path) : isFolder_(QFileInfo(path).isDir())
{
    const auto add = [this](const QString& name, const FolderProblem& found) {
        if (found.problem.severity == Problem::Severity::Warning) {
            warnings_[subjectOf(name, found)] = found.dangling ? found.dangling->values : std::vector<std::uint64_t>();
        }
    };
    if (!isFolder_) {
        for (const FolderProblem& found : problemsOfFile(path, TableFile::open(path))) {
            add({}, found);
        }
        return;
    }
    const Workspace workspace = Workspace::ofFolder(path);
    for (const FolderProblem& found : ProblemFinder().find(workspace)) {
        add(workspace.listing().find(found.id)->name(), found);
    }
}

Baseline::Subject Baseline::subjectOf(const QString& name, const FolderProblem& warning) const
{
    // Offsets and row numbers shift with any edit, so a cell is known by its row's key.
    const Table& table = warning.table->table();
    const std::optional<Cell>& cell = warning.problem.cell;
    std::string what = cell ? table.column(cell->column).name : "";
    if (!warning.dangling) {
        what += '\n' + (cell ? keyText(table, cell->row) : "") + '\n' + warning.problem.cause;
    }
    return {isFolder_ ? name.toLower() : QString(), warning.id.entry, std::move(what)};
}

std::optional<std::vector<std::uint64_t>> Baseline::novelty(const QString& name, const FolderProblem& warning) const
{
    const auto known = warnings_.find(subjectOf(name, warning));
    std::vector<std::uint64_t> values = warning.dangling ? warning.dangling->values : std::vector<std::uint64_t>();
    if (known == warnings_.end()) {
        return values;
    }
    std::erase_if(values, [&](std::uint64_t value) { return std::ranges::binary_search(known->second, value); });
    return values.empty() ? std::nullopt : std::optional(values);
}

} // namespace rowsmith
