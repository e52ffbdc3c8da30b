#pragma once

#include "core/formats/json_fields.h"
#include "core/model/scenario.h"
#include "core/text/json_path.h"

/// A step, and a student's answer, is stored as a change to the scenario before it.
namespace wmlab {

/// Takes and applies `settings`, `stream`, `input` and `type`. The result is valid. Throws InputError.
Scenario applyChange(Scenario scenario, JsonFields& fields, const JsonPath& path);
/// The fields that make applyChange() turn `from` into `to`.
QJsonObject changeBetween(const Scenario& from, const Scenario& to);

/// The scenario with one of the console's lines typed into it. Throws InputError, with no place.
Scenario withLineTyped(Scenario scenario, const QString& line);
/// Throws InputError if the field is not an object.
QJsonObject takeObject(JsonFields& fields, const QString& name);
/// A string, a whole number, or a list of lines. Throws InputError.
QString plainText(const QJsonValue& value, const JsonPath& path);
/// The scenario as its file would hold it.
QByteArray scenarioJson(const Scenario& scenario);

} // namespace wmlab
