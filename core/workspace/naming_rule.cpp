#include "core/workspace/naming_rule.h"

#include <QHash>

namespace rowsmith {

bool namesTextId(const std::string& column)
{
    return tablesNamedBy(column).contains(u"localizedtext");
}

QStringList tablesNamedBy(const std::string& column)
{
    // The game replaced these tables and kept the columns' names.
    static const QHash<QString, QString> successors{
        {"item", "item2"}, {"quest", "quest2"}, {"faction", "faction2"}, {"creature", "creature2"}};
    const QString name = QString::fromStdString(column).toLower();
    QStringList tables;
    for (qsizetype end = name.indexOf(u"id", 1); end > 0; end = name.indexOf(u"id", end + 1)) {
        for (qsizetype start = 0; start < end; ++start) {
            if (start == 0 || name[start - 1] == u'_') {
                tables.append(name.sliced(start, end - start));
            }
        }
    }
    // Which table an objectId means depends on another column.
    tables.removeAll("object");
    std::ranges::stable_sort(tables, std::greater(), [](const QString& table) { return table.size(); });
    for (QString& table : tables) {
        table = successors.value(table, table);
    }
    return tables;
}

} // namespace rowsmith
