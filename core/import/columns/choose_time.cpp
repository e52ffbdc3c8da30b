#include "core/import/columns/chooser.h"
#include "core/text/option.h"
#include "core/text/tr.h"

#include <QRegularExpression>

namespace wmlab {

using namespace text;

JoinRule ColumnChooser::joinRuleOf(const Columns& parts) const {
    if (parts.size() != 2)
        return JoinRule::Space;
    static const QRegularExpression seconds("sec", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression fraction("(nano|nsec)|micro|usec", QRegularExpression::CaseInsensitiveOption);
    const QString first = parts[0]->lastName();
    if (const auto match = fraction.match(parts[1]->lastName());
        match.hasMatch() && first.contains(seconds) && !first.contains(fraction) && holdsNumbers(*parts[0]))
        return match.capturedLength(1) > 0 ? JoinRule::Nanos : JoinRule::Micros;
    // If --time-format has a space before its milliseconds, the two columns are joined by a space as usual.
    const bool areMillis =
        m_plan.format.delimiter == "," && parts[1] == parts[0] + 1 && parts[1]->place.path.empty() &&
        !m_options.timeFormat.contains(QLatin1String(" S")) && !m_survey.lines.empty() &&
        std::ranges::equal(parts[0]->values, parts[1]->values,
                           [](const auto& date, const auto& number) {
                               return mayBeMillis(date, number) || date.find(':') == std::string::npos;
                           }) &&
        mostly(parts[0]->values, [](const std::string& date) { return mayBeMillis(date, "000"); });
    return areMillis ? JoinRule::Comma : JoinRule::Space;
}

Survey::Values ColumnChooser::joined(const Columns& parts) const {
    Survey::Values values = parts[0]->values;
    const JoinRule joinRule = joinRuleOf(parts);
    for (const Column* part : std::span(parts).subspan(1)) {
        for (std::size_t row = 0; row < values.size(); ++row)
            joinPart(values[row], part->values[row], joinRule);
    }
    return values;
}

bool ColumnChooser::readsAsTime(const Column& column) {
    return mostly(column.values, [this](const std::string& value) { return m_times.parse(value).looksLikeTime(); });
}

bool ColumnChooser::holdsTimes(const Column& column) {
    return spanOfTime(column).size() > 1 || mostly(column.values, [this](const std::string& value) {
               const ParsedTime time = m_times.parse(value);
               return time.looksLikeTime() &&
                      (time.isDate() || (time.form == ParsedTime::Form::Epoch && m_options.timeFormat.isEmpty()));
           });
}

bool ColumnChooser::holdsDays(const Column& column) {
    return mostly(column.values,
                  [this](std::string value) {
                      joinPart(value, "10:00", JoinRule::Space);
                      return m_times.parse(value).isDate();
                  }) &&
           std::ranges::none_of(column.values, [](const std::string& value) {
               return withoutMidnight(value).find(':') != std::string_view::npos;
           });
}

bool ColumnChooser::holdsTimesOfDay(const Column& column) {
    return mostly(column.values, [this](const std::string& value) {
        return value.find(':') != std::string::npos && m_times.parse("2000-01-01 " + value).isDate();
    });
}

/// Whether the column is a date or a part of one, in a form that is known or not.
bool ColumnChooser::isPartOfDate(const Column& column) {
    static const QRegularExpression shape(QStringLiteral(
        R"(^[^{]{0,24}(?<![\d.:])\d\d?:\d\d(?![\da-z])|^(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)$)"));
    const QString name = column.lastName();
    if (nameScore(name, Role::Arrival) > 0 || column.isEmpty())
        return false;
    if (endsInWord(name, {"date", "datum", "day", "month", "日期"}))
        return true;
    if (!isIdentifierName(name) && mostly(column.values, isCompactDate))
        return true;
    return mostly(column.values, [this](const std::string& value) {
        return m_times.parse(value).isDate() || shape.match(toQString(value)).hasMatch();
    });
}

/// The cells from this one that make up a date, as where the time of day has a column of its own.
ColumnChooser::Columns ColumnChooser::spanOfTime(const Column& column) {
    const std::size_t most = m_plan.format.delimiter == " " ? 6 : 2;
    Columns span;
    for (const Column* cell = &column;
         cell <= &m_survey.columns.back() && cell->place.path.empty() && span.size() < most; ++cell)
        span.push_back(cell);
    const std::size_t rows = std::min<std::size_t>(column.values.size(), 5);
    for (; span.size() > 1; span.pop_back()) {
        std::size_t dates = 0;
        for (std::size_t row = 0; row < rows; ++row) {
            std::string text = column.values[row];
            for (const Column* cell : std::span(span).subspan(1))
                joinPart(text, cell->values[row], JoinRule::Space);
            // A number after a whole date is a column of its own, though it looks like an offset or a time.
            const ParsedTime time = m_times.parse(text);
            const ParsedTime alone = m_times.parse(column.values[row]);
            const bool adds = span.back()->values[row].find(':') != std::string::npos || !alone.looksLikeTime() ||
                              (!alone.isDate() && !m_options.timeFormat.isEmpty());
            dates +=
                time.looksLikeTime() && time.isDate() && time.fault != ParsedTime::Fault::UnknownZone && adds ? 1 : 0;
        }
        if (2 * dates > rows)
            return span;
    }
    return {&column};
}

/// A column of times with those that complete it: its neighbours, its fraction, or its date or time of day.
ColumnChooser::Columns ColumnChooser::partsOfTime(Role role, const Column& column) {
    if (Columns span = spanOfTime(column); span.size() > 1)
        return span;
    for (const Column& other : m_survey.columns) {
        Columns both = {&column, &other};
        const JoinRule joinRule =
            isUnused(&other) && other.name.section(u'.', 0, -2) == column.name.section(u'.', 0, -2) ? joinRuleOf(both)
                                                                                                    : JoinRule::Space;
        if (joinRule >= JoinRule::Micros)
            return both;
        if (joinRule != JoinRule::Comma || !m_plan.format.names.isEmpty())
            continue;
        // Three digits with a leading zero can only be milliseconds, since no value is written so.
        if (m_options.timeFormat.contains(QLatin1String(",S")) ||
            std::ranges::any_of(other.values, [](const std::string& value) {
                return value.size() == 3 && value[0] == '0' && isDigit(value[1]);
            }))
            return both;
        if (choiceFor(m_options.columns, role).isEmpty() && m_options.timeFormat.isEmpty())
            throw InputError(
                {},
                Tr::tr(
                    "It is not clear whether column %1 holds the milliseconds of column %2. If it does, set %3 to %2+%1. If not, set it to %2.")
                    .arg(other.name, column.name, optionName(optionFor(role))));
    }
    const bool isDays = holdsDays(column);
    if (!isDays && !holdsTimesOfDay(column))
        return {&column};
    const Columns others =
        unusedColumns([&](const Column& other) { return isDays ? holdsTimesOfDay(other) : holdsDays(other); });
    if (isDays && others.size() > 1)
        throw InputError({}, Tr::tr("More than one column fits: %1. Choose one with %2.")
                                 .arg(listOf(others), optionName(optionFor(role))));
    if (others.size() != 1)
        return {&column};
    return isDays ? Columns{&column, others[0]} : Columns{others[0], &column};
}

ColumnChooser::Columns ColumnChooser::timeColumns() {
    Columns holders = unusedColumns([this](const Column& column) {
        return holdsTimes(column) && !(isIdentifierName(column.lastName()) && holdsNumbers(column));
    });
    // The cells of one date, such as a weekday and what follows it, are one column.
    for (std::size_t index = 0; index + 1 < holders.size();) {
        if (holders[index + 1] <= spanOfTime(*holders[index]).back())
            holders.erase(holders.begin() + static_cast<std::ptrdiff_t>(index) + 1);
        else
            ++index;
    }
    return holders;
}

/// Tries the strongest evidence first, and stops at the first that gives a column.
ColumnChooser::Columns ColumnChooser::timeCandidates(const Columns& holders) {
    if (m_recordTime != nullptr && isUnused(m_recordTime)) {
        // LogAppendTime is when a record arrived. If the payload has exactly one time, that is the event time.
        Columns others = holders;
        std::erase(others, m_recordTime);
        if (others.size() == 1 && m_plan.hasLogAppendTime)
            return others;
        for (const Column* other : others)
            m_plan.payloadTimes << m_survey.choiceOf(*other);
        return {m_recordTime};
    }
    const auto reads = [this](const Column& column) { return readsAsTime(column); };
    Columns found = bestNamed(Role::Ts, kClearNameScore, reads);
    if (found.empty())
        found = holders;
    if (found.empty())
        found =
            bestNamed(Role::Ts, 1, [&](const Column& column) { return !column.isEmpty() || m_survey.lines.empty(); });
    // Under a name that says nothing of time, small numbers could be anything.
    const bool hasNames = m_plan.format.isJson() || !m_plan.format.names.isEmpty() || m_plan.payload;
    if (found.empty() && m_plan.tool == KafkaTool::None && (!hasNames || m_options.unit)) {
        found = unusedColumns(reads);
        if (isLikeTypedLines() && std::ranges::find(found, &m_survey.columns[1]) != found.end())
            found = {&m_survey.columns[1]};
        if (found.size() > 1)
            found.clear();
    }
    if (found.empty())
        found = bestNamed(Role::Ts, kClearNameScore, [](const Column&) { return true; });
    return found.empty() && m_recordTime != nullptr ? Columns{m_recordTime} : found;
}

/// A small number is not a time when the row also has a date.
const Survey::Column* ColumnChooser::dateInPlaceOf(const Column& number) {
    Columns dates = unusedColumns([&](const Column& other) { return &other != &number && isPartOfDate(other); });
    if (dates.empty())
        return nullptr;
    const QString names = listOf(dates);
    QStringList parts;
    for (const Column* date : dates)
        parts << m_survey.choiceOf(*date);
    parts << m_survey.choiceOf(number);
    std::erase_if(dates, [this](const Column* date) {
        return !holdsTimes(*date) || (holdsDays(*date) && partsOfTime(Role::Ts, *date).size() == 1);
    });
    if (dates.size() != 1)
        throw InputError(
            {},
            Tr::tr(
                "Column %1 holds small numbers, and the rows have a date in %2. If these together are the time, set %4 to %3 or the right columns, and give an unusual pattern with %5. If the numbers alone are the time, give their unit with %6.")
                .arg(listOf({&number}), names, parts.join(u'+'), optionName(Option::EventTime),
                     optionName(Option::TimeFormat), optionName(Option::Unit)));
    return dates[0];
}

void ColumnChooser::assignTime() {
    if (!m_options.columns.ts.isEmpty() || !isUnassigned(Role::Ts))
        return;
    m_otherTimes = timeColumns();
    const Columns found = timeCandidates(m_otherTimes);
    if (found.size() > 1)
        throw InputError({}, Tr::tr("The columns %1 all hold times. Choose the event time with %2.")
                                 .arg(listOf(found), optionName(Option::EventTime)));
    if (found.empty())
        throw InputError(
            {},
            Tr::tr(
                "No column clearly holds times. Choose one of %1 with %2, or join several as in 1+2. Give an unusual form with %3, and an unusual separator with %4.")
                .arg(allNames(), optionName(Option::EventTime), optionName(Option::TimeFormat),
                     optionName(Option::Separator)));
    const auto isNumber = [this](const std::string& value) {
        const ParsedTime time = m_times.parse(value);
        return time.looksLikeTime() && time.form == ParsedTime::Form::Number;
    };
    const bool isSmall =
        !m_options.unit && found[0] != m_recordTime && !holdsTimes(*found[0]) && mostly(found[0]->values, isNumber);
    const Column* date = isSmall ? dateInPlaceOf(*found[0]) : nullptr;
    assign(Role::Ts, partsOfTime(Role::Ts, date != nullptr ? *date : *found[0]));
}

/// A column of time zones may belong to the times, or may only say where a user lives. So the user must choose.
void ColumnChooser::refuseZoneColumn() {
    if (!m_plan.field(Role::Ts) || !m_options.zone.isEmpty() || !m_options.timeFormat.isEmpty())
        return;
    static const QRegularExpression shape(
        QStringLiteral(R"(^([A-Z]{3,5}|[A-Z]\w+/[\w/+-]+|(UTC|GMT)?[+-]\d\d:?\d\d|(UTC|GMT)[+-]\d\d?)$)"));
    static const QRegularExpression zoneName("time.?zone|^tz$|时区", QRegularExpression::CaseInsensitiveOption);
    const Survey::Values& times = m_plan.valuesOf(Role::Ts);
    const Columns zones = unusedColumns([&](const Column& column) {
        if (!mostly(column.values, [](const std::string& value) { return shape.match(toQString(value)).hasMatch(); }))
            return false;
        const bool isNamedSo = column.lastName().contains(zoneName);
        for (std::size_t row = 0; row < times.size(); ++row) {
            const ParsedTime alone = m_times.parse(times[row]);
            const ParsedTime zoned = m_times.parse(times[row] + ' ' + column.values[row]);
            const bool changesTime =
                zoned.fault == ParsedTime::Fault::UnknownZone ? isNamedSo : zoned.time != alone.time;
            if (alone.form == ParsedTime::Form::LocalDate && zoned.isDate() && changesTime)
                return true;
        }
        return false;
    });
    if (!zones.empty())
        throw InputError(
            {},
            Tr::tr(
                "It is not clear whether the times are in the time zone that column %1 names. If they are, set %3 to %2. If not, name their time zone with %4.")
                .arg(listOf({zones[0]}), m_plan.chosen.ts + u'+' + m_survey.choiceOf(*zones[0]),
                     optionName(Option::EventTime), optionName(Option::Zone)));
}

} // namespace wmlab
