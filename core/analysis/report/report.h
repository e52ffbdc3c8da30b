#pragma once

#include "core/analysis/diagnosis/assumptions.h"
#include "core/analysis/diagnosis/diagnosis.h"
#include "core/analysis/explain/firing_events.h"
#include "core/analysis/lateness/lateness_text.h"

namespace wmlab {

struct LateEvent {
    std::size_t row;
    Millis behind;
    std::optional<OriginalRow> original;
};

/// The diagnosis, and all that someone who has no window at hand needs beside it.
struct Report {
    Run run;
    Diagnosis diagnosis;
    /// The window that ends first of those that wait at the end, and the run at its operator.
    std::optional<Waiting> waiting;
    Run waitingRun = run;
    FiringSearchResult firing;
    Explanation explanation;
    std::optional<UnmultipliedRun> unmultiplied;
    std::vector<Percentile> percentiles;
    std::vector<PartitionFigures> partitions;
    /// By field: `hour`, and those that were asked for.
    std::vector<std::pair<QString, std::vector<LateGroup>>> groups;
    std::vector<LateEvent> latest;

    /// The diagnosis's assumptions, with what each doubt showed and the flag that repeats it.
    QStringList assumptions() const;
};

/// `chosen` is as for assumptionsOf, and each of `fields` as for latenessBy. Throws InputError or Cancelled.
Report reportOn(const Run& run, const QStringList& chosen, const QStringList& fields, const std::stop_token& stop = {});

/// A part of a report, in plain text.
struct Section {
    QString title;
    QStringList sentences;
    std::vector<Table> tables;
    /// Below the tables.
    QStringList after;
    QString code;
    bool harmful = false;
};

/// The problems, worst first, and what could change them.
std::vector<Section> diagnosisSections(const Report& report);
/// Which events were dropped, who is behind, what waits, and what was assumed.
std::vector<Section> detailSections(const Report& report);
/// What was read, and the settings as a scenario file has them.
std::vector<Section> inputSections(const Report& report, const QString& name);

/// `Fix: Idleness 5 s.`, and what it gains.
QString fixText(const ProblemText& text);

} // namespace wmlab
