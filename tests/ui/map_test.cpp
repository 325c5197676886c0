#include "core/terrain/map_colours.h"
#include "core/terrain/seams.h"
#include "tests/support/made_up_maps.h"
#include "tests/ui/driver.h"

#include <QAbstractItemModelTester>
#include <QAction>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QStatusBar>
#include <QTabBar>

using namespace rowsmith;
using namespace rowsmith::test;

namespace {

/// The ends of `island`'s heights.
constexpr float lowest = slopeHeight(-32, -32);
constexpr float highest = slopeHeight(96, 64);

MapView& view(const Driver& ui)
{
    return ui.page().map()->view();
}

CellView& samples(const Driver& ui)
{
    return ui.find<CellView>("Samples");
}

QString sampleText(const Driver& ui, int row, int column)
{
    return samples(ui).model()->index(row, column).data().toString();
}

/// Without shading and lines, a pixel has exactly its layer's colour.
void openPlain(Driver& ui, const Nfmap& map = island())
{
    ui.open("island.nfmap", map.bytes());
    ui.trigger("mapShading");
    ui.trigger("mapLines");
}

QPointF worldPoint(double x, double z)
{
    return {sampleAt(x), sampleAt(z)};
}

QPoint pointOf(const Driver& ui, double x, double z)
{
    return view(ui).camera().toView(worldPoint(x, z)).toPoint();
}

QImage picture(const Driver& ui)
{
    // Painting is what asks for a picture of the view's present size.
    view(ui).grab();
    if (!QTest::qWaitFor([&] { return view(ui).isSharp(); }, Driver::patienceMs)) {
        throw std::runtime_error("the map was never drawn");
    }
    return view(ui).grab().toImage();
}

QRgb colourAt(const Driver& ui, double x, double z)
{
    const QImage shown = picture(ui);
    return shown.pixel(pointOf(ui, x, z));
}

/// NaN for a colour that is not on the ramp.
double heightShownBy(QRgb colour)
{
    const auto step = std::ranges::find(heightRamp(), colour) - heightRamp().begin();
    return step == std::ssize(heightRamp()) ? qQNaN() : lowest + (highest - lowest) * static_cast<double>(step) / 255;
}

void goToPosition(Driver& ui, const QString& text)
{
    ui.press("Ctrl+L");
    ui.enter(text);
}

void typeInto(Driver& ui, const QString& field, const QString& text)
{
    ui.find<QWidget>(field).setFocus();
    ui.press("Ctrl+A");
    ui.enter(text);
}

void setSample(Driver& ui, int row, int column, const QString& text)
{
    ui.click(samples(ui), row, column);
    ui.enter(text);
}

void drag(Driver& ui, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {})
{
    QTest::mousePress(&view(ui), Qt::LeftButton, modifiers, from);
    QMouseEvent move(QEvent::MouseMove, to, view(ui).mapToGlobal(to), Qt::NoButton, Qt::LeftButton, modifiers);
    QCoreApplication::sendEvent(&view(ui), &move);
    QTest::mouseRelease(&view(ui), Qt::LeftButton, modifiers, to);
    ui.settle();
}

/// `island`, with every copy of the samples in a box of world coordinates changed.
Nfmap islandWith(QRect world, const std::function<float(float)>& newHeight)
{
    Nfmap map = island();
    for (Nfmap::Grid& grid : map.grids) {
        for (Nfmap::Cell& cell : grid.cells) {
            const QPoint corner = 32 * QPoint(static_cast<int>(16 * grid.y + cell.x) - 1024,
                                              static_cast<int>(16 * grid.x + cell.y) - 1024);
            for (int index = 0; float& height : cell.heights) {
                height = world.contains(corner + 2 * QPoint(index % 17, index / 17)) ? newHeight(height) : height;
                ++index;
            }
        }
    }
    return map;
}

} // namespace

/// The map view and the Samples pane.
class MapTest : public QObject {
    Q_OBJECT

private slots:
    void aWindowThatStartsOnAMapOffersBothBlocksAndTheMapsActions()
    {
        const Folder folder;
        MainWindow window;
        window.tabs().open(folder.write("island.nfmap", island().bytes()));
        window.show();
        const auto* const blocks = window.samplesPane().findChild<QTabBar*>();
        QTRY_VERIFY(blocks->isVisible() && blocks->height() >= blocks->fontMetrics().height());
        const QList<QObject*> holders = window.findChild<QAction*>("raise")->associatedObjects();
        QVERIFY(std::ranges::any_of(holders, [](const QObject* holder) { return holder->inherits("QMenu"); }));
    }

