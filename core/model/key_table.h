#pragma once

#include "core/model/column.h"

#include <optional>
#include <string>
#include <string_view>

namespace wmlab {

using KeyId = std::uint32_t;

/// Interned UTF-8 keys, numbered as they first appear. Cheap to copy.
class KeyTable {
public:
    KeyId intern(std::string_view name);
    std::optional<KeyId> find(std::string_view name) const;
    const std::string& name(KeyId key) const { return m_names[key]; }
    std::size_t size() const { return m_names.size(); }
    bool startsWith(const KeyTable& prefix) const { return m_names.startsWith(prefix.m_names); }

private:
    struct Slot {
        std::uint32_t hash = 0;
        /// The key's id plus one; 0 where the slot is free.
        std::uint32_t entry = 0;
    };

    std::size_t slotOf(std::string_view name, std::uint32_t hash) const;
    void rehash();

    Column<std::string> m_names;
    // Open addressing in a Column, because a standard map would make each snapshot cost by the key.
    Column<Slot> m_slots;
};

} // namespace wmlab
