#pragma once

#include "core/bytes/bytes.h"

#include <functional>
#include <numeric>
#include <vector>

namespace rowsmith {

/// Calls `work` on consecutive pieces of [0, count), `grain` long, from every core. Pieces start in ascending order.
/// If any throw, the exception of the earliest one is thrown again here.
void forEachPiece(std::size_t count, std::size_t grain, const std::function<void(Range)>& work);

/// The same, where `work` returns a step for its piece. Those run one at a time and in order, until one piece
/// fails. A piece that has had its turn goes on to `afterwards`, while the next has its own.
void forEachPieceInTurn(std::size_t count, std::size_t grain, const std::function<std::function<void()>(Range)>& work,
                        const std::function<void(Range)>& afterwards = {});

/// Does two things, at once if they are long enough to be worth a thread.
inline void doBoth(bool areLong, const std::function<void()>& one, const std::function<void()>& other)
{
    forEachPiece(2, areLong ? 1 : 2, [&](Range jobs) {
        for (std::size_t job = jobs.start; job < jobs.end(); ++job) {
            (job == 0 ? one : other)();
        }
    });
}

/// The numbers in [0, count) that pass a cheap test, ascending. Every core calls `test`.
template <typename Test>
std::vector<std::uint32_t> numbersWhere(std::size_t count, Test test)
{
    constexpr std::size_t grain = 65'536;
    std::vector<std::vector<std::uint32_t>> pieces(count / grain + 1);
    forEachPiece(count, grain, [&](Range piece) {
        std::vector<std::uint32_t> passed;
        for (std::size_t number = piece.start; number < piece.end(); ++number) {
            // A loop that writes nothing keeps what the test reads in registers.
            while (number < piece.end() && !test(number)) {
                ++number;
            }
            if (number < piece.end()) {
                passed.push_back(static_cast<std::uint32_t>(number));
            }
        }
        pieces[piece.start / grain] = std::move(passed);
    });
    std::vector<std::uint32_t> numbers;
    numbers.reserve(
        std::transform_reduce(pieces.begin(), pieces.end(), std::size_t{0}, std::plus(), std::ranges::size));
    for (const std::vector<std::uint32_t>& piece : pieces) {
        numbers.insert(numbers.end(), piece.begin(), piece.end());
    }
    return numbers;
}

} // namespace rowsmith
