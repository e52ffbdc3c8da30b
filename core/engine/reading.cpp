#include "core/engine/reading.h"

namespace wmlab {

Reading::Reading(const Scenario& scenario, const Reading& last) : m_log(scenario.input) {
    for (const Stream& stream : scenario.settings.streams)
        m_partitions.push_back(stream.partitions);
    m_turns.resize(m_partitions.size());
    if (!m_log.hasUnnamedPartitions() || std::ranges::max(m_partitions) == 1)
        return;
    if (m_partitions == last.m_partitions && m_log.route().startsWith(last.m_log.route())) {
        m_rebalanced = last.m_rebalanced;
        m_turns = last.m_turns;
    }
    while (m_rebalanced.size() < m_log.size()) {
        const auto routes = m_log.route().span(m_rebalanced.size(), m_log.size());
        const auto partitions = m_rebalanced.grow(routes.size());
        for (std::size_t i = 0; i < routes.size(); ++i) {
            int& turn = m_turns[routes[i].stream];
            partitions[i] = static_cast<std::uint16_t>(turn);
            if (routes[i].partition == kRebalanced && ++turn == m_partitions[routes[i].stream])
                turn = 0;
        }
    }
}

bool Reading::sameRows(const Reading& other, std::size_t from, std::size_t to) const {
    return m_log.sameRows(other.m_log, from, to) && ((m_rebalanced.empty() && other.m_rebalanced.empty()) ||
                                                     m_rebalanced.sameRows(other.m_rebalanced, from, to));
}

} // namespace wmlab
