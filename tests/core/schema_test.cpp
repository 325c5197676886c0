#include "core/schema/schema_search.h"
#include "core/table/value_text.h"
#include "tests/support/expectations.h"
#include "tests/support/folder.h"
#include "tests/support/tables.h"

#include <fmt/format.h>

namespace rowsmith::test {
namespace {

using namespace std::string_literals;

TableFile zeros(std::size_t rowSize, std::string_view schema)
{
    return decoded(Xlce{.rowSize = rowSize, .rows = {{std::string(rowSize, '\0')}}}, schema);
}

std::string shown(const TableFile& file, Cell cell)
{
    return displayText(file.table(), file.table().column(cell.column), file.table().value(cell));
}

std::string schemaWith(std::string_view heading)
{
    return fmt::format("{}\nfields: [{{name: id, type: u16}}]", heading);
}

} // namespace

class SchemaTest : public QObject {
    Q_OBJECT

private slots:
    void everyTypeHasItsSize()
    {
        const std::vector<std::pair<std::string, std::size_t>> types{
            {"u8", 1},     {"u16", 2},    {"u32", 4},       {"u64", 8},      {"i8", 1},  {"i16", 2},
            {"i32", 4},    {"i64", 8},    {"f16", 2},       {"f32", 4},      {"f64", 8}, {"bool8", 1},
            {"bool32", 4}, {"raw[5]", 5}, {"bits[2:8]", 1}, {"str_ofs64", 8}};
        for (const auto& [type, size] : types) {
            const TableFile file =
                zeros(16, fmt::format("fields: [{{name: a, type: '{}'}}, {{name: b, type: u8}}]", type));
            QCOMPARE(file.table().column(0).typeName(), type == "str_ofs64" ? "string" : type);
            QCOMPARE(file.table().column(1).offset, size);
        }
    }

    void fieldsFollowEachOtherUnlessPlaced()
    {
        const TableFile file = zeros(12, "key: id\n"
                                         "fields:\n"
                                         "  - {name: id, type: u16}\n"
                                         "  - {name: low, type: 'bits[0:3]'}\n"
                                         "  - {name: high, type: 'bits[3:4]'}\n"
                                         "  - {name: next, type: 'bits[0:1]', ref: class_data, doc: A note}\n"
                                         "  - {name: resist, type: i16, count: 2, offset: 0x8}\n");
        std::string places;
        for (const Column& column : file.table().columns()) {
            places += fmt::format("{}@{} ", column.name, column.offset);
        }
        QCOMPARE(places,
                 "id@0 low@2 high@2 next@3 unk_0x04@4 unk_0x05@5 unk_0x06@6 unk_0x07@7 resist[0]@8 resist[1]@10 ");
        QCOMPARE(file.table().layout().traits().key.value(), 0U);
        QCOMPARE(file.table().column(3).ref, "class_data");
        QCOMPARE(file.table().column(3).doc, "A note");
    }

    void aValueThatTheEnumLacksShowsAsItsNumber()
    {
        const Xlce table{.rowSize = 1, .rows = {{"\xff"s}, {"\x09"s}}};
        TableFile file = decoded(
            table, "fields: [{name: kind, type: i8, enum: kind}]\nenums: {kind: {-1: none, 1: air, 265: wide}}");
        QCOMPARE(shown(file, {0, 0}), "none");
        QCOMPARE(shown(file, {1, 0}), "9");
        setCell(file, 0, "kind", "air");
        QCOMPARE(encoded(file), patched(table.bytes(), 16, 1, 1));
    }

    void flagsNameBits()
    {
        const TableFile file = decoded(Xlce{.rowSize = 1, .rows = {{"\x85"s}, {"\0"s}}},
                                       "fields: [{name: a, type: u8, flags: e}]\nenums: {e: {0: wet, 7: hot, 8: far}}");
        QCOMPARE(*file.table().column(0).flagNames, (Enumeration{{0, "wet"}, {7, "hot"}}));
        QCOMPARE(shown(file, {0, 0}), "wet | bit 2 | hot");
        QCOMPARE(shown(file, {1, 0}), "0");
        QCOMPARE(columnText(file, "a"), "133|0");
    }

    void onlyASchemaWithNoFieldsLeavesATableUndocumented()
    {
        const TableFile bare = zeros(2, "name: bare\nfields:");
        QVERIFY(bare.table().layout().traits().undocumented);
        QCOMPARE(bare.source().schema->text, "name: bare\nfields:");
        const Table partly = zeros(2, "fields: [{name: a, type: u8, offset: 1}]").table();
        QVERIFY(!partly.layout().traits().undocumented);
        QVERIFY(partly.column(0).unnamed && !partly.column(1).unnamed);
    }

