#include "core/exchange/import_staging.h"

#include "core/bytes/parallel.h"
#include "core/exchange/quoting.h"
#include "core/exchange/spreadsheet_cells.h"
#include "core/table/edit_builder.h"
#include "core/table/keys.h"
#include "core/table/value_text.h"

#include <fmt/format.h>

namespace rowsmith {
namespace {

/// Compares one record after another with its row, on one thread.
class RowStager {
public:
    /// Without `cells`, fields are in the plain text form. Without `keys`, rows go by position.
    RowStager(const Table& table, const ImportColumns& columns, const KeyIndex* keys, SpreadsheetCells* cells,
              StagedRows& staged)
        : table_(table), columns_(columns), keyParts_(keyParts(table)), keys_(keys), cells_(cells), staged_(staged),
          row_(table.stride(), '\0')
    {
    }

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
                stageString(record, row, field);
            }
        }
        if (hasDerived) {
            requireUneditedDerived(fields, was);
        }
        if (row == noRow) {
            staged_.newRows += row_;
            ++staged_.newRowCount;
        } else if (row_ != Bytes(was, row_.size())) {
            staged_.records.push_back(record);
            staged_.rows += row_;
        }
        field_ = nullptr;
        return row;
    }

    /// After an Error, the field that caused it, if one did.
    const ImportField* faultyField() const { return field_; }

private:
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
                storeBits(blank_.data(), table_.column(index), staged_.newStrings.add({}));
            }
        }
        return blank_.data();
    }

    void stageString(std::uint32_t record, std::uint32_t row, const ImportField& field)
    {
        field_ = &field;
        const Column& column = columns_[field.column];
        stored_.clear();
        const std::optional<Bytes> stored =
            appendStored(table_, column, cells_ ? withoutFormulaGuard(field.text) : field.text, stored_);
        if (row == noRow && stored != Bytes()) {
            storeBits(row_.data(), column, stored ? staged_.newStrings.add(*stored) : 0);
        } else if (row != noRow && !table_.holdsString(table_.row(row), column, stored)) {
            staged_.texts.push_back(
                {record, static_cast<std::uint32_t>(field.column),
                 stored ? std::optional(static_cast<std::uint32_t>(stored->size())) : std::nullopt});
            staged_.strings += stored_;
        }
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
    std::span<const Column> keyParts_;
    const KeyIndex* keys_;
    SpreadsheetCells* cells_;
    StagedRows& staged_;
    std::string blank_;
    std::string stored_;

    std::string row_;
    std::vector<std::uint32_t> matches_;
    const ImportField* field_ = nullptr;
};

} // namespace

StagedImport stageImport(const Table& table, const ImportColumns& columns, const ImportSource& source,
                         const std::stop_token& stop)
{
    const std::vector<Records::Piece>& pieces = source.records.pieces();
    const auto keys = table.layout().key() ? std::make_unique<const KeyIndex>(table) : nullptr;
    StagedImport staged{.rowOfRecord = std::vector<std::uint32_t>(source.records.count())};

    const auto stagePiece = [&](const Records::Piece& records, SpreadsheetCells* cells) {
        throwIfCancelled(stop);
        const std::unique_ptr<RecordReader> reader = source.makeReader();
        StagedRows piece{.newStrings = table.strings().annex()};
        piece.newRows.reserve(records.first < table.rowCount() ? 0 : records.records.size() * table.stride());
        RowStager stager(table, columns, keys.get(), cells, piece);
        std::uint32_t record = records.first;
        try {
            for (const std::string_view text : records.records) {
                staged.rowOfRecord[record] = stager.stage(record, reader->read(text));
                ++record;
            }
        } catch (const Error& error) {
            const std::string line = source.records.lineOf(record);
            const ImportField* const field = stager.faultyField();
            if (field == nullptr) {
                throw error.at(line);
            }
            const bool isUtf8 = QByteArrayView(field->text).isValidUtf8();
            throw Error(isUtf8 ? error.cause() : "the text is not valid UTF-8; give its encoding (--encoding)")
                .at(fmt::format("{}, {}", line, columns[field->column].name));
        }
        piece.strings.shrink_to_fit();
        return piece;
    };
    const auto stageAll = [&](SpreadsheetCells* cells) {
        staged.pieces.assign(pieces.size(), {});
        forEachPiece(pieces.size(), 1,
                     [&](Range one) { staged.pieces[one.start] = stagePiece(pieces[one.start], cells); });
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
