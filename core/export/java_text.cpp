#include "core/export/java_text.h"

#include <QFile>
#include <QLocale>

namespace wmlab {

QString javaPart(const QString& name) {
    QFile file(":/export/parts/" + name);
    file.open(QIODevice::ReadOnly | QIODevice::Text);
    return QString::fromUtf8(file.readAll()).chopped(1);
}

QString javaLong(Millis value) {
    if (std::abs(value) < 10'000)
        return QString::number(value);
    const QString digits = QLocale(QLocale::English).toString(static_cast<qint64>(value)).replace(u',', u'_');
    return std::abs(value) > std::numeric_limits<std::int32_t>::max() ? digits + u'L' : digits;
}

QString javaDuration(Millis duration) {
    if (duration == 0)
        return "Duration.ZERO";
    for (const auto& [size, unit] :
         {std::pair{kDay, "Days"}, {kHour, "Hours"}, {kMinute, "Minutes"}, {kSecond, "Seconds"}}) {
        if (duration % size == 0)
            return QString("Duration.of%1(%2)").arg(unit, javaLong(duration / size));
    }
    return QString("Duration.ofMillis(%1)").arg(javaLong(duration));
}

QString javaString(std::string_view text, bool ascii) {
    // A class file holds no literal above 65,535 bytes.
    constexpr qsizetype kLongestLiteral = 20'000;
    const QString whole = QString::fromUtf8(text);
    QString quoted = "\"";
    for (qsizetype index = 0; index < whole.size(); ++index) {
        const QChar c = whole[index];
        if (index > 0 && index % kLongestLiteral == 0)
            quoted += "\", \"";
        if (c == u'"' || c == u'\\')
            quoted += QString(u'\\') + c;
        else if (c < u' ') // javac takes a Unicode escape of a line break for the end of the line.
            quoted += QString("\\%1").arg(int{c.unicode()}, 3, 8, QChar(u'0'));
        else if (c <= u'~' || (!ascii && c.isLetter()))
            quoted += c;
        else
            quoted += QString("\\u%1").arg(int{c.unicode()}, 4, 16, QChar(u'0'));
    }
    quoted += u'"';
    return whole.size() > kLongestLiteral ? "String.join(\"\", " + quoted + u')' : quoted;
}

QString javaAlignment(const Alignment& alignment) {
    return QString(".withWatermarkAlignment(\"sources\", %1, %2)")
        .arg(javaDuration(alignment.drift), javaDuration(alignment.every));
}

} // namespace wmlab
