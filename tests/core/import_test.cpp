#include "core/exchange/export.h"
#include "core/exchange/import.h"
#include "tests/support/expectations.h"
#include "tests/support/property.h"
#include "tests/support/tables.h"

#include <numeric>

namespace rowsmith::test {
namespace {

using namespace std::string_literals;

std::string exported(const TableFile& file, const QString& name)
{
    std::string text;
    exportTable(file.table(), exportFormatNamed(name.section('.', 1)).value_or(ExportFormat::Csv),
                [&](Bytes piece) { text += piece; });
    return text;
}

TableFile imported(const TableFile& file, Bytes data, const ImportOptions& options = {}, const QString& name = "d.csv")
{
    return importBytes(file, name, data, options).after();
}

TableFile emptied(TableFile file)
{
    std::vector<std::size_t> rows(file.table().rowCount());
    std::iota(rows.begin(), rows.end(), std::size_t{0});
    removeRows(file, rows);
    return TableFile({tightCopy(encoded(file)), file.source().name, file.source().schema});
}

/// What `speed` becomes in the rows with ids 1 and 2.
std::string speeds(Bytes data)
{
    const std::string text = columnText(imported(decoded(creatures()), data), "speed");
    return text.substr(0, text.rfind('|'));
}

Tbl awkwardValues()
{
    using enum Tbl::Type;
    Tbl table{.columns = {{u"ID"}, {u"=t", String, 0x7f}, {u"f", F32}, {u"b", Bool}, {u"big", U64}, {u"BIG"}},
              .trailing = "stray"};
    const std::array<std::int64_t, 5> floats{0x7fc00001, 0x80000000, 0x15ae43fd, 0xff800000, 0x3f9df3b6};
    for (const std::u16string& text :
         {u"a\nb"s, u"a\r\nb"s, u"a,b;c"s, u"\"q\""s, u"\t"s, u" x "s, u""s, u"=1"s, u"'=1"s, u"'a"s,
          u"한\xd800\xfffd"s, u"\xfeffz"s, u"{null}"s, u"\r"s, u"sep=;"s}) {
        const auto id = std::ssize(table.rows);
        table.rows.push_back({20 - id, text, floats.at(table.rows.size() % floats.size()), id % 3, -id, id});
    }
    return table;
}

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void anExportComesBackByteForByte()
    {
        Xlce arms = weapons();
        arms.rows.push_back(weapon(9, 0xffff, Xlce::Null{}));
        arms.rows.push_back(weapon(4, 1, Xlce::Text{"{null}\x9f"}));
        Ntf flasks = potions();
        flasks.rows[1][1] = u"Salve";
        const Ntf onlyText{.types = {Ntf::Type::String, Ntf::Type::String}, .rows = {{u"", u""}, {u" ", u"\""}}};
        for (const TableFile& file :
             {decoded(awkwardValues()), decoded(arms), decoded(greetings()), decoded(flasks), decoded(flasks, ""),
              decoded(onlyText, ""), decoded(Xlce{.rowSize = 2, .rows = {{"ab"}, {"\0\1"s}}}, "")}) {
            for (const QString name : {"d.csv", "d.tsv", "d.jsonl"}) {
                const std::string data = exported(file, name);
                QCOMPARE(encoded(imported(emptied(file), data, {}, name)), encoded(file));
                QVERIFY(importBytes(file, name, data, {.replace = true}).edit().isEmpty());
            }
        }
    }

    void anyTextSurvives()
    {
        QVERIFY(holdsForAll([] {
            Ltex table;
            for (std::uint32_t id = 0; id < 4; ++id) {
                std::u16string text(drawBelow(5), u' ');
                std::ranges::generate(text,
                                      [] { return drawFrom(std::u16string_view(u"\"'=,;\t\r\n a\xfffd\xdc00")); });
                table.rows.push_back({id, text});
            }
            const TableFile file = decoded(table);
            const QString name = drawFrom(std::array{"d.csv", "d.tsv", "d.jsonl"});
            require(encoded(imported(emptied(file), exported(file, name), {}, name)) == table.bytes(),
                    "the same bytes");
        }));
    }

    void oneEditedCellIsOneChangedLine()
    {
        const TableFile file = decoded(awkwardValues());
        const TableFile edited = imported(file, "ID,BIG\n19,77\n");
        std::string expected = exported(file, "d.csv");
        expected.replace(expected.find("18446744073709551615,1\n"), 22, "18446744073709551615,77");
        QCOMPARE(exported(edited, "d.csv"), expected);
    }

