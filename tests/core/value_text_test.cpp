#include "core/formats/ogre/tagged_text.h"
#include "core/table/number_text.h"
#include "core/table/value_text.h"
#include "tests/support/expectations.h"
#include "tests/support/property.h"
#include "tests/support/tables.h"

#include <fmt/format.h>

namespace rowsmith::test {
namespace {

using namespace std::string_literals;

Column type(std::string_view name)
{
    return columnOfType(name).value();
}

std::string utf16(std::u16string_view units)
{
    return {reinterpret_cast<const char*>(units.data()), 2 * units.size()};
}

const TextEncoding& tagged()
{
    return ogre::taggedTextEncoding();
}

} // namespace

class ValueTextTest : public QObject {
    Q_OBJECT

private slots:
    void numbersHaveOneTextForm()
    {
        const std::vector<std::tuple<const char*, std::uint64_t, std::string>> cases{
            {"u8", 255, "255"},
            {"i8", 0x80, "-128"},
            {"i16", 0xffff, "-1"},
            {"u32", 0xffffffff, "4294967295"},
            {"u64", 9007199254740993, "9007199254740993"},
            {"u64", ~0ULL, "18446744073709551615"},
            {"i64", 1ULL << 63, "-9223372036854775808"},
            {"bits[2:5]", 7, "7"},
            {"bool8", 0, "false"},
            {"bool32", 1, "true"},
            {"bool32", 2, "2"},
            {"f32", 0, "0"},
            {"f32", 0x80000000, "-0.0"},
            {"f32", 0x3f4ccccd, "0.8"},
            {"f32", 0x3f800001, "1.0000001"},
            {"f32", std::bit_cast<std::uint32_t>(0.0001234F), "0.0001234"},
            {"f32", 0x15ae43fd, "7.038531e-26"},
            {"f32", 1, "1e-45"},
            {"f32", 0x7f800000, "inf"},
            {"f32", 0xff800000, "-inf"},
            {"f32", 0x7fc00001, "nan(0x7fc00001)"},
            {"f32", 0xff800001, "nan(0xff800001)"},
            {"f64", 0x3fb999999999999a, "0.1"},
            {"f64", 1, "5e-324"},
            {"f64", ~0ULL, "nan(0xffffffffffffffff)"},
            {"f16", 0x2e66, "0.1"},
            {"f16", 0x7bff, "65504"},
            {"f16", 0x7c01, "nan(0x7c01)"}};
        for (const auto& [name, bits, text] : cases) {
            QCOMPARE(numberText(type(name), bits), text);
            QCOMPARE(parseNumber(type(name), text), bits);
        }
    }

    void otherSpellingsAreTaken()
    {
        const std::vector<std::tuple<const char*, const char*, std::uint64_t>> cases{
            {"u8", "0xFF", 255}, {"u8", "12.0", 12},         {"u8", " +12 ", 12},        {"u8", "010", 10},
            {"u8", "-0", 0},     {"i8", "-0x80", 0x80},      {"u16", "100.00", 100},     {"bool8", "TRUE", 1},
            {"bool8", "1", 1},   {"f32", "1E3", 0x447a0000}, {"f32", "+.5", 0x3f000000}, {"f32", "NaN", 0x7fc00000}};
        for (const auto& [name, text, bits] : cases) {
            QCOMPARE(parseNumber(type(name), text), bits);
        }
    }

    void numbersAreNeverWrappedOrGuessed()
    {
        const std::vector<std::array<const char*, 3>> cases{{"u8", "256", "out of range: u8 holds 0 to 255"},
                                                            {"u8", "-1", "out of range"},
                                                            {"u8", "0x100", "out of range"},
                                                            {"i8", "128", "holds -128 to 127"},
                                                            {"i8", "-129", "out of range"},
                                                            {"bits[1:3]", "4", "holds 0 to 3"},
                                                            {"u64", "18446744073709551616", "out of range"},
                                                            {"bool8", "256", "out of range"},
                                                            {"u64", "9.0072E+15", "a spreadsheet may have rounded it"},
                                                            {"u32", "1.000", "ambiguous"},
                                                            {"u32", "1.5", "not a whole number"},
                                                            {"u32", "1,000", "not a whole number"},
                                                            {"i32", "--1", "not a whole number"},
                                                            {"u32", "0x", "not a whole number"},
                                                            {"u32", " ", "a number is needed"},
                                                            {"bool8", "yes", "not true, false"},
                                                            {"f32", "1,5", "write a decimal point"},
                                                            {"f32", "--1", "not a number"},
                                                            {"f32", "1.5x", "not a number"},
                                                            {"f32", "1e39", "too large"},
                                                            {"f32", "1e-50", "too small"},
                                                            {"f64", "1e309", "too large"},
                                                            {"f16", "65520", "too large"},
                                                            {"f16", "1e10", "too large"},
                                                            {"f16", "1e-9", "too small"},
                                                            {"f32", "nan(0x3f800000)", "not a NaN"},
                                                            {"f16", "nan(0x7fc00001)", "not a NaN"}};
        for (const auto& [name, text, cause] : cases) {
            const std::string error = errorOf([name = name, text = text] { parseNumber(type(name), text); });
            EXPECT_CONTAINS(error, cause);
        }
    }

