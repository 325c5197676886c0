#pragma once

#include "core/schema/schema.h"

namespace rowsmith {

struct SchemaSearch {
    std::shared_ptr<const Schema> found;
    /// For each schema that could not be read, why.
    std::vector<Error> unreadable;
};

/// The first schema that matches a file, in `schemas/` beside it and then in the user's configuration folder.
SchemaSearch findSchemaFor(const QString& path);

} // namespace rowsmith
