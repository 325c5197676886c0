#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

namespace rowsmith {

/// A line feed, or a carriage return if one alone ends the first line. Those in quoted cells do not count.
char lineEndOf(std::string_view text);

/// "line 12", for a place in `text`.
std::string lineAt(std::string_view text, const char* place);

/// A text that has a record for each row.
class Records {
public:
    struct Piece {
        /// Below `pieceCount`.
        std::size_t index = 0;
        /// The number of its first record.
        std::uint32_t first = 0;
        std::vector<std::string_view> records;
    };
    /// Takes a record off the front of `rest`, and returns it, or nothing if it holds no row. It throws Error with
    /// `rest` at the fault. Every core calls it, and at times from the middle of a record.
    using Take = std::function<std::string_view(std::string_view& rest)>;

    /// Of `text` from `start` on.
    Records(std::string_view text, std::size_t start, Take take);

    std::size_t pieceCount() const;
    /// Every core cuts off a piece and calls `read` while that is still in its cache. Throws an Error that names the
    /// line.
    void readPieces(const std::function<void(const Piece&)>& read, const std::stop_token& stop) const;
    /// "line 12", for a record that has been read. It cuts the text again up to there.
    std::string lineOf(std::size_t record) const;

private:
    std::string_view text_;
    std::string_view body_;
    Take take_;
};

} // namespace rowsmith
