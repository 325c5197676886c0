#pragma once

#include "core/workspace/folder_change.h"
#include "core/workspace/hits.h"

namespace rowsmith {

struct Uses {
    std::vector<Hits> tables;
    /// Damaged files, which may hold more.
    std::vector<Error> unread;

    std::size_t count() const;
};

/// Every cell that refers to one of these rows. It loads the whole folder. Throws Error or Cancelled.
Uses findUses(const Workspace& workspace, const TableId& table, std::span<const RowId> rows,
              const std::stop_token& stop = {});

/// Gives a row the key written `text`, and every use of it too. A text's id changes in each language.
/// The row's own table comes first. Throws Error or Cancelled.
FolderChange changeKeyAndUses(const Workspace& workspace, const TableId& table, RowId row, std::string_view text,
                              const std::stop_token& stop = {});

} // namespace rowsmith
