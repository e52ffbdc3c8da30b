#include "app/window/language.h"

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
    applyLanguage(language);
}

void applyLanguage(const QString& language) {
    const bool chinese = (language.isEmpty() ? QLocale::system().uiLanguages().value(0) : language).startsWith("zh");
    QLocale::setDefault(chinese ? QLocale(QLocale::Chinese, QLocale::China) : QLocale(QLocale::English));
    qDeleteAll(QCoreApplication::instance()->findChildren<QTranslator*>());
    if (!chinese)
        return;
    for (const QString& catalogue : {QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_zh_CN",
                                     QString(":/translations/wmlab_zh_CN")}) {
        if (auto* translator = new QTranslator(QCoreApplication::instance()); translator->load(catalogue))
            QCoreApplication::installTranslator(translator);
    }
}

} // namespace wmlab
