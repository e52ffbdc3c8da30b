#include "app/window/language.h"

#include "core/text/thread_language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QSettings>
#include <QTranslator>

namespace wmlab {

QString chosenLanguage() {
    return QSettings().value("language").toString();
}

void chooseLanguage(const QString& language) {
    QSettings().setValue("language", language);
    applyLanguage(language, Audience::Window);
}

void applyLanguage(const QString& language, Audience audience) {
    const bool chinese = (language.isEmpty() ? QLocale::system().uiLanguages().value(0) : language).startsWith("zh");
    QLocale::setDefault(chinese ? QLocale(QLocale::Chinese, QLocale::China) : QLocale(QLocale::English));
    for (QObject* child : QObjectList(QCoreApplication::instance()->children()))
        delete qobject_cast<QTranslator*>(child);
    const auto install = [](const QString& catalogue) {
        if (auto* translator = new QTranslator(QCoreApplication::instance()); translator->load(catalogue))
            QCoreApplication::installTranslator(translator);
    };
#ifdef Q_OS_WIN
    const QString qtCatalogues = ":/translations";
#else
    const QString qtCatalogues = QLibraryInfo::path(QLibraryInfo::TranslationsPath);
#endif
    if (chinese) {
        install(qtCatalogues + "/qtbase_zh_CN");
        install(":/translations/wmlab_zh_CN");
    }
    setAudience(audience);
    ThreadLanguage::installTranslator();
}

} // namespace wmlab
