#pragma once

#include "core/formats/table_file.h"
#include "tests/support/made_up_files.h"
#include "tests/support/made_up_maps.h"

namespace rowsmith::test {

/// A copy with no spare room after it, so that ASan sees a read past the end.
Blob tightCopy(Bytes bytes);

/// Decodes bytes that are on no disk. An empty `schema` means none.
TableFile decoded(std::string name, Bytes bytes, std::string_view schema = {});
TableFile decoded(const Tbl& table);
TableFile decoded(const Xlce& table, std::string_view schema = weaponsSchema);
TableFile decoded(const Ltex& table);
TableFile decoded(const Ntf& table, std::string_view schema = potionsSchema);
TableFile decoded(const Nfmap& map);

/// The bytes that Save would write.
std::string encoded(const TableFile& file);

/// These prepare an edit, apply it and return it. A `column` may be a number of a block, such as `height[3][4]`.
Edit change(TableFile& file, const Change& change);
Edit setCell(TableFile& file, std::size_t row, std::string_view column, std::string_view text);
Edit insertRows(TableFile& file, std::size_t at, std::size_t count = 1);
Edit duplicateRow(TableFile& file, std::size_t row, std::size_t at);
Edit removeRows(TableFile& file, const std::vector<std::size_t>& rows);

/// A column's cells as text, with a bar between them.
std::string columnText(const TableFile& file, std::string_view column);
/// A line for each of `info`'s facts: "Rows: 3".
std::string factsText(const TableFile& file);
/// A line for each problem: "row 1, ID: error: cause".
std::string problemsText(const TableFile& file);

} // namespace rowsmith::test
