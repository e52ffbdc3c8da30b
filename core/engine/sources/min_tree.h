#pragma once

#include "core/base/time.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <vector>

namespace wmlab {

/// A tournament tree: keeps the minimum of many values, and updates it in logarithmic time.
class MinTree {
public:
    /// All start at MIN. To leave one out, set it to MAX.
    explicit MinTree(std::size_t count) : m_leaves(std::bit_ceil(count)), m_nodes(2 * m_leaves, kMaxWatermark) {
        for (std::size_t index = 0; index < count; ++index)
            set(index, kMinWatermark);
    }

    void set(std::size_t index, Millis watermark) {
        for (std::size_t node = m_leaves + index; node > 1; node /= 2) {
            m_nodes[node] = watermark;
            watermark = std::min(watermark, m_nodes[node ^ 1U]);
        }
        m_nodes[1] = watermark;
    }

    Millis min() const { return m_nodes[1]; }

    /// The minimum of all values except that one.
    Millis minBesides(std::size_t index) const {
        Millis least = kMaxWatermark;
        for (std::size_t node = m_leaves + index; node > 1; node /= 2)
            least = std::min(least, m_nodes[node ^ 1U]);
        return least;
    }

    /// The first index that has the minimum. Unset if the minimum is MAX.
    std::optional<std::size_t> indexOfMin() const {
        std::size_t node = 1;
        while (node < m_leaves)
            node = 2 * node + (m_nodes[2 * node] != min() ? 1 : 0);
        return min() == kMaxWatermark ? std::nullopt : std::optional(node - m_leaves);
    }

    Millis operator[](std::size_t index) const { return m_nodes[m_leaves + index]; }

    /// The first from `from` on that is below `bound`.
    std::optional<std::size_t> firstBelow(Millis bound, std::size_t from) const {
        if (from >= m_leaves)
            return std::nullopt;
        std::size_t node = m_leaves + from;
        while (m_nodes[node] >= bound) {
            // Moves to the largest subtree that starts just right of this one.
            ++node;
            if (std::has_single_bit(node))
                return std::nullopt;
            node >>= std::countr_zero(node);
        }
        while (node < m_leaves)
            node = 2 * node + (m_nodes[2 * node] >= bound ? 1 : 0);
        return node - m_leaves;
    }

private:
    std::size_t m_leaves;
    std::vector<Millis> m_nodes;
};

} // namespace wmlab
