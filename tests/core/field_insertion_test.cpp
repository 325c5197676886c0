#include "core/schema/field_insertion.h"
#include "core/schema/schema.h"
#include "tests/support/expectations.h"
#include "tests/support/property.h"

#include <fmt/format.h>

namespace rowsmith::test {
namespace {

Column byteAt(std::size_t offset, std::string name = "n")
{
    return {.name = std::move(name), .offset = offset, .size = 1};
}

/// `marked` is the expected result, with what is added between « and », and @ for the new field.
std::pair<std::string, std::string> beforeAndAfter(QString marked)
{
    QString before = marked;
    for (qsizetype open = before.indexOf(u'«'); open >= 0; open = before.indexOf(u'«')) {
        before.remove(open, before.indexOf(u'»') + 1 - open);
    }
    marked.remove(u'«').remove(u'»').replace('@', "{name: n, type: u8, offset: 0x02}");
    return {before.toStdString(), marked.toStdString()};
}

std::map<std::string, std::size_t> offsetsIn(std::string_view yaml)
{
    std::map<std::string, std::size_t> offsets;
    for (const Field& field : parseSchema(yaml, "").fields) {
        offsets[field.column.name] = field.column.offset;
    }
    return offsets;
}

} // namespace

class FieldInsertionTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheFieldIsAdded()
    {
        const QStringList cases{
            "«fields:\n  - @\n»",
            "# Notes\n«fields:\n  - @\n»",
            "name: é # mine«\nfields:\n  - @\n»",
            "\ufeffname: a\nfields: # none yet\n«  - @\n»doc: b\n",
            "name: a\n«fields:\n  - @\n»...\n",
            "{«fields: [@], »name: a}",
            "fields: [«@» ]",
            "fields:\n- {name: a, type: u8} # é\n«- @\n»\n# The enums\nenums: {}\n",
            "fields:\n  - name: a\n    type: u8\n    doc: |\n      Text\n      # too\n«  - @\n»",
            "fields:\n  - {name: a, type: u8}\n«  - @\n»  # About z\n  -\n    name: z\n    type: u8\n    offset: 5\n",
            "fields: [{name: a, type: u8, doc: \"\\\"]\"}, {name: b, type: u8, doc: 'it''s ] #'}«, @»] # ]\n",
            "fields: [{name: a, type: u8, doc: it's}«, @»]\n",
            "fields: [{name: a, type: u8}, «@, »{name: z, type: u8, offset: 5}]",
            "fields: [\n  {name: a, type: u8}«,» # ]\n«  @\n»]\n",
            "fields: [\n  {name: a, type: u8},\n«  @,\n»]\n",
            "fields: [\n«  @,\n»  # About z\n  {name: z, type: u8, offset: 5}]\n"};
        for (const QString& marked : cases) {
            const auto [before, after] = beforeAndAfter(marked);
            QCOMPARE(withField(before, byteAt(2)), after);
            if (before.find('\n') != std::string::npos) {
                const auto [windowsBefore, windowsAfter] = beforeAndAfter(QString(marked).replace("\n", "\r\n"));
                QCOMPARE(withField(windowsBefore, byteAt(2)), windowsAfter);
            }
        }
    }

    void anEmptyListBecomesABlock()
    {
        for (const std::string nothing : {"[]", "~", "null"}) {
            QCOMPARE(withField("fields: " + nothing + " # mine\n", byteAt(2)),
                     "fields: # mine\n  - {name: n, type: u8, offset: 0x02}\n");
        }
    }

    void everyPartOfTheFieldIsWritten()
    {
        const Column bits{.name = "a: b",
                          .offset = 3,
                          .size = 1,
                          .firstBit = 2,
                          .bitCount = 3,
                          .show = Show::Hex,
                          .ref = "null",
                          .doc = "Why?\n\"So\" é"};
        const Column read = parseSchema(withField("", bits, {{"count", "2"}}), "").fields.at(1).column;
        QCOMPARE(fmt::format("{}|{}|{}|{}|{}", read.name, read.typeName(), read.offset, read.ref, read.doc),
                 "a: b[1]|bits[2:5]|4|null|Why?\n\"So\" é");
        QCOMPARE(read.show, Show::Hex);
    }

    void aFieldThatDoesNotFitIsRefused()
    {
        const std::string yaml = "row_size: 4\nfields: [{name: a, type: u16}]";
        EXPECT_ERROR(withField(yaml, byteAt(1)), "n overlaps a");
        EXPECT_ERROR(withField(yaml, byteAt(2, "a")), "there is already a field named \"a\"");
        EXPECT_ERROR(withField(yaml, byteAt(4)), "past the end of the 4-byte row");
        EXPECT_ERROR(withField(yaml, byteAt(2, "")), "a field needs a name");
        EXPECT_ERROR(withField("\nfeilds: []", byteAt(0)), "line 2: unknown key");
    }

    void noOtherFieldMoves()
    {
        QVERIFY(holdsForAll([] {
            std::vector<std::string> items;
            std::vector<std::size_t> gaps{100};
            for (std::size_t offset = 0, count = 1 + drawBelow(6); items.size() < count; offset += 2) {
                const bool skips = drawBelow(2) == 0;
                if (skips) {
                    gaps.push_back(offset++);
                }
                items.push_back(fmt::format("{{name: f{}, type: {}{}}}", offset,
                                            drawBelow(2) == 0 ? "u16" : "u8, count: 2",
                                            skips ? fmt::format(", offset: {}", offset) : ""));
            }
            const std::string yaml = drawBelow(2) == 0 ? fmt::format("fields: [{}]", fmt::join(items, ", "))
                                                       : fmt::format("fields:\n - {}", fmt::join(items, "\n - "));
            std::map<std::string, std::size_t> expected = offsetsIn(yaml);
            expected["n"] = drawFrom(gaps);
            require(offsetsIn(withField(yaml, byteAt(expected["n"]))) == expected, yaml);
        }));
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::FieldInsertionTest)
#include "field_insertion_test.moc"