    void readsFilesAsPeopleSaveThem()
    {
        const QString wide = u"\uFEFFID\tspeed\r\n1\t2.5\r\n2\t3\r\n"_qs;
        for (const std::string& data :
             {"speed,id\n2.5,1\n3,2"s, "\xef\xbb\xbfID,speed\r\n1,2.5\r\n2,3\r\n"s, "ID;speed\n1;2,5\n2;3,0\n"s,
              "sep=:\nID:speed\n1:2.5\n2:3\n"s, "Speeds, by ID\n\nID,speed\n1,2.5\n,\n\n2,3\n \n"s,
              "speed\n ID , SPEED ,,\n 1 , 2.5 ,,\n2.0,3\n"s, "ID,speed\r1,2.5\r2,3\r"s,
              "\"ID\";\"speed\"\n\"1\";\"2.5\"\n\"\";\"\"\n\"2\";\"3\"\n"s, "ID,speed\n1,\"2,5\"\n0x2,3E+00\n"s,
              "ID [INT32 24];speed [FLOAT 24];tame [BOOL 24]\n1;2.5;FALSE\n2;3;True\n"s,
              std::string(reinterpret_cast<const char*>(wide.utf16()), 2 * wide.toStdU16String().size())}) {
            QCOMPARE(speeds(data), "2.5|3");
        }
        const TableFile file = decoded(creatures());
        QCOMPARE(columnText(imported(file, "ID, name\n1, Fox\n2, \" a,\nb\"\n"), "name"), "Fox| a,\nb|Boar");
        QCOMPARE(columnText(imported(file, "ID,name\n1, Fox \n2,\ta\t\n"), "name"), " Fox |\ta\t|Boar");
        QCOMPARE(columnText(imported(file, "name,note,ID\n \"a,b\",1\n\"c\"\"\",d ,2\n"), "name"), " \"a|c\"|Boar");
        QCOMPARE(columnText(imported(file, "\"a\n\"\"b\"\rID,name\r1,\"a\nb\"\r2,c\r"), "name"), "a\nb|c|Boar");
        QCOMPARE(columnText(imported(file, "5\" nails\r\r\nID,name\n1,\"a\rb\"\n"), "name"), "a\rb|Heron|Boar");
        QCOMPARE(columnText(imported(file, "Size 5 \"wide\rID,name\r1,a\r"), "name"), "a|Heron|Boar");
        QCOMPARE(
            columnText(imported(file, "{\"ID\":1,\"name\":\"\"}\r{\"ID\":2,\"name\":\"\"}\r", {}, "d.jsonl"), "name"),
            "||Boar");
        QCOMPARE(columnText(imported(file, "ID,name\n1,5\" nail\n"), "name"), "5\" nail|Heron|Boar");
        QCOMPARE(columnText(imported(file, "ID,name\n1,L\xf6we\n", {.encoding = "windows-1252"}), "name"),
                 "Löwe|Heron|Boar");
        QCOMPARE(columnText(imported(file, "\n{\"cost\": 7, \"id\": 2}\r\n{\"ID\":\"5\"}", {}, "d.jsonl"), "cost"),
                 "10|7|30");
    }

    void aLoneColumnOfTsvKeepsItsCommas()
    {
        const TableFile file = decoded(Ntf{.types = {Ntf::Type::String}, .rows = {{u"a,"}, {u"b,c"}}}, "");
        QCOMPARE(columnText(imported(emptied(file), exported(file, "d.tsv"), {}, "d.tsv"), "col0"), "a,|b,c");
    }

    void otherNumbersSettleADecimalMark()
    {
        QCOMPARE(speeds("ID;speed\n1;1,500\n2;0,5\n"), "1.5|0.5");
        QCOMPARE(speeds("ID;speed\n1;1,500\n2;0.5\n"), "1500|0.5");
        QCOMPARE(speeds("ID;speed\n1;1.500\n2;-1.234,5\n"), "1500|-1234.5");
        QCOMPARE(speeds("ID;speed\n1;1.500\n2;0.125\n"), "1.5|0.125");
        QCOMPARE(speeds("ID,speed\n1,1.500\n2,3\n"), "1.5|3");
        QCOMPARE(speeds("ID\tspeed\n1\t1.500\n2\t1,234,567\n"), "1.5|1234567");
        EXPECT_ERROR(speeds("ID;speed\n1;3\n2;1,500\n"), "d.csv: line 3, speed: \"1,500\" is ambiguous");
        EXPECT_ERROR(speeds("ID;speed\n1;1.500\n"), "ambiguous");
        EXPECT_ERROR(speeds("ID;speed\n1;1,500\n2;0,5\n5;0.5\n"), "ambiguous");
        EXPECT_ERROR(speeds("ID,cost\n1,1.000\n"), "ambiguous");
    }

