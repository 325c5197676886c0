#include "core/recovery/stored_edits.h"

#include "core/bytes/reader.h"
#include "core/table/edit_builder.h"

#include <numeric>

namespace rowsmith {
namespace {

enum class Record : std::uint8_t { Rows = 1, Row, Bytes, Null, String, StringWithNul, Block, RebuildIndex };

class RecordWriter {
public:
    void add(Record record, std::initializer_list<std::size_t> numbers = {})
    {
        bytes_ += static_cast<char>(record);
        std::ranges::for_each(numbers, [this](std::size_t number) { addNumber(number); });
    }
    void add(Record record, std::size_t offset, Bytes value)
    {
        add(record, {offset, value.size()});
        bytes_ += value;
    }
    void addNumber(std::size_t number)
    {
        const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(number));
        bytes_.append(bytes.data(), bytes.size());
    }
    std::string take() { return std::move(bytes_); }

private:
    std::string bytes_;
};

/// `was` is null for an added row.
void storeRow(RecordWriter& out, const Table& table, const char* row, const char* was)
{
    for (const Range& plain : table.layout().plainRanges()) {
        const auto differs = [&](std::size_t at) { return was == nullptr || row[at] != was[at]; };
        for (std::size_t start = plain.start; start < plain.end(); ++start) {
            if (!differs(start)) {
                continue;
            }
            // A gap that is shorter than a record's head costs less to keep.
            std::size_t last = start;
            for (std::size_t at = start; at < plain.end() && at <= last + 9; ++at) {
                last = differs(at) ? at : last;
            }
            out.add(Record::Bytes, start, {row + start, last + 1 - start});
            start = last;
        }
    }
    for (const std::size_t index : table.layout().stringColumns()) {
        const Column& column = table.column(index);
        if (was == nullptr || column.bitsIn(row) != column.bitsIn(was)) {
            const std::optional<Bytes> stored = table.stringIn(row, column);
            const bool hasNul = stored && table.strings().hasFinalNul(column.bitsIn(row));
            const Record kind = hasNul ? Record::StringWithNul : Record::String;
            out.add(stored ? kind : Record::Null, index, stored.value_or(Bytes()));
        }
    }
    for (std::size_t index = 0; index < table.layout().blocks().size(); ++index) {
        const Block& block = table.layout().blocks()[index];
        if (was == nullptr || table.blockIn(row, block).data() != table.blockIn(was, block).data()) {
            out.add(Record::Block, index, table.blockIn(row, block));
        }
    }
}

/// The edits were checked when they were made, perhaps by a schema with another key.
Table withoutKey(const Table& table)
{
    const Layout& layout = table.layout();
    const Bytes rows(table.originalRow(0), table.originalRowCount() * table.stride());
    return {Layout(layout.columns(), layout.stride(), {}, layout.blocks()), {nullptr, rows}, table.strings()};
}

void requireFit(bool fits)
{
    if (!fits) {
        throw Error("the stored edits do not fit the table");
    }
}

/// Until the last step every row keeps its place, and added ones follow, so a row's number is its id.
class EditLoader {
public:
    EditLoader(const Table& original, Bytes stored) : edit_(withoutKey(original)), stored_(stored), in_(stored) {}

    Edit load()
    {
        requireFit(number() == table().stride() && number() == table().rowCount());
        if (const std::size_t added = number(); added != 0) {
            edit_.appendRows(added);
        }
        while (in_.offset() < stored_.size()) {
            take(static_cast<Record>(in_.read<std::uint8_t>("a record's kind")));
        }
        arrangeRows();
        edit_.noteReshaping();
        return edit_.finish();
    }

private:
    const Table& table() const { return edit_.draft(); }
    std::size_t number() { return in_.read<std::uint32_t>("a number"); }

