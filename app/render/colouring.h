#pragma once

#include "app/render/theme.h"
#include "core/query/colour_by.h"
#include "core/query/lanes.h"

namespace wmlab {

/// What the colour of an event says.
class Colouring {
public:
    /// Keeps a reference to `run`. Unless the user chose, it tells partitions apart or, if there is but one, a few
    /// keys.
    Colouring(const Run& run, std::optional<ColourBy> chosen);

    ColourBy by() const { return m_by; }
    /// In a join, all partitions of a stream have its colour.
    bool bySide() const { return m_by == ColourBy::Partition && isJoin(m_run.stage()); }
    /// The keys that events have, rising. Empty if there are more than kFewKeys.
    const std::vector<KeyId>& fewKeys() const { return m_fewKeys; }

    // These give an index for Theme::partition.
    int ofKey(KeyId key) const;
    int ofRecord(std::size_t row) const;
    /// Grey while colours mean keys.
    QColor ofLane(const Theme& theme, const Lane& lane) const;

private:
    const Run& m_run;
    std::vector<KeyId> m_fewKeys;
    ColourBy m_by;
};

} // namespace wmlab
