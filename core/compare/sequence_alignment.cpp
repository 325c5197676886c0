#include "core/compare/sequence_alignment.h"

#include "core/bytes/bytes.h"
#include "core/bytes/radix_sort.h"

namespace rowsmith {
namespace {

struct Anchor {
    std::uint32_t left;
    std::uint32_t right;
};

/// The longest chain whose right indexes ascend, of anchors in left order.
std::vector<Anchor> longestChain(const std::vector<Anchor>& anchors)
{
    std::vector<std::uint32_t> tails;
    std::vector<std::uint32_t> previous(anchors.size());
    for (std::uint32_t index = 0; index < anchors.size(); ++index) {
        const auto rightOf = [&](std::uint32_t tail) { return anchors[tail].right; };
        const bool extends = tails.empty() || rightOf(tails.back()) < rightOf(index);
        const auto at =
            extends ? tails.insert(tails.end(), index) : std::ranges::lower_bound(tails, rightOf(index), {}, rightOf);
        previous[index] = at == tails.begin() ? index : *std::prev(at);
        *at = index;
    }
    std::vector<Anchor> chain(tails.size());
    std::uint32_t index = tails.empty() ? 0 : tails.back();
    for (auto link = chain.rbegin(); link != chain.rend(); ++link, index = previous[index]) {
        *link = anchors[index];
    }
    return chain;
}

/// Patience alignment: equal ends are matched, then values that both sides have equally often anchor the middle.
class Aligner {
public:
    Aligner(std::span<const std::uint64_t> left, std::span<const std::uint64_t> right) : left_(left), right_(right) {}

    std::vector<Match> run()
    {
        align({0, left_.size()}, {0, right_.size()}, 0);
        return std::move(matches_);
    }

private:
    void align(Range left, Range right, int depth)
    {
        constexpr int deepest = 8;
        const std::size_t shorter = std::min(left.size, right.size);
        std::size_t front = 0;
        while (front < shorter && left_[left.start + front] == right_[right.start + front]) {
            ++front;
        }
        std::size_t back = 0;
        while (front + back < shorter && left_[left.end() - back - 1] == right_[right.end() - back - 1]) {
            ++back;
        }
        add({left.start, right.start, front});
        if (front + back < shorter && depth < deepest) {
            alignOnAnchors({left.start + front, left.size - front - back},
                           {right.start + front, right.size - front - back}, depth);
        }
        add({left.end() - back, right.end() - back, back});
    }

    void alignOnAnchors(Range left, Range right, int depth)
    {
        const std::vector<Anchor> chain = longestChain(findAnchors(left, right));
        std::size_t leftAt = left.start;
        std::size_t rightAt = right.start;
        for (const Anchor& anchor : chain) {
            align({leftAt, anchor.left - leftAt}, {rightAt, anchor.right - rightAt}, depth + 1);
            add({anchor.left, anchor.right, 1});
            leftAt = anchor.left + 1;
            rightAt = anchor.right + 1;
        }
        if (!chain.empty()) {
            align({leftAt, left.end() - leftAt}, {rightAt, right.end() - rightAt}, depth + 1);
        }
    }

    std::vector<Anchor> findAnchors(Range left, Range right) const
    {
        // Right indexes are offset past the left ones, so a stable sort keeps each value's left items first.
        const auto offset = static_cast<std::uint32_t>(left_.size());
        std::vector<Ranked> items;
        items.reserve(left.size + right.size);
        for (auto index = static_cast<std::uint32_t>(left.start); index < left.end(); ++index) {
            items.push_back({left_[index], index});
        }
        for (auto index = static_cast<std::uint32_t>(right.start); index < right.end(); ++index) {
            items.push_back({right_[index], offset + index});
        }
        sortByKey(items);
        std::vector<Anchor> anchors;
        forEachTie(std::span(items), [&](std::span<const Ranked> tie) {
            const std::size_t half = tie.size() / 2;
            if (tie.size() % 2 == 0 && tie[half - 1].index < offset && tie[half].index >= offset) {
                for (std::size_t nth = 0; nth < half; ++nth) {
                    anchors.push_back({tie[nth].index, tie[half + nth].index - offset});
                }
            }
        });
        radixSort(std::span(anchors), [](const Anchor& anchor) { return anchor.left; });
        return anchors;
    }

    void add(Match match)
    {
        Match* const last = matches_.empty() ? nullptr : &matches_.back();
        if (last && last->left + last->count == match.left && last->right + last->count == match.right) {
            last->count += match.count;
        } else if (match.count != 0) {
            matches_.push_back(match);
        }
    }

    std::span<const std::uint64_t> left_;
    std::span<const std::uint64_t> right_;
    std::vector<Match> matches_;
};

} // namespace

std::vector<Match> alignSequences(std::span<const std::uint64_t> left, std::span<const std::uint64_t> right)
{
    return Aligner(left, right).run();
}

} // namespace rowsmith
