#include "core/analysis/delay_model.h"

#include "core/analysis/explanations.h"
#include "core/analysis/search.h"
#include "core/engine/simulator.h"
#include "core/engine/summary.h"
#include "core/model/limits.h"
#include "core/model/parallel.h"

#include <cmath>

namespace wmlab {
namespace {

bool delayOnlyShifts(const Run& run) {
    const std::vector<Stream>& streams = run.settings().streams;
    for (const Stream& stream : streams) {
        const Strategy& strategy = stream.strategy;
        if (strategy.kind == StrategyKind::Script || (!strategy.usesDelay() && strategy.kind != StrategyKind::None))
            return false;
    }
    const EventLog& log = run.input();
    for (std::size_t row = 0; log.eventCount() < log.size() && row < log.size(); ++row) {
        const Route route = log.route()[row];
        if (route.kind == RecordKind::Watermark && streams[route.stream].placement == Placement::Source)
            return false;
    }
    return true;
}

} // namespace

DelayModel::DelayModel(const Run& run, std::stop_token stop)
    : m_run(run), m_stop(std::move(stop)), m_shifts(delayOnlyShifts(run)), m_reach(ampleDelay(run)) {
    if (!m_shifts)
        return;
    m_delay = currentDelay(run.settings()).value_or(0);
    if (Scenario even{withDelay(run.settings(), m_delay), run.input()}; even.settings != run.settings())
        m_run = simulate(even, m_stop);
    collectNeeds();
}

bool DelayModel::isSmall() const {
    const Stage& op = m_run.stage();
    const auto windowsPerEvent = static_cast<std::size_t>(gridOf(op) ? op.size / gridOf(op)->step + 1 : 2);
    return m_run.input().size() * windowsPerEvent + 10 * m_run.history().windows.size() < 500'000;
}

int DelayModel::affordablePoints() const {
    const bool cheap = m_shifts && !mergesWindows(m_run.stage());
    return cheap || isSmall() ? 48 : 4;
}

/// Calls `visit(first row, end row, watermark)` with the watermark that those rows meet at delay 0.
template <typename Visit>
void DelayModel::forEachMetWatermark(Visit visit) const {
    const Column<InputStep>& steps = m_run.steps();
    const std::size_t rows = m_run.input().size();
    for (std::size_t row = 0, taken = 0; row < rows;) {
        throwIfStopped(m_stop);
        while (taken < steps.size() && steps[taken].records <= row)
            ++taken;
        const Millis met = taken == 0 ? kMinWatermark : steps[taken - 1].watermark;
        const std::size_t chunkEnd = std::min(rows, row - row % kChunkRows + kChunkRows);
        const std::size_t end = taken < steps.size() ? std::min<std::size_t>(chunkEnd, steps[taken].records) : chunkEnd;
        visit(row, end, met == kMinWatermark ? met : met + m_delay);
        row = end;
    }
}

void DelayModel::collectNeeds() {
    const Stage& op = m_run.stage();
    m_reach = 0;
    if (setsTimers(op) || m_run.settings().time == TimeCharacteristic::Processing)
        return;
    forEachMetWatermark([&](std::size_t first, std::size_t end, Millis watermark) {
        if (watermark == kMinWatermark)
            return;
        // Every tumbling window from here on is open, which spares most events a division.
        const Millis open = watermark - op.lateness + 1;
        const Millis safe = op.kind == StageKind::Tumbling ? gridOf(op)->lastStartFor(open) : open;
        const auto timestamps = m_run.timestamps().span(first, end);
        const auto routes = m_run.input().route().span(first, end);
        for (std::size_t i = 0; i < timestamps.size(); ++i) {
            if (timestamps[i] >= safe || routes[i].kind != RecordKind::Event)
                continue;
            if (const Millis need = saturatedDifference(watermark + 1, droppingWatermark(op, timestamps[i]));
                need > 0) {
                m_needs.push_back({need, static_cast<std::uint32_t>(first + i), m_run.input().key()[first + i]});
                m_reach = std::max(m_reach, std::min(need, limits::kDuration));
            }
        }
    });
}

/// The operator's rule for sessions with none of its bookkeeping, since a search asks many times.
std::size_t DelayModel::countLateSessions(Millis delay) const {
    const Stage& op = m_run.stage();
    constexpr int kRecent = 8;
    std::vector<std::vector<TimeWindow>> byKey(m_run.input().keys().size());
    // Only a key with an event at risk can drop one, and only up to its last such event.
    std::vector<std::uint32_t> rowsThatMatter(byKey.size());
    for (const Need& need : m_needs) {
        if (need.delay > delay)
            rowsThatMatter[need.key] = std::max(rowsThatMatter[need.key], need.row + 1);
    }
    std::size_t late = 0;
    forEachMetWatermark([&](std::size_t first, std::size_t end, Millis watermark) {
        const Millis closedUpTo = watermark == kMinWatermark ? watermark : watermark - delay - op.lateness + 1;
        const auto timestamps = m_run.timestamps().span(first, end);
        const auto routes = m_run.input().route().span(first, end);
        const auto keys = m_run.input().key().span(first, end);
        for (std::size_t i = 0; i < timestamps.size(); ++i) {
            if (routes[i].kind != RecordKind::Event || first + i >= rowsThatMatter[keys[i]])
                continue;
            std::vector<TimeWindow>& sessions = byKey[keys[i]];
            TimeWindow own{timestamps[i], timestamps[i] + op.gap};
            if (!sessions.empty() && sessions.back().end > closedUpTo && own.start >= sessions.back().start &&
                own.start <= sessions.back().end) [[likely]] {
                sessions.back().end = std::max(sessions.back().end, own.end);
                continue;
            }
            // Most events are recent, so the search starts among the newest sessions.
            const bool recent = sessions.size() > kRecent && sessions.end()[-kRecent].start <= own.end;
            const auto last = std::ranges::upper_bound(recent ? sessions.end() - kRecent : sessions.begin(),
                                                       sessions.end(), own.end, {}, &TimeWindow::start);
            auto touched = last;
            for (; touched != sessions.begin() && touched[-1].end >= timestamps[i] && touched[-1].end > closedUpTo;
                 --touched)
                own = {std::min(own.start, touched[-1].start), std::max(own.end, touched[-1].end)};
            if (own.end <= closedUpTo) {
                ++late;
                continue;
            }
            sessions.insert(sessions.erase(touched, last), own);
            // Closed sessions go in batches, since each erasure moves all that are open.
            if (sessions[sessions.size() / 2].end <= closedUpTo)
                sessions.erase(sessions.begin(), std::ranges::upper_bound(sessions, closedUpTo, {}, &TimeWindow::end));
        }
    });
    return late;
}

std::optional<double> DelayModel::estimateWait(Millis delay) const {
    if (setsTimers(m_run.stage()) || m_run.settings().time == TimeCharacteristic::Processing)
        return summarize(m_run).meanWait;
    constexpr std::size_t kSample = 1000;
    const Column<Window>& windows = m_run.history().windows;
    const Column<InputStep>& steps = m_run.steps();
    double total = 0;
    std::size_t count = 0;
    for (std::size_t index = 0; index < windows.size(); index += windows.size() / kSample + 1) {
        const Millis needs = windows[index].end - 1 + delay - m_delay;
        const std::size_t step = steps.partitionPoint([needs](const InputStep& s) { return s.watermark < needs; });
        const std::optional<std::size_t> passed = m_run.firstReaching(windows[index].end);
        if (step < steps.size() && passed && *passed < steps[step].records) {
            total += static_cast<double>(saturatedDifference(steps[step].at, m_run.input().at()[*passed]));
            ++count;
        }
    }
    return count == 0 ? std::nullopt : std::optional(total / static_cast<double>(count));
}

const DelayPoint& DelayModel::simulateAt(Millis delay) {
    if (!m_simulated.contains(delay)) {
        const Summary summary = summarize(simulate({withDelay(m_run.settings(), delay), m_run.input()}, m_stop));
        m_simulated[delay] = {delay, summary.late, summary.meanWait};
    }
    return m_simulated[delay];
}

std::size_t DelayModel::lateAt(Millis delay) {
    if (const auto known = m_late.find(delay); known != m_late.end())
        return known->second;
    throwIfStopped(m_stop);
    if (!m_shifts)
        return m_late[delay] = simulateAt(delay).late;
    if (delay == m_delay)
        return m_late[delay] = m_run.history().late.size();
    const auto atRisk = std::ranges::count_if(m_needs, [delay](const Need& need) { return need.delay > delay; });
    const bool sessions = mergesWindows(m_run.stage());
    const std::size_t late = sessions && atRisk > 0 ? countLateSessions(delay) : static_cast<std::size_t>(atRisk);
    if (late == 0)
        m_reach = std::min(m_reach, delay);
    return m_late[delay] = late;
}

DelayPoint DelayModel::pointAt(Millis delay) {
    return estimatesWaits() ? DelayPoint{delay, lateAt(delay), estimateWait(delay)} : simulateAt(delay);
}

std::size_t DelayModel::fewestLate() const {
    std::size_t fewest = m_run.history().late.size();
    for (const auto& [delay, late] : m_late)
        fewest = std::min(fewest, late);
    return fewest;
}

/// With idle inputs or a script a longer delay can drop more, so the range is walked upwards before it is halved.
std::optional<Millis> DelayModel::searchByRuns(std::size_t allowed) {
    const auto meets = [&](Millis delay) { return lateAt(delay) <= allowed; };
    if (meets(0))
        return 0;
    const double growth = m_run.input().size() < 2000 ? 1.02 : isSmall() ? 1.5 : 8;
    const bool scripted = std::ranges::any_of(
        m_run.settings().streams, [](const Stream& stream) { return stream.strategy.kind == StrategyKind::Script; });
    const Millis last = scripted ? limits::kDuration : m_reach;
    for (Millis fails = 0; fails < last;) {
        const double grown = std::ceil(static_cast<double>(fails + 1) * (fails < m_reach ? growth : 1000));
        const Millis limit = fails < m_reach ? m_reach : last;
        const Millis next = grown < static_cast<double>(limit) ? static_cast<Millis>(grown) : limit;
        if (meets(next)) {
            const Millis found = bisect(fails, next, meets);
            m_reach = std::min(m_reach, 2 * found);
            return found;
        }
        fails = next;
    }
    return std::nullopt;
}

std::optional<Millis> DelayModel::smallestFor(std::size_t allowed) {
    if (!m_shifts)
        return searchByRuns(allowed);
    if (m_needs.size() <= allowed)
        return 0;
    const auto nth = m_needs.begin() + static_cast<std::ptrdiff_t>(allowed);
    std::ranges::nth_element(m_needs, nth, std::greater(), &Need::delay);
    const Millis enough = std::min(nth->delay, limits::kDuration);
    const auto meets = [&](Millis delay) { return lateAt(delay) <= allowed; };
    if (nth->delay > enough && !meets(enough))
        return std::nullopt;
    if (!mergesWindows(m_run.stage()))
        return enough;
    // An open session may take an event whose own window is over, so less may do.
    if (meets(0))
        return 0;
    return meets(enough - 1) ? bisect(0, enough - 1, meets) : enough;
}

} // namespace wmlab
