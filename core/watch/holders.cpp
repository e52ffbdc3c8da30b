#include "core/watch/holders.h"

#include <QRegularExpression>

#include <set>
#include <span>

namespace wmlab {
namespace {

std::span<const Gauges> gaugesIn(const Sample& sample, std::size_t vertex) {
    return std::ranges::equal_range(sample.gauges, vertex, {}, &Gauges::vertex);
}

/// A task with two inputs reports the lower even while that one is idle, and then what it sends says more.
std::optional<Millis> receivedBy(const Gauges& subtask) {
    return subtask.assigns || !subtask.input ? subtask.input : std::max(subtask.input, subtask.output);
}

/// One sample, beside the newest of its attempt that comes from an earlier fetch of Flink's.
class Look {
public:
    Look(const Observation& observation, std::size_t index) : m_now(*observation.samples[index]) {
        for (; index > 0 && m_before == nullptr && observation.samples[index - 1]->job == m_now.job; --index) {
            if (m_now.at - observation.samples[index - 1]->at >= kMetricsPeriod * 3 / 4)
                m_before = observation.samples[index - 1].get();
        }
    }

    const Sample& now() const { return m_now; }
    const Sample* before() const { return m_before; }

    const Gauges* earlier(const Gauges& gauges) const {
        if (m_before == nullptr)
            return nullptr;
        const auto found = std::ranges::lower_bound(m_before->gauges, gauges.place(), {}, &Gauges::place);
        return found != m_before->gauges.end() && found->place() == gauges.place() ? &*found : nullptr;
    }

    bool stands(const Gauges& gauges) const {
        const Gauges* was = earlier(gauges);
        return was != nullptr ? was->output == gauges.output : gauges.silentFor > kMetricsPeriod;
    }

    /// An input is idle if a metric says so, or if a watermark downstream has gone on without it.
    bool isIdle(const Gauges& gauges, std::optional<Millis> downstream) const {
        return gauges.idle == true ||
               (gauges.output && downstream > gauges.output &&
                (stands(gauges) || saturatedDifference(*downstream, *gauges.output) > kMetricsPeriod));
    }

    /// The highest watermark that a vertex which reads this one has got.
    std::optional<Millis> downstreamOf(std::size_t vertex) const {
        std::optional<Millis> highest;
        for (std::size_t next = vertex + 1; next < m_now.job->vertices.size(); ++next) {
            if (std::ranges::count(m_now.job->vertices[next].inputs, vertex) > 0)
                highest = std::max(highest, inputOf(m_now, next));
        }
        return highest;
    }

private:
    const Sample& m_now;
    const Sample* m_before = nullptr;
};

class HolderSearch {
public:
    explicit HolderSearch(const Observation& observation)
        : m_observation(observation), m_look(observation, observation.samples.size() - 1), m_now(m_look.now()),
          m_vertices(m_now.job->vertices) {}

    Holdup find() {
        m_found.vertex = vertexOfConcern();
        m_found.watermark = watermarkIn(m_now);
        if (!m_found.watermark)
            return m_found;
        const std::optional<bool> stands = measureStanding();
        std::set<std::size_t> visited;
        for (const std::size_t input : m_vertices[m_found.vertex].inputs)
            collect(input, visited);
        if (m_vertices[m_found.vertex].inputs.empty())
            collect(m_found.vertex, visited);
        std::ranges::stable_sort(m_active, {}, [](const SourceHolder& each) { return each.gauges.output; });
        if (m_active.empty())
            m_found.state = m_found.idle.empty() ? Holdup::State::Unknown : Holdup::State::AllIdle;
        else
            judge(stands, visited);
        return m_found;
    }

private:
    std::optional<Millis> watermarkIn(const Sample& sample) const {
        if (!m_vertices[m_found.vertex].inputs.empty())
            return inputOf(sample, m_found.vertex);
        std::optional<Millis> least;
        for (const Gauges& gauges : gaugesIn(sample, m_found.vertex))
            least = gauges.split.isEmpty() && gauges.output ? std::min(least.value_or(kMaxWatermark), *gauges.output)
                                                            : least;
        return least;
    }

