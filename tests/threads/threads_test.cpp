// Uses the core as the window does: one thread edits and undoes while others work on snapshots.
// The tables are large enough for the core's own loops to take several threads.

#include "core/compare/byte_comparison.h"
#include "core/exchange/export.h"
#include "core/mods/merge.h"
#include "core/query/filter.h"
#include "core/query/sort.h"
#include "core/query/sql.h"
#include "core/query/statistics.h"
#include "core/recovery/recovery_copy.h"
#include "tests/support/expectations.h"
#include "tests/support/folder.h"
#include "tests/support/tables.h"

#include <deque>
#include <numeric>
#include <random>

namespace rowsmith::test {
namespace {

struct Moment {
    TableFile opened;
    TableFile file;
    QString path;
};

std::size_t sumOf(const Table& table)
{
    const Sheet sheet = Sheet::whole(table);
    return std::stoul(statisticsOf(sheet, {{{0, table.rowCount()}, {1, 1}}}).sum);
}

/// Each returns the sum of the column `attack`, by way of its own kind of work.
const std::array<std::size_t (*)(const Moment&), 7> jobs{
    [](const Moment& now) {
        now.file.save(now.path);
        now.file.save(now.path);
        return sumOf(TableFile::open(now.path, now.file.source().schema).table());
    },
    [](const Moment& now) {
        const Table& table = now.file.table();
        std::size_t sum = 0;
        const QList<RowId> passing = filteredIds(table, {.boxes = {{1, ">0"}, {2, "name"}}});
        for (const RowId id : keptInOrder(table, sortedIds(table, table.column(2), true), passing)) {
            sum += table.column(1).bitsIn(table.rowWithId(id));
        }
        return sum;
    },
    [](const Moment& now) {
        std::string text;
        exportTable(now.file.table(), ExportFormat::Csv, [&](Bytes piece) { text += piece; });
        std::size_t sum = 0;
        for (std::size_t line = text.find('\n'); line + 1 < text.size(); line = text.find('\n', line + 1)) {
            sum += std::stoul(text.substr(text.find(',', line) + 1, 8));
        }
        return sum;
    },
    [](const Moment& now) {
        const SqlCatalog catalog{{"t"}, [&](const std::string&) { return SqlTable{now.file}; }};
        return sumOf(runSql(catalog, "UPDATE t SET name = 'x' WHERE id < 99").changes.at("t").after().table());
    },
    [](const Moment& now) { return sumOf(Merge(now.opened, now.opened, now.file).result().table()); },
    [](const Moment& now) {
        const ByteComparison comparison(now.file.originalImage(), now.file.encode(), CompareMode::ByStructure);
        return now.file.findProblems().empty() ? sumOf(comparison.image(Side::Right).table()) : 0;
    },
    [](const Moment& now) {
        RecoveryCopy copy;
        copy.write({now.path, {now.file}, {{now.opened}}});
        return sumOf(copy.read().work.now.file.table());
    }};

std::string tableOf(const std::vector<std::size_t>& attacks, const QString& format)
{
    Tbl tbl{.columns = {{u"id"}, {u"attack"}, {u"name", Tbl::Type::String}}};
    Xlce xlce{.rowSize = 16};
    for (std::size_t row = 0; row < attacks.size(); ++row) {
        const QString name = "name " + QString::number(row % 977);
        if (format == "tbl") {
            tbl.rows.push_back({std::ssize(tbl.rows), static_cast<std::int64_t>(attacks[row]), name.toStdU16String()});
        } else {
            xlce.rows.push_back({littleEndian(row, 4) + littleEndian(attacks[row], 4), Xlce::Text{name.toStdString()}});
        }
    }
    return format == "tbl" ? tbl.bytes() : xlce.bytes();
}

} // namespace

class ThreadsTest : public QObject {
    Q_OBJECT

private slots:
    void snapshotsKeepTheirValuesWhileTheTableIsEdited_data()
    {
        QTest::addColumn<QString>("schema");
        QTest::newRow("tbl") << "";
        QTest::newRow("xlc") << "{name: a, row_size: 16, key: id, fields: [{name: id, type: u32}, "
                                "{name: attack, type: u32}, {name: name, type: str_ofs64}]}";
    }

    void snapshotsKeepTheirValuesWhileTheTableIsEdited()
    {
        QFETCH(const QString, schema);
        const QString format = QTest::currentDataTag();
        const Folder folder;
        std::vector<std::size_t> attacks(70'000, 1);
        const TableFile opened = decoded("a." + format.toStdString(), tableOf(attacks, format), schema.toStdString());
        TableFile file = opened;
        std::mt19937 random(1);
        std::deque<std::pair<std::future<std::size_t>, std::size_t>> running;
        for (std::size_t round = 0; round < jobs.size(); ++round) {
            const std::size_t sum = std::accumulate(attacks.begin(), attacks.end(), std::size_t{0});
            const Moment now{opened, file, folder.path(QString::number(round) + u'.' + format)};
            running.emplace_back(std::async(std::launch::async, jobs.at(round), now), sum);
            for (int step = 0; step < 10; ++step) {
                const std::size_t row = random() % attacks.size();
                setCell(file, row, "attack", std::to_string(attacks[row] = random() % 1'000));
                setCell(file, row, "name", "name " + std::to_string(random()));
                file.revert(step % 2 == 0 ? duplicateRow(file, row, attacks.size()) : setCell(file, row, "name", "x"));
            }
        }
        for (auto& [job, sum] : running) {
            QCOMPARE(job.get(), sum);
        }
    }
};

} // namespace rowsmith::test

QTEST_GUILESS_MAIN(rowsmith::test::ThreadsTest)
#include "threads_test.moc"