    void aliasesCannotExpandWithoutBound()
    {
        std::string yaml = fmt::format("enums:\n  e: &e {{0: {}}}\n", std::string(100'000, 'x'));
        for (int copy = 0; copy < 50; ++copy) {
            yaml += fmt::format("  e{}: *e\n", copy);
        }
        EXPECT_ERROR(parseSchema(yaml, ""), "the schema expands past");
    }

    void errorsNameTheirLine()
    {
        const std::vector<std::pair<std::string, std::string>> secondFields{
            {"{name: b, type: u7}", "unknown type \"u7\""},
            {"{name: b, type: 'bits[4:9]'}", "unknown type"},
            {"{name: b, type: 'raw[0]'}", "unknown type"},
            {"{name: b, typ: u8}", "unknown key \"typ\""},
            {"{name: b, name: c}", "\"name\" is given twice"},
            {"{type: u8}", "a field needs a name"},
            {"{name: b}", "b needs a type"},
            {"{name: a, type: u8}", "there is already a field named \"a\""},
            {"{name: b, type: u8, offset: 1}", "b overlaps a"},
            {"{name: b, type: u64}", "b ends at byte 10, past the end of the 8-byte row"},
            {"{name: b, type: u8, offset: -1}", "offset: \"-1\" is out of range"},
            {"{name: b, type: u8, count: 0}", "a count is at least 1"},
            {"{name: b, type: u8, count: 9999999}", "count is past the limit"},
            {"{name: b, type: u8, enum: e}", "there is no enum named \"e\""},
            {"{name: b, type: u8, show: octal}", "show must be"},
            {"{name: b, type: f32, show: hex}", "enum, flags and show are for integers"},
            {"{name: b, type: u8, flags: e}", "there is no enum named \"e\""},
            {"{name: b, type: u8, flags: e, enum: e}", "a field takes enum or flags, not both"},
            {"{name: unk_0x05, type: u8}", "an unnamed byte is already called unk_0x05"},
            {"b", "a field must be a mapping"},
            {"{name: b]", "this is not valid YAML"}};
        for (const auto& [field, cause] : secondFields) {
            const std::string schema = "fields:\n  - {name: a, type: u16}\n  - " + field;
            EXPECT_ERROR(zeros(8, schema), "schema.yaml: line 3: " + cause);
        }
        EXPECT_ERROR(zeros(8, schemaWith("\nrow_size: 4")), "line 2: row_size is 4, but the table's rows have 8 bytes");
        EXPECT_ERROR(zeros(8, schemaWith("\nkey: other")), "line 2: the key \"other\" is no integer or string field");
        EXPECT_ERROR(zeros(8, schemaWith("\nenums: {e: {one: 1}}")), "line 2: \"one\" is not a whole number");
        EXPECT_ERROR(zeros(8, "fields: 3"), "line 1: fields must be a list");
        EXPECT_ERROR(parseSchema("", "empty.yaml"), "empty.yaml: line 1: a schema must be a mapping");
    }

    void aSchemaAnnotatesFixedColumnsWithoutChangingTheFile()
    {
        const auto annotated = [](std::string_view schema) {
            return decoded("Creatures.tbl", creatures().bytes(), schema);
        };
        const TableFile file = annotated("fields: [{name: cost, show: hex, doc: In copper}]");
        QCOMPARE(shown(file, {0, 2}), "0x0000000a");
        QCOMPARE(encoded(file), creatures().bytes());
        EXPECT_ERROR(annotated("fields: [{name: price}]"), "no column named \"price\"");
        EXPECT_ERROR(annotated("fields: [{name: cost, type: f32}]"), "its type is fixed");
        EXPECT_ERROR(annotated("key: cost\nfields: [{name: cost}]"), "key is fixed");
    }

    void theNearestMatchingSchemaWins()
    {
        const Folder folder;
        qputenv("XDG_CONFIG_HOME", folder.path("config").toUtf8());
        const QString path = folder.path("data/Weapons_2.xlc");
        folder.write("data/schemas/a.yaml", schemaWith("name: other"));
        folder.write("data/schemas/b.yaml", schemaWith("match: {file: 'weapons*', entry: 3}"));
        QVERIFY(!findSchemaFor(path).found);
        folder.write("config/rowsmith/schemas/c.yml", schemaWith("name: weapons_2"));
        QCOMPARE(findSchemaFor(path).found->name, "weapons_2");
        folder.write("data/schemas/d.yaml", schemaWith("name: beside\nmatch: {file: 'weapons*'}"));
        QCOMPARE(findSchemaFor(path).found->name, "beside");
    }

    void aFoundSchemaNeverKeepsAFileFromOpening()
    {
        const Folder folder;
        const QString path = folder.write("weapons.xlc", weapons().bytes());
        folder.write("schemas/broken.yaml", "[");
        const QString misfit = folder.write("schemas/weapons.yaml", schemaWith("name: weapons\nrow_size: 4"));
        const TableFile file = TableFile::open(path);
        QVERIFY(file.table().layout().traits().undocumented);
        QCOMPARE(file.notices().size(), 1U);
        EXPECT_CONTAINS(file.notices()[0], "broken.yaml: line 1");
        EXPECT_CONTAINS(problemsText(file), "error: the file or its schema is faulty");
        EXPECT_CONTAINS(problemsText(file), "row_size is 4");
        EXPECT_ERROR(TableFile::open(path, std::make_shared<const Schema>(readSchema(misfit))), "row_size is 4");
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::SchemaTest)
#include "schema_test.moc"
