#include "core/workspace/folder_sql.h"
#include "core/workspace/labeller.h"
#include "core/workspace/naming_rule.h"
#include "core/workspace/problems.h"
#include "core/workspace/search.h"
#include "core/workspace/texts.h"
#include "core/workspace/translations.h"
#include "core/workspace/uses.h"
#include "tests/support/expectations.h"
#include "tests/support/made_up_game.h"
#include "tests/support/property.h"
#include "tests/support/tables.h"

#include <QFileInfo>

#include <fmt/format.h>

namespace rowsmith::test {
namespace {

/// "Quest2 1 worldZoneId 10|…"
std::string hitsText(const std::vector<Hits>& tables)
{
    std::vector<std::string> lines;
    for (const Hits& hits : tables) {
        for (const Cell& cell : hits.cells) {
            lines.push_back(fmt::format("{} {} {} {}", hits.table->name(), hits.rowName(cell.row),
                                        hits.table->table().column(cell.column).name, hits.valueOf(cell)));
        }
    }
    return fmt::format("{}", fmt::join(lines, "|"));
}

std::string searched(const Workspace& workspace, const TextPattern& pattern)
{
    std::vector<Hits> tables;
    searchFolder(workspace, pattern, [&](Hits hits) { tables.push_back(std::move(hits)); });
    return hitsText(tables);
}

std::string listed(const std::vector<FolderProblem>& problems)
{
    std::string text;
    for (const FolderProblem& found : problems) {
        text += fmt::format("{}{}: {}\n", found.isNew() ? "new " : "", found.place(), found.problem.cause);
    }
    return text;
}

void make(Workspace& workspace, const FolderChange& changes)
{
    for (const auto& [table, change] : changes) {
        workspace.setOpen(table->id().path, change.after());
    }
}

void edit(Workspace& workspace, const TableId& id, const Change& change)
{
    make(workspace, {prepareChange(workspace.table(id), change)});
}

struct Game : MadeUpGame {
    Workspace workspace = Workspace::ofFolder(tables());
    TableId quests = TableId::of(table("Quest2.tbl"));
    TableId zones = TableId::of(table("WorldZone.tbl"));
    TableId items = TableId::of(table("Item2.tbl"));
    TableId englishTexts = TableId::of(table("en-US.bin"));

    std::string column(const TableId& id, std::string_view name) const
    {
        return columnText(workspace.table(id)->file(), name);
    }
};

} // namespace

class WorkspaceTest : public QObject {
    Q_OBJECT

private slots:
    void theListingCountsRowsAndNamesDamage()
    {
        const Folder folder;
        const std::string sound = creatures().bytes();
        folder.write("a.tbl", "");
        folder.write("b.tbl", std::string(300, 'x'));
        folder.write("c.tbl", Tbl{.columns = {{u"ID"}}}.bytes());
        folder.write("d.tbl", sound.substr(0, sound.size() - 100));
        folder.write("deep/e.tbl", sound);
        folder.write("f.bin", greetings().bytes());
        folder.write("g.NTF", potions().bytes());
        folder.write("h.pack", pakd({weapons().bytes()}));
        folder.write("i.xlc", weapons().bytes());
        const Workspace workspace = Workspace::ofFolder(folder.path());
        const auto summaries = [&] {
            std::string text;
            for (const FilePtr& file : workspace.files()) {
                const FileSummary summary = file->summary();
                text += file->name().toStdString() + (summary.damage ? "!" : "") +
                        (summary.rows ? fmt::format("={} ", *summary.rows) : " ");
            }
            return text;
        };
        const std::string expected = fmt::format(
            "a.tbl! b.tbl! c.tbl=0 d.tbl! deep/e.tbl=3 f.bin=4 g.NTF={} h.pack i.xlc=3 ", potions().rows.size());
        QCOMPARE(summaries(), expected);
        const Workspace::Contents contents = workspace.loadAll();
        QCOMPARE(contents.failures.size(), 3U);
        EXPECT_CONTAINS(contents.failures[0].second.what(), "the file is empty");
        QCOMPARE(summaries(), expected);
    }

