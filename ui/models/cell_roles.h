#pragma once

#include <Qt>

#include <memory>

namespace rowsmith {

class Labeller;

/// What the cell delegate asks of a model, beyond Qt's own roles. EditRole is a value's exact text form.
// NOLINTNEXTLINE(performance-enum-size): roles are ints.
enum CellRole {
    /// A CellMark.
    MarkRole = Qt::UserRole,
    /// Whether the cell holds free text, which may have several lines.
    IsTextRole,
    /// The name of the syntax definition that colours that text, if any.
    MarkupRole,
    /// A QStringList of values to offer.
    ChoicesRole,
    /// The Column, if the cell is edited as a list of bits.
    BitsRole,
    /// A Label, if the cell is a reference.
    LabelRole,
    /// A Completing, if it is.
    CompletingRole,
    /// Why the last `setData` was refused.
    RefusalRole,
    /// Whether the display text stands for something, such as an empty string, rather than being it.
    IsPlaceholderRole,
    /// For a column's header: its type.
    TypeNameRole,
    /// For any row's header: the highest number that one can show.
    HighestNumberRole,
};

/// Where a reference's editor gets its completions.
struct Completing {
    std::shared_ptr<const Labeller> labeller;
    std::size_t column = 0;
};

enum class CellMark : quint8 { None, Changed, Added };

} // namespace rowsmith
