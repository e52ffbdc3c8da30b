#pragma once

#include "core/engine/operators/window_recorder.h"

namespace wmlab {

/// Each key's open windows. Their totals are written to the history only when the input ends, and not for each event,
/// so this also tracks whose totals are stale there.
class KeyStates {
public:
    std::size_t size() const { return m_states.size(); }
    void resize(std::size_t keys) { m_states.resize(keys); }
    LiveWindows& operator[](KeyId key) { return m_states[key].windows; }

    /// The key's windows that start at `start` or later are stale.
    void markStale(KeyId key, Millis start) {
        Millis& staleFrom = m_states[key].staleFrom;
        if (staleFrom == kMaxWatermark)
            m_staleKeys.push_back(key);
        staleFrom = std::min(staleFrom, start);
    }

    /// Calls `update` with each stale key and its earliest stale start. Afterwards no key is stale.
    template <typename Update>
    void updateStale(Update update) {
        for (const KeyId key : m_staleKeys)
            update(key, std::exchange(m_states[key].staleFrom, kMaxWatermark));
        m_staleKeys.clear();
    }

    /// With very many keys, each key's state is a cache miss. Prefetching makes such a run almost twice as fast.
    /// The caller is at `index`, and `keyAt` gives the key that it will need at any index below `end`.
    /// It must be inlined, because GCC drops any call of a function that only prefetches.
    template <typename KeyAt>
    [[gnu::always_inline]] void prefetchAhead(std::size_t index, std::size_t end, KeyAt keyAt) {
        constexpr std::size_t kAhead = 8;
        if (size() > kChunkRows && index + 2 * kAhead < end) {
            __builtin_prefetch(&m_states[keyAt(index + 2 * kAhead)]);
            __builtin_prefetch(m_states[keyAt(index + kAhead)].windows.newest().data());
        }
    }

private:
    struct State {
        LiveWindows windows;
        Millis staleFrom = kMaxWatermark;
    };

    std::vector<State> m_states;
    std::vector<KeyId> m_staleKeys;
};

} // namespace wmlab