    void filesLoadWhenNeededAndAgainOnlyIfWritten()
    {
        Game game;
        const TablePtr zones = game.workspace.table(game.zones);
        game.workspace.listing().find(game.items)->summary();
        game.write("game/tbl/Item2.tbl", creatures().bytes());
        QCOMPARE(game.column(game.items, "ID"), "1|2|5");
        game.write("game/tbl/Item2.tbl", Tbl{.columns = {{u"ID"}}, .rows = {{8}}}.bytes());
        QCOMPARE(game.column(game.items, "ID"), "1|2|5");
        game.workspace.rescan();
        QCOMPARE(game.column(game.items, "ID"), "8");
        QVERIFY(game.workspace.table(game.zones) == zones);
    }

    void columnsNameTheirTables()
    {
        QCOMPARE(tablesNamedBy("achievementCategoryIdParent"), QStringList{"achievementcategory"});
        QCOMPARE(tablesNamedBy("pushed_itemId01"), (QStringList{"pushed_item", "item2"}));
        QCOMPARE(tablesNamedBy("raidIdleId"), (QStringList{"raididle", "raid", "ra"}));
        QVERIFY(tablesNamedBy("objectIdAlt").isEmpty());
        QVERIFY(tablesNamedBy("ID").isEmpty());
    }

