#pragma once

#include <QStringList>

/// What a column's name says in a format that `refersByName`.
namespace rowsmith {

/// Whether it holds ids of the text files.
bool namesTextId(const std::string& column);

/// The tables whose ids it may hold, in lower case and the longest name first. A name is a table, `Id`, and any role
/// or index, perhaps after a prefix that ends in an underscore.
QStringList tablesNamedBy(const std::string& column);

} // namespace rowsmith
