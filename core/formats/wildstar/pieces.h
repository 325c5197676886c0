#pragma once

#include "core/formats/image.h"

namespace rowsmith::wildstar {

/// Named bytes that a header points at, and that no edit changes.
struct Piece {
    Range range;
    Part part;
    std::string name;
};

/// Adds the file from where `out` stands to the end of the last piece. Pieces may be in any order.
void addPieces(ImageBuilder& out, const Blob& file, std::vector<Piece> pieces);

/// A name stored as UTF-16, up to its NUL.
std::string nameIn(Bytes bytes);

} // namespace rowsmith::wildstar
