#pragma once

#include "core/base/time.h"

#include <QTimeZone>

#include <map>
#include <optional>
#include <string>

namespace wmlab {

/// Whether the name is in the IANA database, as a zone or a link to one, or is an offset such as `UTC+08:00`.
bool isKnownZone(const QString& name);

/// Turns wall-clock times into instants. It caches the zones' rules, so each thread needs its own.
class Zones {
public:
    struct Offset {
        Millis offset = 0;
        /// A change of the clocks repeats or skips the time, and nothing says which side is meant.
        bool isChanging = false;
    };

    /// `usual` is for times that name no zone; empty for UTC. Throws InputError, at the option `--zone`.
    explicit Zones(const QString& usual);

    /// `written` is the zone or abbreviation beside the time, if any. Unset if that is not known.
    std::optional<Offset> offsetAt(Millis wallClock, std::string_view written);

private:
    /// A zone on one local day: `before` holds up to the wall-clock time `changeFrom`, and `after` from `changeTo`.
    struct Day {
        Millis before = 0;
        Millis after = 0;
        std::string nameBefore;
        std::string nameAfter;
        Millis changeFrom = kMaxWatermark;
        Millis changeTo = kMaxWatermark;
    };
    struct Zone {
        QTimeZone rules;
        std::map<Millis, Day> days;
    };

    Zone* zoneNamed(std::string_view name);
    static const Day& dayOf(Zone& zone, Millis wallClock);

    std::optional<Zone> m_usual;
    std::map<std::string, Zone, std::less<>> m_named;
};

} // namespace wmlab