    void labelsComeFromTextsThenStrings()
    {
        Game game;
        const Labeller labels(game.workspace, game.quests);
        QCOMPARE(labels.label(1, 101).text, "A <b>lost</b> lantern");
        QCOMPARE(labels.label(2, 10).text, "Frost Hollow");
        QCOMPARE(labels.label(2, 11).text, "Test\tcave");
        QVERIFY(labels.label(2, 99).dangles);
        QVERIFY(!labels.label(2, 0).dangles && !labels.label(2, 0xffff'ffff).dangles);
        QVERIFY(labels.target(3, 5) && !labels.target(3, 0));
        QVERIFY(!labels.reference(4) && !labels.reference(5));
        QVERIFY(labels.dependsOn(game.englishTexts) && !labels.dependsOn(game.quests));

        const auto completions = [&](const QString& typed, std::size_t most) {
            QStringList values;
            std::ranges::transform(labels.complete(2, typed, most), std::back_inserter(values), &Completion::value);
            return values.join(u' ');
        };
        QCOMPARE(completions("1", 9), "10 11");
        QCOMPARE(completions("1", 1), "10");
        QCOMPARE(completions("CAVE", 9), "11");

        game.workspace.chooseLanguage("de-DE");
        QCOMPARE(Labeller(game.workspace, game.quests).label(2, 10).text, "cold");
    }

    void aLoneTableFindsItsNeighboursAndTheOnlyLanguage()
    {
        const Game game;
        QFile::remove(game.table("en-US.bin"));
        QFile::remove(game.table("de-DE.bin"));
        game.write("game/text/de-DE.bin", MadeUpGame::german().bytes());
        game.write("game/tbl/deep/Spell4.tbl", creatures().bytes());
        const Workspace around = Workspace::beside(game.quests.path);
        const Labeller labels(around, game.quests);
        QCOMPARE(around.languages(), QStringList{"de-DE"});
        QCOMPARE(labels.label(1, 101).text, "Eine <b>Laterne");
        QVERIFY(labels.reference(2) && !labels.reference(5));
    }

    void theNearestOfTwoTablesIsMeant()
    {
        Game game;
        game.write("game/tbl/a/WorldZone.tbl", creatures().bytes());
        game.workspace.rescan();
        QVERIFY(Labeller(game.workspace, game.quests).reference(2)->target == game.zones);
        EXPECT_ERROR(runFolderSql(game.workspace, "SELECT * FROM WorldZone"), "\"a/WorldZone.tbl\"");
        QVERIFY(runFolderSql(game.workspace, "SELECT tame FROM \"a/WorldZone.tbl\"").rows);
    }

    void schemasReferBetweenEntriesByPosition()
    {
        const Folder folder;
        const std::string fields = "fields: [{name: id, type: u16}, {name: other, type: u16, ref: kind_data}, "
                                   "{name: name, type: str_ofs64}]\n";
        folder.write("schemas/a.yaml", "name: arm\nmatch: {file: p.pack, entry: 0}\n" + fields);
        folder.write("schemas/b.yaml", "name: kind\nmatch: {file: p.pack, entry: 1}\n" + fields);
        const Xlce arms{.rowSize = 12, .rows = {weapon(1, 0, Xlce::Text{"a"}), weapon(2, 7, Xlce::Text{"b"})}};
        const Xlce kinds{.rowSize = 12, .rows = {weapon(8, 1, Xlce::Text{"Blade"}), weapon(9, 1, Xlce::Text{"Bow"})}};
        const QString path = folder.write("p.pack", pakd({arms.bytes(), kinds.bytes()}));
        const Workspace workspace = Workspace::ofFolder(folder.path());
        QCOMPARE(Labeller(workspace, TableId::of(path, "0")).label(1, 0).text, "Blade");
        QCOMPARE(hitsText(findUses(workspace, TableId::of(path, "1"), std::array<RowId, 1>{0}).tables),
                 "arm 0 other 0");
        QCOMPARE(listed(ProblemFinder().find(workspace)), "entry 0, other: 1 cell refers to what kind lacks: 7\n");

        folder.write("schemas/c.yaml", "name: loose\n" + fields);
        const TableId loose = TableId::of(folder.write("loose.xlc", kinds.bytes()));
        QCOMPARE(Labeller(Workspace::beside(loose.path), loose).label(1, 1).text, "Bow");

        saveChange(workspace, runFolderSql(workspace, "UPDATE arm SET id = 5; UPDATE kind SET id = 6").changes);
        QCOMPARE(columnText(TableFile::open(path).entry("0"), "id"), "5|5");
        QCOMPARE(columnText(TableFile::open(path).entry("1"), "id"), "6|6");
    }

    void aKeyChangesWithItsUsesOrNotAtAll()
    {
        Game game;
        QCOMPARE(hitsText(findUses(game.workspace, game.zones, std::array<RowId, 1>{0}).tables),
                 "Quest2 1 worldZoneId 10|WorldZone 11 worldZoneIdParent 10");
        QCOMPARE(findUses(game.workspace, game.items, std::array<RowId, 1>{0}).count(), 0U);
        EXPECT_ERROR(changeKeyAndUses(game.workspace, game.zones, 0, "11"), "already has ID 11");
        EXPECT_ERROR(changeKeyAndUses(game.workspace, game.zones, 0, "0"), "would mean no row");

        const Workspace before = game.workspace;
        make(game.workspace, changeKeyAndUses(game.workspace, game.zones, 0, "40"));
        QCOMPARE(game.column(game.quests, "worldZoneId"), "40|11|99");
        QCOMPARE(game.column(game.quests, "objectId"), "10|0|0");
        QCOMPARE(game.column(game.zones, "worldZoneIdParent"), "0|40");
        QCOMPARE(columnText(before.table(game.zones)->file(), "ID"), "10|11");

        make(game.workspace, changeKeyAndUses(game.workspace, game.englishTexts, 0, "300"));
        QCOMPARE(game.column(game.quests, "localizedTextIdTitle"), "300|101|0");
        QCOMPARE(game.column(TableId::of(game.table("de-DE.bin")), "id"), "101|102|200|300");
    }

    void textsAreEditedAndAdded()
    {
        Game game;
        make(game.workspace, giveNewText(game.workspace, game.quests, 2, 1, "Third"));
        QCOMPARE(game.column(game.quests, "localizedTextIdTitle"), "100|101|201");
        make(game.workspace, setText(game.workspace, game.englishTexts, 100, "First"));
        make(game.workspace, setText(game.workspace, game.englishTexts, 7, "Early"));
        const Labeller labels(game.workspace, game.quests);
        QCOMPARE(labels.label(1, 7).text + labels.label(1, 100).text + labels.label(1, 201).text, "EarlyFirstThird");
        EXPECT_ERROR(giveNewText(game.workspace, game.quests, 2, 2, "x"), "holds no text ids");
    }

    void translatorsSeeWhatIsMissingOrMarkedUpOtherwise()
    {
        const Game game;
        const Translations texts(game.workspace);
        using Ids = std::vector<std::uint32_t>;
        QCOMPARE(texts.languages()[1].name, "en-US");
        QCOMPARE(texts.ids(), (Ids{100, 101, 102, 103, 104, 200}));
        QCOMPARE(texts.ids(Translations::Filter::Missing, 1), (Ids{102, 103}));
        QCOMPARE(texts.ids(Translations::Filter::Missing, 0, 1), Ids{200});
        QCOMPARE(texts.ids(Translations::Filter::MarkupDiffers, 1), Ids{101});
        QVERIFY(!haveSameMarkup("$m(item=7)", "$m(item=8)") && !haveSameMarkup("$1n $1n", "$1n"));
        QVERIFY(haveSameMarkup("5 < 6 for $", "fünf"));
    }

    void searchReachesThroughTextIds()
    {
        Game game;
        QCOMPARE(searched(game.workspace, {"frost"}),
                 "en-US 102 text Frost Hollow|WorldZone 10 localizedTextIdName 102 Frost Hollow");
        QCOMPARE(searched(game.workspace, {.text = "frost", .matchCase = true}), "");
        QCOMPARE(searched(game.workspace, {.text = "^c.*d$", .regex = true}), "WorldZone 10 note cold");
        QCOMPARE(searched(game.workspace, {"11"}), "Quest2 2 worldZoneId 11|WorldZone 11 ID 11");
        QCOMPARE(searched(game.workspace, {"0.8"}), "Item2 5 weight 0.8");
        edit(game.workspace, game.zones, [](EditBuilder& edit) { edit.setText({0, 1}, "unsaved"); });
        QCOMPARE(searched(game.workspace, {"unsaved"}), "WorldZone 10 note unsaved");
        EXPECT_ERROR(searched(game.workspace, {.text = "(", .regex = true}), "not a regular expression");
        const std::stop_source stop;
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, searchFolder(game.workspace, {"a"}, {}, {}, stop.get_token()));
    }

    void referencesThatEditsBrokeComeFirst()
    {
        Game game;
        ProblemFinder finder;
        const std::string old = "worldZoneId: 1 cell refers to what WorldZone lacks: 99\n";
        const std::vector<FolderProblem> first = finder.find(game.workspace);
        QCOMPARE(listed(first), old);
        edit(game.workspace, game.zones, [](EditBuilder& edit) { edit.setText({0, 1}, "warm"); });
        QVERIFY(finder.find(game.workspace).front().dangling == first.front().dangling);
        edit(game.workspace, game.zones, [](EditBuilder& edit) { edit.removeRows(std::array<std::size_t, 1>{1}); });
        QCOMPARE(listed(finder.find(game.workspace)),
                 "new worldZoneId: 1 cell refers to what WorldZone lacks: 11\n" + old);
        game.workspace.close(game.zones);
        QCOMPARE(listed(finder.find(game.workspace)), old);
    }

    void rememberedProblemsAreThoseOfAFreshLook()
    {
        const Game game;
        QVERIFY(holdsForAll(
            [&] {
                Workspace workspace = game.workspace;
                ProblemFinder finder;
                for (int step = 0; step < 6; ++step) {
                    const bool ofZones = drawBelow(2) == 0;
                    const Cell cell{drawBelow(2), ofZones ? 3 * drawBelow(2) : 2};
                    const std::uint64_t value = 9 + drawBelow(4);
                    errorOf([&] {
                        edit(workspace, ofZones ? game.zones : game.quests,
                             [&](EditBuilder& edit) { edit.set(cell, value); });
                    });
                    Workspace fresh = game.workspace;
                    for (const TablePtr& open : workspace.openTables()) {
                        fresh.setOpen(open->id().path, open->file());
                    }
                    require(listed(finder.find(workspace)) == listed(ProblemFinder().find(fresh)), "the same problems");
                }
            },
            4));
    }

    void noFileIsReplacedUnlessAllCanBe()
    {
        const Game game;
        const std::string quests = game.read("game/tbl/Quest2.tbl");
        const FolderChange changes = changeKeyAndUses(game.workspace, game.zones, 0, "40");
        QFile::remove(game.zones.path);
        game.write("game/tbl/WorldZone.tbl/in the way", "");
        EXPECT_ERROR(saveChange(game.workspace, changes), "WorldZone.tbl: this is a folder");
        QCOMPARE(game.read("game/tbl/Quest2.tbl"), quests);
    }

    void theRealGameIsFollowedRekeyedAndChecked()
    {
        const QString real = ROWSMITH_SAMPLES "/../../../shared/data/wildstar/tbl/";
        if (!QFileInfo::exists(real)) {
            QSKIP("the real tables are absent");
        }
        const Folder folder;
        for (const QString& name : QDir(real).entryList(QDir::Files)) {
            QVERIFY(QFile::copy(real + name, folder.path(name)));
        }
        const Table categories = TableFile::open(real + "AchievementCategory.tbl").table();
        const Table achievements = TableFile::open(real + "Achievement.tbl").table();
        const std::size_t category = achievements.layout().columnNamed("achievementCategoryId");
        const std::uint64_t categoryId = achievements.column(category).bitsIn(achievements.row(0));
        const char* const categoryRow = categories.row(rowsWithKey(categories, std::to_string(categoryId)).at(0));
        folder.write(
            "en-US.bin",
            Ltex{.rows = {{static_cast<std::uint32_t>(categories.column(1).bitsIn(categoryRow)), u"Made up"}}}.bytes());

        Workspace workspace = Workspace::ofFolder(folder.path());
        const TableId source = TableId::of(folder.path("Achievement.tbl"));
        const Labeller labels(workspace, source);
        QCOMPARE(labels.label(category, categoryId).text, "Made up");
        const TargetRow target = labels.target(category, categoryId).value_or(TargetRow());
        EXPECT_CONTAINS(hitsText(findUses(workspace, target.table, {&target.id, 1}).tables),
                        "Achievement " + keyText(achievements, 0) + " achievementCategoryId");

        ProblemFinder finder;
        const std::vector<FolderProblem> untouched = finder.find(workspace);
        QCOMPARE(untouched.front().problem.severity, Problem::Severity::Warning);
        QVERIFY(!untouched.front().isNew());

        const std::size_t column = achievements.layout().columnNamed("prerequisiteId");
        TargetRow used;
        for (std::size_t row = 0; used.table.path.isEmpty(); ++row) {
            achievements.requireRow(row);
            used = labels.target(column, achievements.column(column).bitsIn(achievements.row(row))).value_or(used);
        }
        const std::size_t uses = findUses(workspace, used.table, {&used.id, 1}).count();
        const FolderChange changes = changeKeyAndUses(workspace, used.table, used.id, "900000");
        make(workspace, changes);
        QCOMPARE(findUses(workspace, used.table, {&used.id, 1}).count(), uses);
        EXPECT_CONTAINS(searched(workspace, {"900000"}), " prerequisiteId 900000");
        QVERIFY(!finder.find(workspace).front().isNew());

        for (const auto& [table, change] : changes) {
            TableFile undone = change.after();
            undone.revert(change.edit());
            QVERIFY(encoded(undone) == table->file().source().content.bytes);
            workspace.setOpen(table->id().path, undone);
            QCOMPARE(finder.find(workspace).front().isNew(), &change != &changes.back().change);
        }
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::WorkspaceTest)
#include "workspace_test.moc"
