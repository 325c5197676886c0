#pragma once

#include "core/workspace/folder_change.h"

namespace rowsmith {

/// Sets the text behind an id in a text file, and adds the id if the file lacks it. Throws Error.
FolderChange setText(const Workspace& workspace, const TableId& texts, std::uint64_t id, std::string_view text);

/// Adds `text` to the workspace's language under an id that no language has, and puts that id in a text-id cell.
/// The cell's table comes first. Throws Error.
FolderChange giveNewText(const Workspace& workspace, const TableId& table, RowId row, std::size_t column,
                         std::string_view text);

} // namespace rowsmith
