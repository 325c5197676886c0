#include "core/exchange/import_staging.h"

#include "core/bytes/parallel.h"
#include "core/exchange/quoting.h"
#include "core/exchange/spreadsheet_cells.h"
#include "core/table/keys.h"
#include "core/table/text_batch.h"
#include "core/table/value_text.h"

#include <fmt/format.h>

namespace rowsmith {
namespace {

Error faultIn(const Records& records, std::uint32_t record, const Column& column, std::string_view text,
              const Error& error)
{
    const bool isUtf8 = QByteArrayView(text).isValidUtf8();
    return Error(isUtf8 ? error.cause() : "the text is not valid UTF-8; give its encoding (--encoding)")
        .at(fmt::format("{}, {}", records.lineOf(record), column.name));
}

/// Compares string fields with their cells, a batch at a time.
class StringStager {
public:
    StringStager(const Table& table, const Records& records, StagedRows& staged)
        : table_(table), records_(records), staged_(staged), texts_(table.strings().encoding())
    {
    }

    /// A new row is the one that is staged next.
    void add(std::uint32_t record, std::uint32_t row, std::size_t column, std::string_view text)
    {
        const bool isNull = meansNull(table_.column(column), text);
        fields_.push_back({record, row, static_cast<std::uint32_t>(column), isNull, staged_.added.bytes.size()});
        texts_.add(text);
    }

    bool isFull() const { return texts_.isFull(); }

    /// Throws an Error that names the line and the column.
    void finishBatch()
    {
        texts_.convert();
        for (std::size_t number = 0; number < fields_.size(); ++number) {
            const Field& field = fields_[number];
            try {
                stage(field, field.isNull ? std::nullopt : std::optional(texts_.stored(number)));
            } catch (const Error& error) {
                throw faultIn(records_, field.record, table_.column(field.column), texts_.text(number), error);
            }
        }
        fields_.clear();
        texts_.clear();
    }

private:
    struct Field {
        std::uint32_t record;
        std::uint32_t row;
        std::uint32_t column;
        bool isNull;
        std::size_t newRowOffset;
    };

    void stage(const Field& field, std::optional<Bytes> stored)
    {
        const Column& column = table_.column(field.column);
        if (field.row == noRow && stored != Bytes()) {
            storeBits(&staged_.added.bytes[field.newRowOffset], column,
                      stored ? staged_.added.strings.add(*stored) : 0);
        } else if (field.row != noRow && !table_.holdsString(table_.row(field.row), column, stored)) {
            staged_.texts.push_back(
                {field.row, field.column,
                 stored ? std::optional(static_cast<std::uint32_t>(stored->size())) : std::nullopt});
            staged_.strings += stored.value_or("");
        }
    }

    const Table& table_;
    const Records& records_;
    StagedRows& staged_;
    std::vector<Field> fields_;
    TextBatch texts_;
};

/// Compares one record after another with its row, on one thread.
class RowStager {
public:
    /// Without `cells`, fields are in the plain text form. Without `keys`, rows go by position.
    RowStager(const Table& table, const ImportColumns& columns, const ImportSource& source, const KeyIndex* keys,
              SpreadsheetCells* cells, StagedRows& staged)
        : table_(table), columns_(columns), source_(source), keyParts_(keyParts(table)), keys_(keys), cells_(cells),
          staged_(staged), strings_(table, source.records, staged), row_(table.stride(), '\0')
    {
    }

    void stageAll(const Records::Piece& piece)
    {
        const std::unique_ptr<RecordReader> reader = source_.makeReader();
        staged_.rowOfRecord.reserve(piece.records.size());
        std::uint32_t record = piece.first;
        for (const std::string_view text : piece.records) {
            try {
                staged_.rowOfRecord.push_back(stage(record, reader->read(text)));
            } catch (const Error& error) {
                // A string's fault comes first, and its row may not have been added yet.
                staged_.added.bytes += row_;
                strings_.finishBatch();
                throw field_ == nullptr
                    ? error.at(source_.records.lineOf(record))
                    : faultIn(source_.records, record, columns_[field_->column], field_->text, error);
            }
            if (strings_.isFull()) {
                strings_.finishBatch();
            }
            ++record;
        }
        strings_.finishBatch();
    }

private:
    /// Returns the record's row.
    std::uint32_t stage(std::uint32_t record, std::span<const ImportField> fields)
    {
        const std::uint32_t byPosition = record < table_.rowCount() ? record : noRow;
        const std::uint32_t row = keys_ ? rowWithKey(fields) : byPosition;
        table_.prefetchStrings(table_.order(), row);
        const char* const was = row == noRow ? blankRow() : table_.row(row);
        std::copy_n(was, row_.size(), row_.data());
        bool hasDerived = false;
        for (const ImportField& field : fields) {
            const Column& column = columns_[field.column];
            if (column.derived) {
                hasDerived = true;
            } else if (std::uint64_t bits = 0; column.isNumeric() && readPlainNumber(column, field.text, bits)) {
                storeBits(row_.data(), column, bits);
            } else if (column.kind != Kind::String) {
                store(field);
            } else {
                strings_.add(record, row, field.column, cells_ ? withoutFormulaGuard(field.text) : field.text);
            }
        }
        if (hasDerived) {
            requireUneditedDerived(fields, was);
        }
        if (row == noRow) {
            staged_.added.bytes += row_;
            ++staged_.added.count;
        } else if (row_ != Bytes(was, row_.size())) {
            staged_.rows.push_back(row);
            staged_.rowBytes += row_;
        }
        field_ = nullptr;
        return row;
    }

