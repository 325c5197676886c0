#include "core/compare/byte_comparison.h"
#include "tests/support/expectations.h"
#include "tests/support/tables.h"

namespace rowsmith::test {
namespace {

using namespace std::string_literals;

// In potions().
constexpr std::size_t rowsAt = 40;

std::string base64()
{
    return QByteArray::fromStdString(potions().bytes()).toBase64().toStdString();
}

} // namespace

class NtfTest : public QObject {
    Q_OBJECT

private slots:
    void readsAllSevenTypes()
    {
        const TableFile file = decoded(potions(), "");
        QCOMPARE(columnText(file, "col0"), "1|2|7");
        QCOMPARE(columnText(file, "col1"), "Tonic|Salve|Elixir");
        QCOMPARE(columnText(file, "col2"), "-1|2|3");
        QCOMPARE(columnText(file, "col3"), "300|-300|0");
        QCOMPARE(columnText(file, "col4"), "0.8|1.5|-2");
        QCOMPARE(columnText(file, "col5"), "9007199254740993|-5|0");
        QCOMPARE(columnText(file, "col6"), "true|false|false");
        EXPECT_CONTAINS(factsText(file), "Row size: varies\nKey: none");
    }

    void theFooterFollowsTheRows()
    {
        Ntf table = potions();
        TableFile file = decoded(table);
        setCell(file, 0, "name", "검은양 🐺");
        removeRows(file, {1});
        insertRows(file, 1);
        table.rows[0][1] = u"검은양 🐺";
        table.rows[1] = {8, u"", 0, 0, 0, 0, 0, u""};
        QCOMPARE(encoded(file), table.bytes());
    }

    void aFinalNulStaysThroughEditsAndGoesWithACopy()
    {
        Ntf table = potions();
        TableFile file = decoded(table);
        setCell(file, 1, "name", "");
        setCell(file, 1, "name", "Tonic");
        duplicateRow(file, 1, 3);
        setCell(file, 3, "name", "Balm");
        setCell(file, 2, "name", "Salve");
        table.rows.push_back(table.rows[1]);
        table.rows[1][1] = u"Tonic\0"s;
        table.rows[2][1] = u"Salve";
        table.rows[3][0] = 8;
        table.rows[3][1] = u"Balm\0"s;
        QCOMPARE(encoded(file), table.bytes());
        EXPECT_ERROR(setCell(file, 0, "name", "end\0"s), "ends in a NUL");
    }

    void lengthPrefixesAndFooterEntriesAreNamed()
    {
        const Image image = decoded(potions()).encode();
        const auto nameAt = [&](std::size_t offset) { return image.describe(image.locate(offset)); };
        QCOMPARE(nameAt(8), "column name: type");
        QCOMPARE(nameAt(rowsAt - 1), "header: row count");
        QCOMPARE(nameAt(rowsAt + 7), "row 0, name: length prefix");
        QCOMPARE(nameAt(rowsAt + 8), "row 0, name");
        QCOMPARE(nameAt(image.size() - 5), "footer: end of row 1");
        QVERIFY(!image.locate(rowsAt + 4).rowOffset && !image.locate(image.size() - 1).rowOffset);
    }

    void distinctStringsAreListedByFirstUse()
    {
        const Image image = decoded(potions()).encode();
        std::vector<std::size_t> entries;
        for (std::size_t row = 0; row < 3; ++row) {
            for (const std::size_t column : {1U, 7U}) {
                entries.push_back(image.pool()->entryOf(image.table(), {row, column}).value());
            }
        }
        QCOMPARE(entries, (std::vector<std::size_t>{0, 1, 2, 3, 4, 1}));
        QVERIFY(image.findString(1) == image.findRow(0, 7));
    }

    void aSchemaNamesColumnsByPositionAndMarksThemUnsigned()
    {
        TableFile file = decoded(potions(), "key: name\nfields: [{name: tier, column: 2, type: u8}, "
                                            "{name: stack, type: u16}, {name: name, column: 1}]");
        QCOMPARE(columnText(file, "col0"), "1|2|7");
        QCOMPARE(columnText(file, "tier"), "255|2|3");
        QCOMPARE(columnText(file, "stack"), "300|65236|0");
        EXPECT_ERROR(setCell(file, 0, "tier", "-1"), "out of range");
        EXPECT_ERROR(setCell(file, 0, "name", "Salve"), "already has name \"Salve\"");
        duplicateRow(file, 0, 1);
        QCOMPARE(columnText(file, "name"), "Tonic|Tonic_2|Salve|Elixir");
    }

    void aSchemaThatDoesNotFitIsRefused()
    {
        const std::vector<std::pair<const char*, const char*>> cases{
            {"fields: [{name: a, type: u16}]", "cannot be read as u16"},
            {"fields: [{name: a, column: 4, type: u32}]", "cannot be read as u32"},
            {"fields: [{name: a, column: 8}]", "the table does not have"},
            {"fields: [{name: a}, {name: b, column: 0}]", "is already named"},
            {"fields: [{name: col3}]", "already called col3"},
            {"key: a\nfields: [{name: a, column: 4}]", "no integer or string field"},
            {"row_size: 28\nfields: [{name: a}]", "leave row_size out"}};
        for (const auto& each : cases) {
            EXPECT_ERROR(decoded(potions(), each.first), each.second);
        }
    }

    void encryptedFilesAreNamed()
    {
        EXPECT_ERROR(decoded("a.NTF", base64()), "offset 0x0: this file is still encrypted");
        EXPECT_ERROR(decoded("a.NTF", potions().bytes().substr(0, rowsAt) + base64()),
                     "offset 0x28: this file is still encrypted");
    }

    void damageIsNamed()
    {
        const std::string bytes = potions().bytes();
        EXPECT_ERROR(decoded("a.NTF", patched(bytes, 12, 7, 4)), "offset 0xc: col2 has the unknown type 7");
        EXPECT_ERROR(decoded("a.NTF", patched(bytes, bytes.size() - 12, 0x50, 4)),
                     "the footer says that row 0 ends at 0x50, but it ends at 0x5a");
        EXPECT_ERROR(decoded("a.NTF", bytes + "end"), "the footer must end the file");
    }

    void aLongerStringIsAllThatAnAlignedCompareFinds()
    {
        TableFile file = decoded(potions());
        setCell(file, 0, "name", "Tonics");
        for (const Image& edited : {file.encode(), decoded("b.NTF", encoded(file), potionsSchema).originalImage()}) {
            const ByteComparison comparison(file.originalImage(), edited, CompareMode::ByStructure);
            QCOMPARE(comparison.changedBytes(), 1U);
            QCOMPARE(comparison.oneSidedBytes(Side::Left), 0U);
            QCOMPARE(comparison.oneSidedBytes(Side::Right), 2U);
            QCOMPARE(comparison.nextDifference(0).value().name, "row 0, name: length prefix");
            EXPECT_CONTAINS(comparison.previousDifference(comparison.size()).value().name, "row 0, name");
        }
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::NtfTest)
#include "ntf_test.moc"
