#include "core/model/key_table.h"

namespace wmlab {
namespace {

std::uint32_t hashOf(std::string_view name) {
    return static_cast<std::uint32_t>(hashOfKey(name) >> 32);
}

} // namespace

KeyId KeyTable::intern(std::string_view name) {
    if (2 * m_names.size() >= m_slots.size())
        rehash();
    const std::uint32_t hash = hashOf(name);
    const std::size_t slot = slotOf(name, hash);
    if (m_slots[slot].entry == 0) {
        m_names.push(std::string(name));
        m_slots.edit(slot) = {hash, static_cast<std::uint32_t>(m_names.size())};
    }
    return m_slots[slot].entry - 1;
}

void KeyTable::intern(std::span<const std::string_view> names, std::span<KeyId> keys) {
    constexpr std::size_t kAhead = 12;
    for (std::size_t index = 0; index < names.size(); ++index) {
        // A look-up reads a slot, and then the name that the slot points to.
        if (index + 2 * kAhead < names.size() && !m_slots.empty()) {
            const std::size_t mask = m_slots.size() - 1;
            __builtin_prefetch(&m_slots[hashOf(names[index + 2 * kAhead]) & mask]);
            const std::uint32_t hash = hashOf(names[index + kAhead]);
            const Slot& slot = m_slots[(hash + (m_slots[hash & mask].hash == hash ? 0 : 1)) & mask];
            if (slot.hash == hash && slot.entry != 0)
                __builtin_prefetch(&m_names[slot.entry - 1]);
        }
        keys[index] = intern(names[index]);
    }
}

std::optional<KeyId> KeyTable::find(std::string_view name) const {
    const std::uint32_t entry = m_slots.empty() ? 0 : m_slots[slotOf(name, hashOf(name))].entry;
    return entry == 0 ? std::nullopt : std::optional(entry - 1);
}

std::size_t KeyTable::slotOf(std::string_view name, std::uint32_t hash) const {
    const std::size_t mask = m_slots.size() - 1;
    for (std::size_t index = hash & mask;; index = (index + 1) & mask) {
        const Slot& slot = m_slots[index];
        if (slot.entry == 0 || (slot.hash == hash && m_names[slot.entry - 1] == name))
            return index;
    }
}

void KeyTable::rehash() {
    const Column<Slot> old = std::exchange(m_slots, {});
    const std::size_t size = std::max<std::size_t>(64, 4 * old.size());
    while (m_slots.size() < size)
        m_slots.grow(size - m_slots.size());
    for (std::size_t from = 0; from < old.size(); ++from) {
        if (old[from].entry == 0)
            continue;
        std::size_t to = old[from].hash & (size - 1);
        while (m_slots[to].entry != 0)
            to = (to + 1) & (size - 1);
        m_slots.edit(to) = old[from];
    }
}

} // namespace wmlab
