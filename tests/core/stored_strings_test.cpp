#include "core/formats/ogre/tagged_text.h"
#include "core/table/row_comparer.h"
#include "core/table/text_batch.h"
#include "tests/support/expectations.h"
#include "tests/support/property.h"
#include "tests/support/tables.h"

#include <numeric>

namespace rowsmith::test {
namespace {

using namespace std::string_literals;

std::string drawText(std::size_t longest, const std::vector<std::string>& parts)
{
    std::string text;
    for (std::size_t count = drawBelow(longest + 1); count > 0; --count) {
        text += drawFrom(parts);
    }
    return text;
}

/// The stored bytes, or the message that refuses them.
std::string outcomeOf(const std::function<std::string()>& store)
{
    std::string stored;
    const std::string error = errorOf([&] { stored = store(); });
    return stored + error;
}

/// A pool of some 200 KB, in which every third row shares an early string.
std::vector<std::u16string> manyTexts()
{
    std::vector<std::u16string> texts;
    for (std::size_t row = 0; row < 3'000; ++row) {
        const std::size_t number = row % 3 == 0 ? row / 7 : row;
        texts.push_back(QString::number(number).toStdU16String() + std::u16string(number % 90, u'x'));
    }
    return texts;
}

Table tableOf(const std::vector<std::u16string>& texts)
{
    Ltex table;
    for (const std::u16string& text : texts) {
        table.rows.push_back({static_cast<std::uint32_t>(table.rows.size()), text});
    }
    return decoded(table).table();
}

} // namespace

class StoredStringsTest : public QObject {
    Q_OBJECT

private slots:
    void everyNulUnitEndsAString()
    {
        QVERIFY(holdsForAll([] {
            const std::size_t unit = 1 + drawBelow(2);
            const std::string bytes = drawText(60, {"\0"s, "\0\0\0\0\0\0\0\0"s, "\x80", "\x01", std::string(30, 'a')});
            const std::size_t start = drawBelow(bytes.size() / unit + 1) * unit;
            const Range range{start, drawBelow((bytes.size() - start) / unit + 1) * unit};
            std::vector<std::uint32_t> expected{7};
            for (std::size_t at = range.start; at < range.end(); at += unit) {
                if (allZero(Bytes(bytes).substr(at, unit))) {
                    expected.push_back(static_cast<std::uint32_t>(at + unit));
                }
            }
            std::vector<std::uint32_t> ends{7};
            appendStringEnds(tightCopy(bytes).bytes, range, unit, ends);
            require(ends == expected, "the ends that a loop finds");
        }));
    }

    void aRunOfNulsIsAnEmptyStringEach()
    {
        for (std::size_t size = 0; size < 300; ++size) {
            std::vector<std::uint32_t> ends;
            appendStringEnds(std::string(size, '\0'), {0, size}, 1, ends);
            std::vector<std::uint32_t> expected(size);
            std::iota(expected.begin(), expected.end(), 1U);
            QCOMPARE(ends, expected);
        }
    }

    void aBatchStoresEachTextAsItWouldBeAlone()
    {
        QVERIFY(holdsForAll([] {
            const TextEncoding& encoding = *drawFrom(std::array{&utf16Encoding(), &ogre::taggedTextEncoding()});
            std::vector<std::string> parts{"a", "é", "\xef\xbb\xbf", "\xef\xbf\xbd", "{d800}", "{{", "{f8fd 03}", "\n"};
            parts.push_back(drawFrom(std::array{"b"s, "\0"s, "\xc3"s, "\xa9"s, "{f8fd"s, " 03}"s}));
            parts.push_back(drawFrom(std::array{"b"s, "\0"s, "\xc3"s, "\xa9"s, "{f8fd"s, " 03}"s}));
            TextBatch batch(encoding);
            for (int round = 0; round < 2; ++round) {
                std::vector<std::string> texts(drawBelow(5));
                batch.clear();
                for (std::string& text : texts) {
                    batch.add(text = drawText(3, parts));
                }
                batch.convert();
                for (std::size_t number = 0; number < texts.size(); ++number) {
                    require(outcomeOf([&] { return std::string(batch.stored(number)); }) ==
                                outcomeOf([&] { return encoding.parse(texts[number]); }),
                            "the same bytes or the same error");
                }
            }
        }));
    }

    void aComparerMissesNoChangedString()
    {
        const std::vector<std::u16string> original = manyTexts();
        const Table before = tableOf(original);
        QVERIFY(holdsForAll([&] {
            std::vector<std::u16string> changed = original;
            for (std::size_t count = drawBelow(4); count > 0; --count) {
                std::u16string& text = changed[drawBelow(changed.size())];
                const std::array changes{text + u"!", text.substr(0, text.size() - 1) + u"!", drawFrom(original)};
                text = drawFrom(changes);
            }
            const Table after = tableOf(changed);
            const RowComparer comparer(before, after);
            for (std::size_t row = 0; row < before.rowCount(); ++row) {
                require(comparer.same(before.row(row), after.row(row)) == (original[row] == changed[row]),
                        "equal rows, and only those");
            }
        }));
    }

    void aComparerReadsAStringThatRunsPastItsStretch()
    {
        const std::u16string start(20'000, u'x');
        const Table before = tableOf({u"a", u"b", start + u"1"});
        const Table after = tableOf({u"a", u"b", start + u"2"});
        const RowComparer comparer(before, after);
        QVERIFY(comparer.same(before.row(1), after.row(1)));
        QVERIFY(!comparer.same(before.row(2), after.row(2)));
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::StoredStringsTest)
#include "stored_strings_test.moc"
