#pragma once

#include "core/model/scenario.h"

#include <QStringList>

namespace wmlab {

/// Where a stream's recording has its time, key and value, as a job that reads the same data would find them.
struct RecordedFields {
    /// Paths into a record or, for a dump, its payload. Empty where there is none.
    QStringList time{"ts"};
    QStringList key{"key"};
    QStringList value{"value"};
    /// The time or the key is the Kafka record's own, and has no path.
    bool hasRecordTime = false;
    bool hasRecordKey = false;
    /// The first time as it is written, and how that was read.
    QString sample;
    std::optional<TimeUnit> unit = TimeUnit::Milliseconds;
    QString timeFormat;
    bool isJson = false;
    /// For delimited text with a header: all its columns, and its delimiter.
    QStringList columns;
    QString delimiter;
};

/// The defaults, unless the stream was read from a recording that names its columns.
RecordedFields recordedFields(const Scenario& scenario, std::size_t stream);

} // namespace wmlab
