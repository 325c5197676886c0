#pragma once

#include "core/table/edit_builder.h"
#include "core/terrain/terrain.h"

namespace rowsmith {

/// Two cells whose copies of the samples that they share differ.
struct Seam {
    std::size_t row;
    std::size_t otherRow;
    std::size_t sampleCount;
    /// The first that differs, in `row`'s block, and the two heights there.
    std::size_t index;
    float height;
    float otherHeight;
};

/// In row order. Cells that touch only at a corner count where no cell lies between them.
std::vector<Seam> findSeams(const Terrain& terrain);

/// Gives the later-added of two neighbouring cells the other's heights along the edge that they share.
void closeSeam(EditBuilder& edit, std::size_t row, std::size_t otherRow);

} // namespace rowsmith
