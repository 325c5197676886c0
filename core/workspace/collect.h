#pragma once

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"

#include <vector>

namespace rowsmith {

/// Has `gather` add to a list for each piece of `count` rows, on every core, and joins the lists in order.
template <typename Item, typename Gather>
std::vector<Item> collectInOrder(std::size_t count, const std::stop_token& stop, Gather gather)
{
    constexpr std::size_t grain = 16'384;
    std::vector<std::vector<Item>> pieces(count / grain + 1);
    forEachPiece(count, grain, [&](Range piece) {
        throwIfCancelled(stop);
        gather(piece, pieces[piece.start / grain]);
    });
    std::vector<Item> items = std::move(pieces.front());
    for (std::size_t index = 1; index < pieces.size(); ++index) {
        items.insert(items.end(), pieces[index].begin(), pieces[index].end());
    }
    return items;
}

} // namespace rowsmith
