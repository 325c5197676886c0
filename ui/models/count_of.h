#pragma once

#include <QString>

#include <cstdint>

namespace rowsmith {

enum class Noun : std::uint8_t {
    Byte,
    Cell,
    Change,
    Column,
    Conflict,
    File,
    Hit,
    OtherFile,
    Result,
    Row,
    Sample,
    String,
    Table,
    Text,
    Use,
};

/// "1 row", "4,943 rows": the core's `counted`, in the user's language.
QString countOf(std::size_t count, Noun noun);

} // namespace rowsmith