    void take(Record record)
    {
        if (record == Record::RebuildIndex) {
            edit_.rebuildIndex();
        } else if (record == Record::Row) {
            row_ = number();
        } else if (record == Record::Rows) {
            const std::size_t first = number();
            const std::size_t count = number();
            requireFit(first + count <= table().rowCount() && order_.size() + count <= table().rowCount());
            order_.resize(order_.size() + count);
            std::iota(order_.end() - static_cast<std::ptrdiff_t>(count), order_.end(), static_cast<RowId>(first));
        } else {
            const std::size_t place = number();
            table().requireRow(row_);
            setValue(record, place, Reader(stored_).bytes(in_.take(number(), "a value")));
        }
    }

    void setValue(Record record, std::size_t place, Bytes value)
    {
        if (record == Record::Bytes) {
            edit_.setBytes(row_, place, value);
        } else if (record == Record::Block) {
            const std::vector<Block>& blocks = table().layout().blocks();
            requireFit(place < blocks.size() && (value.empty() || value.size() == blocks[place].range().size));
            edit_.setBlock(row_, blocks[place], value);
        } else {
            const bool hasNul = record == Record::StringWithNul;
            requireFit((hasNul || record == Record::String || record == Record::Null) &&
                       place < table().columns().size() && table().column(place).kind == Kind::String);
            const Cell cell{row_, place};
            // Before, so that a text which itself ends in a NUL is taken; after, since the cell may get an old string.
            if (hasNul) {
                edit_.setFinalNul(cell, true);
            }
            edit_.set(cell, record == Record::Null ? Value() : Value(std::string(value)));
            edit_.setFinalNul(cell, hasNul);
        }
    }

    void arrangeRows()
    {
        std::vector<bool> stays(table().rowCount());
        for (const RowId id : order_) {
            requireFit(!stays[id]);
            stays[id] = true;
        }
        std::vector<std::size_t> removed;
        for (std::size_t id = 0; id < stays.size(); ++id) {
            if (!stays[id]) {
                removed.push_back(id);
            }
        }
        edit_.removeRows(removed);

        const std::vector<std::uint32_t> rows = table().rowsById();
        std::vector<std::uint32_t> movers;
        std::uint32_t next = 0;
        for (std::uint32_t& each : order_) {
            const bool isAdded = each >= table().originalRowCount();
            each = rows[each];
            if (isAdded || each < next) {
                movers.push_back(each);
            } else {
                next = each;
            }
        }
        edit_.moveRows(order_, movers);
    }

    EditBuilder edit_;
    Bytes stored_;
    Cursor in_;
    std::size_t row_ = 0;
    std::vector<RowId> order_;
};

} // namespace

std::string storeEdits(const Table& table, const std::stop_token& stop)
{
    const std::size_t originals = table.originalRowCount();
    RecordWriter records;
    std::size_t added = 0;
    bool differs = table.rowCount() != originals || table.rebuildsIndex();
    Range run;
    for (const RowId id : table.order()) {
        const char* const row = table.rowWithId(id);
        const char* const was = table.originalRow(id);
        // Added rows are numbered afresh, since some may have been deleted again.
        const std::size_t number = was != nullptr ? id : originals + added++;
        if (number != run.end()) {
            records.add(Record::Rows, {run.start, run.size});
            run = {number, 0};
            differs = true;
        }
        ++run.size;
        if (was == nullptr || (row != was && std::memcmp(row, was, table.stride()) != 0)) {
            throwIfCancelled(stop);
            records.add(Record::Row, {number});
            storeRow(records, table, row, was);
            differs = true;
        }
    }
    records.add(Record::Rows, {run.start, run.size});
    if (table.rebuildsIndex()) {
        records.add(Record::RebuildIndex);
    }
    RecordWriter head;
    for (const std::size_t number : {table.stride(), originals, added}) {
        head.addNumber(number);
    }
    return differs ? head.take() + records.take() : std::string();
}

Edit loadEdits(const Table& original, Bytes stored)
{
    return stored.empty() ? Edit() : EditLoader(original, stored).load();
}

} // namespace rowsmith
