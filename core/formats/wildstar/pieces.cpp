#include "core/formats/wildstar/pieces.h"

#include <fmt/format.h>

#include <algorithm>

namespace rowsmith::wildstar {

void addPieces(ImageBuilder& out, const Blob& file, std::vector<Piece> pieces)
{
    std::ranges::stable_sort(pieces, {}, [](const Piece& piece) { return piece.range.start; });

    // Where pieces overlap, the earlier one names the bytes.
    for (Piece& piece : pieces) {
        if (piece.range.start > out.offset()) {
            const Blob between = file.slice(out.offset(), piece.range.start - out.offset());
            const bool padding = allZero(between.bytes);
            out.addBytes(padding ? Part::Padding : Part::Unknown,
                         fmt::format("{} before {}", padding ? "padding" : "unexplained bytes", piece.name), between);
        }
        if (piece.range.end() > out.offset()) {
            out.addBytes(piece.part, std::move(piece.name), file.slice(out.offset(), piece.range.end() - out.offset()));
        }
    }
}

std::string nameIn(Bytes bytes)
{
    return utf16Encoding().text(beforeNul(bytes, 2));
}

} // namespace rowsmith::wildstar
