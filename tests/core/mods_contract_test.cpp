// What diffs, patches, merges and stored edits must do for every format, checked on the files in specimens/.

#include "core/compare/baseline.h"
#include "core/mods/merge.h"
#include "core/mods/patch_applying.h"
#include "core/mods/patch_making.h"
#include "core/recovery/stored_edits.h"
#include "core/table/keys.h"
#include "tests/core/specimens/specimen.h"
#include "tests/support/expectations.h"
#include "tests/support/modelled_file.h"
#include "tests/support/property.h"
#include "tests/support/tables.h"

#include <set>

namespace rowsmith::test {

class ModsContractTest : public QObject {
    Q_OBJECT

    struct Subject {
        Specimen specimen;
        bool movesRows;
        TableFile file;
    };

    const Subject& subject() const
    {
        QFETCH_GLOBAL(const std::size_t, index);
        return subjects_[index];
    }
    const TableFile& base() const { return subject().file; }

    bool holds(const std::function<void()>& property) const
    {
        return holdsForAll(property, base().table().layout().blocks().empty() ? 3 : 12);
    }

    TableFile edited() const
    {
        ModelledFile file(base(), subject().specimen.refusesSomeEdits, subject().movesRows);
        file.editManyTimes();
        return file.file();
    }

    /// It shares no row ids or handles with the base.
    static TableFile saved(const TableFile& file)
    {
        return TableFile({tightCopy(encoded(file)), file.source().name, file.source().schema});
    }

    /// A faulty row can be kept but not made again, so a format that has them may refuse. It may not go wrong.
    void requireGives(const std::function<TableFile()>& make, const TableFile& wanted, const std::string& what) const
    {
        std::optional<TableFile> made;
        const std::string error = errorOf([&] { made = make(); });
        require(made || subject().specimen.refusesSomeEdits, what + ": " + error);
        // No patch can say which copy of a repeated grid a cell is in.
        if (made && subject().specimen.refusesSomeEdits && base().table().layout().traits().terrain) {
            require(std::ranges::is_permutation(modelOf(made->table()), modelOf(wanted.table())), "the cells: " + what);
        } else if (made) {
            require(modelOf(saved(*made).table()) == modelOf(saved(wanted).table()), "the rows: " + what);
            require(subject().specimen.keepsPool || encoded(*made) == encoded(wanted), "the bytes: " + what);
        }
    }

    static TableFile patched(const TableFile& file, const std::string& text)
    {
        const Patch patch = parsePatch(text);
        const PatchedTable table = applyPatches({&patch, 1}, [&](const TableName& /*name*/) { return file; }).at(0);
        require(table.mismatches.empty(), table.mismatches.empty() ? "" : table.mismatches[0].text() + '\n' + text);
        return table.after;
    }

    static TableFile merged(const TableFile& base, const TableFile& ours, const TableFile& theirs)
    {
        const Merge merge(base, ours, theirs);
        require(merge.conflicts().empty(), "there is no conflict");
        return merge.result();
    }

    static TableFile changed(TableFile file, const Change& how)
    {
        change(file, how);
        return file;
    }

    std::vector<Subject> subjects_;

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<std::size_t>("index");
        for (const FormatSpecimens& format : specimenRegistry()) {
            for (const Specimen& specimen : format.make()) {
                QTest::newRow(specimen.name.c_str()) << subjects_.size();
                subjects_.push_back(
                    {specimen, format.movesRows, decoded(specimen.name, specimen.bytes, specimen.schema)});
            }
        }
    }

    void aPatchGivesTheModAndAgainChangesNothing()
    {
        QVERIFY(holds([&] {
            const TableFile mod = saved(edited());
            const std::string text = patchText({.tables = {makeTablePatch({"a"}, base().table(), mod.table())}});
            require(patchText(parsePatch(text)) == text, "a patch reads back as it was written");
            requireGives([&] { return patched(base(), text); }, mod, "patching gives the mod\n" + text);
            requireGives([&] { return patched(mod, text); }, mod, "patching again changes nothing\n" + text);
        }));
    }

    void storedEditsGiveTheSameTableAndCanBeUndone()
    {
        QVERIFY(holds([&] {
            const TableFile mod = edited();
            TableFile again = saved(base());
            const Edit edit = loadEdits(again.table(), storeEdits(mod.table()));
            again.apply(edit);
            require(modelOf(again.table()) == modelOf(mod.table()), "the rows are the same");
            again.verify(tightCopy(encoded(again)));
            require(subject().specimen.keepsPool || encoded(again) == encoded(mod), "the bytes are the same");
            again.revert(edit);
            require(encoded(again) == subject().specimen.bytes, "undo gives the original");
        }));
    }

