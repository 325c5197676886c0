#include "core/exchange/records.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "core/bytes/system.h"

#include <fmt/format.h>

namespace rowsmith {
namespace {

constexpr std::size_t pieceSize = 131'072;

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
    constexpr std::size_t nowhere = std::string_view::npos;
    constexpr std::string_view beforeOpeningQuote = ",;|\t ";
    bool quoted = false;
    for (std::size_t at = 0; (at = text.find_first_of("\"\r\n", at)) != nowhere; ++at) {
        if (text[at] != '"' && !quoted) {
            const std::size_t after = text.find_first_not_of('\r', at);
            return after != nowhere && text[after] == '\n' ? '\n' : '\r';
        }
        if (quoted && text.substr(at).starts_with("\"\"")) {
            ++at;
        } else if (text[at] == '"') {
            quoted = !quoted && (at == 0 || beforeOpeningQuote.find(text[at - 1]) != nowhere);
        }
    }
    return text.find('\n') == nowhere ? '\r' : '\n';
}

std::string lineAt(std::string_view text, const char* place)
{
    return fmt::format("line {}", 1 + std::count(text.data(), place, lineEndOf(text)));
}

Records::Records(std::string_view text, std::size_t start, Take take)
    : text_(text), body_(text.substr(start)), take_(std::move(take))
{
}

std::size_t Records::pieceCount() const
{
    return alignUp(body_.size(), pieceSize) / pieceSize;
}

void Records::readPieces(const std::function<void(const Piece&)>& read, const std::stop_token& stop) const
{
    const char lineEnd = lineEndOf(text_);
    std::string_view rest = body_;
    std::size_t count = 0;
    std::vector<Piece> pieces(pieceCount());
    const auto cut = [&](Range piece) {
        throwIfCancelled(stop);
        // A guess, as the line may be one of a quoted cell's. The piece before shows whether it was right.
        const char* const end = body_.data() + piece.end();
        const std::size_t line =
            piece.start == 0
                ? 0
                : std::min(body_.substr(0, piece.end()).find(lineEnd, piece.start - 1), piece.end() - 1) + 1;
        return [&, end, index = piece.start / pieceSize, stretch = Stretch(body_.substr(line), end, take_)]() mutable {
            if (stretch.start != rest.data()) {
                stretch = Stretch(rest, end, take_);
            }
            rest = stretch.rest;
            if (stretch.fault) {
                throw stretch.fault->at(lineAt(text_, rest.data()));
            }
            pieces[index] = {index, static_cast<std::uint32_t>(count), std::move(stretch.records)};
            count += pieces[index].records.size();
        };
    };
    forEachPieceInTurn(body_.size(), pieceSize, cut,
                       [&](Range piece) { read(std::exchange(pieces[piece.start / pieceSize], {})); });
}

std::string Records::lineOf(std::size_t record) const
{
    std::string_view rest = body_;
    std::string_view taken;
    for (std::size_t count = 0; count <= record && !rest.empty(); count += taken.empty() ? 0U : 1U) {
        taken = take_(rest);
    }
    return lineAt(text_, taken.data());
}

} // namespace rowsmith
