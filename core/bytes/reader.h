#pragma once

#include "core/bytes/bytes.h"

namespace rowsmith {

/// Checked reads from a file's bytes. What does not fit is an Error that names the offset and the thing read.
class Reader {
public:
    explicit Reader(Bytes file) : file_(file) {}

    /// Where `count` items of `itemSize` bytes lie, `offset` bytes after `base`. Any argument may be hostile.
    Range range(std::size_t base, std::uint64_t offset, std::uint64_t count, std::uint64_t itemSize,
                std::string_view what) const;

    Bytes bytes(Range range) const { return file_.substr(range.start, range.size); }

    template <typename T>
    T read(std::size_t offset, std::string_view what) const
    {
        return load<T>(bytes(range(0, offset, 1, sizeof(T), what)).data());
    }

private:
    Bytes file_;
};

/// Checked reads of a file whose parts follow one another.
class Cursor {
public:
    explicit Cursor(Bytes file) : file_(file) {}

    std::size_t offset() const { return offset_; }

    Range take(std::uint64_t size, std::string_view what)
    {
        const Range range =
            size <= file_.size() - offset_ ? Range{offset_, size} : Reader(file_).range(offset_, 0, size, 1, what);
        offset_ = range.end();
        return range;
    }

    template <typename T>
    T read(std::string_view what)
    {
        return load<T>(file_.data() + take(sizeof(T), what).start);
    }

private:
    Bytes file_;
    std::size_t offset_ = 0;
};

/// Refuses a file that starts with anything else. One that is too short is left to the first read.
void requireMagic(Bytes file, Bytes magic, std::string_view format);

/// Refuses a count read at `offset` that is past one of the stated limits.
void requireAtMost(std::uint64_t count, std::size_t limit, std::size_t offset, std::string_view what);

} // namespace rowsmith
