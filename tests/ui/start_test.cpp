#include "tests/ui/driver.h"
#include "ui/help/manual_window.h"
#include "ui/start/sample_files.h"

#include <QDir>
#include <QDockWidget>
#include <QListWidget>
#include <QScrollArea>
#include <QScrollBar>
#include <QTextBlock>

using namespace rowsmith;
using namespace rowsmith::test;

namespace {

void choose(Driver& ui, const QString& list, const QString& name)
{
    auto& view = ui.find<QAbstractItemView>(list);
    ui.click(view, view.model()->match(view.model()->index(0, 0), Qt::DisplayRole, name).value(0).row(), 0);
}

QString shownDocks(const Driver& ui)
{
    QStringList names;
    for (const QDockWidget* dock : ui.window().findChildren<QDockWidget*>()) {
        if (!dock->visibleRegion().isEmpty()) {
            names << QString("%1 %2x%3").arg(dock->objectName()).arg(dock->width()).arg(dock->height());
        }
    }
    names.sort();
    return names.join(", ");
}

QList<QTextCharFormat> formatsIn(const QTextDocument& page)
{
    QList<QTextCharFormat> formats;
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        std::ranges::transform(block.textFormats(), std::back_inserter(formats), &QTextLayout::FormatRange::format);
    }
    return formats;
}

} // namespace

class StartTest : public QObject {
    Q_OBJECT

private slots:
    void everySampleOpensFromTheStartPage()
    {
        Driver ui;
        qputenv("XDG_DATA_HOME", QFile::encodeName(ui.folder().path()));
        QCOMPARE(sampleNames().size(), QDir(ROWSMITH_SAMPLES).entryList(QDir::Files).size());
        for (const QString& name : sampleNames()) {
            choose(ui, "Samples to try", name);
            QCOMPARE(ui.document().path(), ui.folder().path("rowsmith/samples/" + name));
            ui.press("Ctrl+W");
        }
        choose(ui, "Samples to try", "All of them");
        QVERIFY(ui.window().navigator().folder() != nullptr);
        EXPECT_CONTAINS(shownDocks(ui).toStdString(), "folder");
        QVERIFY(!ui.find<QWidget>("startPage").isVisible());
        ui.trigger("closeFolder");
        QVERIFY(ui.find<QWidget>("startPage").isVisible());
        QCOMPARE(shownDocks(ui), "");
    }

    void sampleIsTheUsersOwnAndKeepsItsEdits()
    {
        Driver ui;
        qputenv("XDG_DATA_HOME", QFile::encodeName(ui.folder().path()));
        choose(ui, "Samples to try", "SATCHEL.NTF");
        QCOMPARE(ui.document().table().column(1).name, "name");
        QVERIFY(QFile::permissions(ui.document().path()).testFlag(QFile::WriteOwner));
        ui.setCell(0, 1, "Mine");
        ui.press("Ctrl+S Ctrl+W");
        choose(ui, "Samples to try", "SATCHEL.NTF");
        QVERIFY(ui.column(1).starts_with("Mine|"));
    }

    void dataFolderThatCannotBeMadeIsNamed()
    {
        Driver ui;
        qputenv("XDG_DATA_HOME", QFile::encodeName(ui.folder().write("taken", "a file")));
        ui.willAnswer(QMessageBox::Ok);
        choose(ui, "Samples to try", "Bestiary.tbl");
        EXPECT_CONTAINS(ui.message(), "taken/rowsmith/samples");
    }

    void recentFilesOpenByKeyboardAndCanBeForgotten()
    {
        Driver ui;
        const auto recent = [&] { return listed(*ui.find<QAbstractItemView>("Recent files").model(), 0); };
        QCOMPARE(recent(), "None yet");
        ui.open(weapons());
        ui.open(creatures());
        ui.press("Ctrl+W Ctrl+W");
        QCOMPARE(recent(), "creatures.tbl|weapons.xlc");
        ui.press("Tab Tab Tab Down Return");
        QCOMPARE(ui.document().name(), "weapons.xlc");
        ui.press("Ctrl+W Alt+F");
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_R);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_C);
        QCOMPARE(recent(), "None yet");
    }

    void panesGiveWayToTheStartPageAndComeBackAsTheyWere()
    {
        Driver ui;
        QCOMPARE(shownDocks(ui), "");
        ui.open(creatures());
        ui.press("Ctrl+0 Ctrl+4");
        ui.window().resizeDocks({&ui.find<QDockWidget>("row")}, {500}, Qt::Horizontal);
        ui.settle();
        const QString arranged = shownDocks(ui);
        EXPECT_CONTAINS(arranged.toStdString(), "row 500x");
        ui.press("Ctrl+W");
        QCOMPARE(shownDocks(ui), "");
        ui.open(creatures());
        QCOMPARE(shownDocks(ui), arranged);

        ui.press("Ctrl+W Ctrl+Q");
        MainWindow next;
        QVERIFY(!next.findChild<QDockWidget*>("row")->isHidden());
    }

    void launchWithAFileMakesNoStartPage()
    {
        const Driver ui;
        MainWindow window;
        window.tabs().open(ui.folder().write("a.tbl", creatures().bytes()));
        window.show();
        QCOMPARE(window.findChild<QScrollArea*>("startPage")->widget(), nullptr);
    }

    void manualOpensAtTheHeadingThatIsAskedFor()
    {
        Driver ui;
        ui.window().findChild<QAction*>("keys")->trigger();
        const auto* const view = ui.window().findChild<ManualView*>();
        const int top = view->verticalScrollBar()->value();
        QVERIFY(top > 0);
        QCOMPARE(view->window()->findChild<QListWidget*>()->currentItem()->text(), "The window");
    }

    void everyPageIsListedAndEveryLinkLeadsSomewhere()
    {
        QStringList pages{"README.md", "CHANGELOG.md", "NOTICES.md"};
        for (const QString& name : QDir(":/docs").entryList({"*.md"})) {
            pages << "docs/" + name;
        }
        QSet<QUrl> places{ManualView::urlOf("LICENSE")};
        QMultiMap<QString, QUrl> links;
        for (const QString& page : pages) {
            ManualView view;
            view.setSource(ManualView::urlOf(page));
            places << view.source();
            for (const QTextCharFormat& format : formatsIn(*view.document())) {
                for (const QString& anchor : format.anchorNames()) {
                    places << view.source().resolved(u'#' + anchor);
                }
                if (format.isImageFormat()) {
                    const QString image = u':' + view.source().resolved(format.toImageFormat().name()).path();
                    QVERIFY2(!QImage(image).isNull(), qPrintable(image));
                } else if (!format.anchorHref().isEmpty()) {
                    links.insert(page, view.source().resolved(format.anchorHref()));
                }
            }
        }
        QStringList faults;
        for (const auto& [page, target] : links.asKeyValueRange()) {
            if (!places.contains(target)) {
                faults << page + " links to " + target.toString();
            }
        }
        for (const QString& page : pages.filter("docs/")) {
            if (!links.contains("README.md", ManualView::urlOf(page))) {
                faults << "the README lacks " + page;
            }
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join(u'\n')));
    }
};

QTEST_MAIN(StartTest)
#include "start_test.moc"
