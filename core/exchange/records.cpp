#include "core/exchange/records.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "core/bytes/system.h"

#include <fmt/format.h>

namespace rowsmith {
namespace {

/// The records that start in a stretch of the text, and the text after them or at their fault.
struct Stretch {
    const char* start;
    std::string_view rest;
    std::vector<std::string_view> records;
    std::optional<Error> fault;

    Stretch(std::string_view from, const char* end, const Records::Take& take) : start(from.data()), rest(from)
    {
        thread_local std::vector<std::string_view> found;
        found.clear();
        try {
            while (rest.data() < end) {
                system::prefetchAhead(rest.data(), 128);
                if (const std::string_view record = take(rest); !record.empty()) {
                    found.push_back(record);
                }
            }
        } catch (const Error& error) {
            fault = error;
        }
        records = found;
    }
};

} // namespace

char lineEndOf(std::string_view text)
{
    return text.find('\n') == std::string_view::npos ? '\r' : '\n';
}

std::string lineAt(std::string_view text, const char* place)
{
    return fmt::format("line {}", 1 + std::count(text.data(), place, lineEndOf(text)));
}

Records::Records(std::string_view text, std::size_t start, const Take& take, const std::stop_token& stop) : text_(text)
{
    const char lineEnd = lineEndOf(text);
    const std::string_view body = text.substr(start);
    std::string_view rest = body;
    forEachPieceInTurn(body.size(), 262'144, [&](Range piece) {
        throwIfCancelled(stop);
        // A guess, as the line may be one of a quoted cell's. The piece before shows whether it was right.
        const char* const end = body.data() + piece.end();
        const std::size_t line =
            piece.start == 0
                ? 0
                : std::min(body.substr(0, piece.end()).find(lineEnd, piece.start - 1), piece.end() - 1) + 1;
        return [&, end, stretch = Stretch(body.substr(line), end, take)]() mutable {
            if (stretch.start != rest.data()) {
                stretch = Stretch(rest, end, take);
            }
            rest = stretch.rest;
            if (stretch.fault) {
                throw stretch.fault->at(lineAt(text, rest.data()));
            }
            pieces_.push_back({static_cast<std::uint32_t>(count_), std::move(stretch.records)});
            count_ += pieces_.back().records.size();
        };
    });
}

std::string Records::lineOf(std::size_t record) const
{
    const Piece& piece = *std::prev(std::ranges::upper_bound(pieces_, record, {}, &Piece::first));
    return lineAt(text_, piece.records[record - piece.first].data());
}

} // namespace rowsmith