    void revertInTheSamplesPaneLeavesTheGridAlone()
    {
        Driver ui;
        ui.open("island.nfmap", island().bytes());
        ui.setCell(0, MapRow::Zone0, "77");
        const std::string rezoned = ui.bytes();
        ui.press("Up");
        ui.click(ui.find<CellView>("samples"), 1, 1);
        ui.enter("9");
        QVERIFY(ui.bytes() != rezoned);
        ui.press("Up Ctrl+R");
        QCOMPARE(ui.bytes(), rezoned);
    }

    void xRunsRightAndZDown()
    {
        Driver ui;
        openPlain(ui);
        QVERIFY(pointOf(ui, 32, 0).x() > pointOf(ui, 0, 0).x());
        QVERIFY(pointOf(ui, 0, 32).y() > pointOf(ui, 0, 0).y());
        for (const auto& [x, z] : {std::pair{-9, -23}, {25, -7}, {-25, 7}, {7, 25}, {25, 7}, {55, 9}, {71, 41}}) {
            QVERIFY2(std::abs(heightShownBy(colourAt(ui, x, z)) - slopeHeight(x, z)) < 0.75,
                     qPrintable(QString("at %1 %2").arg(x).arg(z)));
        }
    }

    void missingCellsAreHatched()
    {
        Driver ui;
        openPlain(ui);
        const QImage shown = picture(ui);
        QSet<QRgb> colours;
        for (int step = 0; step < 32; ++step) {
            colours.insert(shown.pixel(pointOf(ui, 40, -9) + QPoint(step, 0)));
        }
        QCOMPARE(colours.size(), 2);
        QVERIFY(colours.contains(view(ui).palette().color(QPalette::Base).rgb()));
        ui.click(view(ui), pointOf(ui, 40, -9));
        EXPECT_CONTAINS(ui.label("mapReadout"), "no cell");
        QCOMPARE(ui.current(), "0,0");
    }

    void readoutFollowsThePointer()
    {
        Driver ui;
        openPlain(ui);
        const QPointF point = view(ui).camera().toView(worldPoint(5, -3));
        QMouseEvent move(QEvent::MouseMove, point, view(ui).mapToGlobal(point), Qt::NoButton, {}, {});
        QCoreApplication::sendEvent(&view(ui), &move);
        QCOMPARE(ui.label("mapReadout"), "X 5.0  Z -3.0 · height 2.125 · zone 10 · grid 63,64 · cell 0,15");
        QCOMPARE(ui.current(), "0,0");
        emit view(ui).pointed(worldPoint(5, -0.001));
        EXPECT_CONTAINS(ui.label("mapReadout"), "X 5.0  Z 0.0 ");
    }

    void goesToAPosition()
    {
        Driver ui;
        openPlain(ui);
        for (const char* text : {"70 40", "70, 999, 40"}) {
            ui.clickCell(0, MapRow::Flags);
            goToPosition(ui, text);
            QCOMPARE(view(ui).camera().visibleSamples().center(), worldPoint(70, 40));
            QCOMPARE(ui.grid().currentIndex().row(), 5);
            QVERIFY(view(ui).hasFocus());
        }
        for (const auto& [text, reason] : {std::pair{"7", "X Z"}, {"0 40000", "world runs"}, {"nan 0", "world runs"}}) {
            goToPosition(ui, text);
            EXPECT_CONTAINS(ui.calloutText(), reason);
            QCOMPARE(view(ui).camera().visibleSamples().center(), worldPoint(70, 40));
        }
    }

    void clickSelectsInEveryPane()
    {
        Driver ui;
        openPlain(ui);
        ui.click(view(ui), pointOf(ui, 42, 6));
        QCOMPARE(ui.grid().currentIndex().row(), 4);
        QCOMPARE(ui.label("byteName"), "row 4, height[3][5]");
        QCOMPARE(samples(ui).currentIndex(), samples(ui).model()->index(3, 5));

        view(ui).moveCamera([](MapCamera& camera) { camera.zoomBy(0.25, camera.toView(worldPoint(0, 0))); });
        ui.click(view(ui), pointOf(ui, -16, 16));
        QCOMPARE(ui.grid().currentIndex().row(), 2);
        EXPECT_CONTAINS(ui.label("byteName"), "row 2");
    }

