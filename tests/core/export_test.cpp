#include "core/exchange/export.h"
#include "core/exchange/quoting.h"
#include "tests/support/expectations.h"
#include "tests/support/folder.h"
#include "tests/support/tables.h"

#include <fmt/format.h>

namespace rowsmith::test {
namespace {

using namespace std::string_literals;

std::string exported(const TableFile& file, ExportFormat format)
{
    std::string text;
    exportTable(file.table(), format, [&](Bytes piece) { text += piece; });
    return text;
}

TableFile withText(const std::u16string& text)
{
    return decoded(Tbl{.columns = {{u"ID"}, {u"t", Tbl::Type::String}}, .rows = {{1, text}}});
}

TableFile manyRows(std::uint32_t count)
{
    Tbl table{.columns = {{u"ID"}, {u"t", Tbl::Type::String}}};
    for (std::uint32_t row = 0; row < count; ++row) {
        table.rows.push_back({row, std::u16string(row % 50, u'x')});
    }
    return decoded(table);
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void csvAndTsvHaveAHeaderRow()
    {
        std::string text = "ID,name,cost,speed,tame,flags,note\n"
                           "1,Wolf,10,1.5,false,1,wild\n"
                           "2,Heron,20,0.8,true,9007199254740993,\n"
                           "5,Boar,30,-2,false,0,wild\n";
        QCOMPARE(exported(decoded(creatures()), ExportFormat::Csv), text);
        std::ranges::replace(text, ',', '\t');
        QCOMPARE(exported(decoded(creatures()), ExportFormat::Tsv), text);
    }

    void awkwardTextIsQuotedAndFormulasAreGuarded()
    {
        const std::vector<std::pair<std::u16string, std::string>> cases{{u"a,b", "\"a,b\""},
                                                                        {u"a;b", "\"a;b\""},
                                                                        {u"say \"hi\"", "\"say \"\"hi\"\"\""},
                                                                        {u"a\nb", "\"a\nb\""},
                                                                        {u"a\r\nb", "\"a\r\nb\""},
                                                                        {u"a\tb", "\"a\tb\""},
                                                                        {u" a", "\" a\""},
                                                                        {u"a ", "\"a \""},
                                                                        {u"a b", "a b"},
                                                                        {u"한국어", "한국어"},
                                                                        {u"=1", "'=1"},
                                                                        {u"+1", "'+1"},
                                                                        {u"-1", "'-1"},
                                                                        {u"@a", "'@a"},
                                                                        {u"\ta", "\"'\ta\""},
                                                                        {u"\ra", "\"'\ra\""},
                                                                        {u"''=1", "'''=1"},
                                                                        {u"'a", "'a"},
                                                                        {u"'", "'"},
                                                                        {u"a=1", "a=1"}};
        for (const auto& [text, field] : cases) {
            QCOMPARE(exported(withText(text), ExportFormat::Csv), "ID,t\n1," + field + "\n");
        }
        QCOMPARE(exported(withText(u"a,b"), ExportFormat::Tsv), "ID\tt\n1\ta,b\n");
    }

    void aSpecialCharacterIsSeenAnywhereInALongText()
    {
        for (std::size_t at = 0; at < 35; ++at) {
            const std::string text = std::string(35, 'a').replace(at, 1, "\n");
            std::string out(longestQuoted(text), '\0');
            QCOMPARE(std::string(out.data(), writeField(out.data(), text, ',')), '"' + text + '"');
            QCOMPARE(std::string(out.data(), writeJsonString(out.data(), text)),
                     '"' + std::string(text).replace(at, 1, "\\n") + '"');
        }
    }

    void columnNamesAreQuotedAndGuardedToo()
    {
        const TableFile file = decoded(Tbl{.columns = {{u"=a,\""}}, .rows = {{1}}});
        QCOMPARE(exported(file, ExportFormat::Csv), "\"'=a,\"\"\"\n1\n");
        QCOMPARE(exported(file, ExportFormat::JsonLines), "{\"=a,\\\"\":1}\n");
    }

    void jsonEscapesButDoesNotGuard()
    {
        QCOMPARE(exported(withText(u"=\"\\\n\r\t\x01é\xd800"), ExportFormat::JsonLines),
                 "{\"ID\":1,\"t\":\"=\\\"\\\\\\n\\r\\t\\u0001é\ufffd{d800}\"}\n");
    }

    void oddValuesKeepTheirBits()
    {
        using enum Tbl::Type;
        const TableFile file = decoded(Tbl{.columns = {{u"ID"}, {u"f", F32}, {u"b", Bool}},
                                           .rows = {{1, 0x7fc00001, 2}, {2, -0.0F, 1}, {3, 0xff800000, 0}}});
        QCOMPARE(exported(file, ExportFormat::Csv), "ID,f,b\n1,nan(0x7fc00001),2\n2,-0.0,true\n3,-inf,false\n");
        QCOMPARE(exported(file, ExportFormat::JsonLines), "{\"ID\":1,\"f\":\"nan(0x7fc00001)\",\"b\":2}\n"
                                                          "{\"ID\":2,\"f\":-0.0,\"b\":true}\n"
                                                          "{\"ID\":3,\"f\":\"-inf\",\"b\":false}\n");
    }

    void nullAndEmptyStringsStayApart()
    {
        const TableFile file = decoded(Xlce{.rowSize = 8, .rows = {{Xlce::Null()}, {Xlce::Text{""}}}},
                                       "fields: [{name: t, type: str_ofs64}]");
        QCOMPARE(exported(file, ExportFormat::Csv), "t\n{null}\n\"\"\n");
        QCOMPARE(exported(file, ExportFormat::JsonLines), "{\"t\":null}\n{\"t\":\"\"}\n");
    }

    void exportsHoldPlainValuesAndHexOnlyWithoutASchema()
    {
        const Xlce table{.rowSize = 2, .rows = {{"\x01\xab"s}}};
        QCOMPARE(exported(decoded(table, ""), ExportFormat::JsonLines),
                 "{\"unk_0x00\":1,\"unk_0x01\":171,\"_hex\":\"01ab\"}\n");
        QCOMPARE(exported(decoded(table, ""), ExportFormat::Csv), "unk_0x00,unk_0x01\n1,171\n");
        const TableFile named =
            decoded(table, "fields: [{name: e, type: u8, enum: e}, {name: r, type: 'raw[1]'}]\nenums: {e: {1: air}}");
        QCOMPARE(exported(named, ExportFormat::JsonLines), "{\"e\":1,\"r\":\"ab\"}\n");
    }

    void manyRowsComeInOrderAndOneEditChangesOneLine()
    {
        TableFile file = manyRows(30000);
        setCell(file, 20000, "t", std::string(100000, 'y'));
        std::string expected = "ID,t\n";
        for (std::size_t row = 0; row < 30000; ++row) {
            expected +=
                fmt::format("{},{}\n", row, row == 20000 ? std::string(100000, 'y') : std::string(row % 50, 'x'));
        }
        QVERIFY(exported(file, ExportFormat::Csv) == expected);
    }

    void aFailedWriteEndsTheExport()
    {
        int writes = 0;
        const auto failLater = [&](Bytes /*piece*/) {
            if (++writes == 3) {
                throw Error("the disk is full");
            }
        };
        EXPECT_ERROR(exportTable(manyRows(30000).table(), ExportFormat::Csv, failLater), "the disk is full");
    }

    void theExtensionPicksTheFormatAndOnlyCsvFilesHaveABom()
    {
        const Folder folder;
        const TableFile file = withText(u"한");
        const std::vector<std::tuple<QString, std::optional<ExportFormat>, std::string>> cases{
            {"a.CSV", {}, "\ufeffID,t\n1,한\n"},
            {"a.tsv", {}, "ID\tt\n1\t한\n"},
            {"a.txt", {}, "ID,t\n1,한\n"},
            {"a.jsonl", {}, "{\"ID\":1,\"t\":\"한\"}\n"},
            {"b.csv", ExportFormat::JsonLines, "{\"ID\":1,\"t\":\"한\"}\n"}};
        for (const auto& [name, format, text] : cases) {
            exportToFile(file.table(), folder.path(name), format);
            QCOMPARE(folder.read(name), text);
        }
    }

    void anExportReplacesNeitherATableNorHalfAFile()
    {
        const Folder folder;
        const TableFile file = decoded(creatures());
        EXPECT_ERROR(exportToFile(file.table(), folder.write("a.tbl", creatures().bytes())),
                     "a.tbl: this is a binary file");
        QCOMPARE(folder.read("a.tbl"), creatures().bytes());
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 exportToFile(file.table(), folder.write("a.csv", "old"), {}, stop.get_token()));
        QCOMPARE(folder.read("a.csv"), "old");
    }

    void anExportReplacesWhatALinkLeadsToAndLeavesNothingElse()
    {
        const Folder folder;
        const QString target = folder.write("rows.tsv", "old");
        QVERIFY(QFile::setPermissions(target, QFile::ReadOwner | QFile::WriteOwner));
        QVERIFY(QFile::link(target, folder.path("link.tsv")));
        const Table table = decoded(weapons()).table();

        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, exportToFile(table, folder.path("link.tsv"), {}, stop.get_token()));
        QCOMPARE(folder.read("rows.tsv"), "old");

        exportToFile(table, folder.path("link.tsv"));
        EXPECT_CONTAINS(folder.read("rows.tsv"), "Dagger");
        QVERIFY(!QFile::permissions(target).testFlag(QFile::ReadOther));
        QCOMPARE(folder.listing(), "link.tsv rows.tsv");
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::ExportTest)
#include "export_test.moc"
