#include "ui/shell/preferences.h"

#include "ui/common/settings.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QLibraryInfo>
#include <QTranslator>

namespace lockscope::ui {
namespace {

constexpr auto appearanceSetting = "appearance";
constexpr auto languageSetting = "language";
constexpr auto recentSetting = "recentFiles";

/// By Appearance.
QStringList appearanceNames() {
    return {"system", "light", "dark"};
}

bool installTranslation(const QLocale& locale, const QString& name, const QString& folder) {
    auto* translator = new QTranslator(QCoreApplication::instance());
    return translator->load(locale, name, "_", folder) && QCoreApplication::installTranslator(translator);
}

} // namespace

Appearance preferredAppearance() {
    return Appearance(
        std::max<qsizetype>(0, appearanceNames().indexOf(settings().value(appearanceSetting).toString())));
}

void preferAppearance(Appearance appearance) {
    settings().setValue(appearanceSetting, appearanceNames().at(int(appearance)));
    theme().apply(appearance);
}

QString preferredLanguage() {
    return settings().value(languageSetting).toString();
}

void preferLanguage(const QString& language) {
    settings().setValue(languageSetting, language);
}

void applyPreferences() {
    theme().apply(preferredAppearance());
    // Only the first choice counts: English has no file, and must not lose to a second choice that has one.
    const QLocale wanted(preferredLanguage().isEmpty() ? QLocale::system().uiLanguages().value(0)
                                                       : preferredLanguage());
    // The script decides, not the country: Singapore reads zh_CN, and Taiwan does not.
    const QLocale locale(wanted.language(), wanted.script());
    // The lessons take their language from the default locale.
    if (installTranslation(locale, "lockscope", ":/translations")) {
        installTranslation(locale, "qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
        QLocale::setDefault(locale);
    } else if (!preferredLanguage().isEmpty() || QLocale().language() == QLocale::Chinese) {
        QLocale::setDefault(QLocale::English);
    }
}

QStringList recentFiles() {
    return settings().value(recentSetting).toStringList();
}

void rememberFile(const QString& path) {
    constexpr qsizetype mostRecentFiles = 10;
    QStringList files = QStringList(QFileInfo(path).absoluteFilePath()) + recentFiles();
    files.removeDuplicates();
    settings().setValue(recentSetting, files.mid(0, mostRecentFiles));
}

void forgetRecentFiles() {
    settings().remove(recentSetting);
}

} // namespace lockscope::ui