    void wildStarIntegersTakeNegatives()
    {
        TableFile file = decoded(creatures());
        setCell(file, 0, "cost", "-28870");
        setCell(file, 1, "cost", "-2147483648");
        QCOMPARE(columnText(file, "cost"), "4294938426|2147483648|30");
        EXPECT_ERROR(setCell(file, 0, "cost", "-2147483649"), "out of range");
        EXPECT_ERROR(setCell(file, 0, "flags", "-1"), "out of range");
    }

    void everyHalfReadsBack()
    {
        const Column half = type("f16");
        for (std::uint64_t bits = 0; bits <= 0xffff; ++bits) {
            QCOMPARE(parseNumber(half, numberText(half, bits)), bits);
        }
    }

    void typedHalvesRoundToTheNearest()
    {
        // 1.00048828125 lies midway between the halves 0x3c00 and 0x3c01.
        const std::vector<std::pair<const char*, std::uint64_t>> cases{
            {"1.00048828125", 0x3c00}, {"1.0004883", 0x3c01}, {"1.0004882", 0x3c00}, {"1.00146484375", 0x3c02},
            {"1.0014648", 0x3c01},     {"65519.999", 0x7bff}, {"4e-8", 1},           {"2049", 0x6800},
            {"2051", 0x6802}};
        for (const auto& [text, bits] : cases) {
            QCOMPARE(parseNumber(type("f16"), text), bits);
        }
    }

    void anyNumberReadsBack()
    {
        QVERIFY(holdsForAll([] {
            for (int round = 0; round < 50; ++round) {
                const std::uint64_t bits = drawBits();
                for (const char* name : {"u16", "i16", "i32", "u64", "i64", "f32", "f64", "bool32", "bits[3:7]"}) {
                    const Column column = type(name);
                    const std::string text = numberText(column, bits & column.mask());
                    require(parseNumber(column, text) == (bits & column.mask()), text + " reads back");
                }
            }
        }));
    }

    void aShownFloatIsTheDoubleOfItsText()
    {
        const Column column{.kind = Kind::Float, .size = 4};
        ShownFloats floats;
        for (int digits = -1'200'000; digits < 1'200'000; digits += 173) {
            for (const double scale : {1.0, 16.0, 100.0, 1e4, 1e5, 1e7}) {
                const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(digits / scale));
                QVERIFY(floats.of(column, bits) == parseDouble(numberText(column, bits)));
            }
        }
    }

    void rawFieldsAreHex()
    {
        const Table table(Layout({}, 0), {});
        QCOMPARE(toText(table, type("raw[3]"), "\x00\xab\x10"s), "00ab10");
        QCOMPARE(std::get<std::string>(fromText(table, type("raw[3]"), "00 AB 10")), "\x00\xab\x10"s);
        for (const char* text : {"00ab", "00ab1", "00ab1000", "00abzz", ""}) {
            EXPECT_ERROR(fromText(table, type("raw[3]"), text), "is not 3 bytes in hex");
        }
    }

    void enumsAndDisplayFormsOnlyChangeTheDisplay()
    {
        const Table table(Layout({}, 0), {});
        Column column = type("u8");
        column.names = std::make_shared<const Enumeration>(Enumeration{{1, "air"}, {2, "spare"}, {3, "spare"}});
        QCOMPARE(displayText(table, column, std::uint64_t{1}), "air");
        QCOMPARE(toText(table, column, std::uint64_t{1}), "1");
        QCOMPARE(parseNumber(column, "air"), 1U);
        EXPECT_ERROR(parseNumber(column, "spare"), "more than one value");
        EXPECT_ERROR(parseNumber(column, "fire"), "one of this column's names");
        for (const auto& [show, text] :
             {std::pair{Show::Plain, "250"}, {Show::Hex, "0xfa"}, {Show::Bits, "11111010"}, {Show::Signed, "-6"}}) {
            column.show = show;
            QCOMPARE(displayText(table, column, std::uint64_t{250}), text);
            QCOMPARE(toText(table, column, std::uint64_t{250}), "250");
        }
    }

