#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

namespace rowsmith {

/// A line feed, or a carriage return in a text that has none.
char lineEndOf(std::string_view text);

/// "line 12", for a place in `text`.
std::string lineAt(std::string_view text, const char* place);

/// A text cut into a record for each row, in pieces that threads can share out.
class Records {
public:
    struct Piece {
        /// The number of its first record.
        std::uint32_t first = 0;
        std::vector<std::string_view> records;
    };
    /// Takes a record off the front of `rest`, and returns it, or nothing if it holds no row. It throws Error with
    /// `rest` at the fault. Every core calls it, and at times from the middle of a record.
    using Take = std::function<std::string_view(std::string_view& rest)>;

    /// Of `text` from `start` on. Throws an Error that names the line.
    Records(std::string_view text, std::size_t start, const Take& take, const std::stop_token& stop);

    std::size_t count() const { return count_; }
    const std::vector<Piece>& pieces() const { return pieces_; }
    /// "line 12"
    std::string lineOf(std::size_t record) const;

private:
    std::string_view text_;
    std::vector<Piece> pieces_;
    std::size_t count_ = 0;
};

} // namespace rowsmith
