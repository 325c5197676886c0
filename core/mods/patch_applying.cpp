#include "core/mods/patch_applying.h"

#include "core/mods/patch_rows.h"
#include "core/table/keys.h"
#include "core/table/value_text.h"

#include <fmt/format.h>

#include <set>

namespace rowsmith {
namespace {

/// One table's lines, decided against one state of the table.
class PatchStep {
public:
    PatchStep(TablePatch patch, std::string path, const Table& table, const PatchOptions& options,
              const std::stop_token& stop)
        : patch_(std::move(patch)), path_(std::move(path)), options_(options), rows_(patch_, table, stop)
    {
        if (rows_.isApplied()) {
            return;
        }
        for (const PatchLine* line : rows_.withoutColumn()) {
            if (line->verb == PatchLine::Verb::Set) {
                report(Mismatch::What::ColumnMissing, *line, "the table has no such column");
            }
        }
        numberNewRows();
        findRemovableRows();
        for (const PatchRow& row : rows_.all()) {
            throwIfCancelled(stop);
            decide(row);
        }
        rearrangement_ = rows_.rearrangement([&](const PatchRow& row, bool asAnchor) {
            if (added_.contains(&row)) {
                return added_.at(&row);
            }
            const bool acts = row.does(PatchLine::Verb::Move) || removed_.contains(row.row);
            return asAnchor || (acts && !row.does(PatchLine::Verb::Add)) ? row.row : noRow;
        });
        // A new row that is named by its position has that already.
        if (!added_.empty() && hasFixedPosition(*added_.begin()->first)) {
            rearrangement_.placings.clear();
        }
        std::ranges::stable_sort(mismatches_, {}, &Mismatch::line);
    }

    const std::vector<Mismatch>& mismatches() const { return mismatches_; }

    void make(EditBuilder& edit) const
    {
        edit.takeLiterally();
        if (!added_.empty()) {
            edit.appendRows(added_.size());
        }
        for (const auto& [source, row, values] : writes_) {
            try {
                if (const auto& key = source->key; key && added_.contains(source)) {
                    writeKey(edit, row, *key);
                }
                writeSlots(edit, row, values);
            } catch (const Error& error) {
                throw Error(error.cause()).at(fmt::format("line {}", source->line->number));
            }
        }
        rearrangement_.make(edit);
    }

private:
    struct Write {
        const PatchRow* source;
        std::uint32_t row;
        std::vector<SlotValue> values;
    };

    const Table& table() const { return rows_.table(); }
    bool hasFixedPosition(const PatchRow& row) const
    {
        return row.name.by == RowName::By::Position && table().layout().traits().referencedByPosition;
    }

    static void writeKey(EditBuilder& edit, std::size_t row, const Value& key)
    {
        const Layout& layout = edit.draft().layout();
        if (layout.traits().keyWidth == 1) {
            edit.set({row, layout.traits().key.value_or(0)}, key);
        } else {
            edit.setBytes(row, layout.key()->offset, std::get<std::string>(key));
        }
    }

    void report(Mismatch::What what, const PatchLine& line, std::string cause)
    {
        mismatches_.push_back({what, patch_.name, path_, line.number, line.row.text(), line.column, std::move(cause)});
    }

    void numberNewRows()
    {
        std::vector<const PatchRow*> rows;
        for (const PatchRow& row : rows_.all()) {
            if (row.does(PatchLine::Verb::Add) && row.row == noRow) {
                rows.push_back(&row);
            }
        }
        std::ranges::stable_sort(rows, {},
                                 [&](const PatchRow* row) { return hasFixedPosition(*row) ? row->name.number : 0; });
        for (const PatchRow* row : rows) {
            const std::size_t next = table().rowCount() + added_.size();
            if (hasFixedPosition(*row) && row->name.number != next) {
                report(Mismatch::What::RowInTheWay, *row->action, fmt::format("a new row would be row {}", next));
            } else {
                added_.emplace(row, static_cast<std::uint32_t>(next));
            }
        }
    }

    /// Rows that go by position can only leave from the end.
    void findRemovableRows()
    {
        std::map<std::uint32_t, const PatchRow*, std::greater<>> rows;
        for (const PatchRow& row : rows_.all()) {
            if (row.does(PatchLine::Verb::Remove) && row.row != noRow) {
                rows.emplace(row.row, &row);
            }
        }
        for (const auto& [number, row] : rows) {
            if (hasFixedPosition(*row) && number + removed_.size() + 1 != table().rowCount() + added_.size()) {
                report(Mismatch::What::RowInTheWay, *row->action, "removing it would shift the rows after it");
            } else {
                removed_.insert(number);
            }
        }
    }

    /// A table with no key still has as many rows as before a patch that takes some away.
    bool isYetToShrink() const
    {
        const auto count = [&](PatchLine::Verb verb) {
            return std::ranges::count(patch_.lines, verb, &PatchLine::verb);
        };
        return patch_.rowCount == table().rowCount() && count(PatchLine::Verb::Remove) > count(PatchLine::Verb::Add);
    }