    void mapFollowsTheGridAndTheHexPane()
    {
        Driver ui;
        openPlain(ui);
        const QRgb bare = colourAt(ui, 64, 35);
        ui.clickCell(5, MapRow::Flags);
        QVERIFY(colourAt(ui, 64, 35) != bare);
        const std::size_t flags = ui.hex().cursorOffset();

        goToPosition(ui, "9000 9000");
        ui.clickCell(0, MapRow::Flags);
        QVERIFY(view(ui).camera().visibleSamples().contains(worldPoint(-16, -16)));
        goToPosition(ui, "9000 9000");
        ui.clickByte(flags);
        QVERIFY(view(ui).camera().visibleSamples().contains(worldPoint(80, 48)));
    }

    void layersChangeThePicture()
    {
        Nfmap map = island();
        map.cell(3).bounds.replace(0, map.cell(3).bounds.size() / 2, map.cell(3).bounds.size() / 2, '\x11');
        Driver ui;
        openPlain(ui, map);
        auto& layer = ui.find<QComboBox>("mapLayer");
        layer.setCurrentText("Zones");
        QCOMPARE(colourAt(ui, 17, 7), zoneColour(12));
        QCOMPARE(colourAt(ui, 17, 25), zoneColour(10));
        ui.trigger("mapRoads");
        QVERIFY(colourAt(ui, 17, 7) != zoneColour(12));
        QCOMPARE(colourAt(ui, 17, 25), zoneColour(10));
        ui.trigger("mapRoads");

        layer.setCurrentText("Change");
        const QRgb unchanged = colourAt(ui, 49, 17);
        view(ui).setRegion({worldPoint(44, 12).toPoint(), QSize(6, 6)});
        ui.trigger("raise");
        QCOMPARE(colourAt(ui, 49, 17), changeRamp().back());
        QCOMPARE(colourAt(ui, 17, 25), unchanged);

        layer.setCurrentText("Heights");
        for (const char* action : {"mapLines", "mapShading"}) {
            const QImage without = picture(ui);
            ui.trigger(action);
            QVERIFY2(picture(ui) != without, action);
        }
    }

    void rangeSetsTheEndsOfTheRampAndOutlastsAnEdit()
    {
        Driver ui;
        openPlain(ui);
        auto* const range = qobject_cast<QMenu*>(
            ui.find<QWidget>("The height at the dark end of the colours").parentWidget()->parentWidget());
        range->popup({});
        for (const char* limit : {"0", "10"}) {
            QTest::keyClick(range->windowHandle(), Qt::Key_Tab);
            QTest::keyClick(range->windowHandle(), Qt::Key_A, Qt::ControlModifier);
            QTest::keyClicks(range->focusWidget(), limit);
        }
        QTest::keyClick(range->windowHandle(), Qt::Key_Return);
        range->close();
        ui.setCell(0, MapRow::Zone0, "7");
        QCOMPARE(colourAt(ui, -9, -9), heightRamp().front());
        QCOMPARE(colourAt(ui, 49, 17), heightRamp().back());
    }

    void sampleIsEditedRoundedOrRefused()
    {
        Driver ui;
        openPlain(ui);
        ui.clickCell(3, MapRow::Flags);
        setSample(ui, 2, 3, "100.07");
        QCOMPARE(sampleText(ui, 2, 3), "100.0625");
        EXPECT_CONTAINS(ui.label("samplesNote"), "100.07 is stored as 100.0625");
        QCOMPARE(ui.bytes(), islandWith({6, 4, 1, 1}, [](float) { return 100.0625F; }).bytes());
        setSample(ui, 2, 3, "8");
        QCOMPARE(ui.label("samplesNote"), "");
        for (const auto& [text, reason] : {std::pair{"70000", "too large"}, {"inf", "finite"}}) {
            setSample(ui, 2, 3, text);
            EXPECT_CONTAINS(ui.calloutText(), reason);
            QVERIFY(ui.isEditing());
            ui.press("Esc");
            QCOMPARE(sampleText(ui, 2, 3), "8");
        }
    }

