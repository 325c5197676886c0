// What every codec must do, checked on the files in specimens/ and on the samples. Nothing here names a format.

#include "core/compare/byte_comparison.h"
#include "core/formats/registry.h"
#include "tests/core/specimens/specimen.h"
#include "tests/support/expectations.h"
#include "tests/support/folder.h"
#include "tests/support/modelled_file.h"
#include "tests/support/property.h"
#include "tests/support/tables.h"

#include <fmt/format.h>

namespace rowsmith::test {
namespace {

struct Subject {
    Specimen specimen;
    TableFile file;
};

const FormatSpecimens* specimensOf(const Format& format)
{
    const auto found = std::ranges::find(specimenRegistry(), format.name, &FormatSpecimens::format);
    return found == specimenRegistry().end() ? nullptr : &*found;
}

/// Other bytes under the same name and schema.
TableFile reopened(const TableFile& file, Bytes bytes)
{
    return TableFile({tightCopy(bytes), file.source().name, file.source().schema});
}

ModelledFile modelledAs(const TableFile& file, bool refusesSomeEdits)
{
    return {file, refusesSomeEdits, specimensOf(file.format())->movesRows};
}

/// A string that lies in its row, behind the `length` that starts its cell.
void requireInlineString(const Image& image, const Place& length)
{
    const Cell cell{length.row.value(), length.column.value()};
    const Range whole = image.findRow(cell.row, cell.column).value();
    const std::string stored = std::get<std::string>(image.table().value(cell));
    require(whole.start == length.range.start && image.bytes({length.range.end(), stored.size()}) == stored,
            "a cell is its length and then its string");
    require(image.locate(whole.end() - 1).range.end() == whole.end(), "a string ends with its cell");
    const Place first = image.locate(image.findString(length.string.value()).value().start);
    require(first.range.start <= whole.start && first.string == length.string &&
                image.table().value({first.row.value(), first.column.value()}) == Value(stored),
            "findString finds the first cell that holds the string");
}

void requireAgreement(const Image& image, const Place& place)
{
    const Table& table = image.table();
    if (place.part == Part::Cell || place.part == Part::Pointer) {
        require(image.findRow(place.row.value(), place.column) == place.range, "findRow finds a located cell");
    }
    if (place.part == Part::Length) {
        requireInlineString(image, place);
    }
    if (place.part == Part::String && place.string && image.locate(place.range.start - 1).part != Part::Length) {
        require(image.findString(*place.string) == place.range, "findString finds a located string");
    }
    if (place.part == Part::Pointer && place.string) {
        const std::string stored = std::get<std::string>(table.value({*place.row, *place.column}));
        require(image.bytes({image.findString(*place.string).value().start, stored.size()}) == stored,
                "a pointer leads to its cell's string");
    }
    if (place.rowOffset) {
        require(image.bytes(place.range) ==
                    table.bytesIn(table.row(place.row.value()), {*place.rowOffset, place.range.size}),
                "bytes that may be typed over are the row's own");
    }
}

void requireOneNameForEachByte(const Image& image)
{
    const Blob flat = image.flatten();
    for (std::size_t offset = 0; offset < image.size();) {
        const Place place = image.locate(offset);
        const std::string name = image.describe(place);
        require(place.range.start == offset && place.range.size != 0 && place.range.end() <= image.size(),
                fmt::format("{} starts at {:#x}, where the place before it ends", name, offset));
        require(!name.empty(), "a place has a name");
        require(image.bytes(place.range) == flat.bytes.substr(offset, place.range.size), "a part reads as the whole");
        requireAgreement(image, place);
        for (++offset; offset < place.range.end(); ++offset) {
            const Place again = image.locate(offset);
            require(again.range == place.range && again.item == place.item && again.part == place.part,
                    "each byte of a place locates that place");
        }
    }
    for (std::size_t row = 0; row < image.table().rowCount(); ++row) {
        require(image.locate(image.findRow(row).value().start).row == row, "locate finds a row that findRow found");
        for (std::size_t column = 0; column < image.table().columns().size(); ++column) {
            const std::optional<Range> cell = image.findRow(row, column);
            require(cell ? image.locate(cell->start).row == row : image.table().layout().traits().variableRows,
                    "a cell lies in its row, and only where rows vary may it have no bytes");
        }
    }
}

std::string corrupted(std::string bytes)
{
    for (std::size_t count = 1 + drawBelow(3); count > 0; --count) {
        // Counts and offsets lie near the start.
        const std::size_t at = drawBelow(std::min(bytes.size(), drawBelow(2) == 0 ? 128 : bytes.size()));
        const std::array<std::string, 4> noise{drawBytes(1), std::string(1, '\0'), std::string(8, '\0'),
                                               std::string(8, '\xff')};
        drawFrom(noise).copy(&bytes[at], bytes.size() - at);
    }
    return bytes;
}

void requireErrorOrRoundTrip(const TableFile& sound, Bytes damaged)
{
    std::optional<TableFile> file;
    const std::string error = errorOf([&] { file = reopened(sound, damaged); });
    if (!file) {
        // A damaged row size is reported at the line of the schema that disagrees with it.
        require(error.starts_with("offset 0x") || (sound.source().schema && error.find(": line ") != Bytes::npos),
                "the error names an offset: " + error);
        return;
    }
    require(encoded(*file) == damaged, "a damaged file that opens is written back as it was");
    for (const Problem& problem : file->findProblems()) {
        require(problem.cell || problem.offset, "a problem has a place");
    }
}

} // namespace

class ContractTest : public QObject {
    Q_OBJECT

