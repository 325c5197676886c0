#include "tests/support/modelled_file.h"

#include "core/bytes/error.h"
#include "core/table/value_text.h"
#include "tests/support/expectations.h"
#include "tests/support/map_model.h"
#include "tests/support/property.h"

#include <algorithm>
#include <array>

namespace rowsmith::test {
namespace {

bool isKey(const Layout& layout, std::optional<std::size_t> column)
{
    const RowTraits& traits = layout.traits();
    return traits.key && column && Range{*traits.key, traits.keyWidth}.contains(*column);
}

Value drawValue(const Table& table, std::size_t index)
{
    const Column& column = table.column(index);
    if (table.layout().traits().terrain) {
        return drawMapValue(index);
    }
    if (column.kind == Kind::Raw) {
        return drawBytes(column.size);
    }
    if (column.isNumeric()) {
        // Keys stay small, so that they collide and an index over them stays short.
        return (isKey(table.layout(), index) ? drawBelow(40) : drawBits()) & column.mask();
    }
    if (drawBelow(3) == 0) {
        return table.value({drawBelow(table.rowCount()), drawFrom(table.layout().stringColumns())});
    }
    constexpr std::array texts{"", "a", "stone", "one", "unused", "한국어 🐺", "two\nlines", "{null}"};
    return fromText(table, column, drawFrom(texts));
}

ModelRow modelOfRow(const Table& table, const char* row)
{
    ModelRow model{{row, table.stride()}};
    for (const std::size_t index : table.layout().stringColumns()) {
        const Range handle = table.column(index).range();
        model.bytes.replace(handle.start, handle.size, handle.size, '\0');
        model.strings.push_back(table.valueIn(row, table.column(index)));
    }
    for (const Block& block : table.layout().blocks()) {
        model.bytes.replace(block.handleOffset, 4, 4, '\0');
        model.blocks.emplace_back(table.bytesIn(row, block.range()));
    }
    return model;
}

} // namespace

std::vector<ModelRow> modelOf(const Table& table)
{
    std::vector<ModelRow> rows;
    rows.reserve(table.rowCount());
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        rows.push_back(modelOfRow(table, table.row(row)));
    }
    return rows;
}

ModelledFile::ModelledFile(TableFile file, bool refusesSomeEdits, bool movesRows)
    : file_(std::move(file)), refusesSomeEdits_(refusesSomeEdits || file_.table().layout().traits().terrain),
      movesRows_(movesRows), rows_(modelOf(file_.table()))
{
}

std::optional<Edit> ModelledFile::editAtRandom()
{
    const std::vector<ModelRow> before = rows_;
    const Table tableBefore = file_.table();
    Table asked = tableBefore;
    std::optional<Edit> edit;
    touchedKey_ = false;
    try {
        edit = file_.prepare([&](EditBuilder& builder) {
            for (std::size_t steps = 1 + drawBelow(3); steps > 0; --steps) {
                step(builder);
            }
            asked = builder.draft();
        });
        file_.apply(*edit);
        followCodec(tableBefore, asked);
    } catch (const Error& error) {
        require(touchedKey_ || refusesSomeEdits_, std::string("a sound edit is taken: ") + error.what());
        rows_ = before;
    }
    require(modelOf(file_.table()) == rows_, "the table holds what the edits so far put there");
    return edit;
}

std::vector<Edit> ModelledFile::editManyTimes()
{
    std::vector<Edit> edits;
    for (std::size_t count = 1 + drawBelow(12); count > 0; --count) {
        if (std::optional<Edit> edit = editAtRandom()) {
            edits.push_back(std::move(*edit));
        }
    }
    return edits;
}

void ModelledFile::step(EditBuilder& edit)
{
    if (rows_.empty()) {
        addRow(edit, std::nullopt);
        return;
    }
    const std::size_t row = drawBelow(rows_.size());
    switch (drawBelow(10)) {
    case 5:
        typeOverBytes(edit, row);
        break;
    case 3:
    case 4:
        if (!file_.table().layout().blocks().empty()) {
            setSample(edit, row);
            break;
        }
        [[fallthrough]];
    default:
        setCell(edit, {row, drawBelow(file_.table().columns().size())});
        break;
    case 6:
        addRow(edit, std::nullopt);
        break;
    case 7:
        addRow(edit, row);
        break;
    case 8:
    case 9:
        edit.removeRows({&row, 1});
        rows_.erase(rows_.begin() + static_cast<std::ptrdiff_t>(row));
    }
}

void ModelledFile::setCell(EditBuilder& edit, Cell cell)
{
    const Table& table = edit.draft();
    if (table.column(cell.column).derived) {
        require(errorOf([&] { edit.setText(cell, "1"); }).ends_with("cannot be set"), "a derived cell is read-only");
        return;
    }
    const Value value = drawValue(table, cell.column);
    touchedKey_ |= isKey(table.layout(), cell.column);
    edit.setText(cell, toText(table, table.column(cell.column), value));
    store(cell, value);
}

