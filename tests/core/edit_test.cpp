#include "core/table/keys.h"
#include "tests/support/expectations.h"
#include "tests/support/tables.h"

namespace rowsmith::test {
namespace {

using namespace std::string_literals;

TableFile keyedByByte(std::string_view type, Bytes keys)
{
    Xlce table{.rowSize = 1};
    for (const char key : keys) {
        table.rows.push_back({std::string(1, key)});
    }
    return decoded(table, "key: id\nfields: [{name: id, type: '" + std::string(type) + "'}]");
}

} // namespace

class EditTest : public QObject {
    Q_OBJECT

private slots:
    void anEditLeavesTheBytesBesideItAlone()
    {
        Tbl table = creatures();
        table.rows[0] = {1, u"Wolf", 10, 0x7fc00001, 2, 0, u""};
        table.rows[1][3] = -0.0F;
        table.filler = '!';
        TableFile file = decoded(table);
        setCell(file, 0, "cost", "11");
        table.rows[0][2] = 11;
        QCOMPARE(encoded(file), table.bytes());
        QCOMPARE(columnText(file, "speed"), "nan(0x7fc00001)|-0.0|-2");
    }

    void typingTheSameValueIsNoEdit()
    {
        TableFile file = decoded(creatures());
        QVERIFY(setCell(file, 1, "speed", "0.8").isEmpty());
        QVERIFY(setCell(file, 1, "name", "Heron").isEmpty());
        QVERIFY(setCell(file, 1, "ID", "2").isEmpty());
    }

    void onlyStringsKeysAndRowsReshapeTheFile()
    {
        TableFile file = decoded(creatures());
        QVERIFY(!setCell(file, 0, "cost", "1").reshapesFile());
        QVERIFY(setCell(file, 0, "name", "Fox").reshapesFile());
        QVERIFY(setCell(file, 0, "ID", "9").reshapesFile());
        QVERIFY(insertRows(file, 0).reshapesFile());
    }

    void aBadStepRefusesTheWholeEditAndNamesItsCell()
    {
        TableFile file = decoded(creatures());
        const Change twoSteps = [](EditBuilder& edit) {
            edit.setText({0, 1}, "Fox");
            edit.setText({2, 2}, "many");
        };
        EXPECT_ERROR(change(file, twoSteps), "row 2, cost: \"many\" is not a whole number");
        EXPECT_ERROR(setCell(file, 0, "name", "a\0b"s), "row 0, name: the text holds a NUL");
        EXPECT_ERROR(setCell(file, 3, "cost", "1"), "there is no row 3");
        EXPECT_ERROR(insertRows(file, 4), "there is no row 4");
        EXPECT_ERROR(insertRows(file, 0, 50000000), "a table holds at most");
        EXPECT_ERROR(removeRows(file, {0, 3}), "there is no row 3");
        EXPECT_ERROR(change(file, [](EditBuilder& edit) { edit.set({0, 1}, Value()); }), "not one that string holds");
        EXPECT_ERROR(change(file, [](EditBuilder& edit) { edit.set({0, 2}, std::uint64_t{1} << 32); }),
                     "not one that u32 holds");
        QCOMPARE(encoded(file), creatures().bytes());
    }

    void bytesOfARowCanBeTypedOverButNotItsPointers()
    {
        TableFile file = decoded(weapons());
        const auto type = [&](std::size_t offset, Bytes bytes) {
            change(file, [&](EditBuilder& edit) { edit.setBytes(1, offset, bytes); });
        };
        type(2, "\xff\xff");
        QCOMPARE(columnText(file, "attack"), "7|-1|9");
        EXPECT_ERROR(type(3, "xy"), "a string's offset is worked out on saving");
        EXPECT_ERROR(type(12, "x"), "only a row's own bytes");
        EXPECT_ERROR(type(0, "\x03"), "already has id 3");
    }

    void aRepeatedKeyIsRefusedButKeysMaySwap()
    {
        TableFile file = decoded(creatures());
        EXPECT_ERROR(setCell(file, 0, "ID", "5"), "row 0, ID: row 2 already has ID 5");
        EXPECT_ERROR(setCell(file, 2, "ID", "1"), "row 2, ID: row 0 already has ID 1");
        change(file, [](EditBuilder& edit) {
            edit.setText({0, 0}, "5");
            edit.setText({2, 0}, "1");
        });
        QCOMPARE(columnText(file, "ID"), "5|2|1");
    }

    void aFileWithARepeatedKeyOpensAndItsRowsStayApart()
    {
        Tbl table = creatures();
        table.rows[0][0] = table.rows[2][0] = 7;
        TableFile file = decoded(table);
        QCOMPARE(problemsText(file), "row 2, ID: error: repeated id: row 0 also has 7\n");
        QCOMPARE(rowsWithKey(file.table(), "7"), (std::vector<std::size_t>{0, 2}));
        setCell(file, 2, "cost", "31");
        QVERIFY(!file.table().isChanged(0, file.table().column(2)));
        QVERIFY(file.table().isChanged(2, file.table().column(2)));
        setCell(file, 2, "ID", "8");
        QCOMPARE(problemsText(file), "");
    }

