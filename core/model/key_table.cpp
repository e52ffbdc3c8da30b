#include "core/model/key_table.h"

namespace wmlab {
namespace {

/// The slot at which the search for a hash starts.
std::size_t homeOf(std::uint64_t hash, std::size_t slots) {
    return (hash >> 32) & (slots - 1);
}

} // namespace

KeyId KeyTable::intern(std::string_view name) {
    if (2 * m_names.size() >= m_slots.size())
        rehash();
    const std::uint64_t hash = hashOfKey(name);
    const std::size_t slot = slotOf(name, hash);
    if (m_slots[slot].entry == 0) {
        m_names.push(std::string(name));
        m_slots.edit(slot) = {hash, static_cast<std::uint32_t>(name.size()),
                              static_cast<std::uint32_t>(m_names.size())};
    }
    return m_slots[slot].entry - 1;
}

std::optional<KeyId> KeyTable::find(std::string_view name) const {
    const std::uint32_t entry = m_slots.empty() ? 0 : m_slots[slotOf(name, hashOfKey(name))].entry;
    return entry == 0 ? std::nullopt : std::optional(entry - 1);
}

std::size_t KeyTable::slotOf(std::string_view name, std::uint64_t hash) const {
    const std::size_t mask = m_slots.size() - 1;
    for (std::size_t index = homeOf(hash, m_slots.size());; index = (index + 1) & mask) {
        const Slot& slot = m_slots[index];
        if (slot.entry == 0)
            return index;
        const bool mayBeEqual = slot.hash == hash && slot.size == name.size();
        if (mayBeEqual && (isIdentifiedByHash(name) || m_names[slot.entry - 1] == name))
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
        std::size_t to = homeOf(old[from].hash, size);
        while (m_slots[to].entry != 0)
            to = (to + 1) & (size - 1);
        m_slots.edit(to) = old[from];
    }
}

} // namespace wmlab
