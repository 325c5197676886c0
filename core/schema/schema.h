#pragma once

#include "core/bytes/error.h"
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
    int line = 0;
};

struct Schema {
    struct Match {
        std::string file;
        std::string entry;
    };
    /// Each value as written, with its name. The bits depend on the column that uses it.
    using EnumEntries = std::vector<std::pair<std::string, std::string>>;

    std::string path;
    std::string name;
    std::optional<Match> match;
    std::optional<std::size_t> rowSize;
    int rowSizeLine = 0;
    std::string key;
    int keyLine = 0;
    std::vector<Field> fields;
    std::map<std::string, EnumEntries> enums;

    Error errorAt(int line, std::string cause) const;
};

/// Throws an Error that names `path` and the line.
Schema parseSchema(std::string_view yaml, std::string path);
Schema readSchema(const QString& path);

} // namespace rowsmith
