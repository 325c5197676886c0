#include "core/schema/gibbed_sheet.h"
#include "core/schema/schema_layout.h"
#include "core/schema/schema_search.h"
#include "tests/support/expectations.h"

#include <QDir>

#include <fmt/format.h>

namespace rowsmith::test {
namespace {

Layout layoutOf(const Schema& schema)
{
    return layOut(schema, schema.rowSize.value(), {});
}

/// Goes by way of the converted text, as a user of `schema convert` does.
Layout converted(std::string_view toml)
{
    return layoutOf(parseSchema(parseSheet(toml, "a.sheet.toml").text, "a.yaml"));
}

std::string outline(const Layout& layout)
{
    std::string text;
    for (const Column& column : layout.columns()) {
        text += fmt::format("{} {}@{}|", column.name, column.typeName(), column.offset);
    }
    return text;
}

} // namespace

class GibbedSheetTest : public QObject {
    Q_OBJECT

private slots:
    void nestedAndRepeatedColumnsArePacked()
    {
        QCOMPARE(
            outline(converted("columns = [{name = 'on', type = 'BOOLEAN', width = 9},\n"
                              "  {name = 'slot', array_count = 2, columns = [{name = 'id', type = 'undefined16'},\n"
                              "    {name = 'in', columns = [{name = 'n', type = 'int8', array_count = 2}]}]},\n"
                              "  {name = 'null', type = 'string'}, {name = 'a: \"b\", #c?', type = 'float32'}]")),
            "on bool8@0|slot[0].id u16@1|slot[0].in.n[0] i8@3|slot[0].in.n[1] i8@4|slot[1].id u16@5|"
            "slot[1].in.n[0] i8@7|slot[1].in.n[1] i8@8|null string@9|a: \"b\", #c? f32@17|");
        QCOMPARE(outline(converted("type = 'int32'")), "value i32@0|");
    }

    void enumsAndBasesCarryOver()
    {
        const Layout layout = converted("types.b = {-1 = 'none', 10 = 'ten'}\n"
                                        "columns = [{name = 'a', type = 'int8', enum = 'b', base = 'Hexadecimal'},\n"
                                        "  {name = 'b', type = 'uint8', enum = ['no', '~', ''], base = 'bin'}]");
        QCOMPARE(*layout.columns()[0].names, (Enumeration{{0xff, "none"}, {10, "ten"}}));
        QCOMPARE(*layout.columns()[1].names, (Enumeration{{0, "no"}, {1, "~"}, {2, ""}}));
        QCOMPARE(layout.columns()[0].show, Show::Hex);
        QCOMPARE(layout.columns()[1].show, Show::Bits);
    }

    void errorsNameTheSheetsLine()
    {
        const std::vector<std::pair<std::string, std::string>> secondColumns{
            {"{name = 'b', type = 'int7'}", "unknown type \"int7\""},
            {"{name = 'b'}", "a sheet and each of its columns needs either"},
            {"{type = 'int8'}", "a column needs a name"},
            {"{name = 3, type = 'int8'}", "name must be text"},
            {"{name = 'a', type = 'int8'}", "there is already a field named \"a\""},
            {"{name = 'b', type = 'int8', enum = 'e'}", "there is no enum named \"e\""},
            {"{name = 'b', type = 'int8', enum = {x = 'y'}}", "an enum's key is a decimal number"},
            {"{name = 'b', type = 'int8', base = 'roman'}", "base must be"},
            {"{name = 'b', type = 'int8', array_count = 0}", "array_count is a whole number from 1"},
            {"{name = 'b', array_count = 60000, columns = []}", "columns must be a list"},
            {"{name = 'b', array_count = 60000, columns = [{name = 'c', type = 'int8', array_count = 60000}]}",
             "the row grows past the limit"},
            {"3", "a column must be a table"},
            {"{name = }", "this is not valid TOML"}};
        for (const auto& [column, cause] : secondColumns) {
            EXPECT_ERROR(converted("\n\n\ncolumns = [{name = 'a', type = 'int8'},\n" + column + ']'),
                         "a.sheet.toml: line 5: " + cause);
        }
        EXPECT_ERROR(layOut(parseSheet("\n\ntype = 'int8'", "a"), 2, {}), "a: line 3: row_size is 1");
        EXPECT_ERROR(converted(QByteArray("a.").repeated(100'000).toStdString() + "a = 1"), "at most 10,000 dots");
    }

    void gibbedsSheetsLoadAndAgreeWithTheBundledSchemas()
    {
        const QDir folder(ROWSMITH_SAMPLES "/../../../shared/data/ogre/sheets");
        if (!folder.exists()) {
            QSKIP("Gibbed's sheets are not beside the repository");
        }
        const QStringList names = folder.entryList({"*.sheet.toml"});
        QCOMPARE(names.size(), 12);
        std::size_t withEnums = 0;
        for (const QString& name : names) {
            const Schema sheet = readSchema(folder.filePath(name));
            const Layout theirs = layoutOf(sheet);
            QCOMPARE(outline(layoutOf(parseSchema(sheet.text, ""))), outline(theirs));
            const Layout ours = layoutOf(*findSchemaFor(QString::fromStdString(sheet.name)).found);
            QCOMPARE(ours.stride(), theirs.stride());
            QCOMPARE(ours.columns().size(), theirs.columns().size());
            for (std::size_t index = 0; index < ours.columns().size(); ++index) {
                const Column& our = ours.columns()[index];
                const Column& their = theirs.columns()[index];
                QVERIFY2(our.range() == their.range() && our.kind == their.kind && !our.names == !their.names,
                         fmt::format("{}: {} and {}", sheet.name, our.name, their.name).c_str());
                withEnums += their.names && !their.names->empty() ? 1U : 0U;
            }
        }
        QCOMPARE(withEnums, 10U);
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::GibbedSheetTest)
#include "gibbed_sheet_test.moc"
