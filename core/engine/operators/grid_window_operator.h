#pragma once

#include "core/engine/operators/window_operator.h"

namespace wmlab {

/// The operator of any kind whose windows lie on a WindowGrid.
class GridWindowOperator final : public WindowOperator {
public:
    GridWindowOperator(const Settings& settings, const Stage& stage)
        : WindowOperator(settings, stage), m_grid(*gridOf(stage)),
          m_stepsPerMilli(1 / static_cast<double>(m_grid.slide)),
          m_joinsOneQuietly(m_grid.size <= m_grid.slide && m_trigger.isDefault()) {}

private:
    void onElement(const Element& element) override;
    void addToAll(const Element& element);
    void flush() override;
    void markStale(KeyId key, Millis start);

    WindowGrid m_grid;
    /// Multiplying by this is much quicker than dividing by the step, and near enough for a guess that is checked.
    double m_stepsPerMilli;
    /// An event has one window at most, and fires nothing while that window's end is ahead.
    bool m_joinsOneQuietly;
    std::vector<KeyId> m_staleKeys;
};

} // namespace wmlab
