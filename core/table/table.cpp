#include "core/table/table.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "core/bytes/system.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace rowsmith {
namespace {

/// A page holds a power of two of rows, and about this many bytes.
constexpr std::size_t pageSize = 65'536;

std::size_t countDifferent(const Block& block, Bytes one, Bytes other)
{
    std::size_t count = 0;
    for (std::size_t index = 0; one.data() != other.data() && one.size() == other.size() && index < block.count();
         ++index) {
        count += block.bitsIn(one, index) != block.bitsIn(other, index) ? 1U : 0U;
    }
    return count;
}

} // namespace

Table::Table(Layout layout, Blob rows, StringStore strings)
    : stride_(layout.stride()),
      pageShift_(static_cast<unsigned>(std::bit_width(pageSize / std::max<std::size_t>(stride_, 1) | 1U)) - 1),
      idCount_(stride_ == 0 ? 0 : rows.bytes.size() / stride_), strings_(std::move(strings))
{
    for (std::size_t id = 0; id < idCount_; id += pageMask() + 1) {
        const Bytes page = rows.bytes.substr(id * stride_, stride_ << pageShift_);
        pages_.append(QByteArray::fromRawData(page.data(), std::ssize(page)));
    }
    order_.resize(static_cast<qsizetype>(idCount_));
    std::iota(order_.begin(), order_.end(), RowId{0});
    origin_ = std::make_shared<const Origin>(Origin{std::move(layout), std::move(rows), idCount_});
}

void Table::requireRow(std::size_t row) const
{
    if (row >= rowCount()) {
        throw Error(
            fmt::format("there is no row {}: the table has {}, counted from 0", row, counted(rowCount(), "row")));
    }
}

std::optional<std::size_t> Table::rowOf(RowId id) const
{
    if (id < rowCount() && idAt(id) == id) {
        return id;
    }
    const auto row = static_cast<std::size_t>(std::ranges::find(order(), id) - order().begin());
    return row < rowCount() ? std::optional(row) : std::nullopt;
}

std::vector<std::uint32_t> Table::rowsById() const
{
    std::vector<std::uint32_t> rows(idCount_, noRow);
    std::uint32_t row = 0;
    for (const RowId id : order()) {
        rows[id] = row++;
    }
    return rows;
}

Bytes Table::adjacentRows(std::size_t first, std::size_t most) const
{
    const RowId id = idAt(first);
    most = std::min({most, rowCount() - first, pageMask() + 1 - (id & pageMask())});
    std::size_t count = 1;
    while (count < most && idAt(first + count) == id + count) {
        ++count;
    }
    return {rowWithId(id), count * stride_};
}

void Table::prefetchStrings(std::span<const RowId> ids, std::size_t at) const
{
    // Many at once, since the processor waits for each page's address, and can look up several together.
    constexpr std::size_t together = 32;
    constexpr std::size_t cacheLine = 64;
    // Prefixed strings lie in their rows, and added ones in the order that they were written.
    if (at % together != 0 || at >= ids.size() || strings_.isPrefixed()) {
        return;
    }
    const char* const pool = strings_.original().data();
    for (const std::size_t index : layout().stringColumns()) {
        for (std::size_t later = at + together; later < std::min(at + 2 * together, ids.size()); ++later) {
            const std::size_t address = strings_.addressOf(column(index).bitsIn(rowWithId(ids[later])));
            system::prefetch(pool, 3 * cacheLine, strings_.isOriginal(address) ? address : 0);
        }
    }
}

Bytes Table::bytesIn(const char* row, Range range) const
{
    const Block* const block = layout().blockAt(range.start);
    if (block == nullptr) {
        return {row + range.start, range.size};
    }
    const Bytes bytes = blockIn(row, *block);
    return bytes.empty() ? bytes : bytes.substr(range.start - block->offset, range.size);
}

Value Table::valueIn(const char* row, const Column& column) const
{
    if (column.isNumeric()) {
        return column.bitsIn(row);
    }
    if (column.kind == Kind::Raw) {
        return std::string(row + column.offset, column.size);
    }
    const std::optional<Bytes> stored = stringIn(row, column);
    return stored ? Value(std::string(*stored)) : Value();
}

std::string Table::nameOf(Cell cell) const
{
    return fmt::format("row {}, {}", cell.row, column(cell.column).name);
}

bool Table::isChanged(RowId id, const Column& column) const
{
    const char* const was = originalRow(id);
    const char* const now = rowWithId(id);
    return was != nullptr && std::memcmp(was + column.offset, now + column.offset, column.size) != 0 &&
           valueIn(was, column) != valueIn(now, column);
}

Table Table::withRowsCopied() const
{
    Table copy = *this;
    for (QByteArray& page : copy.pages_) {
        page.detach();
    }
    return copy;
}

char* Table::writableRow(RowId id)
{
    return pages_[id >> pageShift_].data() + (id & pageMask()) * stride_;
}

void Table::resizeIds(std::size_t count)
{
    if (count == idCount_) {
        return;
    }
    const std::size_t pageCount = (count + pageMask()) >> pageShift_;
    pages_.resize(static_cast<qsizetype>(pageCount));
    const std::size_t first = std::min(count, idCount_) >> pageShift_;
    forEachPiece(pageCount - first, 32, [&, pages = pages_.data()](Range piece) {
        for (std::size_t index = first + piece.start; index < first + piece.end(); ++index) {
            const std::size_t size = std::min(pageMask() + 1, count - (index << pageShift_)) * stride_;
            pages[index].resize(static_cast<qsizetype>(size), '\0');
        }
    });
    idCount_ = count;
}

ChangeCount countChanges(const Table& table)
{
    ChangeCount count;
    for (const RowId id : table.order()) {
        if (id >= table.originalRowCount()) {
            ++count.addedRows;
        } else if (table.mayBeEdited(id) &&
                   std::memcmp(table.rowWithId(id), table.originalRow(id), table.stride()) != 0) {
            for (const Column& column : table.columns()) {
                count.changedCells += !column.derived && table.isChanged(id, column) ? 1U : 0U;
            }
            for (const Block& block : table.layout().blocks()) {
                count.changedSamples += countDifferent(block, table.blockIn(table.originalRow(id), block),
                                                       table.blockIn(table.rowWithId(id), block));
            }
        }
    }
    count.removedRows = table.originalRowCount() + count.addedRows - table.rowCount();
    return count;
}

} // namespace rowsmith
