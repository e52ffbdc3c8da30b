#pragma once

#include "core/formats/json_fields.h"

namespace wmlab {

/// The settings as a scenario file holds them: in that version of the format, or a later one if they need it.
QJsonObject settingsToJson(const Settings& settings, int version = 1);

/// Takes the settings out of a scenario's fields, and adds the paths of unknown inner fields to `unknown`.
/// Throws InputError if they are not valid.
Settings settingsFromJson(JsonFields& fields, QStringList& unknown);

/// Applies a JSON merge patch (RFC 7396).
QJsonObject mergePatch(QJsonObject target, const QJsonObject& patch);

/// Applies a merge patch to the settings. Throws InputError if the result is not valid.
Settings patched(const Settings& settings, const QJsonObject& patch);

/// The least merge patch that turns `from` into `to`. A merge patch replaces lists whole, `streams` among them.
/// `version` is that of the file to be patched.
QJsonObject patchBetween(const Settings& from, const Settings& to, int version = 1);

} // namespace wmlab
