// The parsers of schemas: YAML, and Gibbed's sheets.

#include "core/schema/bundled_schemas.h"
#include "core/schema/field_insertion.h"
#include "core/schema/gibbed_sheet.h"
#include "tests/fuzz/file_checks.h"
#include "tests/fuzz/target.h"
#include "tests/support/property.h"
#include "tests/support/tables.h"

namespace rowsmith::fuzz {
namespace {

using test::require;

void requireFaithfulIfItFits(const TableFile& file, const Schema& schema)
{
    if (const auto read = unlessRefused([&] { return file.readAgain(std::make_shared<const Schema>(schema)); })) {
        requireFaithful(*read);
    }
}

/// A table that any schema with this row size fits.
TableFile blankTable(std::size_t rowSize)
{
    return test::decoded(test::Xlce{.rowSize = rowSize, .rows = {{std::string(rowSize, '\0')}}}, "");
}

void runYaml(Bytes input)
{
    const TableFile& file = takeChoice(input, specimens());
    const std::optional<Schema> schema = unlessRefused([&] { return parseSchema(input, "schema.yaml"); });
    if (!schema) {
        return;
    }
    requireFaithfulIfItFits(schema->rowSize.value_or(0) != 0 && !schema->header && !file.source().schema
                                ? blankTable(*schema->rowSize)
                                : file,
                            *schema);
    const Column added{.name = "added", .offset = hashBytes(input) % 64, .size = 1};
    if (const std::optional<std::string> text = unlessRefused([&] { return withField(input, added); })) {
        require(parseSchema(*text, "").fields.size() == schema->fields.size() + 1, "a schema gains one field");
    }
}

void runSheet(Bytes input)
{
    if (const std::optional<Schema> schema = unlessRefused([&] { return parseSheet(input, "a.sheet.toml"); })) {
        requireFaithfulIfItFits(blankTable(schema->rowSize.value()), *schema);
    }
}

} // namespace

Target yamlTarget()
{
    Target target{.run = runYaml};
    for (std::size_t index = 0; index < specimens().size(); ++index) {
        const TableFile& file = specimens()[index];
        if (file.source().schema) {
            target.seeds.push_back(withChoice(file.source().schema->text, index));
        } else if (file.table().layout().key() != nullptr && !file.table().layout().traits().terrain) {
            target.seeds.push_back(withChoice("enums: {e: &e {0: no, 0x1: yes}, f: *e}\nfields:\n"
                                              "- {name: " +
                                                  file.table().column(0).name +
                                                  ", flags: f, show: hex, ref: other, doc: 'A note'}\n",
                                              index));
        }
    }
    for (const BundledSchema& bundled : bundledSchemas()) {
        if (bundled.yaml.size() < 600) {
            target.seeds.push_back(withChoice(bundled.yaml, 0));
        }
    }
    return target;
}

Target sheetTarget()
{
    return {.seeds = {"type = 'int32'\narray_count = 3",
                      "name = 'n'\ntypes.b = {-1 = 'none', 10 = 'ten'}\n"
                      "columns = [{name = 'a', type = 'int8', enum = 'b', base = 'hex'},\n"
                      "  {name = 'b', type = 'uint16', enum = ['no', \"\\u00e9\\n\", '']}]",
                      "[[columns]]\nname = 'slot'\narray_count = 2\n[[columns.columns]]\nname = 'text'\n"
                      "type = 'string'\n[[columns]]\nname = 'a: #b?'\ntype = 'float32'"},
            .run = runSheet};
}

} // namespace rowsmith::fuzz
