#include "core/workspace/problems.h"

#include "core/bytes/parallel.h"
#include "core/table/number_text.h"

#include <fmt/format.h>

namespace rowsmith {
namespace {

FolderProblem problemOf(const TablePtr& table, Dangling group, const std::string& target)
{
    Problem problem{.severity = Problem::Severity::Warning,
                    .cell = Cell{group.rows.front(), group.column},
                    .cause = fmt::format("{} {} to what {} lacks: {}", counted(group.rows.size(), "cell"),
                                         group.rows.size() == 1 ? "refers" : "refer", target,
                                         exampleValues(table->table().column(group.column), group.values))};
    return {table->id(), table, std::move(problem), std::make_shared<const Dangling>(std::move(group))};
}

void putMostUrgentFirst(std::vector<FolderProblem>& problems)
{
    std::ranges::stable_sort(
        problems, {}, [](const FolderProblem& found) { return std::pair(!found.isNew(), found.problem.severity); });
}

} // namespace

std::string exampleValues(const Column& column, std::span<const std::uint64_t> values)
{
    constexpr std::size_t most = 5;
    std::vector<std::string> texts;
    for (const std::uint64_t bits : values.first(std::min(most, values.size()))) {
        texts.push_back(numberText(column, bits));
    }
    return fmt::format("{}{}", fmt::join(texts, ", "),
                       values.size() > most ? fmt::format(" and {} more", withThousands(values.size() - most)) : "");
}

std::string FolderProblem::place() const
{
    if (!table) {
        return {};
    }
    return (id.entry.empty() ? "" : "entry " + id.entry + ", ") +
           (dangling ? table->table().column(dangling->column).name : placeOf(problem, table->table()));
}

void ProblemFinder::bringUpToDate(KnownTable& known, const Workspace& workspace, const TablePtr& table)
{
    std::map<std::size_t, KnownColumn> columns;
    std::vector<CheckedReference> stale;
    std::vector<TablePtr> targets;
    for (const Reference& reference : referencesOf(workspace, *table)) {
        const TablePtr target = targetOf(workspace, reference);
        if (!target) {
            continue;
        }
        const auto before = known.columns.find(reference.column);
        if (known.table == table && before != known.columns.end() && before->second.checked.rows == target->rows()) {
            columns.insert(*before);
        } else {
            stale.push_back({reference, target->rows(), target->openedRows()});
            targets.push_back(target);
        }
    }
    std::vector<std::vector<Dangling>> found = findDangling(table->table(), stale);
    for (std::size_t index = 0; index < stale.size(); ++index) {
        KnownColumn& column = columns[stale[index].reference.column];
        column.checked = stale[index];
        for (Dangling& group : found[index]) {
            column.problems.push_back(problemOf(table, std::move(group), targets[index]->name()));
        }
    }
    known = {table, std::move(columns)};
}

std::vector<FolderProblem> ProblemFinder::find(const Workspace& workspace, std::span<const TablePtr> tables,
                                               const std::stop_token& stop)
{
    const std::scoped_lock lock(mutex_);
    std::map<TableId, KnownTable> wanted;
    for (const TablePtr& table : tables) {
        wanted.insert(known_.extract(table->id()));
        wanted.try_emplace(table->id());
    }
    known_ = std::move(wanted);
    forEachPiece(tables.size(), 1, [&](Range index) {
        throwIfCancelled(stop);
        const TablePtr& table = tables[index.start];
        table->problems();
        bringUpToDate(known_.at(table->id()), workspace, table);
    });
    std::vector<FolderProblem> problems;
    for (const TablePtr& table : tables) {
        for (const Problem& problem : table->problems()) {
            problems.push_back({table->id(), table, problem});
        }
        for (const auto& [index, column] : known_.at(table->id()).columns) {
            std::ranges::copy(column.problems, std::back_inserter(problems));
        }
    }
    putMostUrgentFirst(problems);
    return problems;
}

std::vector<FolderProblem> ProblemFinder::find(const Workspace& workspace, const std::stop_token& stop)
{
    const Workspace::Contents contents = workspace.loadAll(stop);
    std::vector<FolderProblem> problems;
    for (const auto& [file, error] : contents.failures) {
        const std::string place = error.place().empty() ? "" : error.place() + ": ";
        problems.push_back({file->id(), nullptr, {.cause = place + error.cause()}});
    }
    std::ranges::move(find(workspace, contents.tables, stop), std::back_inserter(problems));
    putMostUrgentFirst(problems);
    return problems;
}

} // namespace rowsmith
