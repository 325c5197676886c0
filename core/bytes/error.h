#pragma once

#include <cstddef>
#include <exception>
#include <stop_token>
#include <string>
#include <string_view>

namespace rowsmith {

/// Anything that a user's file or input can cause. The two front ends catch it and show `what()`.
class Error : public std::exception {
public:
    explicit Error(std::string cause);

    static Error atOffset(std::size_t offset, std::string cause);

    /// These fill in the place or the file, unless a deeper caller knew better.
    Error at(std::string place) const;
    Error in(std::string file) const;
    /// Puts a wider place, such as a pack's entry, before that of an error that names no file yet.
    Error within(const std::string& place) const;

    const std::string& file() const { return file_; }

    /// "line 3", "offset 0x10"; empty if unknown.
    const std::string& place() const { return place_; }
    const std::string& cause() const { return cause_; }
    /// "file: place: cause"
    const char* what() const noexcept override { return message_.c_str(); }

private:
    Error(std::string file, std::string place, std::string cause);

    std::string file_;
    std::string place_;
    std::string cause_;
    std::string message_;
};

/// Thrown by long work that was asked to stop. Nothing has changed.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

void throwIfCancelled(const std::stop_token& stop);

/// Text with its control characters escaped, so that it stays on one line and cannot drive a terminal.
/// Those that reorder text count too. The ones in `kept` stay as they are.
std::string printable(std::string_view text, std::string_view kept = {});

/// Text from a file or a user, for a message: printable, in quotes, and cut short if long.
std::string inQuotes(std::string_view text);

/// "1 row", "4,943 rows"
std::string counted(std::size_t count, std::string_view noun);

std::string withThousands(std::size_t number);

} // namespace rowsmith