    /// An operator that needs event time by its name comes first, and then an end of the job that some watermark
    /// should reach. A branch that was never meant to have any must not look stuck.
    std::size_t vertexOfConcern() const {
        static const QRegularExpression usesTime(
            R"(EventTime|Window(Aggregate|Join|Rank|Deduplicate)\((?!.*time_col=\[\$?proctime)|Interval ?Join|TemporalJoin|CepOperator)");
        std::vector<bool> isFed(m_vertices.size());
        std::vector<bool> isEnd(m_vertices.size(), true);
        for (std::size_t index = 0; index < m_vertices.size(); ++index) {
            isFed[index] = std::ranges::any_of(gaugesIn(m_now, index),
                                               [](const Gauges& each) { return each.output > kMinWatermark; });
            for (const std::size_t input : m_vertices[index].inputs) {
                isFed[index] = isFed[index] || isFed[input];
                isEnd[input] = false;
            }
        }
        const auto rank = [&](std::size_t index) {
            const bool matters = (!m_vertices[index].inputs.empty() && m_vertices[index].plan.contains(usesTime)) ||
                                 (isEnd[index] && isFed[index]);
            return std::tuple(!matters, !matters && !isEnd[index], inputOf(m_now, index).value_or(kMaxWatermark));
        };
        std::size_t best = 0;
        for (std::size_t index = 1; index < m_vertices.size(); ++index)
            best = rank(index) < rank(best) ? index : best;
        return best;
    }

    /// Unset if there are too few samples to tell.
    std::optional<bool> measureStanding() {
        for (auto sample = m_observation.samples.rbegin();
             sample != m_observation.samples.rend() && (*sample)->job == m_now.job &&
             watermarkIn(**sample) == m_found.watermark;
             ++sample)
            m_found.stoodFor = m_now.at - (*sample)->at;
        if (m_found.watermark == kMinWatermark)
            return true;
        return m_look.before() != nullptr ? std::optional(watermarkIn(*m_look.before()) == m_found.watermark)
                                          : std::nullopt;
    }

    /// Follows the watermark upstream to those that make it.
    void collect(std::size_t vertex, std::set<std::size_t>& visited) {
        if (!visited.insert(vertex).second)
            return;
        const std::span<const Gauges> all = gaugesIn(m_now, vertex);
        if (!m_vertices[vertex].inputs.empty() && std::ranges::none_of(all, &Gauges::assigns)) {
            for (const std::size_t input : m_vertices[vertex].inputs)
                collect(input, visited);
            return;
        }
        const std::optional<Millis> downstream = m_look.downstreamOf(vertex);
        const bool namesSplits = std::ranges::any_of(all, [](const Gauges& each) { return !each.split.isEmpty(); });
        for (const Gauges& subtask : all) {
            if (!subtask.split.isEmpty() || !subtask.output || subtask.output == kMaxWatermark)
                continue;
            const std::span<const Gauges> splits =
                std::span<const Gauges>(std::ranges::equal_range(all, subtask.subtask, {}, &Gauges::subtask))
                    .subspan(1);
            if (m_look.isIdle(subtask, downstream))
                m_found.idle.push_back(subtask);
            else if (splits.empty())
                m_active.push_back({subtask, reasonOf(subtask, namesSplits)});
            else
                collectSplits(subtask, splits);
        }
    }

    void collectSplits(const Gauges& subtask, std::span<const Gauges> splits) {
        const bool isMute = subtask.records > 0 && std::ranges::all_of(splits, [](const Gauges& each) {
                                return each.output == kMinWatermark;
                            });
        for (Gauges split : splits) {
            split.silentFor = subtask.silentFor > kMetricsPeriod ? subtask.silentFor : std::nullopt;
            if (m_look.isIdle(split, subtask.output))
                m_found.idle.push_back(split);
            else if (split.output == kMinWatermark)
                m_active.push_back(
                    {split, isMute ? SourceHolder::Reason::NoWatermarks : SourceHolder::Reason::NoRecords});
            else if (split.output)
                m_active.push_back(
                    {split, m_look.stands(split) ? SourceHolder::Reason::Silent : SourceHolder::Reason::Behind});
        }
    }

