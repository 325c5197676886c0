#pragma once

#include "core/formats/table_file.h"

namespace rowsmith::test {

/// A row in the plainest terms: its bytes with the handles zeroed, its strings, and its blocks.
struct ModelRow {
    std::string bytes;
    std::vector<Value> strings;
    /// Empty for one that the row lacks.
    std::vector<std::string> blocks;

    bool operator==(const ModelRow&) const = default;
};

std::vector<ModelRow> modelOf(const Table& table);

/// Makes random edits, inside a property, both on a file and on a list of what its rows should then be.
class ModelledFile {
public:
    /// Unless it `refusesSomeEdits` or is a map, the file must take every edit that leaves the keys alone.
    /// If it `movesRows`, an edit that brings a new key may also change the rows' order.
    ModelledFile(TableFile file, bool refusesSomeEdits, bool movesRows = false);

    const TableFile& file() const { return file_; }
    const std::vector<ModelRow>& rows() const { return rows_; }

    /// Applies an edit of one to three steps. Gives nothing if it was refused.
    std::optional<Edit> editAtRandom();
    /// Those of up to a dozen that were taken.
    std::vector<Edit> editManyTimes();

private:
    void step(EditBuilder& edit);
    void setCell(EditBuilder& edit, Cell cell);
    void typeOverBytes(EditBuilder& edit, std::size_t row);
    void setSample(EditBuilder& edit, std::size_t row);
    void addRow(EditBuilder& edit, std::optional<std::size_t> source);
    void store(Cell cell, const Value& value);
    void followCodec(const Table& before, const Table& asked);

    TableFile file_;
    bool refusesSomeEdits_;
    bool movesRows_;
    std::vector<ModelRow> rows_;
    bool touchedKey_ = false;
};

} // namespace rowsmith::test
