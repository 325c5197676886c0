#include "ui/window/translations.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QStandardPaths>
#include <QTranslator>

namespace rowsmith {
namespace {

bool installTranslation(const QString& name, const QString& folder)
{
    auto* const translator = new QTranslator(QCoreApplication::instance());
    return translator->load(QLocale(), name, "_", folder) && QCoreApplication::installTranslator(translator);
}

} // namespace

void installTranslations()
{
    const QStringList folders = QStandardPaths::locateAll(QStandardPaths::GenericDataLocation, "rowsmith/translations",
                                                          QStandardPaths::LocateDirectory);
    // Qt's own buttons and dialogs follow only then, so that no window has two languages.
    if (std::ranges::any_of(folders, [](const QString& folder) { return installTranslation("rowsmith", folder); })) {
        installTranslation("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
    }
}

} // namespace rowsmith