    void badInputIsNamedByLineColumnAndCause()
    {
        const TableFile file = decoded(creatures());
        const std::vector<std::pair<std::string, std::string>> cases{
            {"", "the file is empty"},
            {"1,2\n", "no header names a column"},
            {"title\nID,cots\n", "line 2: the table has no column named \"cots\""},
            {"ID,cost,Cost\n", "\"Cost\" is named twice"},
            {"cost\n1\n", "line 2: there is no ID column"},
            {"ID,name,cost\n1,\"a\nb\",1\n2,c,x\n", "line 4, cost: \"x\" is not a whole number"},
            {"ID,cost\n1,\n", "line 2, cost: a number is needed"},
            {"ID,cost\n1,4294967296\n", "out of range"},
            {"ID,flags\n1,9.0072E+15\n", "a spreadsheet may have rounded it"},
            {"ID,cost\n1\n", "line 2: it has 1 cell, but the header has 2"},
            {"ID,speed\n1,1,5\n", "line 2: cell 3, \"5\", has no heading"},
            {"ID,name\n1,\"open\n2,b\n", "line 2: the cell at"},
            {"ID,name\r\n1,\"open\r\n", "open\" starts with a quote"},
            {"ID,name\r1,\"a\nb\"\rx,c", "line 3, ID: "},
            {"ID,name\n1,a\rb\n", "line 2: a carriage return"},
            {"ID,name\n1,L\xf6we\n", "line 2, name: the text is not valid UTF-8; give its encoding"},
            {"ID,name\n1,a\0b\n"s, "line 2, name: the text holds a NUL"},
            {"ID,name,cost\n1,a,1\n9,L\xf6we,1\n2,c,x\n", "line 3, name: the text is not valid UTF-8"},
            {"ID,name,cost\n9,a,x\n2,L\xf6we,1\n", "line 2, cost: "},
            {"ID\n1\n2\n1\n", "line 4, ID: line 2 also has 1"},
            {"ID\n8\n2\n8\n", "line 4, ID: line 2 already has ID 8"},
            {"ID\n1\n50000000\n", "line 3, ID: 50000000 is too high"}};
        for (const auto& badCase : cases) {
            EXPECT_ERROR(imported(file, badCase.first), badCase.second);
        }
        EXPECT_ERROR(imported(file, "\n", {.replace = true}, "d.jsonl"), "the file is empty");
        EXPECT_ERROR(imported(file, "ID\n", {.encoding = "klingon"}), "not a known encoding");
        for (const char* line :
             {R"([{"ID":1}])", R"({"ID":1)", R"({"ID":1}{"ID":2})", R"({"ID":1,"cost":null})", R"({"ID":1,"name":5})",
              R"({"ID":1,"cost":[1]})", R"({"ID":1,"x":1})", R"({"ID":1,"ID":1})", R"({"ID":1 "cost":2})", "{}"}) {
            EXPECT_ERROR(imported(file, "{\"ID\":5}\n"s + line, {}, "d.jsonl"), "d.jsonl: line 2");
        }
    }

    void aRepeatedIdIsAmbiguousOnlyWhenUsed()
    {
        const TableFile file = decoded(Tbl{.columns = {{u"ID"}, {u"n"}}, .rows = {{7, 1}, {7, 2}, {8, 3}}});
        EXPECT_ERROR(imported(file, "ID,n\n7,5\n"), "line 2, ID: it is ambiguous: rows 0 and 1");
        QCOMPARE(columnText(imported(file, "ID,n\n8,5\n"), "n"), "1|2|5");
    }

    void previewsAndUndoes()
    {
        TableFile file = decoded(creatures());
        const PendingChange update = importBytes(file, "d.csv", "ID,name,cost\n9,Elk,1\n2,Crane,21\n1,Wolf,10\n");
        QCOMPARE(update.summary(), "2 cells changed in 1 row, 1 row added");
        QCOMPARE(columnText(update.after(), "note"), "wild||wild|");
        QCOMPARE(update.list(1).size(), 1U);
        const std::vector<ListedChange> changes = update.list(9);
        QCOMPARE(changes.size(), 3U);
        QCOMPARE(changes[1].oldText + '>' + changes[1].newText, "20>21");
        QVERIFY(changes[2].what == ListedChange::What::AddedRow && changes[2].row == 3);

        const PendingChange replace = importBytes(file, "d.csv", "ID\n5\n9\n1\n", {.replace = true});
        QCOMPARE(replace.summary(), "1 row added, 1 row removed, rows reordered");
        QVERIFY(replace.list(9).back().what == ListedChange::What::RemovedRow);
        for (int turn = 0; turn < 2; ++turn) {
            file.apply(replace.edit());
            QCOMPARE(columnText(file, "name"), "Boar||Wolf");
            file.revert(replace.edit());
            QCOMPARE(encoded(file), creatures().bytes());
        }
    }