    void aMergeWithOneSideUnchangedGivesTheOther()
    {
        QVERIFY(holds([&] {
            const TableFile mod = saved(edited());
            requireGives([&] { return merged(base(), base(), mod); }, mod, "theirs is taken");
            requireGives([&] { return merged(base(), mod, base()); }, mod, "ours is kept");
        }));
    }

    void editsToDifferentCellsMergeInEitherOrder()
    {
        const Table& table = base().table();
        const RowTraits& traits = table.layout().traits();
        // With no key, a row is known by the half of its cells that stay.
        const bool isKeyless = pairingOf(table, table) == PairBy::Content;
        QVERIFY(holds([&] {
            std::array<TableFile, 3> files{base(), base(), base()};
            std::set<std::pair<std::size_t, std::size_t>> cells;
            for (std::size_t turn = 0; turn < (isKeyless ? 2U : 6U) && table.rowCount() != 0; ++turn) {
                const Cell cell{drawBelow(table.rowCount()), drawBelow(table.columns().size())};
                const Column& column = table.column(cell.column);
                const bool isKey = traits.key && Range{*traits.key, traits.keyWidth}.contains(cell.column);
                if (isKey || column.derived || column.name == "flags" || !cells.emplace(cell.row, cell.column).second) {
                    continue;
                }
                const Value value = column.isNumeric()
                                        ? Value(drawBits() & column.mask())
                                        : std::string(column.kind == Kind::Raw ? column.size : 2 * turn + 2, 'x');
                errorOf([&] {
                    change(files[turn % 2], [&](EditBuilder& edit) { edit.set(cell, value); });
                    change(files[2], [&](EditBuilder& edit) { edit.set(cell, value); });
                });
            }
            const TableFile one = saved(files[0]);
            const TableFile other = saved(files[1]);
            requireGives([&] { return merged(base(), one, other); }, files[2], "both edits are made");
            requireGives([&] { return merged(base(), other, one); }, files[2], "both are made the other way round");
        }));
    }

    void everyConflictCanBeSettled()
    {
        QVERIFY(holds([&] {
            Merge merge(base(), saved(edited()), saved(edited()));
            for (std::size_t index = 0; index < merge.conflicts().size(); ++index) {
                using enum Resolution::Choice;
                constexpr std::array choices{Ours, Theirs, Renumber};
                merge.resolve(index, {choices[drawBelow(merge.conflicts()[index].canRenumber ? 3 : 2)]});
            }
            const std::string error = errorOf([&] {
                const TableFile result = merge.result();
                result.verify(result.encode().flatten());
            });
            // Two sets of flags and zones may not go together, and a repeated key cannot come back.
            const bool mayRefuse = subject().specimen.refusesSomeEdits || base().table().layout().traits().terrain ||
                                   !repeatedKeys(base().table()).empty();
            require(error == "(no error)" || (mayRefuse && !error.starts_with("not saved")), error);
        }));
    }

    void revertingAllGivesTheOldTable()
    {
        QVERIFY(holds([&] {
            const TableFile mod = drawBelow(2) == 0 ? edited() : saved(edited());
            const TableDiff diff(base().table(), mod.table());
            std::vector<ModelRow> rows;
            const std::string error = errorOf([&] { rows = modelOf(changed(mod, diff.revertAll()).table()); });
            // Rows that come back are new rows, which may not repeat a key, and which a format may sort.
            const std::vector<ModelRow> old = modelOf(base().table());
            if (error == "(no error)") {
                require(subject().movesRows ? std::ranges::is_permutation(rows, old) : rows == old, "all is reverted");
            } else {
                require(subject().specimen.refusesSomeEdits || !repeatedKeys(base().table()).empty(), error);
            }
        }));
    }

    void linesAgreeWithTheBaseline()
    {
        QVERIFY(holds([&] {
            const Table mod = saved(edited()).table();
            const TableDiff diff(base().table(), mod);
            const Baseline baseline(base().table(), mod);
            std::set<std::pair<RowId, std::size_t>> listed;
            for (std::size_t index = 0; index < diff.lineCount(); ++index) {
                if (const DiffLine line = diff.line(index); line.id && line.column) {
                    require(baseline.oldText(*line.id, *line.column) == line.oldText, "the old text is the same");
                    require(std::ranges::binary_search(diff.changedColumns(), *line.column), "its column is listed");
                    listed.emplace(*line.id, *line.column);
                }
            }
            for (const RowId id : mod.order()) {
                for (std::size_t column = 0; column < mod.columns().size(); ++column) {
                    require(baseline.differs(mod, id, column) == listed.contains({id, column}),
                            "the same cells differ");
                }
            }
        }));
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::ModsContractTest)
#include "mods_contract_test.moc"
