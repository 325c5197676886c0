#include "core/table/value_text.h"
#include "tests/support/tables.h"
#include "tests/ui/driver.h"
#include "ui/common/colours.h"
#include "ui/common/text_painter.h"
#include "ui/window/theme.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QBitmap>
#include <QPainter>
#include <QRandomGenerator>

#include <cmath>

using namespace rowsmith;
using namespace rowsmith::test;

namespace {

/// As WCAG 2 defines it.
double contrast(const QColor& one, const QColor& other)
{
    const auto linear = [](double part) {
        return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
    };
    const auto level = [&](const QColor& colour) {
        return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF()) +
               0.05;
    };
    return std::max(level(one), level(other)) / std::min(level(one), level(other));
}

void stepAtRandom(Document& document, TableModel& model, QRandomGenerator& random)
{
    const int rows = model.rowCount();
    const int action = rows == 0 ? 0 : random.bounded(8);
    if (action <= 1) {
        const auto at = static_cast<std::size_t>(random.bounded(rows + 1));
        model.addRows("insert", random.bounded(rows + 1),
                      [&](EditBuilder& edit) { edit.insertRows(at, 1 + random.bounded(3U)); });
    } else if (action == 2) {
        std::vector<std::size_t> doomed;
        for (std::size_t row = random.bounded(2U); row < document.table().rowCount(); row += 1 + random.bounded(5U)) {
            doomed.push_back(row);
        }
        document.edit("delete", [&](EditBuilder& edit) { edit.removeRows(doomed); });
    } else if (action == 3) {
        const int column = random.bounded(-1, model.columnCount());
        model.sort(column, random.bounded(2) == 0 ? Qt::AscendingOrder : Qt::DescendingOrder);
    } else if (action == 4) {
        const int row = random.bounded(rows);
        const QModelIndex index = model.index(row, random.bounded(1, 3));
        const QString text = QString::number(random.bounded(5));
        QVERIFY(model.setData(index, text, Qt::EditRole));
        QCOMPARE(index.data().toString(), text);
    } else if (action == 5) {
        document.undoStack().redo();
    } else {
        document.undoStack().undo();
    }
}

void expectSameRows(const TableModel& model, const Table& table)
{
    std::vector<std::size_t> rows;
    for (int row = 0; row < model.rowCount(); ++row) {
        const std::size_t inFile = rows.emplace_back(model.headerData(row, Qt::Vertical, Qt::DisplayRole).toUInt());
        QCOMPARE(model.idAt(row), table.idAt(inFile));
        for (std::size_t column = 0; column < table.columns().size(); ++column) {
            const QModelIndex index = model.indexOf(model.idAt(row), column);
            QCOMPARE(index.row(), row);
            QCOMPARE(index.data(Qt::EditRole).toString().toStdString(), cellText(table, {inFile, column}));
        }
    }
    QCOMPARE(rows.size(), table.rowCount());
    QVERIFY(model.order().isSorted() || std::ranges::is_sorted(rows));
}

void expectSameStrings(const PoolModel& model, const Table& table)
{
    QMap<QString, int> inCells;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        for (const std::size_t column : table.layout().stringColumns()) {
            ++inCells[QString::fromStdString(cellText(table, {row, column}))];
        }
    }
    QMap<QString, int> inPool;
    for (int row = 0; row < model.rowCount(); ++row) {
        inPool[model.index(row, PoolModel::Text).data(Qt::EditRole).toString()] +=
            model.index(row, PoolModel::Uses).data().toInt();
    }
    QCOMPARE(inPool, inCells);
}

} // namespace