    void decide(const PatchRow& row)
    {
        if (added_.contains(&row)) {
            Write& write = writes_.emplace_back(Write{&row, added_.at(&row)});
            for (const PatchCell& cell : row.cells) {
                write.values.push_back({cell.slot, cell.after});
            }
        } else if (row.does(PatchLine::Verb::Add)) {
            if (row.row != noRow && !rows_.isAsAdded(row, row.row)) {
                report(Mismatch::What::RowInTheWay, *row.action, "the table has another row there already");
            }
        } else if (row.row != noRow) {
            decideCells(row);
        } else if (!row.cells.empty() || row.does(PatchLine::Verb::Move) || (row.action && row.isAmbiguous)) {
            report(Mismatch::What::RowMissing, row.cells.empty() ? *row.action : *row.cells.front().line,
                   row.isAmbiguous ? "the row has moved, and cannot be told from others" : "the table has no such row");
        } else if (row.does(PatchLine::Verb::Remove) && isYetToShrink()) {
            report(Mismatch::What::RowMissing, *row.action,
                   "the row to remove has changed, and cannot be told from others");
        }
    }

    bool willHaveBlock(const PatchRow& row, std::size_t block) const
    {
        const auto givesIt = [&](const PatchCell& cell) {
            return cell.slot->part == Slot::Part::Block && cell.slot->owner == block &&
                   cell.after != cell.slot->blank();
        };
        return !table().blockIn(table().row(row.row), table().layout().blocks()[block]).empty() ||
               std::ranges::any_of(row.cells, givesIt);
    }

    void decideCells(const PatchRow& row)
    {
        Write write{&row, row.row};
        for (const auto& [line, slot, before, after] : row.cells) {
            if (slot->part == Slot::Part::Sample && !willHaveBlock(row, slot->owner)) {
                report(Mismatch::What::ColumnMissing, *line, "the row has no such block");
                continue;
            }
            const Value held = slot->valueIn(table(), table().row(row.row));
            const bool matches = held == after || held == before.value_or(held);
            if (!matches) {
                const auto shown = [&, type = &slot->type](const Value& value) {
                    const std::string text = toText(table(), *type, value);
                    return type->isNumeric() ? text : inQuotes(text);
                };
                report(Mismatch::What::OldValue, *line,
                       fmt::format("holds {} where the patch expects {}, to make it {}", shown(held),
                                   shown(before.value_or(held)), shown(after)));
            }
            if (held != after && (matches || !options_.keepsChangedCells)) {
                write.values.push_back({slot, after});
            }
        }
        writes_.push_back(std::move(write));
    }

    TablePatch patch_;
    std::string path_;
    PatchOptions options_;
    PatchRows rows_;
    std::map<const PatchRow*, std::uint32_t> added_;
    std::set<std::uint32_t> removed_;
    std::vector<Write> writes_;
    Rearrangement rearrangement_;
    std::vector<Mismatch> mismatches_;
};

} // namespace

std::string Mismatch::text() const
{
    return fmt::format("{}{}line {}: {}, row {}{}{}: {}", patchPath, patchPath.empty() ? "" : ": ", line, table.text(),
                       row, column.empty() ? "" : ", ", column, cause);
}

std::vector<PatchedTable> applyPatches(std::span<const Patch> patches, const TableProvider& provide,
                                       const PatchOptions& options, const std::stop_token& stop)
{
    std::vector<PatchedTable> tables;
    for (const Patch& patch : patches) {
        for (const TablePatch& lines : patch.tables) {
            try {
                auto table = std::ranges::find(tables, lines.name, &PatchedTable::name);
                const bool isFirst = table == tables.end();
                if (isFirst) {
                    const TableFile file = provide(lines.name);
                    if (!file.requireSound().holdsTable()) {
                        throw Error(lines.name.text() +
                                    (file.isPack() ? " is a pack, and no entry is named" : " is no table"));
                    }
                    table = tables.insert(table, {lines.name, file, {}, file});
                }
                const auto step =
                    std::make_shared<const PatchStep>(lines, patch.path, table->after.table(), options, stop);
                table->change = [step](EditBuilder& edit) { step->make(edit); };
                table->after.apply(table->after.prepare(table->change));
                if (!isFirst) {
                    table->change = TableDiff(table->after.table(), table->before.table(), stop).revertAll();
                }
                std::ranges::copy(step->mismatches(), std::back_inserter(table->mismatches));
            } catch (const Error& error) {
                const bool namesLine = error.file().empty() && error.place().starts_with("line ");
                throw(namesLine ? error : Error(error.what()).at(fmt::format("line {}", lines.number))).in(patch.path);
            }
        }
    }
    return tables;
}

} // namespace rowsmith