    void cornerSampleChangesInAllFourGrids()
    {
        Driver ui;
        openPlain(ui);
        ui.clickCell(3, MapRow::Flags);
        setSample(ui, 0, 0, "9");
        QCOMPARE(ui.bytes(), islandWith({0, 0, 1, 1}, [](float) { return 9.0F; }).bytes());
        ui.press("Ctrl+Z");
        QCOMPARE(ui.bytes(), island().bytes());
    }

    void selectedSamplesAreFilledAndReverted()
    {
        Driver ui;
        openPlain(ui);
        ui.clickCell(3, MapRow::Flags);
        ui.click(samples(ui), 0, 0);
        ui.press("Shift+Down Shift+Right Shift+Right");
        typeInto(ui, "Set all selected samples to", "x");
        EXPECT_CONTAINS(ui.calloutText(), "not a number");
        typeInto(ui, "Set all selected samples to", "5");
        QCOMPARE(ui.bytes(), islandWith({0, 0, 5, 3}, [](float) { return 5.0F; }).bytes());
        QCOMPARE(ui.calloutText(), "");
        QCOMPARE(ui.document().undoStack().count(), 1);
        ui.click(*ui.window().findChild<SamplesPane*>()->findChild<QPushButton*>());
        QCOMPARE(ui.bytes(), island().bytes());
    }

    void undoKeysTakeBackAStepThatWasMadeFromABox()
    {
        Driver ui;
        openPlain(ui);
        ui.click(samples(ui), 3, 3);
        typeInto(ui, "Set all selected samples to", "5");
        ui.press("Ctrl+Z");
        QCOMPARE(ui.bytes(), island().bytes());
        ui.press("Ctrl+Z Ctrl+Shift+Z");
        QCOMPARE(sampleText(ui, 3, 3), "5");
        ui.press("Home 7 Ctrl+Z");
        QCOMPARE(ui.find<QLineEdit>("Set all selected samples to").text(), "5");
        QCOMPARE(sampleText(ui, 3, 3), "5");
    }

    void samplesArePastedWithNoSeamOrRefused()
    {
        Driver ui;
        openPlain(ui);
        ui.clickCell(3, MapRow::Flags);
        ui.click(samples(ui), 0, 0);
        for (const auto& [text, cause] : std::map<QString, std::string>{{"5\t70000", "too large"},
                                                                        {"nan", "height"},
                                                                        {QString("5\n").repeated(18), "1 row more"},
                                                                        {QString("5\t").repeated(17), "18 columns"}}) {
            QApplication::clipboard()->setText(text);
            ui.press("Ctrl+V");
            EXPECT_CONTAINS(ui.calloutText(), cause);
            QVERIFY(!ui.document().isModified());
        }
        QApplication::clipboard()->setText("5\t5\t5\r\n5,0\t5\t5\r\n");
        ui.press("Ctrl+V");
        QCOMPARE(ui.bytes(), islandWith({0, 0, 5, 3}, [](float) { return 5.0F; }).bytes());
        QCOMPARE(ui.document().undoStack().count(), 1);
        QCOMPARE(ui.label("samplesNote"), "");
        QApplication::clipboard()->setText("5\t50,24");
        ui.press("Ctrl+V");
        EXPECT_CONTAINS(ui.label("samplesNote"), "50.24 is stored as 50.25");
    }

    void noCommandActsOnAnotherRowWhenAHiddenOneIsPicked()
    {
        Driver ui;
        openPlain(ui);
        ui.page().filtering().setPicked({0, 1}, "two rows");
        ui.settle();
        goToPosition(ui, "70 40");
        QApplication::clipboard()->setText("1");
        EXPECT_CONTAINS(ui.label("cellStatus"), "The filter hides");
        for (const char* action : {"delete", "duplicate", "clear", "paste", "insertBelow", "findUses", "moveRight"}) {
            ui.window().statusBar()->clearMessage();
            ui.trigger(action);
            QVERIFY(!ui.document().isModified());
            QCOMPARE(ui.window().statusBar()->currentMessage(), "Select a cell of the grid first.");
        }
        ui.press("Ctrl+1 Ctrl+C");
        QCOMPARE(QApplication::clipboard()->text(), "1");
        ui.trigger("allRows");
        QCOMPARE(ui.grid().currentIndex().row(), 5);
    }

