#pragma once

#include "core/engine/sources/source_subtask.h"

namespace wmlab {

/// The part of Flink's SourceCoordinator that aligns watermarks. At each update interval, the source subtasks report
/// their watermarks, and it announces the lowest one plus the allowed drift.
class AlignmentCoordinator {
public:
    AlignmentCoordinator(Alignment alignment, Millis start) : m_alignment(alignment), m_start(start) {}

    /// Says that a subtask may have something new to report. Until then, announcements change nothing.
    void noteChange() { m_hasChanges = true; }
    /// The first announcement after `now` that can change anything, or kMaxWatermark.
    Millis nextUsefulAnnouncement(Millis now) const { return m_hasChanges ? announcementAfter(now) : kMaxWatermark; }
    bool announcesAt(Millis time) const { return announcementAfter(time - 1) == time; }

    void collectReports(std::span<const SourceSubtask> subtasks) {
        m_reports.clear();
        for (const SourceSubtask& subtask : subtasks)
            m_reports.push_back(subtask.output().reportedWatermark());
        m_hasChanges = false;
    }

    /// Only the subtasks that have reported a watermark get the announcement.
    void announce(std::span<SourceSubtask> subtasks) const {
        Millis lowest = kMaxWatermark;
        for (const std::optional<Millis>& report : m_reports)
            lowest = std::min(lowest, report.value_or(kMaxWatermark));
        for (std::size_t index = 0; index < subtasks.size(); ++index) {
            if (m_reports[index])
                subtasks[index].setMaxDesiredWatermark(saturatedDifference(lowest, -m_alignment.drift));
        }
    }

private:
    Millis announcementAfter(Millis time) const { return firstTickAfter(time, m_start, m_alignment.every); }

    Alignment m_alignment;
    Millis m_start;
    std::vector<std::optional<Millis>> m_reports;
    bool m_hasChanges = false;
};

} // namespace wmlab
