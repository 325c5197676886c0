// The parsers of game files: the codecs, packs, and the encodings of their text.

#include "core/compare/file_diff.h"
#include "core/formats/ogre/tagged_text.h"
#include "core/formats/pack_listing.h"
#include "core/formats/registry.h"
#include "tests/fuzz/file_checks.h"
#include "tests/fuzz/target.h"
#include "tests/support/property.h"
#include "tests/support/tables.h"

namespace rowsmith::fuzz {
namespace {

using namespace std::string_literals;
using test::require;

void requireEditsSave(const TableFile& file)
{
    const std::uint64_t salt = hashBytes(file.source().content.bytes);
    const std::vector<Change> changes = someChanges(file.table(), salt);
    if (const std::optional<TableFile> edited = changed(file, changes[(salt >> 56) % changes.size()])) {
        requireSaves(*edited);
        if (const TableDiff diff(file.table(), edited->table()); diff.lineCount() != 0) {
            require(!diff.summary().empty() && !diff.linesOf(diff.rows().front()).empty(), "a difference has words");
        }
    }
}

void requirePackRebuilds(const TableFile& pack)
{
    Replacements tables;
    for (const ListedEntry& listed : listEntries(pack)) {
        if (const TableFile table = TableFile::ofEntryOrBytes(pack.source(), listed.entry); table.holdsTable()) {
            tables.emplace(listed.entry.path, table.encodeAfresh().flatten());
        }
    }
    require(test::encoded(pack.withEntries(tables)) == pack.source().content.bytes, "a pack rebuilds to its bytes");

    const std::vector<Entry>& entries = pack.container().entries();
    if (entries.empty()) {
        return;
    }
    const Entry& replaced = entries[hashBytes(pack.source().content.bytes) % entries.size()];
    const TableFile after = pack.withEntries({{replaced.path, Blob::holding("other bytes")}});
    for (const Entry& entry : entries) {
        const std::string one = entry.path + '/';
        const std::string other = replaced.path + '/';
        require(one.starts_with(other) || other.starts_with(one) ||
                    after.bytesOf(after.container().at(entry.path)).bytes == pack.bytesOf(entry).bytes,
                "other entries keep their bytes");
    }
    unlessRefused([&] { return compareFiles(pack.source().name, pack, after); });
}

void requireTextRoundTrips(const TextEncoding& encoding, Bytes input)
{
    const Bytes stored = beforeNul(input, encoding.unit());
    const std::string text = encoding.text(stored);
    require(encoding.parse(text) == stored, "text gives back its stored bytes");
    std::u16string units;
    encoding.readUnits(stored, units);
    require(units == decodeUtf8(text).toStdU16String(), "a search reads the same text");

    if (const auto typed = unlessRefused([&] { return encoding.parse(input); });
        typed && beforeNul(*typed, encoding.unit()) == *typed) {
        require(encoding.parse(encoding.text(*typed)) == *typed, "typed text is stable");
    }
}

} // namespace

Target codecTarget(std::span<const std::string_view> formats)
{
    Target target;
    std::vector<Source> sources;
    for (const TableFile& file : specimens()) {
        if (std::ranges::count(formats, file.format().name) != 0) {
            target.seeds.push_back(withChoice(file.source().content.bytes, sources.size()));
            sources.push_back(file.source());
        }
    }
    require(!sources.empty(), "the format has specimens");
    target.run = [sources, names = std::vector(formats.begin(), formats.end())](Bytes input) {
        Source source = takeChoice(input, sources);
        source.content = test::tightCopy(input);
        if (const Format* const other = formatByMagic(input); other && std::ranges::count(names, other->name) == 0) {
            return;
        }
        if (const std::optional<TableFile> file = unlessRefused([&] { return TableFile(source); })) {
            requireFaithful(*file);
            // The widest rows take seconds under the sanitizers, and limits_test.py has them.
            if (file->holdsTable() && file->table().stride() <= 1'024) {
                requireEditsSave(*file);
            }
        }
    };
    return target;
}

Target packTarget()
{
    const std::string table = test::weapons().bytes();
    const std::string nested = test::pakd({table, "text"}) + std::string(16, '\0');
    const std::string sprites = test::littleEndian(1, 16) + "abcdefgh" + std::string(24, '\0');
    std::vector<Source> sources;
    // Bundled schemas go by the pack's name.
    for (const char* const name : {"any.pack", "battle_data_release.pack", "entry_unit_7.pack"}) {
        sources.push_back({.name = name, .catalogue = std::make_shared<const SchemaCatalogue>(name)});
    }
    return {.seeds = {withChoice(test::pakd({}), 0), withChoice(test::pakd({table, "", nested}, {7, 8, 9}), 0),
                      withChoice(test::pakd({nested, table, "PGRS\x02\0\x01\0ab"s}), 1),
                      withChoice(test::pakd({table, sprites}), 2)},
            .run = [sources](Bytes input) {
                Source source = takeChoice(input, sources);
                source.content = test::tightCopy(input);
                if (const auto pack = unlessRefused([&] { return TableFile(source); }); pack && pack->isPack()) {
                    requireFaithful(*pack);
                    requirePackRebuilds(*pack);
                }
            }};
}

Target textTarget()
{
    return {.seeds = {"\xef\xa3\xbc\x02\x02\x01\x02\x08z{\n\x9f", "\xef\xa3\xbd\x03\xef\xa3\xbf\x82\xff\x01\x01\xff",
                      "{f8fc 02 02 01 08 08}{f8fd 03}{f8ff 81 01 02}{x9f}{{\n", "a\0\0\xd8\xfd\xff{\0\x3d\xd8\0\xde"s,
                      "\uFFFD{d800}\uFFFD{fffd}\uFEFF\U0001F600"},
            .run = [](Bytes input) {
                requireTextRoundTrips(ogre::taggedTextEncoding(), input);
                requireTextRoundTrips(utf16Encoding(), input);
                if (const auto length = ogre::lengthForStaleHeader(input); length && *length <= 0xff) {
                    const std::string fixed = ogre::withHeaderLength(input, static_cast<std::uint8_t>(*length));
                    require(!ogre::lengthForStaleHeader(fixed), "a header's fix leaves it right");
                }
            }};
}

} // namespace rowsmith::fuzz
