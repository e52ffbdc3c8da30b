#pragma once

#include "core/base/column.h"

#include <bit>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

namespace wmlab {

using KeyId = std::uint32_t;

/// Whether any key with the same length and the same hashOfKey() is equal to this one, so that comparing the texts can
/// be skipped.
constexpr bool isIdentifiedByHash(std::string_view key) {
    return key.size() <= sizeof(std::uint64_t);
}

/// Use the upper bits of this hash: they are mixed best.
inline std::uint64_t hashOfKey(std::string_view key) {
    const auto mixed = [](std::uint64_t bits) {
        bits *= 0x9E3779B97F4A7C15;
        return (bits ^ bits >> 32) * 0xD6E8FEB86659FD93;
    };
    const auto bytesAt = [key]<typename Word>(std::size_t at, Word word) -> std::uint64_t {
        std::memcpy(&word, key.data() + at, sizeof word);
        return word;
    };
    const std::size_t size = key.size();
    if (size < 4) {
        const auto byteAt = [&](std::size_t at) { return bytesAt(at, std::uint8_t{}); };
        return size == 0 ? 0 : mixed(byteAt(0) | byteAt(size / 2) << 8 | byteAt(size - 1) << 16);
    }
    if (size <= 8)
        return mixed(bytesAt(0, std::uint32_t{}) | bytesAt(size - 4, std::uint32_t{}) << 32);
    std::uint64_t hash = size;
    for (std::size_t at = 0; at + 8 < size; at += 8)
        hash = std::rotl(mixed(hash ^ bytesAt(at, std::uint64_t{})), 29);
    return mixed(hash ^ bytesAt(size - 8, std::uint64_t{}));
}

/// Interned UTF-8 keys, numbered as they first appear. Cheap to copy.
class KeyTable {
public:
    KeyId intern(std::string_view name);
    std::optional<KeyId> find(std::string_view name) const;
    const std::string& name(KeyId key) const { return m_names[key]; }
    std::size_t size() const { return m_names.size(); }
    bool startsWith(const KeyTable& prefix) const { return m_names.startsWith(prefix.m_names); }

private:
    /// An entry of the hash table.
    struct Slot {
        std::uint64_t hash = 0;
        std::uint32_t size = 0;
        /// The key's id plus one; 0 where the slot is free.
        std::uint32_t entry = 0;
    };

    std::size_t slotOf(std::string_view name, std::uint64_t hash) const;
    void rehash();

    Column<std::string> m_names;
    // A hash table with open addressing. It is a Column, because copying a standard map would copy every key.
    Column<Slot> m_slots;
};

} // namespace wmlab