    void unpairedSurrogatesAreTagged()
    {
        const std::vector<std::pair<std::u16string, std::string>> cases{{u"한 🐺", "한 🐺"},
                                                                        {u"x\xd800y", "x\ufffd{d800}y"},
                                                                        {u"x\xdbff", "x\ufffd{dbff}"},
                                                                        {u"\xdfff🐺", "\ufffd{dfff}🐺"},
                                                                        {u"", ""},
                                                                        {u"\xdc00\xd800", "\ufffd{dc00}\ufffd{d800}"},
                                                                        {u"\xfffd", "\ufffd{fffd}"},
                                                                        {u"\xfffd{d800}", "\ufffd{fffd}{d800}"},
                                                                        {u"{d800}", "{d800}"},
                                                                        {u"\xfeffx", "\ufeffx"}};
        std::string reused;
        for (const auto& [units, text] : cases) {
            QCOMPARE(utf16Encoding().textIn(reused, utf16(units)), text);
            QCOMPARE(utf16Encoding().text(utf16(units)), text);
            QCOMPARE(utf16Encoding().parse(text), utf16(units));
        }
        EXPECT_ERROR(utf16Encoding().parse("\xff"), "not valid UTF-8");
    }

    void ogreControlCodesAreTags()
    {
        const std::vector<std::pair<std::string, std::string>> cases{
            {"\xef\xa3\xbc\x02\x02\x01\x08\x08nothing", "{f8fc 02 02 01 08 08}nothing"},
            {"\xef\xa3\xbd\x03", "{f8fd 03}"},
            {"\xef\xa3\xbf\x82\xff\x01\x01\xff", "{f8ff 82 ff 01 01 ff}"},
            {"\xef\xa3\xbf\x86", "{f8ff 86}"},
            {"x\xef\xa3\xbf\x80y", "x\ny"},
            {"\x9f\n", "{x9f}{x0a}"},
            {"{null}", "{{null}"},
            {"剣", "剣"},
            {"\xef\xa3\xbd", "{xef}{xa3}{xbd}"},
            {"\xef\xa3\xbf\xff", "{xef}{xa3}{xbf}{xff}"},
            {"\xef\xa3\xbc!wxyz", "{xef}{xa3}{xbc}!wxyz"},
            {"\xed\xa0\x80", "{xed}{xa0}{x80}"}};
        for (const auto& [stored, text] : cases) {
            QCOMPARE(tagged().text(stored), text);
            QCOMPARE(tagged().parse(text), stored);
        }
    }

    void eachOpcodeTakesItsArguments()
    {
        // The number of arguments of the opcodes from 0x81 to 0xb5.
        constexpr std::string_view counts = "24542011112122220000300221021000000000000122022003322";
        for (std::size_t index = 0; index < counts.size(); ++index) {
            std::string tag = fmt::format("{{f8ff {:02x}", 0x81 + index);
            for (char count = '0'; count < counts[index]; ++count) {
                tag += " 7a";
            }
            QCOMPARE(tagged().text(tagged().parse(tag + "}z")), tag + "}z");
        }
    }

    void malformedTagsAreRefused()
    {
        const std::vector<std::pair<const char*, const char*>> cases{{"{", "never closed"},
                                                                     {"{}", "write {{ for a brace"},
                                                                     {"{name}", "write {{ for a brace"},
                                                                     {"{x9f9f}", "one byte"},
                                                                     {"{x9}", "two hex digits"},
                                                                     {"{f8fd 3}", "two hex digits"},
                                                                     {"{x00}", "NUL"},
                                                                     {"{f8fc 02 02 01 00 08}", "NUL"},
                                                                     {"{f8fc 02 02 01 08}", "wrong bytes"},
                                                                     {"{f8fc 03 02 01 08 08}", "wrong bytes"},
                                                                     {"{f8fd}", "wrong bytes"},
                                                                     {"{f8fd 01 02}", "wrong bytes"},
                                                                     {"{f8ff 82 01}", "wrong bytes"},
                                                                     {"{f8ff 01}", "wrong bytes"},
                                                                     {"\uf8fd!", "write it as a tag"},
                                                                     {"\x9f", "not valid UTF-8"}};
        for (const auto& refusal : cases) {
            EXPECT_ERROR(tagged().parse(refusal.first), refusal.second);
        }
    }

    void anyStoredStringReadsBack()
    {
        QVERIFY(holdsForAll([] {
            const std::vector<std::string> pieces{
                "\xef\xa3\xbc", "\xef\xa3\xbd", "\xef\xa3\xbf", "\x80", "\x83", "\x02", "{", "}", "\n", "é",
                "\xef\xbb\xbf"};
            const std::vector<std::u16string> units{u"\xd800", u"\xdc00", u"\xfffd", u"{d800}",
                                                    u"\xfeff", u"\xffff", u"x"};
            std::string narrow;
            std::string wide;
            for (int round = 0; round < 20; ++round) {
                narrow += drawBelow(4) == 0 ? std::string(1, static_cast<char>(1 + drawBelow(255))) : drawFrom(pieces);
                wide += utf16(drawFrom(units));
                require(tagged().parse(tagged().text(narrow)) == narrow, toHex(narrow) + " reads back");
                require(utf16Encoding().parse(utf16Encoding().text(wide)) == wide, toHex(wide) + " reads back");
            }
        }));
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::ValueTextTest)
#include "value_text_test.moc"
