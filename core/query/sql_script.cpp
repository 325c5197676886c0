#include "core/query/sql_script.h"

#include "core/bytes/error.h"
#include "core/query/cell_matcher.h"

namespace rowsmith {
namespace {

Database& databaseOf(sqlite3_context* context)
{
    return *static_cast<Database*>(sqlite3_user_data(context));
}

void exactReal(sqlite3_context* context, int /*count*/, sqlite3_value** values)
{
    databaseOf(context).guard(context, [&] { sqlite3_result_double(context, parseDouble(sqlTextOf(values[0]))); });
}

void matchRegex(sqlite3_context* context, int /*count*/, sqlite3_value** values)
{
    if (sqlite3_value_type(values[0]) == SQLITE_NULL || sqlite3_value_type(values[1]) == SQLITE_NULL) {
        return;
    }
    databaseOf(context).guard(context, [&] {
        const auto* const known = static_cast<QRegularExpression*>(sqlite3_get_auxdata(context, 0));
        const QRegularExpression regex =
            known ? *known : compileRegex({.text = decodeUtf8(sqlTextOf(values[0])), .matchCase = true});
        sqlite3_result_int(context, regex.match(decodeUtf8(sqlTextOf(values[1]))).hasMatch() ? 1 : 0);
        if (known == nullptr) {
            sqlite3_set_auxdata(context, 0, new QRegularExpression(regex),
                                [](void* kept) { delete static_cast<QRegularExpression*>(kept); });
        }
    });
}

/// SQLite takes an integer past 2^63 - 1 for a real, and now and then reads a real one bit off.
QString exactNumber(const QString& number, Statement& sqliteReading, SqlScript& script)
{
    bool isInteger = false;
    if (const qulonglong integer = number.toULongLong(&isInteger); isInteger) {
        return std::in_range<std::int64_t>(integer) ? number : u'\'' + QString::number(integer) + u'\'';
    }
    const double real = number.toDouble();
    script.calculates |= real >= 0x1p63;
    sqliteReading.bind(0, number.toStdString());
    const bool readsExactly = sqliteReading.step() && sqlite3_value_double(sqliteReading.column(0)) == real;
    sqliteReading.step();
    return readsExactly ? number : "exact_real('" + number + "')";
}

} // namespace

void addScriptFunctions(Database& database)
{
    constexpr int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC;
    database.check(
        sqlite3_create_function(database.handle(), "exact_real", 1, flags, &database, exactReal, nullptr, nullptr));
    database.check(
        sqlite3_create_function(database.handle(), "regexp", 2, flags, &database, matchRegex, nullptr, nullptr));
}

SqlScript readSqlScript(Database& database, std::string_view sql)
{
    static const QRegularExpression tokens(
        R"(--[^\n]*|/\*.*?(?:\*/|$)|'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|\|\||\*\s*(?:[,)]|from\b))"
        R"(|(?<join>(?:natural|using)\b)|(?<rowIn>\)(?=\s*(?:in\b|--|/\*))))"
        R"(|(?<calculation>cast\b|-9223372036854775808\b|0x[89a-f][\da-f]{15}|<<|>>|[-+*/%&|~]))"
        R"(|0x[\da-f]+|[a-z_[:^ascii:]][\w$[:^ascii:]]*)"
        R"(|(?<number>(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?))",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::DotMatchesEverythingOption);
    requireUtf8(sql);
    if (sql.find('\0') != std::string_view::npos) {
        throw Error("the statement holds a NUL");
    }
    addScriptFunctions(database);
    Statement sqliteReading(database, "SELECT CAST(? AS REAL)");
    SqlScript script;
    const QString written = decodeUtf8(sql);
    QString text;
    qsizetype copied = 0;
    for (QRegularExpressionMatchIterator each = tokens.globalMatch(written); each.hasNext();) {
        const QRegularExpressionMatch token = each.next();
        script.joinsByName |= token.hasCaptured(u"join");
        script.hasRowValueIn |= token.hasCaptured(u"rowIn");
        script.calculates |= token.hasCaptured(u"calculation");
        if (token.hasCaptured(u"number")) {
            text += QStringView(written).sliced(copied, token.capturedStart() - copied);
            text += exactNumber(token.captured(), sqliteReading, script);
            copied = token.capturedEnd();
        }
    }
    script.text = (text + written.sliced(copied)).toStdString();
    return script;
}

} // namespace rowsmith
