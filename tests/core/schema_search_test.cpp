#include "core/schema/bundled_schemas.h"
#include "core/schema/schema_layout.h"
#include "tests/support/expectations.h"
#include "tests/support/folder.h"
#include "tests/support/tables.h"

namespace rowsmith::test {
namespace {

std::string zeroRow(std::size_t size)
{
    return Xlce{.rowSize = size, .rows = {{std::string(size, '\0')}}}.bytes();
}

/// The file name of the schema that is found.
std::string foundFor(const QString& path, std::string_view entry = {}, Bytes content = {})
{
    const std::shared_ptr<const Schema> found = findSchemaFor(path, entry, content).found;
    return found ? found->path.substr(found->path.rfind('/') + 1) : "none";
}

} // namespace

class SchemaSearchTest : public QObject {
    Q_OBJECT

private slots:
    void everyBundledSchemaFitsItsRowAndIsFoundWhereItSays()
    {
        QCOMPARE(bundledSchemas().size(), 32U);
        for (const BundledSchema& bundled : bundledSchemas()) {
            const std::shared_ptr<const Schema> schema = parsedSchema(bundled);
            QVERIFY(schema->bundled);
            QCOMPARE(errorOf([&] { layOut(*schema, schema->rowSize.value_or(1), {}); }), "(no error)");
            const Schema::Match match = schema->match.value();
            const SchemaCatalogue catalogue(QString::fromStdString(match.file).replace('*', "7") + ".pack");
            QCOMPARE(catalogue.find(match.entry, match.magic).found, schema);
            QCOMPARE(catalogue.nameOf(match.entry, match.magic), schema->name);
        }
    }

    void anEntryIsKnownByItsPack()
    {
        QCOMPARE(SchemaCatalogue("Battle_Data_Release.pack").nameOf("11"), "arms");
        QCOMPARE(SchemaCatalogue("battle_data_release/pack").nameOf("14"), "class");
        QCOMPARE(SchemaCatalogue("entry_unit_12.pack").nameOf("0"), "battle_entry_unit");
        QCOMPARE(SchemaCatalogue("battle_data_release/menu.pack").nameOf("11"), "");
        QCOMPARE(SchemaCatalogue("battle_data_release.pack").nameOf("0/11"), "");
        QCOMPARE(foundFor("battle_data_release.pack"), "none");
        QCOMPARE(foundFor("entry_unit_1.pack"), "none");
        QCOMPARE(foundFor("Class.tbl"), "none");
    }

    void nearerSchemasTakeAnEntryByMatchOrByName()
    {
        const Folder folder;
        qputenv("XDG_CONFIG_HOME", folder.path("config").toUtf8());
        const QString pack = folder.path("battle_data_release.pack");
        QCOMPARE(foundFor(pack, "52"), "param.yaml (bundled)");
        folder.write("config/rowsmith/schemas/p.sheet.toml", "name = 'param_data'\ntype = 'int32'");
        QCOMPARE(foundFor(pack, "52"), "p.sheet.toml");
        QCOMPARE(foundFor(folder.path("param.xlc")), "p.sheet.toml");
        QCOMPARE(SchemaCatalogue(pack).nameOf("52"), "param");
        folder.write("schemas/mine.yaml", "name: param");
        QCOMPARE(foundFor(pack, "52"), "mine.yaml");
        QCOMPARE(foundFor(pack, "11"), "arms.yaml (bundled)");

        folder.write("schemas/inner.yaml", "name: inner\nmatch: {file: 'battle*', entry: 0/1}");
        QCOMPARE(SchemaCatalogue(pack).nameOf("0/1"), "inner");
        QCOMPARE(foundFor(pack, "0"), "none");
        QCOMPARE(foundFor(folder.path("menu.pack"), "0/1"), "none");
        QCOMPARE(foundFor(folder.path("inner.xlc")), "inner.yaml");

        folder.write("schemas/signed.yaml", "match: {magic: ITEM}");
        QCOMPARE(foundFor(pack, "3", "ITEM...."), "signed.yaml");
        QCOMPARE(foundFor(pack, "3", "ITEX...."), "none");
    }

    void aLooseTableGetsItsBundledSchemaOnlyIfItFits()
    {
        const Folder folder;
        const TableFile fits = TableFile::open(folder.write("arms_data.xlc", zeroRow(152)));
        QCOMPARE(columnText(fits, "price"), "0");
        QVERIFY(fits.notices().empty());

        const TableFile misfit = TableFile::open(folder.write("arms_data.xlc", zeroRow(12)));
        QVERIFY(!misfit.source().schema);
        QCOMPARE(problemsText(misfit), "");
        EXPECT_CONTAINS(misfit.notices().at(0), "the bundled schema arms does not fit: row_size is 152");

        const TableFile otherGame = TableFile::open(folder.write("skill.bin", greetings().bytes()));
        QVERIFY(otherGame.notices().empty() && !otherGame.schemaFailure());
    }

    void aBundledSchemaDoesNotHideThatTheUsersIsBroken()
    {
        const Folder folder;
        folder.write("schemas/arms.yaml", "name: arms\nfields: 3");
        QCOMPARE(TableFile::open(folder.write("arms.xlc", zeroRow(152))).schemaFailure().value().place(), "line 2");
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::SchemaSearchTest)
#include "schema_search_test.moc"
