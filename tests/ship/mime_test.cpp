#include "core/bytes/file.h"
#include "core/formats/registry.h"
#include "tests/support/expectations.h"
#include "tests/support/folder.h"

#include <QDir>
#include <QMimeDatabase>

using namespace rowsmith;
using namespace rowsmith::test;

class MimeTest : public QObject {
    Q_OBJECT

    static std::string desktopFile(const QString& name)
    {
        return std::string(readFile(ROWSMITH_SAMPLES "/../desktop/" + name).bytes);
    }

    static void expectOurs(const QMimeType& type)
    {
        EXPECT_CONTAINS(desktopFile("rowsmith.desktop"), type.name().toStdString() + ';');
        EXPECT_CONTAINS(desktopFile("rowsmith.metainfo.xml"), '>' + type.name().toStdString() + '<');
    }

    Folder data_;

private slots:
    void initTestCase()
    {
        data_.write("mime/packages/rowsmith.xml", desktopFile("rowsmith.xml"));
        qputenv("XDG_DATA_HOME", QFile::encodeName(data_.path()));
    }

    void everyFormatIsToldByItsMagicOrElseItsExtension()
    {
        for (const Format& format : allFormats()) {
            if (!format.magic.empty()) {
                expectOurs(QMimeDatabase().mimeTypeForFileNameAndData(
                    "unnamed", QByteArray(format.magic.data(), std::ssize(format.magic))));
            } else if (!format.extensions.empty()) {
                const QString extension = QString::fromStdString(std::string(format.extensions.front()));
                expectOurs(
                    QMimeDatabase().mimeTypeForFile("ITEMS." + extension.toUpper(), QMimeDatabase::MatchExtension));
            }
        }
    }

    void everySampleOpensInRowsmith()
    {
        const QFileInfoList samples = QDir(ROWSMITH_SAMPLES).entryInfoList(QDir::Files);
        QVERIFY(!samples.isEmpty());
        for (const QFileInfo& sample : samples) {
            expectOurs(QMimeDatabase().mimeTypeForFile(sample));
        }
    }

    void otherProgramsFilesKeepTheirTypes()
    {
        for (const char* name : {"firmware.bin", "lineitem.tbl"}) {
            QVERIFY2(QMimeDatabase().mimeTypeForFile(data_.write(name, "1|2|3\n")).iconName() != "rowsmith", name);
        }
    }
};

QTEST_GUILESS_MAIN(MimeTest)
#include "mime_test.moc"