/// The parts of the window that need no widget.
class ModelsTest : public QObject {
    Q_OBJECT

private slots:
    void modelsFollowARandomWalk_data()
    {
        QTest::addColumn<bool>("xlce");
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 1; seed <= 6; ++seed) {
            QTest::addRow("seed %u", seed) << (seed % 2 == 0) << seed;
        }
    }

    void modelsFollowARandomWalk()
    {
        QFETCH(bool, xlce);
        QFETCH(unsigned, seed);
        Document document("table", xlce ? decoded(weapons()) : decoded(creatures()));
        const std::string original = encoded(document.file());
        TableModel model(document);
        PoolModel pool;
        pool.setDocument(&document);
        const QAbstractItemModelTester modelTester(&model);
        const QAbstractItemModelTester poolTester(&pool);
        QRandomGenerator random(seed);
        for (int step = 0; step < 150 && !QTest::currentTestFailed(); ++step) {
            const QPersistentModelIndex held = model.index(model.rowCount() / 2, 0);
            const QVariant heldKey = held.data();
            stepAtRandom(document, model, random);
            QVERIFY(!held.isValid() || held.data() == heldKey);
            expectSameRows(model, document.table());
            // The other steps overtake the encoder.
            if (step % 3 == 0) {
                const Image& image = document.currentImage();
                QCOMPARE(image.bytes({0, image.size()}), encoded(document.file()));
                expectSameStrings(pool, document.table());
            }
        }
        document.undoStack().setIndex(0);
        expectSameRows(model, document.table());
        QCOMPARE(encoded(document.file()), original);
    }

    void differencesAreFetchedInOrder()
    {
        constexpr int count = 2'100;
        const auto imageWith = [](int value) {
            Tbl table{.columns = {{u"ID"}, {u"cost"}}};
            for (int id = 0; id < count; ++id) {
                table.rows.push_back({id, value});
            }
            return decoded(table).encode();
        };
        DifferenceModel model;
        const QAbstractItemModelTester tester(&model);
        model.setComparison(std::make_shared<const ByteComparison>(imageWith(1), imageWith(2), CompareMode::ByOffset));
        while (model.canFetchMore({})) {
            model.fetchMore({});
        }
        QCOMPARE(model.rowCount(), count);
        for (int row = 0; row < count; ++row) {
            QCOMPARE(model.index(row, 1).data().toString(), QString("row %1, cost").arg(row));
            QCOMPARE(model.rowAt(model.at(row).positions.start), std::optional(row));
        }
        QVERIFY(!model.rowAt(0));
        model.setComparison(nullptr);
        QCOMPARE(model.rowCount(), 0);
    }

    void lineListShowsItsLatestLines()
    {
        LineListModel model({"a", "b"});
        const QAbstractItemModelTester tester(&model);
        model.setLines(3, [](std::size_t row, int column) { return QString("%1.%2").arg(row).arg(column); });
        QCOMPARE(listed(model, 1), "0.1|1.1|2.1");
        model.setLines(0, {});
        QCOMPARE(model.rowCount(), 0);
    }

    void hexGeometryHitsWhatItLaysOut()
    {
        for (const QSizeF character : {QSizeF(8, 18), QSizeF(7.43, 17.7)}) {
            for (const qreal width : {280, 380, 480, 700, 1'400}) {
                const HexGeometry geometry = HexGeometry::fitting(character, width);
                QVERIFY(geometry.width() <= width);
                for (int column = 0; column < geometry.bytesPerLine(); ++column) {
                    const auto area =
                        geometry.hasText() && column % 3 == 0 ? HexGeometry::Area::Text : HexGeometry::Area::Hex;
                    const QRectF rect = geometry.byteRect(5, column, area).adjusted(0.1, 0.1, -0.1, -0.1);
                    QVERIFY(rect.right() <= width);
                    for (const QPointF corner : {rect.topLeft(), rect.bottomRight()}) {
                        const HexGeometry::Hit hit = geometry.hit(corner);
                        QVERIFY(hit.line == 5 && hit.column == column && hit.area == area);
                    }
                }
                QCOMPARE(geometry.hit({-5, -1}).line, -1);
                QCOMPARE(geometry.hit({9'999, 0}).column, geometry.bytesPerLine() - 1);
            }
        }
    }

    void textIsLegibleOnEveryBackground_data()
    {
        QTest::addColumn<QString>("theme");
        QTest::newRow("light") << "light";
        QTest::newRow("dark") << "dark";
    }

    void textIsLegibleOnEveryBackground()
    {
        QFETCH(QString, theme);
        applyTheme(theme);
        const QPalette palette = QApplication::palette();
        const auto expectLegible = [](const QColor& ink, const QColor& background) {
            QVERIFY2(contrast(ink, background) >= 4.5, qPrintable(ink.name() + " on " + background.name()));
        };
        const QColor text = palette.color(QPalette::Text);
        const QColor quiet = colours::quietText(palette);
        for (const QColor& cell : {palette.color(QPalette::Base), colours::markBackground(palette, CellMark::Changed),
                                   colours::markBackground(palette, CellMark::Added)}) {
            expectLegible(text, cell);
            expectLegible(text, colours::selected(palette, cell));
        }
        for (int part = 0; part <= static_cast<int>(Part::Unknown); ++part) {
            for (const bool alternate : {false, true}) {
                expectLegible(quiet, colours::partBackground(palette, static_cast<Part>(part), alternate));
            }
        }
        expectLegible(text, colours::differenceBackground(palette));
        expectLegible(quiet, colours::selected(palette, palette.color(QPalette::Window)));
        expectLegible(palette.color(QPalette::HighlightedText), palette.color(QPalette::Highlight));
    }

    void textIsDrawnInsideItsRoom_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("ASCII") << "Wolf 12";
        QTest::newRow("not ASCII") << "Wölf Ж2";
    }

    void textIsDrawnInsideItsRoom()
    {
        QFETCH(QString, text);
        const QFont font = QApplication::font();
        const int em = QFontMetrics(font).height();
        const QRect room(2 * em, em, 12 * em, 2 * em);
        const auto inkOf = [&](const QString& drawn, bool toRight) {
            QImage image(20 * em, 4 * em, QImage::Format_ARGB32_Premultiplied);
            image.fill(Qt::transparent);
            QPainter painter(&image);
            TextPainter::of(font).draw(painter, room, drawn, qRgb(0, 0, 0), toRight);
            painter.end();
            return QRegion(QBitmap::fromImage(image.createAlphaMask())).boundingRect();
        };
        const QRect left = inkOf(text, false);
        const QRect right = inkOf(text, true);
        QVERIFY(room.contains(left) && room.contains(right));
        QVERIFY(left.left() - room.left() < em / 2);
        QVERIFY(room.right() - right.right() < em / 2);
        QVERIFY(std::abs(left.width() - QFontMetrics(font).horizontalAdvance(text)) < em / 2);
        for (const bool toRight : {false, true}) {
            const QRect elided = inkOf(text.repeated(20), toRight);
            QVERIFY(room.contains(elided));
            QVERIFY(elided.width() > room.width() - 2 * em);
        }
        // Blanks fill the room, so ink at its far end is the ellipsis.
        const QRect dots = inkOf(text.mid(1, 1) + QString(200, u' ') + text, false);
        QVERIFY(room.right() - dots.right() < em);
    }
};

QTEST_MAIN(ModelsTest)
#include "models_test.moc"