void ModelledFile::typeOverBytes(EditBuilder& edit, std::size_t row)
{
    const Layout& layout = file_.table().layout();
    if (layout.plainRanges().empty()) {
        return;
    }
    const Range plain = drawFrom(layout.plainRanges());
    const std::size_t offset = plain.start + drawBelow(plain.size);
    std::string bytes = drawBytes(1 + drawBelow(std::min<std::size_t>(plain.end() - offset, 12)));
    for (std::size_t at = offset; at < offset + bytes.size(); ++at) {
        if (const std::optional<std::size_t> key = layout.columnAt(at); isKey(layout, key)) {
            touchedKey_ = true;
            bytes[at - offset] = at == layout.columns()[*key].offset ? bytes[at - offset] : '\0';
        }
    }
    edit.setBytes(row, offset, bytes);
    rows_[row].bytes.replace(offset, bytes.size(), bytes);
}

void ModelledFile::setSample(EditBuilder& edit, std::size_t row)
{
    const std::size_t which = drawBelow(rows_[row].blocks.size());
    const Block& block = file_.table().layout().blocks()[which];
    if (rows_[row].blocks[which].empty()) {
        return;
    }
    const std::size_t size = block.element.size;
    const std::size_t offset = size * drawBelow(drawBelow(2) == 0 ? block.side : block.count());
    const std::string bytes = drawBytes(size);
    edit.setBytes(row, block.offset + offset, bytes);
    rows_[row].blocks[which].replace(offset, size, bytes);
}

void ModelledFile::addRow(EditBuilder& edit, std::optional<std::size_t> source)
{
    const Layout& layout = file_.table().layout();
    const std::size_t at = drawBelow(rows_.size() + 1);
    ModelRow row{std::string(layout.stride(), '\0'), std::vector<Value>(layout.stringColumns().size(), std::string()),
                 std::vector<std::string>(layout.blocks().size())};
    if (source) {
        edit.duplicateRows({&*source, 1}, at);
        row = rows_[*source];
    } else {
        edit.insertRows(at, 1);
    }
    rows_.insert(rows_.begin() + static_cast<std::ptrdiff_t>(at), row);
    if (const Column* const key = layout.key()) {
        const Table& draft = edit.draft();
        for (std::size_t other = 0; other < rows_.size(); ++other) {
            require(other == at || draft.valueIn(draft.row(other), *key) != draft.valueIn(draft.row(at), *key),
                    "a new row gets a free key");
        }
        for (std::size_t column = layout.traits().key.value(); isKey(layout, column); ++column) {
            store({at, column}, draft.value({at, column}));
        }
    }
}

/// Takes over what the codec may add to a change. `asked` is the table as the steps left it, in the model's order.
void ModelledFile::followCodec(const Table& before, const Table& asked)
{
    const Table& table = file_.table();
    const bool bringsKey = touchedKey_ || asked.idCount() != before.idCount();
    require(std::ranges::is_permutation(table.order(), asked.order()), "the codec neither adds nor removes rows");
    require((movesRows_ && bringsKey) || std::ranges::equal(table.order(), asked.order()), "rows stay in place");
    std::vector<ModelRow> rows;
    for (const RowId id : table.order()) {
        ModelRow& row = rows.emplace_back(std::move(rows_[asked.rowOf(id).value()]));
        if (table.layout().traits().terrain) {
            const ModelRow actual = modelOfRow(table, table.rowWithId(id));
            followMapRules(row, id < before.idCount() ? modelOfRow(before, before.rowWithId(id)) : row, actual);
        }
    }
    rows_ = std::move(rows);
}

void ModelledFile::store(Cell cell, const Value& value)
{
    const Column& column = file_.table().column(cell.column);
    ModelRow& row = rows_[cell.row];
    if (column.kind == Kind::String) {
        const std::vector<std::size_t>& strings = file_.table().layout().stringColumns();
        row.strings[static_cast<std::size_t>(std::ranges::find(strings, cell.column) - strings.begin())] = value;
    } else if (column.kind == Kind::Raw) {
        row.bytes.replace(column.offset, column.size, std::get<std::string>(value));
    } else {
        for (unsigned bit = 0; bit < column.width(); ++bit) {
            char& byte = row.bytes[column.offset + (column.firstBit + bit) / 8];
            const int mask = 1 << (column.firstBit + bit) % 8;
            byte = static_cast<char>((std::get<std::uint64_t>(value) >> bit & 1) != 0 ? byte | mask : byte & ~mask);
        }
    }
}

} // namespace rowsmith::test
