#include "ui/saving/saving_commands.h"
#include "ui/window/main_window.h"
#include "ui/window/translations.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>

namespace {

struct Arguments {
    QStringList paths;
    QString schema;
    QString entry;
};

/// Needs no display, so --help works anywhere.
Arguments parseArguments(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("An editor for the binary data tables of games.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"schema", "A schema, YAML or .sheet.toml, that names the files' columns.", "FILE"});
    parser.addOption({"entry", "The entry of a pack to open, such as 11 or 0/1.", "N"});
    parser.addPositionalArgument("PATH", "Tables to open, or a folder of them.", "[PATH...]");
    parser.process(application);
    return {parser.positionalArguments(), parser.value("schema"), parser.value("entry")};
}

} // namespace

int main(int argc, char** argv)
{
    using namespace rowsmith;
    QCoreApplication::setApplicationName("Rowsmith");
    QCoreApplication::setApplicationVersion(ROWSMITH_VERSION);
    Arguments arguments = parseArguments(argc, argv);

    // The first file is read while the window is being made.
    std::optional<Opening> first;
    if (QFileInfo(arguments.paths.value(0)).isFile()) {
        first.emplace(arguments.paths.takeFirst(), arguments.schema, arguments.entry);
    }

    const QApplication application(argc, argv);
    QGuiApplication::setDesktopFileName("rowsmith");
    installTranslations();
    MainWindow window;
    if (first) {
        window.tabs().open(std::move(*first));
    }
    window.show();
    QTimer::singleShot(0, &window, [&] {
        for (const QString& path : std::as_const(arguments.paths)) {
            if (QFileInfo(path).isDir()) {
                window.tabs().open(path);
            } else {
                window.tabs().open(Opening(path, arguments.schema, arguments.entry));
            }
        }
        window.tabs().setCurrentIndex(arguments.entry.isEmpty() ? 0 : 1);
        offerRecovery(window.tabs());
    });
    return QApplication::exec();
}