    void zoneBytesAreEditedWhereACellHasThem()
    {
        Driver ui;
        openPlain(ui);
        const QAbstractItemModel& model = *samples(ui).model();
        ui.window().findChild<SamplesPane*>()->findChild<QTabBar*>()->setCurrentIndex(1);
        QCOMPARE(model.rowCount(), 0);
        ui.clickCell(3, MapRow::Flags);
        QCOMPARE(model.rowCount(), 64);
        setSample(ui, 1, 2, "17");
        Nfmap edited = island();
        edited.cell(3).bounds[64 + 2] = 17;
        QCOMPARE(ui.bytes(), edited.bytes());
        setSample(ui, 1, 2, "256");
        EXPECT_CONTAINS(ui.calloutText(), "out of range");
    }

    void refusedSampleStaysWithItsCell_data()
    {
        QTest::addColumn<QString>("target");
        for (const char* target : {"grid", "map", "blocks"}) {
            QTest::newRow(target) << target;
        }
    }

    void refusedSampleStaysWithItsCell()
    {
        QFETCH(QString, target);
        Driver ui;
        openPlain(ui);
        ui.clickCell(3, MapRow::Flags);
        setSample(ui, 2, 3, "70000");
        if (target == "grid") {
            ui.clickCell(4, MapRow::Flags);
        } else if (target == "map") {
            ui.click(view(ui), pointOf(ui, 42, 6));
        } else {
            const QTabBar& blocks = *ui.window().findChild<SamplesPane*>()->findChild<QTabBar*>();
            ui.click(blocks, blocks.tabRect(1).center());
        }
        QVERIFY(ui.isEditing());
        ui.press("Ctrl+A");
        ui.enter("7");
        QCOMPARE(ui.bytes(), islandWith({6, 4, 1, 1}, [](float) { return 7.0F; }).bytes());
    }

    void focusOnTheSamplesMovesNoSelection()
    {
        Driver ui;
        openPlain(ui);
        ui.clickCell(4, MapRow::Flags);
        ui.press("Ctrl+6");
        QVERIFY(samples(ui).hasFocus());
        QCOMPARE(ui.label("byteName"), "row 4, flags");
    }

    void blockModelKeepsQtsContract()
    {
        Driver ui;
        openPlain(ui);
        BlockModel model;
        const QAbstractItemModelTester tester(&model);
        const RowId id = ui.document().table().idAt(3);
        model.show(&ui.document(), id, MapRow::Bounds);
        QCOMPARE(model.rowCount(), 64);
        model.show(&ui.document(), id, MapRow::Heights);
        QVERIFY(model.setData(model.index(16, 16), "3", Qt::EditRole));
        ui.clickCell(3, MapRow::Flags);
        ui.press("Ctrl+Del");
        QCOMPARE(model.rowCount(), 0);
        ui.press("Ctrl+Z");
        QCOMPARE(model.index(16, 16).data().toString(), "3");
        model.show(nullptr, {}, 0);
        QCOMPARE(model.columnCount(), 0);
    }

    void draggedRegionChangesWithNoSeam()
    {
        Driver ui;
        openPlain(ui);
        QVERIFY(!ui.window().findChild<QAction*>("raise")->isEnabled());
        drag(ui, pointOf(ui, 32, 10), pointOf(ui, -6, -4), Qt::ShiftModifier);
        typeInto(ui, "regionAmount", "2.5");
        const std::map<QString, std::function<float(float)>> operations{
            {"raise", [](float height) { return height + 2.5F; }},
            {"lower", [](float height) { return height - 2.5F; }},
            {"flatten", [](float) { return 2.5F; }},
        };
        for (const auto& [action, newHeight] : operations) {
            ui.trigger(action);
            QCOMPARE(ui.bytes(), islandWith({QPoint(-6, -4), QPoint(32, 10)}, newHeight).bytes());
            QVERIFY(findSeams(view(ui).terrain()).empty());
            ui.trigger("undo");
            QCOMPARE(ui.bytes(), island().bytes());
        }
        typeInto(ui, "regionAmount", "70000");
        ui.trigger("raise");
        EXPECT_CONTAINS(ui.calloutText(), "too large");
        QVERIFY(!ui.document().isModified());
    }

