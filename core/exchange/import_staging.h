#pragma once

#include "core/exchange/import_source.h"
#include "core/table/edit_builder.h"

#include <stop_token>

namespace rowsmith {

/// The rows that a stretch of records changes or adds.
struct StagedRows {
    struct Text {
        std::uint32_t row;
        std::uint32_t column;
        /// In `strings`; nothing for null.
        std::optional<std::uint32_t> size;
    };

    /// The row that each record is for, or `noRow` for a new one.
    std::vector<std::uint32_t> rowOfRecord;
    /// The rows that differ in more than strings, and their new bytes, end to end.
    std::vector<std::uint32_t> rows;
    std::string rowBytes;
    /// The strings that differ, and their stored bytes, end to end.
    std::vector<Text> texts;
    std::string strings;
    NewRows added;
};

/// Reads every record, on all cores, and keeps what differs from the table.
/// Throws an Error that names the line and the column.
std::vector<StagedRows> stageImport(const Table& table, const ImportColumns& columns, const ImportSource& source,
                                    const std::stop_token& stop);

} // namespace rowsmith
