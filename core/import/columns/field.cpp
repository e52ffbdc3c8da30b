#include "core/import/columns/field.h"

#include "core/import/bytes/text.h"

#include <QRegularExpression>

namespace wmlab {

void joinPart(std::string& time, std::string_view part, JoinRule joinRule) {
    part = text::trimmed(part);
    const std::size_t digits = joinRule == JoinRule::Nanos ? 9 : 6;
    if (joinRule == JoinRule::List) {
        time.append(", ").append(part);
    } else if (joinRule >= JoinRule::Micros && !time.empty()) {
        // Protobuf leaves out a count of 0. One that is too long is left to be refused as no time.
        time.append(part.size() > digits ? " " : ".").append(digits - std::min(digits, part.size()), '0').append(part);
    } else if (time.empty() || part.empty()) {
        // Without its last part a time would be read as midnight.
        time.clear();
    } else {
        if (part.substr(0, 3).find(':') != std::string_view::npos)
            time.resize(withoutMidnight(time).size());
        time.append(joinRule == JoinRule::Comma ? "," : " ").append(part);
    }
}

bool mayBeMillis(std::string_view date, std::string_view number) {
    return number.size() == 3 && std::ranges::all_of(number, text::isDigit) && date.size() >= 7 &&
           date.end()[-3] == ':' && date.end()[-6] == ':' && text::isDigit(date.back());
}

bool isCompactDate(std::string_view text) {
    static const QRegularExpression shape(R"(^(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$)");
    return text.size() == 8 && shape.match(text::toQString(text)).hasMatch();
}

std::string_view withoutMidnight(std::string_view date) {
    for (const std::string_view midnight : {" 00:00:00", "T00:00:00", " 0:00:00", " 00:00", " 0:00"}) {
        if (date.ends_with(midnight))
            return date.substr(0, date.size() - midnight.size());
    }
    return date;
}

} // namespace wmlab
