#include "core/bytes/file.h"
#include "tests/support/expectations.h"
#include "tests/support/folder.h"
#include "tests/support/tables.h"

namespace rowsmith::test {
namespace {

using namespace std::string_literals;

std::string unitSprites(std::size_t count, std::size_t zeros)
{
    return littleEndian(count, 4) + std::string(12, '\0') + std::string(8 * count, '\1') + std::string(zeros, '\0');
}

/// The nth fenced block after a heading of the manual's page on schemas.
QString blockInManual(const QString& heading, int nth)
{
    const Blob page = readFile(ROWSMITH_SAMPLES "/../../docs/schemas.md");
    const QString text = QString::fromUtf8(page.bytes.data(), std::ssize(page.bytes));
    return text.section(heading, 1).section("```", 2 * nth + 1, 2 * nth + 1).section('\n', 1);
}

} // namespace

class OwnHeaderTest : public QObject {
    Q_OBJECT

private slots:
    void aPgrsIsKnownByItsMagicAndPaddedAsAnXlce()
    {
        const Folder folder;
        const std::string row = "\x07"s + std::string(43, '\0');
        TableFile file = TableFile::open(folder.write("any.name", "PGRS\x2c\0\x01\0"s + row + std::string(12, '\0')));
        QCOMPARE(columnText(file, "stage"), "7");
        duplicateRow(file, 0, 1);
        QCOMPARE(encoded(file), "PGRS\x2c\0\x02\0"s + row + row + std::string(16, '\0'));
    }

    void entryUnit1HasItsOwnPadding()
    {
        const Folder folder;
        TableFile file = TableFile::open(folder.write("entry_unit_1.bin", unitSprites(1, 24)));
        QCOMPARE(columnText(file, "sprite_file"), "16843009");
        duplicateRow(file, 0, 1);
        QCOMPARE(encoded(file), unitSprites(2, 16));
        duplicateRow(file, 0, 1);
        QCOMPARE(encoded(file), unitSprites(3, 24));
    }

    void classTextKeysOpensByItsName()
    {
        const Folder folder;
        const Xlce table{
            .magic = std::string(4, '\0'), .rowSize = 40, .rows = {{std::string(32, '\0'), Xlce::Text{"A"}}}};
        const TableFile file = TableFile::open(folder.write("class_text_keys", table.bytes()));
        QCOMPARE(encoded(file), table.bytes());
        QCOMPARE(columnText(file, "unk_0x20"), "56");
    }

    void theManualsExampleWorks()
    {
        const Folder folder;
        const QString heading = "## Tables with their own header";
        const std::string bytes = QByteArray::fromHex(blockInManual(heading, 0).toUtf8()).toStdString();
        folder.write("schemas/shop.yaml", blockInManual(heading, 1).toStdString());
        TableFile file = TableFile::open(folder.write("shop.dat", bytes));
        QCOMPARE(columnText(file, "price"), "100|250");
        insertRows(file, 2);
        QCOMPARE(encoded(file), patched(bytes, 6, 3, 2).substr(0, 20) + "\x03\0\0\0\0\0"s + std::string(6, '\0'));
    }

    void aHeaderOverridesWhatTheBytesLookLike()
    {
        for (const std::string start : {"LBTD", "KCAP", "xlce"}) {
            const TableFile file = decoded("a.tbl", start + "z", "header: {row_count: 1, row_size: 1, row_offset: 4}");
            QCOMPARE(columnText(file, "unk_0x00"), "122");
        }
    }

    void aCountThatTheHeaderCannotHoldIsRefused()
    {
        TableFile file = decoded("a", "\0"s, "header: {row_count: {offset: 0, type: i8}, row_size: 1, row_offset: 1}");
        insertRows(file, 0, 127);
        QCOMPARE(encoded(file).front(), '\x7f');
        EXPECT_ERROR(insertRows(file, 0), "holds at most 127 rows");

        file = decoded("a", "ab", "header: {row_count: 2, row_size: 1, row_offset: 0}");
        EXPECT_ERROR(insertRows(file, 0), "always has 2 rows");
        EXPECT_ERROR(removeRows(file, {0}), "always has 2 rows");
    }

    void damageIsNamedWithItsOffset()
    {
        const std::string schema = "header: {magic: AB, row_count: {offset: 2, type: i64},\n"
                                   "  row_size: {offset: 10, type: u32}, row_offset: {offset: 14, type: u64}}";
        const std::string sound = "AB" + littleEndian(1, 8) + littleEndian(2, 4) + littleEndian(22, 8) + "xy";
        const std::vector<std::pair<std::string, std::string>> cases{
            {patched(sound, 1, 0, 1), "offset 0x0: the file starts with 41 00, not with the magic 41 42"},
            {patched(sound, 2, ~0ULL, 8), "offset 0x2: row_count is negative"},
            {patched(sound, 2, 1ULL << 62, 8), "offset 0x2: row_count is 4,611"},
            {patched(sound, 2, 2, 8), "offset 0x16: the file has 2 bytes left"},
            {patched(sound, 10, 0, 4), "offset 0xa: row_size is 0"},
            {patched(sound, 10, 70'000, 4), "offset 0xa: row_size is 70,000, past the limit"},
            {patched(sound, 14, 21, 8), "offset 0xe: row_offset is 21, inside the header"},
            {patched(sound, 14, ~0ULL, 8), "offset 0xe: row_offset is 18,446"},
            {sound.substr(0, 12), "offset 0xa: the file has 2 bytes left for row_size"}};
        for (const auto& [bytes, cause] : cases) {
            EXPECT_ERROR(decoded("a", bytes, schema), cause);
        }
    }

    void aBadHeaderNamesItsLine()
    {
        const std::vector<std::pair<std::string, std::string>> cases{
            {"row_size: 1, row_offset: 0", "header needs row_count"},
            {"row_count: 1, row_offset: 0", "header needs row_size"},
            {"row_count: 1, row_size: 0, row_offset: 0", "row_size is at least 1"},
            {"row_count: {offset: 0, type: f32}", "row_count needs an offset, and a type"},
            {"magic: AB, row_count: {offset: 1, type: u8}", "row_count overlaps"},
            {"magic: [256]", "a byte of the magic is past the limit"},
            {"magic: AB, row_count: 1, row_size: 1, row_offset: 1", "row_offset is 1, inside the header"},
            {"row_count: 1, row_size: 1, row_offset: 0, padding: {align: 0}", "align is at least 1"}};
        for (const auto& [keys, cause] : cases) {
            EXPECT_ERROR(decoded("a", "AB", "name: a\nheader: {" + keys + '}'), "line 2: " + cause);
        }
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::OwnHeaderTest)
#include "own_header_test.moc"
