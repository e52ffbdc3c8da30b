#pragma once

#include "core/io/read_options.h"

#include <QJsonObject>

class QIODevice;

namespace wmlab {

inline constexpr int kScenarioVersion = 1;

/// Parses and checks a scenario from UTF-8 JSON. Throws InputError, with a path such as `input[1].at`, or Cancelled.
Scenario readScenario(std::string json, const Progress& progress = {});

/// Writes version 1, one record a line. Throws InputError if the device fails, or Cancelled.
void writeScenario(const Scenario& scenario, QIODevice& device, const Progress& progress = {});

/// Replaces the file at `path` atomically: after any failure the old file is whole. Throws as writeScenario does.
void saveScenario(const Scenario& scenario, const QString& path, const Progress& progress = {});

/// The settings as a scenario file holds them.
QJsonObject settingsToJson(const Settings& settings);

/// Applies a JSON merge patch (RFC 7396) to the settings. Throws InputError if a field is wrong.
Settings patched(const Settings& settings, const QJsonObject& patch);

/// The least merge patch that turns `from` into `to`.
QJsonObject patchBetween(const Settings& from, const Settings& to);

} // namespace wmlab
