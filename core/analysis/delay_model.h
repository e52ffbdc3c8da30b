#pragma once

#include "core/analysis/advice.h"

#include <map>

namespace wmlab {

/// What a scenario does at any delay. Its calls throw Cancelled or RunError.
///
/// Where every watermark comes from a built-in generator with a delay, another delay moves them all by the same amount
/// and changes no comparison between them. One run then answers for every delay, and a longer one never drops more.
/// Otherwise each delay takes a run of its own.
class DelayModel {
public:
    DelayModel(const Run& run, std::stop_token stop);

    std::size_t lateAt(Millis delay);
    DelayPoint pointAt(Millis delay);
    std::optional<Millis> smallestFor(std::size_t allowed);
    /// A delay past which nothing more is saved, as near as is known without more runs.
    Millis reach() const { return m_reach; }
    std::size_t fewestLate() const;
    bool estimatesWaits() const { return m_shifts && !isSmall(); }
    /// How many points of a curve are worth their cost.
    int affordablePoints() const;

private:
    /// An event that delay 0 would drop, and the least delay that keeps its own window open.
    struct Need {
        Millis delay;
        std::uint32_t row;
        KeyId key;
    };

    bool isSmall() const;
    template <typename Visit>
    void forEachMetWatermark(Visit visit) const;
    void collectNeeds();
    std::size_t countLateSessions(Millis delay) const;
    std::optional<double> estimateWait(Millis delay) const;
    const DelayPoint& simulateAt(Millis delay);
    std::optional<Millis> searchByRuns(std::size_t allowed);

    Run m_run;
    std::stop_token m_stop;
    bool m_shifts;
    /// The delay of m_run, if m_shifts.
    Millis m_delay = 0;
    Millis m_reach = 0;
    std::vector<Need> m_needs;
    std::map<Millis, DelayPoint> m_simulated;
    std::map<Millis, std::size_t> m_late;
};

} // namespace wmlab
