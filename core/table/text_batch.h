#pragma once

#include "core/table/text_encoding.h"

#include <vector>

namespace rowsmith {

/// Texts that wait to be stored. One call for them all is nearly three times as fast as a call for each.
class TextBatch {
public:
    explicit TextBatch(const TextEncoding& encoding) : encoding_(&encoding) { texts_.reserve(enough + enough / 8); }

    void add(std::string_view text)
    {
        texts_.append(text).push_back('\0');
        textEnds_.push_back(static_cast<std::uint32_t>(texts_.size()));
    }
    /// A larger batch would be no faster, and would not stay in the cache.
    bool isFull() const { return texts_.size() >= enough; }
    void clear();

    /// Once all are added.
    void convert();
    /// By the order of adding. Throws Error for a text that cannot be stored. It lasts until the next call.
    Bytes stored(std::size_t number)
    {
        return storedEnds_.size() == textEnds_.size() ? stringEndingAt(stored_, storedEnds_, number, unit_)
                                                      : storeAlone(number);
    }
    std::string_view text(std::size_t number) const { return stringEndingAt(texts_, textEnds_, number, 1); }

private:
    static constexpr std::size_t enough = 16'384;

    static Bytes stringEndingAt(Bytes all, const std::vector<std::uint32_t>& ends, std::size_t number, std::size_t unit)
    {
        return {all.data() + (number == 0 ? 0 : ends[number - 1]), all.data() + ends[number] - unit};
    }
    Bytes storeAlone(std::size_t number);

    const TextEncoding* encoding_;
    std::size_t unit_ = encoding_->unit();
    /// In both, each string is followed by a NUL.
    std::string texts_;
    std::string stored_;
    std::vector<std::uint32_t> textEnds_;
    /// Too few or too many if some text is faulty, or holds a NUL itself.
    std::vector<std::uint32_t> storedEnds_;
};

} // namespace rowsmith