    Value read(const ImportField& field)
    {
        field_ = &field;
        const Column& column = columns_[field.column];
        return cells_ ? cells_->value(table_, column, field.text) : fromText(table_, column, field.text);
    }

    void store(const ImportField& field)
    {
        field_ = &field;
        const Column& column = columns_[field.column];
        if (column.kind == Kind::Raw) {
            row_.replace(column.offset, column.size, std::get<std::string>(read(field)));
        } else {
            storeBits(row_.data(), column,
                      cells_ ? cells_->number(column, field.text) : parseNumber(column, field.text));
        }
    }

    /// Zeros and empty strings.
    const char* blankRow()
    {
        if (blank_.empty()) {
            blank_.resize(table_.stride());
            for (const std::size_t index : table_.layout().stringColumns()) {
                storeBits(blank_.data(), table_.column(index), staged_.added.strings.add({}));
            }
        }
        return blank_.data();
    }

    std::uint32_t rowWithKey(std::span<const ImportField> fields)
    {
        const Column& key = *table_.layout().key();
        Value wanted;
        for (const Column& part : keyParts_) {
            const auto index = static_cast<std::size_t>(&part - table_.columns().data());
            const auto field = std::ranges::find(fields, index, &ImportField::column);
            if (field == fields.end()) {
                field_ = nullptr;
                throw Error(fmt::format("there is no {} column, which rows are matched by", part.name));
            }
            if (key.kind == Kind::Raw) {
                store(*field);
            } else if (std::uint64_t bits = 0; part.isNumeric() && readPlainNumber(part, field->text, bits)) {
                field_ = &*field;
                wanted = bits;
            } else {
                wanted = read(*field);
            }
        }
        keys_->find(key.kind == Kind::Raw ? table_.valueIn(row_.data(), key) : wanted, matches_);
        if (matches_.size() > 1) {
            throw Error(fmt::format("it is ambiguous: rows {} and {} of the table both have {} {}", matches_[0],
                                    matches_[1], key.name, keyText(table_, matches_[0])));
        }
        return matches_.empty() ? noRow : matches_.front();
    }

    /// A derived field must agree with the row as it was, or as the other fields make it.
    void requireUneditedDerived(std::span<const ImportField> fields, const char* was)
    {
        for (const ImportField& field : fields) {
            if (const Column& column = columns_[field.column]; column.derived) {
                const Value value = read(field);
                if (value != table_.valueIn(was, column) && value != table_.valueIn(row_.data(), column)) {
                    throw Error(derivedColumnError(column).cause() + "; leave it unedited, or leave it out");
                }
            }
        }
    }

    const Table& table_;
    const ImportColumns& columns_;
    const ImportSource& source_;
    std::span<const Column> keyParts_;
    const KeyIndex* keys_;
    SpreadsheetCells* cells_;
    StagedRows& staged_;
    StringStager strings_;
    std::string blank_;

    std::string row_;
    std::vector<std::uint32_t> matches_;
    /// After an Error, the field that caused it, if one did.
    const ImportField* field_ = nullptr;
};

} // namespace

std::vector<StagedRows> stageImport(const Table& table, const ImportColumns& columns, const ImportSource& source,
                                    const std::stop_token& stop)
{
    const auto keys = table.layout().key() ? std::make_unique<const KeyIndex>(table) : nullptr;
    std::vector<StagedRows> staged(source.records.pieceCount());

    const auto stagePiece = [&](const Records::Piece& records, SpreadsheetCells* cells) {
        StagedRows piece{.added = {table.strings().annex()}};
        piece.added.bytes.reserve(records.first < table.rowCount() ? 0 : records.records.size() * table.stride());
        RowStager(table, columns, source, keys.get(), cells, piece).stageAll(records);
        piece.strings.shrink_to_fit();
        return piece;
    };
    const auto stageAll = [&](SpreadsheetCells* cells) {
        source.records.readPieces([&](const Records::Piece& piece) { staged[piece.index] = stagePiece(piece, cells); },
                                  stop);
    };
    if (source.cells == ImportSource::Cells::Plain) {
        stageAll(nullptr);
    } else {
        SpreadsheetCells::read(source.cells == ImportSource::Cells::Spreadsheet,
                               [&](SpreadsheetCells& cells) { stageAll(&cells); });
    }
    return staged;
}

} // namespace rowsmith