    void newRowsGetTheNextFreeKeys()
    {
        TableFile file = decoded(creatures());
        insertRows(file, 1, 2);
        duplicateRow(file, 0, 5);
        QCOMPARE(columnText(file, "ID"), "1|6|7|2|5|8");
        QCOMPARE(columnText(file, "name"), "Wolf|||Heron|Boar|Wolf");
        QCOMPARE(columnText(file, "cost"), "10|0|0|20|30|10");
    }

    void gapsAreUsedOnceTheHighestKeyIsTaken()
    {
        TableFile file = keyedByByte("i8", "\x7e\x01\xff");
        insertRows(file, 3, 3);
        QCOMPARE(columnText(file, "id"), "126|1|-1|127|0|2");
        file = keyedByByte("bits[0:1]", "\x00\x01"s);
        EXPECT_ERROR(insertRows(file, 0), "id has no free value left");
    }

    void stringKeysGetANumber()
    {
        TableFile file = decoded(weapons(), "key: name\nfields: [{name: name, type: str_ofs64, offset: 4}]");
        duplicateRow(file, 2, 3);
        duplicateRow(file, 2, 4);
        QCOMPARE(columnText(file, "name"), "Dagger|Spear|Bow|Bow_2|Bow_3");
        EXPECT_ERROR(setCell(file, 0, "name", "Bow"), "row 2 already has name \"Bow\"");
    }

    void undoAndRedoAlternateBetweenTwoStates()
    {
        TableFile file = decoded(creatures());
        const Edit edit = insertRows(file, 1);
        const std::string inserted = encoded(file);
        QVERIFY(inserted != creatures().bytes());
        for (int round = 0; round < 10; ++round) {
            file.revert(edit);
            QCOMPARE(encoded(file), creatures().bytes());
            file.apply(edit);
            QCOMPARE(encoded(file), inserted);
        }
    }

    void changesAreCountedAgainstTheFileAsOpened()
    {
        TableFile file = decoded(creatures());
        setCell(file, 2, "name", "Hog");
        setCell(file, 2, "cost", "1");
        removeRows(file, {0});
        insertRows(file, 0, 2);
        QCOMPARE(file.table().idAt(3), 2U);
        QCOMPARE(file.table().rowsById(), (std::vector<std::uint32_t>{noRow, 2, 3, 0, 1}));
        QCOMPARE(countChanges(file.table()).changedCells, 2U);
        QCOMPARE(countChanges(file.table()).addedRows, 2U);
        QCOMPARE(countChanges(file.table()).removedRows, 1U);
        change(file, [](EditBuilder& edit) { edit.revert({3, 1}); });
        QCOMPARE(columnText(file, "name"), "||Heron|Boar");
        QCOMPARE(countChanges(file.table()).changedCells, 1U);
    }

    void stringsOfAnyLengthSurviveUndoAndRedo()
    {
        TableFile file = decoded(creatures());
        std::vector<std::pair<Edit, std::string>> history;
        for (const std::size_t length : {5U, 20'000U, 20'001U, 70'000U, 6U}) {
            const Edit edit = change(file, [&](EditBuilder& builder) {
                builder.setText({0, 1}, std::string(length, 'a'));
                builder.setText({2, 1}, std::string(length, 'b'));
            });
            QVERIFY(columnText(file, "name") == std::string(length, 'a') + "|Heron|" + std::string(length, 'b'));
            history.emplace_back(edit, encoded(file));
        }
        for (auto step = history.rbegin(); step != history.rend(); ++step) {
            QVERIFY(encoded(file) == step->second);
            file.revert(step->first);
        }
        for (const auto& [edit, bytes] : history) {
            file.apply(edit);
            QVERIFY(encoded(file) == bytes);
        }
    }

    /// Large enough to cross the table's pages, the chunks of added strings and the pieces that threads share out.
    void aLargeEditAppliesAndReverts()
    {
        const auto text = [](std::size_t number) { return QString("text number %1").arg(number); };
        Tbl table{.columns = {{u"ID"}, {u"text", Tbl::Type::String}}};
        for (std::uint32_t row = 0; row < 40000; ++row) {
            table.rows.push_back({row, text(row).toStdU16String()});
        }
        TableFile file = decoded(table);
        const TableFile snapshot = file;
        const Edit edit = change(file, [&](EditBuilder& builder) {
            builder.insertRows(40000, 5000);
            for (std::size_t row = 0; row < 45000; row += 3) {
                builder.setText({row, 1}, text(7 * row).toStdString());
            }
        });
        for (std::uint32_t row = 0; row < 45000; ++row) {
            if (row >= 40000) {
                table.rows.push_back({row, u""});
            }
            if (row % 3 == 0) {
                table.rows[row][1] = text(std::size_t{7} * row).toStdU16String();
            }
        }
        QVERIFY(encoded(file) == table.bytes());
        QVERIFY(encoded(snapshot) == file.source().content.bytes);
        file.revert(edit);
        QVERIFY(encoded(file) == file.source().content.bytes);
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::EditTest)
#include "edit_test.moc"
