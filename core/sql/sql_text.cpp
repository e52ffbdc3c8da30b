#include "core/sql/sql_text.h"

#include <QRegularExpression>
#include <QTime>

namespace wmlab {

QString sqlInterval(Millis duration) {
    const Millis size = std::abs(duration);
    const auto literal = [duration](const QString& digits, const QString& unit) {
        return QString("INTERVAL '%1%2' %3").arg(duration < 0 ? "-" : "", digits, unit);
    };
    // A field takes two digits unless it says otherwise, and only days and seconds may.
    for (const auto& [unit, name] :
         {std::pair{kDay, "DAY"}, {kHour, "HOUR"}, {kMinute, "MINUTE"}, {kSecond, "SECOND"}}) {
        if ((size > 0 || unit == kSecond) && size % unit == 0 && size / unit < 100)
            return literal(QString::number(size / unit), name);
    }
    if (size < 100 * kSecond)
        return literal(QString::number(static_cast<double>(size) / kSecond, 'f', 3), "SECOND");
    if (size % kDay == 0)
        return literal(QString::number(size / kDay), "DAY(3)");
    const QTime rest = QTime::fromMSecsSinceStartOfDay(static_cast<int>(size % kDay));
    return literal(QString::number(size / kDay) + u' ' + rest.toString(Qt::ISODateWithMs), "DAY(3) TO SECOND");
}

QString sqlShifted(const QString& time, Millis shift) {
    return shift == 0 ? time : time + (shift > 0 ? " + " : " - ") + sqlInterval(std::abs(shift));
}

QString sqlDuration(Millis duration) {
    for (const auto& [unit, name] : {std::pair{kHour, " h"}, {kMinute, " min"}, {kSecond, " s"}}) {
        if (duration > 0 && duration % unit == 0)
            return QString::number(duration / unit) + name;
    }
    return QString::number(duration) + " ms";
}

QString sqlString(const QString& text) {
    QString escaped;
    for (const QChar c : text) {
        const bool safe = c.isPrint() && c.unicode() < 0x100 && c != u'\\' && c != u';';
        escaped += safe ? QString(c) : QString("\\%1").arg(int{c.unicode()}, 4, 16, QChar(u'0'));
    }
    const QString opening = escaped == text ? "'" : "U&'";
    return opening + escaped.replace(u'\'', "''") + u'\'';
}

QString sqlName(const QString& name) {
    // A name with an underscore or a digit is no keyword, unless it starts with one of these words.
    static const QRegularExpression plain(
        R"(\A(?!(current|session|system|match|row|array|value|end|char|character|json|var|local|default|timezone|first|last|nth|percent|percentile|stddev|covar|regr|begin|frame|cume|dense|group|octet|bit|width|position|user_defined)_(?!time\z))([a-z]+(_[a-z0-9]+)+|[a-z]+[0-9]+|ts|id|events|orders)\z)");
    static const QRegularExpression unsafe(R"([\p{Cc}\p{Zl}\p{Zp};])");
    if (name.contains(plain) && name != "current_time" && name != "system_time")
        return name;
    return u'`' + QString(name).replace(unsafe, "_").replace(u'`', "``") + u'`';
}

} // namespace wmlab
