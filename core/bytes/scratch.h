#pragma once

#include "core/bytes/system.h"

#include <span>
#include <type_traits>

namespace rowsmith {

/// Uninitialised room for plain items. Unlike a large vector, it costs no page fault for every 4 KiB.
template <typename Item>
    requires std::is_trivial_v<Item>
class Scratch {
public:
    explicit Scratch(std::size_t count) : memory_(system::allocate(count * sizeof(Item))), count_(count) {}

    std::span<Item> items() const { return {reinterpret_cast<Item*>(memory_.get()), count_}; }

private:
    std::shared_ptr<char> memory_;
    std::size_t count_;
};

} // namespace rowsmith
