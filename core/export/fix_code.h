#pragma once

#include "core/model/scenario.h"

#include <QString>

// The few lines of Java or SQL that a diagnosis shows beside a fix.
namespace wmlab {

/// The lines of the job that other settings change, as they are then. Both must have the same streams and operators.
QString changedCode(const Scenario& scenario, const Settings& to);

/// Keeps timestamps from being later than the present.
QString cappedTimestampCode(Api api);
QString shiftedTimestampCode(Api api, Millis shift);
QString secondsToMillisCode(Api api);
/// A generator's watermark with no time zone offset.
QString plainWatermarkCode();
/// Keeps the events that the first operator drops. Empty if it has no way to do that.
QString lateEventsCode(const Settings& settings);
QString frequentPartitionDiscoveryCode(Api api);

} // namespace wmlab
