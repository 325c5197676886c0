#pragma once

#include "core/table/table.h"

namespace rowsmith {

/// A checked, reversible change to a table, made by an EditBuilder.
///
/// It applies to the state that it was built on, and reverts from the state that it leads to. It names rows by id and
/// bytes by offset, so it does not depend on a view's order.
class Edit {
public:
    /// Exclusive-or with up to 8 bytes of a row, which is its own inverse.
    struct Flip {
        RowId id;
        std::uint32_t offset;
        std::uint64_t mask;
    };
    struct Placement {
        std::uint32_t row;
        RowId id;
    };

    void apply(Table& table) const;
    void revert(Table& table) const;
    /// A new edit holds the table that it leads to, so that applying it costs nothing. One that is kept lets go of it.
    void dropOutcome() { outcome_.reset(); }

    bool isEmpty() const { return flips().empty() && !changesRows() && !togglesIndexRebuild_; }
    bool changesRows() const { return !removed_.empty() || !inserted_.empty(); }
    /// False if only numbers other than keys change, so that every part of the file stays where it is.
    bool reshapesFile() const { return changesRows() || reshapes_ || togglesIndexRebuild_; }

    /// Of the rows that the table had before.
    std::span<const Flip> flips() const { return flips_ ? *flips_ : std::span<const Flip>(); }
    /// Ascending, by the rows that they had before. A row that moves is both removed and inserted.
    std::span<const Placement> removed() const { return removed_; }
    /// Ascending, by the rows that they have after.
    std::span<const Placement> inserted() const { return inserted_; }

private:
    friend class EditBuilder;

    static void flip(Table& table, const Flip& change);

    std::optional<Table> outcome_;
    std::shared_ptr<const std::vector<Flip>> flips_;
    std::vector<Placement> removed_;
    std::vector<Placement> inserted_;
    std::size_t addedIds_ = 0;
    /// The table's last pages afterwards, from the one that holds the first added row.
    QList<QByteArray> addedPages_;
    QByteArrayList addedStrings_;
    bool reshapes_ = false;
    bool togglesIndexRebuild_ = false;
};

} // namespace rowsmith