    void formatsKeepTheirOwnOrder()
    {
        const TableFile texts = decoded(greetings());
        QVERIFY(importBytes(texts, "d.csv", "id\n30\n9\n5\n2\n", {.replace = true}).edit().isEmpty());
        QCOMPARE(columnText(imported(texts, "id\n30\n7\n2\n", {.replace = true}), "id"), "2|7|30");
    }

    void rowsWithNoKeyGoByPosition()
    {
        const TableFile file = decoded(potions(), "");
        QCOMPARE(columnText(imported(file, "col0\n7\n7\n"), "col0"), "7|7|7");
        QCOMPARE(columnText(imported(file, "col0\n4\n", {.replace = true}), "col1"), "Tonic");
        QCOMPARE(encoded(imported(file, exported(file, "d.csv"))), potions().bytes());
    }

    void derivedColumnsMustBeUnedited()
    {
        const TableFile map = decoded(island());
        QVERIFY(importBytes(map, "d.csv", exported(map, "d.csv"), {.replace = true}).edit().isEmpty());
        const TableFile zoned = imported(map, "gridX,gridY,cellX,cellY,zone1\n64,64,0,0,99\n");
        QCOMPARE(columnText(zoned, "zone1"), "11|11|11|99|11|11");
        QCOMPARE(columnText(zoned, "maxHeight"), columnText(map, "maxHeight"));
        EXPECT_ERROR(imported(map, "gridX,gridY,cellX,cellY,minHeight\n64,64,0,0,7\n"),
                     "line 2, minHeight: minHeight is worked out");
        EXPECT_ERROR(imported(map, "gridX,gridY,cellX,cellY\n1,1,0,16\n"), "line 2, cellY: 16 is out of range");

        const TableFile bytes = decoded(Xlce{.rowSize = 2, .rows = {{"ab"}}}, "");
        QCOMPARE(columnText(imported(bytes, R"({"unk_0x00":1,"_hex":"6162"})", {}, "d.jsonl"), "unk_0x00"), "1");
        EXPECT_ERROR(imported(bytes, R"({"_hex":"0162"})", {}, "d.jsonl"), "_hex is worked out");
    }

    void rowsOfManyPiecesAreAddedInOrder()
    {
        Ltex texts;
        for (std::uint32_t id = 0; id < 18'000; ++id) {
            texts.rows.push_back({id, QString::number(id % 17'000).leftJustified(1'000, u'x').toStdU16String()});
        }
        const TableFile file = decoded(texts);
        QVERIFY(encoded(imported(decoded(Ltex{}), exported(file, "d.csv"))) == texts.bytes());
    }

    void aLongFileIsReadInPieces()
    {
        std::string data = "id,text\n";
        for (int id = 0; id < 30'000; ++id) {
            data += std::to_string(id) + ",\"two\nlines, " + std::to_string(id) + "\"\n";
        }
        const TableFile file = decoded(greetings());
        QVERIFY(exported(imported(file, data), "d.csv") == data);
        EXPECT_ERROR(imported(file, data + "x,y\n"), "line 60002, id");
        EXPECT_ERROR(imported(file, data + "30000,\"open\n"), "line 60002: the cell at");
        EXPECT_ERROR(imported(file, data + "\n\r\n1,again\n"), "line 60004, id: line 4 already has id 1");
        EXPECT_ERROR(imported(file, "id,text\n\nx,y" + data.substr(7) + "30000,\"open\n"), "line 3, id");
        // Its lines look like records, some with faults, to a piece that starts within it.
        std::string longCell;
        while (longCell.size() < 560'000) {
            longCell += "7,\"\"no\"\" end\n8,row\n";
        }
        data += "30000,\"" + longCell + "\"\n30001,last\n";
        QVERIFY(exported(imported(file, data), "d.csv") == data);
        std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, importBytes(file, "d.csv", data, {}, stop.get_token()));
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::ImportTest)
#include "import_test.moc"
