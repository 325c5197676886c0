#pragma once

#include "core/mods/table_merge.h"

namespace rowsmith {

/// A three-way merge of tables or packs: their changes since the base, brought into ours. Copies are cheap snapshots.
class Merge {
public:
    /// Tables count with their edits. Throws Error unless all three are packs or all three are tables.
    Merge(const TableFile& base, TableFile ours, const TableFile& theirs, const std::stop_token& stop = {});

    const std::vector<Conflict>& conflicts() const { return plan_->conflicts; }
    /// A line for each of their changes that cannot be carried over.
    const std::vector<std::string>& leftOut() const { return plan_->leftOut; }

    const Resolution& resolution(std::size_t conflict) const { return resolutions_.at(conflict); }
    /// Throws Error for a choice that the conflict does not offer, or a typed value that does not fit.
    void resolve(std::size_t conflict, Resolution resolution);
    std::size_t unresolvedCount() const;

    // The result. An unresolved conflict leaves ours as it is.

    /// A change to each of our tables, by entry; outside a pack there is one, under ours' own entry or "".
    std::map<std::string, Change> changes() const;
    /// New bytes for those entries of our pack that are taken whole.
    Replacements replacements() const;
    /// Ours with both. Throws Error if the format refuses a change.
    TableFile result() const;

private:
    struct TablePart {
        TableFile ours;
        TableMerge merge;
        std::size_t firstConflict;
    };
    struct BytesPart {
        std::string entry;
        Blob theirs;
        std::optional<std::size_t> conflict;
    };
    struct Plan {
        std::vector<TablePart> tables;
        std::vector<BytesPart> bytes;
        std::vector<Conflict> conflicts;
        std::vector<std::string> leftOut;

        void addTable(const TableFile& base, const TableFile& ours, const TableFile& theirs,
                      const std::stop_token& stop);
        void addPack(const TableFile& base, const TableFile& ours, const TableFile& theirs,
                     const std::stop_token& stop);
        void addBytes(const std::string& entry, Bytes base, Bytes ours, const Blob& theirs);
    };

    TableFile ours_;
    std::shared_ptr<const Plan> plan_;
    std::vector<Resolution> resolutions_;
};

} // namespace rowsmith
