#include "core/exchange/import_staging.h"

#include "core/bytes/parallel.h"
#include "core/exchange/delimited.h"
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
    RowStager(const Table& table, const ImportColumns& columns, const KeyIndex* keys, SpreadsheetCells* cells)
        : table_(table), columns_(columns), keys_(keys), cells_(cells), blank_(table.stride(), '\0'), row_(blank_)
    {
    }

    /// Returns the record's row.
    std::uint32_t stage(std::uint32_t record, std::span<const ImportField> fields, StagedRows& staged)
    {
        const std::uint32_t byPosition = record < table_.rowCount() ? record : noRow;
        const std::uint32_t row = keys_ ? rowWithKey(fields) : byPosition;
        table_.prefetchStrings(table_.order(), row);
        const char* const was = row == noRow ? blank_.data() : table_.row(row);
        std::copy_n(was, row_.size(), row_.data());
        bool hasDerived = false;
        for (const ImportField& field : fields) {
            const Column& column = columns_[field.column];
            if (column.derived) {
                hasDerived = true;
            } else if (column.kind != Kind::String) {
                if (!isUnchangedDigit(column, field.text)) {
                    store(field);
                }
            } else if (Value value = read(field); !isHeld(value, row, column)) {
                staged.texts.push_back({record, static_cast<std::uint32_t>(field.column), std::move(value)});
            }
        }
        if (hasDerived) {
            requireUneditedDerived(fields, was);
        }
        if (row_ != Bytes(was, row_.size())) {
            staged.records.push_back(record);
            staged.rows += row_;
        }
        staged.newRows += row == noRow ? 1 : 0;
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

    /// Most cells of a game's table are one digit, which can be compared without being parsed.
    bool isUnchangedDigit(const Column& column, std::string_view text) const
    {
        return text.size() == 1 && column.kind == Kind::Unsigned && text.front() >= '0' && text.front() <= '9' &&
               static_cast<std::uint64_t>(text.front() - '0') == column.bitsIn(row_.data());
    }

    void store(const ImportField& field)
    {
        field_ = &field;
        const Column& column = columns_[field.column];
        if (column.kind == Kind::Raw) {
            row_.replace(column.offset, column.size, std::get<std::string>(read(field)));
        } else if (const std::uint64_t bits =
                       cells_ ? cells_->number(column, field.text) : parseNumber(column, field.text);
                   bits != column.bitsIn(row_.data())) {
            storeBits(row_.data(), column, bits);
        }
    }

    bool isHeld(const Value& value, std::uint32_t row, const Column& column) const
    {
        const std::optional<Bytes> held = row == noRow ? Bytes() : table_.stringIn(table_.row(row), column);
        const auto* stored = std::get_if<std::string>(&value);
        return stored ? held == Bytes(*stored) : !held;
    }

    std::uint32_t rowWithKey(std::span<const ImportField> fields)
    {
        const Column& key = *table_.layout().key();
        Value wanted;
        for (const Column& part : keyParts(table_)) {
            const auto index = static_cast<std::size_t>(&part - table_.columns().data());
            const auto field = std::ranges::find(fields, index, &ImportField::column);
            if (field == fields.end()) {
                field_ = nullptr;
                throw Error(fmt::format("there is no {} column, which rows are matched by", part.name));
            }
            if (key.kind == Kind::Raw) {
                store(*field);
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
    const KeyIndex* keys_;
    SpreadsheetCells* cells_;
    std::string blank_;
    std::string row_;
    std::vector<std::uint32_t> matches_;
    const ImportField* field_ = nullptr;
};

} // namespace

StagedImport stageImport(const Table& table, const ImportColumns& columns, const ImportSource& source,
                         std::string_view text, const std::stop_token& stop)
{
    const std::size_t count = source.records.size();
    const std::size_t grain = count / (text.size() / 262'144 + 1) + 1;
    const auto keys = table.layout().key() ? std::make_unique<const KeyIndex>(table) : nullptr;
    StagedImport staged{.rowOfRecord = std::vector<std::uint32_t>(count)};

    const auto stagePiece = [&](Range records, SpreadsheetCells* cells) {
        throwIfCancelled(stop);
        const std::unique_ptr<RecordReader> reader = source.makeReader();
        RowStager stager(table, columns, keys.get(), cells);
        StagedRows piece;
        piece.rows.reserve(records.start < table.rowCount() ? 0 : records.size * table.stride());
        auto record = static_cast<std::uint32_t>(records.start);
        try {
            for (; record < records.end(); ++record) {
                staged.rowOfRecord[record] = stager.stage(record, reader->read(source.records[record]), piece);
            }
        } catch (const Error& error) {
            const std::string line = lineAt(text, source.records[record].data());
            const ImportField* const field = stager.faultyField();
            if (field == nullptr) {
                throw error.at(line);
            }
            const bool isUtf8 = QByteArrayView(field->text).isValidUtf8();
            throw Error(isUtf8 ? error.cause() : "the text is not valid UTF-8; give its encoding (--encoding)")
                .at(fmt::format("{}, {}", line, columns[field->column].name));
        }
        staged.pieces[records.start / grain] = std::move(piece);
    };
    const auto stageAll = [&](SpreadsheetCells* cells) {
        staged.pieces.assign(count / grain + 1, {});
        forEachPiece(count, grain, [&](Range records) { stagePiece(records, cells); });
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