    void plainDragPans()
    {
        Driver ui;
        openPlain(ui);
        const QPoint start = pointOf(ui, 0, 0);
        drag(ui, start, start + QPoint(40, -20));
        QCOMPARE(pointOf(ui, 0, 0), start + QPoint(40, -20));
        QVERIFY(view(ui).region().isEmpty());
        QCOMPARE(ui.current(), "0,0");
    }

    void flagsTakeAwayTheirBlock()
    {
        Driver ui;
        openPlain(ui);
        ui.clickCell(5, MapRow::Flags);
        ui.enter("1");
        EXPECT_CONTAINS(ui.calloutText(), "without Height");
        ui.press("Esc");
        ui.enter("0");
        Nfmap edited = island();
        edited.cell(5).zones.reset();
        edited.cell(5).heights.clear();
        QCOMPARE(ui.bytes(), edited.bytes());
        QCOMPARE(samples(ui).model()->rowCount(), 0);
        QCOMPARE(colourAt(ui, 71, 41), blankColour);
        ui.press("Ctrl+Z");
        QCOMPARE(ui.bytes(), island().bytes());
        QCOMPARE(samples(ui).model()->rowCount(), 17);
    }

    void cellsComeAndGo()
    {
        Driver ui;
        openPlain(ui);
        for (const char* key : {"Ctrl+I", "Ctrl+Shift+D"}) {
            ui.clickCell(4, MapRow::Flags);
            ui.press(key);
            const Table& table = ui.document().table();
            const std::size_t row = ui.grid().tableModel().cellAt(ui.grid().currentIndex()).row;
            QCOMPARE(table.rowCount(), 7U);
            QVERIFY(table.originalRow(table.idAt(row)) == nullptr);
            QCOMPARE(view(ui).terrain().rowAt(mapRowAt(table, row).point().value_or(CellPoint())), row);
            ui.press("Ctrl+Z");
            QCOMPARE(ui.bytes(), island().bytes());
        }
        ui.clickCell(4, MapRow::Flags);
        ui.press("Ctrl+Del");
        QVERIFY(std::isnan(heightShownBy(colourAt(ui, 49, 17))));
        ui.press("Ctrl+Z");
        QVERIFY(!std::isnan(heightShownBy(colourAt(ui, 49, 17))));
    }

    void allFourKeyColumnsAreFrozen()
    {
        Driver ui;
        openPlain(ui);
        ui.press("End");
        QVERIFY(ui.grid().columnHeader().offset() > 0);
        for (int column = MapRow::GridX; column <= MapRow::CellY; ++column) {
            ui.click(*ui.grid().viewport(), {ui.grid().columnHeader().sectionPosition(column) + 10, 5});
            QCOMPARE(ui.current(), "0," + std::to_string(column));
        }
        ui.enter("3");
        Nfmap edited = island();
        edited.cell(0).y = 3;
        QCOMPARE(ui.bytes(), edited.bytes());
    }

    void narrowWindowKeepsEveryColumnAndFieldInReach()
    {
        Driver ui;
        ui.window().resize(800, 700);
        openPlain(ui);
        ui.setCell(0, MapRow::Zone0, "7");
        ui.setCell(0, MapRow::CellY, "3");
        Nfmap edited = island();
        edited.cell(0).zones = {7, 11, 12, 13};
        edited.cell(0).y = 3;
        QCOMPARE(ui.bytes(), edited.bytes());
        QVERIFY(ui.find<QWidget>("regionAmount").isVisible());
        goToPosition(ui, "70 40");
        QCOMPARE(ui.grid().currentIndex().row(), 5);
    }

    void samplesCatchUpWhenRefusedTextIsDropped()
    {
        Driver ui;
        openPlain(ui);
        setSample(ui, 2, 3, "70000");
        ui.clickCell(4, MapRow::Flags);
        ui.press("Esc");
        QTRY_COMPARE_WITH_TIMEOUT(sampleText(ui, 0, 0).toFloat(), slopeHeight(32, 0), Driver::patienceMs);
    }