    SourceHolder::Reason reasonOf(const Gauges& subtask, bool namesSplits) const {
        using Reason = SourceHolder::Reason;
        const std::span<const Gauges> peers = gaugesIn(m_now, subtask.vertex);
        if (subtask.output == kMinWatermark && subtask.records.value_or(0) == 0)
            return namesSplits ? Reason::NoSplit : Reason::NoRecords;
        if (subtask.output == kMinWatermark)
            return !subtask.assigns &&
                           std::ranges::any_of(peers, [](const Gauges& each) { return each.output > kMinWatermark; })
                       ? Reason::SilentSplit
                       : Reason::NoWatermarks;
        if (!m_look.stands(subtask))
            return Reason::Behind;
        const Gauges* was = m_look.earlier(subtask);
        return was != nullptr && subtask.records > was->records ? Reason::SilentSplit : Reason::Silent;
    }

    void judge(std::optional<bool> stands, const std::set<std::size_t>& visited) {
        const Millis lowest = *m_active.front().gauges.output;
        m_found.highest = *m_active.back().gauges.output;
        const Millis gap = saturatedDifference(m_found.highest, lowest);
        const auto isStill = [this](const SourceHolder& each) { return m_look.stands(each.gauges); };
        const bool allStand = std::ranges::all_of(m_active, isStill);
        if (stands == true && lowest > kMinWatermark && !isStill(m_active.front())) {
            m_found.state = m_look.before() != nullptr ? Holdup::State::Stuck : Holdup::State::Unknown;
            findHoldInside(visited);
            return;
        }
        m_found.state = stands.value_or(isStill(m_active.front())) ? Holdup::State::Stuck
                        : !stands                                  ? Holdup::State::Unknown
                        : gap > kMetricsPeriod                     ? Holdup::State::Behind
                                                                   : Holdup::State::Moving;
        for (const SourceHolder& each :
             m_found.state == Holdup::State::Moving ? std::vector<SourceHolder>() : m_active) {
            // An input that is nearer to the lowest than to the highest would hold the watermark next, so it is named
            // too.
            const bool isLow = lowest > kMinWatermark && saturatedDifference(*each.gauges.output, lowest) < gap / 2;
            if (each.gauges.output == lowest ||
                (gap > kMetricsPeriod ? isLow : lowest > kMinWatermark && isStill(each) && (isLow || allStand)))
                m_found.heldBy.push_back(each);
            else if (isStill(each) && !each.gauges.idle)
                m_found.undecided.push_back(each.gauges);
        }
    }

    void findHoldInside(std::set<std::size_t> upstream) {
        upstream.insert(m_found.vertex);
        for (const std::size_t vertex : upstream) {
            if (m_look.before() != nullptr && !m_found.heldInside && inputOf(m_now, vertex) &&
                inputOf(m_now, vertex) == inputOf(*m_look.before(), vertex))
                m_found.heldInside = vertex;
        }
    }

    const Observation& m_observation;
    Look m_look;
    const Sample& m_now;
    const std::vector<Vertex>& m_vertices;
    std::vector<SourceHolder> m_active;
    Holdup m_found;
};

} // namespace

Holdup findHolders(const Observation& observation) {
    return HolderSearch(observation).find();
}

std::optional<Millis> inputOf(const Sample& sample, std::size_t vertex) {
    std::optional<Millis> least;
    for (const Gauges& gauges : gaugesIn(sample, vertex)) {
        if (const std::optional<Millis> received = receivedBy(gauges))
            least = std::min(least.value_or(kMaxWatermark), *received);
    }
    return least;
}

std::optional<Millis> outputOf(const Observation& observation, std::size_t sample, std::size_t vertex) {
    const Look look(observation, sample);
    const std::optional<Millis> downstream = look.downstreamOf(vertex);
    std::optional<Millis> least;
    std::optional<Millis> highest;
    for (const Gauges& gauges : gaugesIn(look.now(), vertex)) {
        if (!gauges.split.isEmpty() || !gauges.output)
            continue;
        highest = std::max(highest, gauges.output);
        if (!look.isIdle(gauges, downstream))
            least = std::min(least.value_or(kMaxWatermark), *gauges.output);
    }
    return least ? least : highest;
}

std::int64_t lateIn(const Sample& sample, std::optional<std::size_t> vertex) {
    std::int64_t late = 0;
    for (const Gauges& gauges : vertex ? gaugesIn(sample, *vertex) : sample.gauges)
        late = saturatedDifference(late, -std::max<std::int64_t>(gauges.late.value_or(0), 0));
    return late;
}

} // namespace wmlab
