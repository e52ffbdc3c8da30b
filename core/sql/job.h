#pragma once

#include "core/import/read_options.h"

#include <map>

namespace wmlab {

/// Where a script says a duration, and how to say another there.
struct SqlAnchor {
    qsizetype begin = 0;
    qsizetype end = 0;
    /// If not empty, an expression to which the duration is added, as in `ts - INTERVAL …`.
    QString base;
    /// What is written is `sign` × the setting + `shift`.
    int sign = 1;
    Millis shift = 0;
    /// The script has no such argument yet, so it is inserted after a comma.
    bool isMissing = false;
};

/// One of the tables that a query reads.
struct SqlInput {
    Placement placement = Placement::Source;
    Strategy strategy;
    /// Unset where the script is silent.
    std::optional<int> readers;
    /// Its topic, or else the table.
    QString streamName;
    /// What a file or a stream for it may be called.
    QStringList names;
    TableColumns columns;
    /// The values of its options by key, and the place for one more; -1 if there is none.
    std::map<QString, SqlAnchor> options;
    qsizetype optionsBegin = -1;
};

/// One query of a script, as a job. What is unset, the script leaves as it is.
struct SqlJob {
    SqlScript script;
    Api api = Api::Sql;
    TimeCharacteristic time = TimeCharacteristic::Event;
    std::vector<SqlInput> inputs;
    std::vector<Stage> stages;
    std::optional<Millis> interval;
    std::optional<int> parallelism;
    /// Unset is off.
    std::optional<Alignment> alignment;
    /// Only where the time is a TIMESTAMP_LTZ.
    QString zone;
    /// Translated sentences, each with its line: what was passed over or approximated, and what the script shows.
    QStringList notes;
    /// By the path of a setting, such as `stages[0].size`; and the values of SET by key.
    std::map<QString, SqlAnchor> anchors;

    /// Puts its streams and stages in place of the settings', and keeps their counts of partitions.
    Settings appliedTo(Settings settings) const;
};

/// With `***` for the value of each option that holds a password or a key. Throws InputError.
QString sqlWithoutSecrets(QString script);

/// One of a script's queries, whether or not it can be run.
struct SqlQuery {
    int line;
    /// Its start, on one line.
    QString excerpt;
    /// The job, without the script's text. If it is unset, the refusal and its place say why.
    std::optional<SqlJob> job;
    QString refusalPlace;
    QString refusal;
};

/// Reads a script's tables, views and queries, with its secrets masked. Throws InputError whose place is a line.
std::vector<SqlQuery> sqlQueries(const QString& script);

/// The query to run unless told: the first that has a job or, if none has, the last.
int usualQuery(const std::vector<SqlQuery>& queries);

/// The job of the query with that index, or else of the usual one.
/// Throws InputError, which names what is not modelled and its line.
SqlJob sqlJob(const QString& script, std::optional<int> query = std::nullopt);

/// The job that the settings were taken from; nothing if there is no script, or it does not read.
std::optional<SqlJob> sqlJobOf(const Settings& settings);

} // namespace wmlab