    void exportsTheImageAsShown()
    {
        Driver ui;
        openPlain(ui);
        ui.find<QComboBox>("mapLayer").setCurrentText("Zones");
        ui.willPick("zones");
        ui.press("Ctrl+Shift+E");
        EXPECT_CONTAINS(ui.label("mapReadout"), "Exported zones.png");
        const QImage image(ui.folder().path("zones.png"));
        QCOMPARE(image.size(), QSize(513, 513));
        QCOMPARE(image.pixel(256 + 24, 256 + 8), zoneColour(10));
        QCOMPARE(qAlpha(image.pixel(256 + 8, 256 + 24)), 0);

        ui.page().map()->exportImage(ui.folder().path("grey.png"), PngKind::Grey16);
        QCOMPARE(QImage(ui.folder().path("grey.png")).format(), QImage::Format_Grayscale16);
        EXPECT_CONTAINS(ui.label("mapReadout"), "from -20 to 56");
    }

    void showsGridsAtOppositeCorners()
    {
        Nfmap map;
        map.add(-1024, -1024).heights.assign(sampleCount, 1);
        map.add(1023, 1023).heights.assign(sampleCount, 2);
        Driver ui;
        openPlain(ui, map);
        QVERIFY(view(ui).camera().visibleSamples().contains({worldPoint(-32768, -32768), worldPoint(32768, 32768)}));
        QCOMPARE(picture(ui).size(), view(ui).size());
        goToPosition(ui, "32752 32752");
        QCOMPARE(colourAt(ui, 32745, 32745), heightRamp().back());
        goToPosition(ui, "-32752 -32752");
        QCOMPARE(colourAt(ui, -32745, -32745), heightRamp().front());
    }

    void emptyMapTakesEveryCommand()
    {
        Driver ui;
        openPlain(ui, {});
        ui.press("Ctrl+M Home Left Shift+Down Return Esc");
        QVERIFY(std::isnan(heightShownBy(colourAt(ui, 0, 0))));
        EXPECT_CONTAINS(ui.label("mapReadout"), "no cell");
        ui.willPick("empty.png");
        ui.willAnswer(QMessageBox::Ok);
        ui.press("Ctrl+Shift+E");
        EXPECT_CONTAINS(ui.message(), "No image was exported");
        ui.press("Ctrl+I");
        QVERIFY(!view(ui).terrain().cellBounds().isEmpty());
        ui.press("Ctrl+Z");
        QCOMPARE(ui.bytes(), Nfmap().bytes());
    }

    void closesWhileItRenders()
    {
        Driver ui;
        ui.open(creatures());
        openPlain(ui);
        view(ui).moveCamera([](MapCamera& camera) { camera.zoomBy(2, {}); });
        QVERIFY(!view(ui).isSharp());
        QVERIFY(ui.window().tabs().closePage(1));
        ui.settle();
        QCOMPARE(ui.bytes(), creatures().bytes());
        QCOMPARE(samples(ui).model()->rowCount(), 0);
    }

    void cameraHoldsItsPointAndStaysInTheWorld()
    {
        MapCamera camera;
        camera.resize({400, 200});
        const QRectF box(1000, 2000, 50, 100);
        camera.fit(box);
        QVERIFY(camera.visibleSamples().contains(box));
        QCOMPARE(camera.toView(box.center()), QPointF(200, 100));
        const QPointF held = camera.toSample({30, 170});
        camera.zoomBy(3, {30, 170});
        QCOMPARE(camera.toSample({30, 170}), held);
        camera.panBy({10, -20});
        QCOMPARE(camera.toSample({40, 150}), held);

        const QPointF middle = camera.visibleSamples().center();
        camera.resize({301, 100});
        QCOMPARE(camera.visibleSamples().center(), middle);
        QCOMPARE(camera.window(1.5).size, QSize(452, 150));
        QCOMPARE(camera.window(2).origin, camera.toSample({0.25, 0.25}));

        camera.panBy({-1e9, -1e9});
        QCOMPARE(camera.visibleSamples().center(), worldPoint(32768, 32768));
        camera.zoomBy(1e9, {});
        QVERIFY(camera.visibleSamples().width() > 1);
        camera.zoomBy(0, {});
        QVERIFY(camera.scale() > 0);
    }
};

QTEST_MAIN(MapTest)
#include "map_test.moc"
