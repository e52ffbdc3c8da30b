#include "core/engine/operators/key_groups.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace wmlab {
namespace {

/// Java's String.hashCode, which runs over UTF-16.
std::uint32_t javaHashCode(std::string_view utf8) {
    std::uint32_t hash = 0;
    for (std::size_t i = 0; i < utf8.size();) {
        const auto lead = static_cast<unsigned char>(utf8[i++]);
        const int leadingOnes = std::countl_one(lead);
        std::uint32_t point = lead & (0xFFU >> leadingOnes);
        for (int rest = leadingOnes - 1; rest > 0 && i < utf8.size(); --rest)
            point = point << 6U | (static_cast<unsigned char>(utf8[i++]) & 0x3FU);
        if (point > 0xFFFF) {
            hash = 31 * hash + 0xD800 + ((point - 0x10000) >> 10U);
            point = 0xDC00 + (point & 0x3FFU);
        }
        hash = 31 * hash + point;
    }
    return hash;
}

/// MurmurHash3 of four bytes with seed 0, made non-negative as Flink does it.
std::uint32_t murmurHash(std::uint32_t code) {
    code = std::rotl(code * 0xCC9E2D51U, 15) * 0x1B873593U;
    code = (std::rotl(code, 13) * 5 + 0xE6546B64U) ^ 4U;
    code = (code ^ code >> 16U) * 0x85EBCA6BU;
    code = (code ^ code >> 13U) * 0xC2B2AE35U;
    code ^= code >> 16U;
    return (code < 0x80000000U ? code : 0 - code) & 0x7FFFFFFFU;
}

} // namespace

int subtaskOf(std::string_view key, int parallelism) {
    const auto subtasks = static_cast<std::uint32_t>(parallelism);
    const std::uint32_t keyGroups = std::clamp(std::bit_ceil(subtasks + subtasks / 2), 128U, 32768U);
    return static_cast<int>(murmurHash(javaHashCode(key)) % keyGroups * subtasks / keyGroups);
}

} // namespace wmlab
