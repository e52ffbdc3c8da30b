#include "app/window/appearance.h"

#include "app/render/theme.h"
#include "app/widgets/style.h"

#include <QApplication>
#include <QSettings>

namespace wmlab {

void setUpAppearance() {
    QApplication::setOrganizationName("wmlab");
    QApplication::setApplicationName("wmlab");
    QApplication::setDesktopFileName("wmlab");
    QApplication::setWindowIcon(QIcon(":/icons/wmlab.svg"));
    QApplication::setStyle(new Style);
    QApplication::setPalette(paletteFor(isDarkTheme()));
    setFontSize(kUsualFontSize);
}

bool isDarkTheme() {
    return QSettings().value("darkTheme").toBool();
}

void setDarkTheme(bool dark) {
    QSettings().setValue("darkTheme", dark);
    QApplication::setPalette(paletteFor(dark));
}

void setFontSize(int pixels) {
    QFont font(QStringList{"Noto Sans", "Noto Sans CJK SC", "Segoe UI", "Microsoft YaHei UI"});
    font.setPixelSize(pixels);
    QApplication::setFont(font);
}

} // namespace wmlab