    const Subject& subject() const
    {
        QFETCH_GLOBAL(const std::size_t, index);
        return subjects_[index];
    }

    ModelledFile modelled() const { return modelledAs(subject().file, subject().specimen.refusesSomeEdits); }

    /// For tests that visit every byte. Blocks make a file large, and their bytes are all alike.
    int thinning() const
    {
        const bool hasBlocks = !subject().file.table().layout().blocks().empty();
        return hasBlocks ? 3 + static_cast<int>(subject().specimen.bytes.size() / 4'096) : 1;
    }

    std::vector<Subject> subjects_;

private slots:
    void initTestCase_data()
    {
        for (const FormatSpecimens& format : specimenRegistry()) {
            for (const Specimen& specimen : format.make()) {
                subjects_.push_back({specimen, decoded(specimen.name, specimen.bytes, specimen.schema)});
                QCOMPARE(std::string(subjects_.back().file.format().name), format.format);
            }
        }
        for (const QString& path : expandFolders({ROWSMITH_SAMPLES})) {
            const TableFile file = TableFile::open(path);
            QVERIFY(file.notices().empty());
            if (file.holdsTable()) {
                subjects_.push_back({{file.source().name, std::string(file.source().content.bytes)}, file});
            }
        }
        QTest::addColumn<std::size_t>("index");
        for (std::size_t index = 0; index < subjects_.size(); ++index) {
            QTest::newRow(subjects_[index].specimen.name.c_str()) << index;
        }
    }

    void initTestCase()
    {
        for (const Format& format : allFormats()) {
            QVERIFY2(!format.holdsTable || (specimensOf(format) && !specimensOf(format)->make().empty()),
                     fmt::format("{} needs a file in tests/core/specimens", format.name).c_str());
        }
    }

    void decodeThenEncodeIsTheIdentity()
    {
        QCOMPARE(encoded(subject().file), subject().specimen.bytes);
        QCOMPARE(std::string(subject().file.encodeAfresh().flatten().bytes), subject().specimen.bytes);
    }

    /// A kept pool is a copy of the input, so only a rebuilt one lets a round trip prove the encoder.
    void onlyAPoolOutOfOrderIsKept()
    {
        const std::shared_ptr<const PoolPlan> pool = subject().file.encode().pool();
        QCOMPARE(pool && pool->kept, subject().specimen.keepsPool);
    }

    void editsSaveAndReadBack()
    {
        QVERIFY(holdsForAll([&] {
            ModelledFile edited = modelled();
            edited.editManyTimes();
            const Blob saved = edited.file().encode().flatten();
            edited.file().verify(saved);
            const TableFile again = reopened(edited.file(), saved.bytes);
            require(modelOf(again.table()) == edited.rows(), "the saved file holds the edited rows");
            require(encoded(again) == saved.bytes, "a second save equals the first");
            const std::shared_ptr<const PoolPlan> pool = again.encode().pool();
            require(subject().specimen.keepsPool || !pool || !pool->kept, "a canonical pool stays canonical");
        }));
    }

    /// Refusals would satisfy the other properties and prove nothing.
    void randomEditsAreOftenTaken()
    {
        int tried = 0;
        int taken = 0;
        QVERIFY(holdsForAll([&] {
            ModelledFile edited = modelled();
            for (int round = 0; round < 4; ++round, ++tried) {
                taken += edited.editAtRandom() ? 1 : 0;
            }
        }));
        QVERIFY2(taken > tried / (subject().specimen.refusesSomeEdits ? 4 : 2), std::to_string(taken).c_str());
    }

    void saveWritesTheEncodedBytes()
    {
        const Folder folder;
        subject().file.save(folder.path("saved"));
        QCOMPARE(folder.read("saved"), subject().specimen.bytes);
    }

    void undoAndRedoRetraceTheBytes()
    {
        QVERIFY(holdsForAll([&] {
            ModelledFile edited = modelled();
            std::vector<Edit> edits = edited.editManyTimes();
            std::ranges::for_each(edits, &Edit::dropOutcome);
            TableFile file = edited.file();
            std::vector<std::string> states(edits.size());
            for (std::size_t index = edits.size(); index-- > 0;) {
                states[index] = encoded(file);
                file.revert(edits[index]);
            }
            require(encoded(file) == subject().specimen.bytes, "undoing every edit gives the original bytes");
            for (std::size_t index = 0; index < edits.size(); ++index) {
                file.apply(edits[index]);
                require(encoded(file) == states[index], "redoing an edit gives the bytes that it gave before");
            }
            require(modelOf(edited.file().table()) == edited.rows(), "a snapshot does not see its copy's edits");
        }));
    }

    void refusedEditsChangeNothing()
    {
        QVERIFY(holdsForAll([&] {
            ModelledFile edited = modelled();
            for (int round = 0; round < 4; ++round) {
                const std::string before = encoded(edited.file());
                const std::string error = errorOf([&] {
                    edited.file().prepare([](EditBuilder& edit) {
                        edit.insertRows(0, 1);
                        edit.setText({edit.draft().rowCount(), 0}, "1");
                    });
                });
                require(error.find("there is no row") != Bytes::npos, "a cell past the last row is refused");
                require(encoded(edited.file()) == before, "the steps before a refused one are dropped");
                require(edited.editAtRandom() || encoded(edited.file()) == before, "a refusal changes no byte");
            }
        }));
    }

    void everyByteHasOneName()
    {
        QVERIFY_THROWS_NO_EXCEPTION(requireOneNameForEachByte(subject().file.originalImage()));
        QVERIFY(holdsForAll(
            [&] {
                ModelledFile edited = modelled();
                edited.editManyTimes();
                requireOneNameForEachByte(edited.file().encode());
            },
            thinning()));
    }

    void imageFollowsEditsThatDoNotReshapeTheFile()
    {
        QVERIFY(holdsForAll([&] {
            ModelledFile edited = modelled();
            Image image = edited.file().encode();
            for (int round = 0; round < 12; ++round) {
                if (const std::optional<Edit> edit = edited.editAtRandom()) {
                    image = edit->reshapesFile() ? edited.file().encode() : image.withTable(edited.file().table());
                    require(image.flatten().bytes == encoded(edited.file()), "withTable equals a fresh encode");
                }
            }
        }));
    }

    void everyTruncationIsNamedOrKept()
    {
        const Bytes bytes = subject().specimen.bytes;
        for (std::size_t size = 0; size < bytes.size(); size += size < 512 ? 1 : static_cast<std::size_t>(thinning())) {
            QVERIFY_THROWS_NO_EXCEPTION(requireErrorOrRoundTrip(subject().file, bytes.substr(0, size)));
        }
    }

    void corruptionIsNamedOrKept()
    {
        QVERIFY(holdsForAll([&] {
            for (int round = 0; round < 10; ++round) {
                requireErrorOrRoundTrip(subject().file, corrupted(subject().specimen.bytes));
            }
        }));
    }

    void aDamagedFileThatOpensSavesTheEditsThatItTakes()
    {
        QVERIFY(holdsForAll([&] {
            std::optional<TableFile> file;
            errorOf([&] { file = reopened(subject().file, corrupted(subject().specimen.bytes)); });
            ModelledFile edited = modelledAs(file.value_or(subject().file), true);
            edited.editManyTimes();
            const TableFile again = reopened(edited.file(), encoded(edited.file()));
            require(modelOf(again.table()) == edited.rows(), "the saved file holds the edited rows");
        }));
    }

    void compareByOffsetAgreesWithALoop()
    {
        QVERIFY(holdsForAll(
            [&] {
                ModelledFile edited = modelled();
                edited.editManyTimes();
                const std::string& left = subject().specimen.bytes;
                const std::string right = encoded(edited.file());
                const ByteComparison comparison(edited.file().originalImage(), edited.file().encode(),
                                                CompareMode::ByOffset);
                require(comparison.size() == std::max(left.size(), right.size()), "positions cover the longer file");
                std::size_t changed = 0;
                for (std::size_t at = 0; at < comparison.size(); ++at) {
                    const bool common = at < std::min(left.size(), right.size());
                    changed += common && left[at] != right[at] ? 1U : 0U;
                    require(comparison.isMarked(at) == (!common || left[at] != right[at]),
                            "just differences are marked");
                }
                require(comparison.changedBytes() == changed, "changed bytes are counted");
            },
            thinning()));
    }

    void differencesAreNamedAndCoverEveryMark()
    {
        QVERIFY(holdsForAll(
            [&] {
                ModelledFile edited = modelled();
                edited.editManyTimes();
                const std::string saved = encoded(edited.file());
                const std::array others{edited.file().encode(), reopened(edited.file(), saved).originalImage()};
                const ByteComparison comparison(edited.file().originalImage(), drawFrom(others),
                                                drawFrom(std::array{CompareMode::ByStructure, CompareMode::ByOffset}));
                // A kept pool may hold a string twice, and by structure a pointer to either copy is the same.
                const bool onlyPointersMoved = subject().specimen.keepsPool &&
                                               comparison.mode() == CompareMode::ByStructure &&
                                               edited.rows() == modelOf(subject().file.table());
                require(saved == subject().specimen.bytes || onlyPointersMoved || !comparison.isIdentical(),
                        "a changed file differs");
                std::size_t position = 0;
                while (const std::optional<Difference> next = comparison.nextDifference(position)) {
                    require(!next->name.empty() && next->positions.start >= position && next->positions.size != 0,
                            "differences are named and do not overlap: " + next->name);
                    require(comparison.previousDifference(next->positions.end()).value().positions == next->positions,
                            "previous finds what next found: " + next->name);
                    for (; position < next->positions.start; ++position) {
                        require(!comparison.isMarked(position), "no mark is passed over");
                    }
                    position = next->positions.end();
                }
            },
            thinning()));
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::ContractTest)
#include "contract_test.moc"
