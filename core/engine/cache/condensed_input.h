#pragma once

#include "core/base/parallel.h"
#include "core/engine/schedule/reading.h"

namespace wmlab {

/// A shorter form of the input that gives the same run. It does not depend on the watermark delay, so it is reused
/// while a slider moves. It is split into independent pieces, which are made in parallel and only remade if their rows
/// change. `Rule` holds the settings that it depends on. Its cuts() end the pieces, and its condense() turns one into
/// `Item`s.
template <typename Rule>
class CondensedInput {
public:
    using Items = std::vector<typename Rule::Item>;
    struct Piece {
        std::size_t first = 0;
        std::size_t last = 0;
        /// Null if condensing would save too little. The rows must then be read one by one.
        std::shared_ptr<const Items> items;
    };

    CondensedInput() = default;

    /// Has no pieces if there is no rule. Throws Cancelled.
    CondensedInput(const std::optional<Rule>& rule, const Reading& reading, const CondensedInput& old,
                   const std::stop_token& stop)
        : m_rule(rule), m_reading(reading) {
        if (!rule)
            return;
        for (const std::size_t cut : rule->cuts(reading.log()))
            m_pieces.push_back({m_pieces.empty() ? 0 : m_pieces.back().last, cut});
        std::vector<Piece*> missing;
        for (Piece& piece : m_pieces) {
            const auto kept = std::ranges::lower_bound(old.m_pieces, piece.first, {}, &Piece::first);
            const bool hasSameBounds =
                kept != old.m_pieces.end() && kept->first == piece.first && kept->last == piece.last;
            if (rule == old.m_rule && hasSameBounds && reading.sameRows(old.m_reading, piece.first, piece.last))
                piece = *kept;
            else
                missing.push_back(&piece);
        }
        parallelFor(missing.size(), [&](std::size_t index) {
            throwIfStopped(stop);
            Piece& piece = *missing[index];
            // An item is as large as a record, so more than this would cost much memory and save little time.
            const std::size_t most = (piece.last - piece.first) / 4 + 256;
            if (const std::optional<Items> items = rule->condense(reading, piece.first, piece.last, most))
                piece.items = std::make_shared<const Items>(*items);
        });
    }

    const std::vector<Piece>& pieces() const { return m_pieces; }

private:
    std::optional<Rule> m_rule;
    Reading m_reading;
    std::vector<Piece> m_pieces;
};

} // namespace wmlab
