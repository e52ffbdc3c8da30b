#include "core/import/times/zones.h"

#include "core/import/bytes/text.h"
#include "core/text/input_error.h"
#include "core/text/tr.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace wmlab {
namespace {

struct Abbreviation {
    std::string_view name;
    int hours;
    int minutes = 0;
};

// Only abbreviations with one usual meaning: CST is both Chicago and China.
constexpr auto kAbbreviations = std::to_array<Abbreviation>({
    {"est", -5},     {"edt", -4},      {"cdt", -5},  {"mst", -7},  {"mdt", -6},  {"pst", -8},  {"pdt", -7}, {"wet", 0},
    {"cet", 1},      {"cest", 2},      {"eet", 2},   {"eest", 3},  {"hkt", 8},   {"sgt", 8},   {"jst", 9},  {"awst", 8},
    {"acst", 9, 30}, {"acdt", 10, 30}, {"aest", 10}, {"aedt", 11}, {"nzst", 12}, {"nzdt", 13},
});

/// Zones that use one of the abbreviations above for another offset. They are listed because ICU knows no
/// abbreviations.
constexpr auto kConflictingAbbreviations =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"Asia/Manila", "PST"}, {"America/Havana", "CDT"}});

} // namespace

bool isKnownZone(const QString& name) {
    // QTimeZone takes any word for a POSIX rule that means UTC, and its list of zones leaves out the links.
    static const QRegularExpression offset(QStringLiteral(R"(^UTC([+-]\d\d?(:\d\d)?)?$)"));
    static const QRegularExpression path(QStringLiteral(R"(^[A-Z][\w/+-]*$)"));
    // ICU, which has the zones on Windows, also takes Java's old short names, such as CST for Chicago.
    static const QRegularExpression javaName(
        QStringLiteral("^(?!CET|EET|EST|GMT|HST|MET|MST|PRC|ROC|ROK|UCT|UTC|WET)[A-Z]{3}$"));
    if (javaName.match(name).hasMatch())
        return false;
    const bool isListed = offset.match(name).hasMatch() ||
                          (path.match(name).hasMatch() &&
                           (QFileInfo(qEnvironmentVariable("TZDIR", "/usr/share/zoneinfo") + u'/' + name).isFile() ||
                            QTimeZone::isTimeZoneIdAvailable(name.toUtf8())));
    return isListed && QTimeZone(name.toUtf8()).isValid();
}

Zones::Zones(const QString& usual) {
    if (usual.isEmpty() || usual == QLatin1String("UTC"))
        return;
    if (!isKnownZone(usual))
        throw InputError(Option::Zone,
                         Tr::tr("“%1” is not a time zone. Use an IANA name, such as Asia/Shanghai or UTC.").arg(usual));
    m_usual = Zone{QTimeZone(usual.toUtf8())};
}

std::optional<Zones::Offset> Zones::offsetAt(Millis wallClock, std::string_view written) {
    Zone* zone = m_usual ? &*m_usual : nullptr;
    if (!written.empty()) {
        // An abbreviation means first what it does in the user's zone: PST is Manila's too.
        if (const Day* day = zone != nullptr ? &dayOf(*zone, wallClock) : nullptr;
            day != nullptr && day->nameBefore != day->nameAfter) {
            if (written == day->nameBefore || written == day->nameAfter)
                return Offset{written == day->nameBefore ? day->before : day->after};
        } else if (day != nullptr && written == day->nameBefore) {
            return offsetAt(wallClock, {});
        }
        if (zone != nullptr &&
            std::ranges::count(kConflictingAbbreviations,
                               std::pair(std::string_view(zone->rules.id().constData()), written)) > 0)
            return offsetAt(wallClock, {});
        for (const auto& [abbreviation, hours, minutes] : kAbbreviations) {
            if (text::equalsIgnoringCase(written, abbreviation))
                return Offset{hours * kHour + minutes * kMinute};
        }
        if (Zone* named = zoneNamed(written))
            zone = named;
        else if (zone == nullptr || written.find('/') != std::string_view::npos)
            return std::nullopt;
    }
    if (zone == nullptr)
        return Offset{};
    // As in Java, a time that is repeated or skipped keeps the offset from before the change.
    const Day& day = dayOf(*zone, wallClock);
    return Offset{wallClock < day.changeTo ? day.before : day.after,
                  wallClock >= day.changeFrom && wallClock < day.changeTo};
}

Zones::Zone* Zones::zoneNamed(std::string_view name) {
    // More than the database has, so only words that are no zones can fill it.
    constexpr std::size_t kMostKept = 2000;
    auto found = m_named.find(name);
    if (found == m_named.end()) {
        if (m_named.size() == kMostKept)
            m_named.clear();
        const QString id = text::toQString(name);
        found = m_named.emplace(name, Zone{isKnownZone(id) ? QTimeZone(id.toUtf8()) : QTimeZone()}).first;
    }
    return found->second.rules.isValid() ? &found->second : nullptr;
}

const Zones::Day& Zones::dayOf(Zone& zone, Millis wallClock) {
    const Millis midnight = wallClock - floorMod(wallClock, kDay);
    const auto [place, isNew] = zone.days.try_emplace(midnight);
    Day& day = place->second;
    if (isNew) {
        const QDateTime from = QDateTime::fromMSecsSinceEpoch(midnight - kDay, QTimeZone::utc());
        day.before = zone.rules.offsetFromUtc(from) * kSecond;
        day.nameBefore = day.nameAfter = zone.rules.abbreviation(from).toStdString();
        const QTimeZone::OffsetData change = zone.rules.nextTransition(from);
        if (change.atUtc.isValid()) {
            day.after = change.offsetFromUtc * kSecond;
            day.nameAfter = change.abbreviation.toStdString();
            day.changeFrom = change.atUtc.toMSecsSinceEpoch() + std::min(day.before, day.after);
            day.changeTo = change.atUtc.toMSecsSinceEpoch() + std::max(day.before, day.after);
        }
    }
    return day;
}

} // namespace wmlab
