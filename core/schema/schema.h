#pragma once

#include "core/bytes/error.h"
#include "core/schema/header_layout.h"
#include "core/table/layout.h"

#include <QString>

namespace rowsmith {

/// One column as a schema describes it. A field with a `count` has become several of these.
struct Field {
    /// Its type and offset mean something only if `typed`.
    Column column;
    bool typed = false;
    bool placed = false;
    /// For a format that has columns but no names: the one meant, if not the one after the last field's.
    std::optional<std::size_t> position;
    std::string enumName;
    /// The enum names bits, not values.
    bool namesBits = false;
    /// Its index in the schema's list, which the columns of a `count` share.
    std::size_t item = 0;
    int line = 0;
};

struct Schema {
    struct Match {
        std::string file;
        std::string entry;
        std::string magic;
    };
    /// Each value as written, with its name. The bits depend on the column that uses it.
    using EnumEntries = std::vector<std::pair<std::string, std::string>>;

    std::string path;
    /// The YAML that it was parsed from; for a sheet, the converted one.
    std::string text;
    /// It comes with Rowsmith, so nobody asked for it.
    bool bundled = false;
    /// For a sheet: the line of its own file that gave each line of `text`.
    std::vector<int> sheetLines;

    std::string name;
    std::optional<Match> match;
    std::optional<std::size_t> rowSize;
    int rowSizeLine = 0;
    std::optional<HeaderLayout> header;
    std::string key;
    int keyLine = 0;
    std::vector<Field> fields;
    std::map<std::string, EnumEntries> enums;

    Error errorAt(int line, std::string cause) const;
};

/// Throws an Error that names `path` and the line.
Schema parseSchema(std::string_view yaml, std::string path, std::vector<int> sheetLines = {});
/// Reads YAML, or a Gibbed sheet if the name ends in `.toml`.
Schema readSchema(const QString& path);

} // namespace rowsmith
