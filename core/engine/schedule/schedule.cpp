#include "core/engine/schedule/schedule.h"

#include "core/engine/run_error.h"
#include "core/engine/schedule/partition_rows.h"
#include "core/engine/schedule/record_queue.h"
#include "core/engine/sources/sources.h"
#include <climits>

namespace wmlab {
namespace {

/// How many records a reader may read in the millisecond `phase` of a second, with its `rate` spread evenly.
int allowanceAt(Millis phase, int rate) {
    return static_cast<int>((phase + 1) * rate / kSecond - phase * rate / kSecond);
}

/// The time from the millisecond `phase` to the next in which the reader may read.
Millis waitForAllowance(Millis phase, int rate) {
    const Millis next = (phase + 1) * rate / kSecond + 1;
    return (next * kSecond + rate - 1) / rate - 1 - phase;
}

/// The order of docs/flink-rules.md: of the records that the readers offer, the first in the input is read.
class Schedule {
public:
    Schedule(const Scenario& scenario, const PartitionRows& rows, RecordQueue& records, const std::stop_token& stop)
        : m_settings(scenario.settings), m_input(scenario.input), m_rows(rows), m_records(records), m_stop(stop),
          m_until(scenario.until()), m_now(m_settings.start) {
        for (std::size_t stream = 0; stream < m_settings.streams.size(); ++stream)
            addStream(stream);
    }

    std::pair<Reading::Reads, SourceHistory> play() {
        startAttempt();
        for (const Restart& restart : m_settings.restarts) {
            const bool isSaved = restart.checkpoint && *restart.checkpoint <= m_until;
            if (isSaved) {
                readUntil(*restart.checkpoint);
                m_sources->checkpoint();
            }
            for (Partition& partition : m_partitions)
                partition.checkpointed = isSaved ? partition.offset : partition.first;
            if (restart.at > m_until)
                break;
            readUntil(restart.at);
            fail();
            readUntil(std::min(restart.upAt() - 1, m_until));
            if (restart.upAt() > m_until)
                break;
            m_now = restart.upAt();
            startAttempt();
        }
        readUntil(m_until);
        if (m_sources && m_settings.finish)
            m_sources->finish(m_until);
        return {std::move(m_reads), m_sources ? m_sources->history() : m_history};
    }

private:
    struct Partition {
        Route route{};
        std::uint32_t subtask = 0;
        std::uint32_t split = 0;
        // These six are offsets in m_rows. `offset` is the next row to read, and `furthest` the highest that any
        // attempt reached.
        std::uint32_t first = 0;
        std::uint32_t arrived = 0;
        std::uint32_t end = 0;
        std::uint32_t offset = 0;
        std::uint32_t furthest = 0;
        std::uint32_t checkpointed = 0;
        bool hasBegun = true;
        bool paused = false;
        bool isTouched = false;
    };

    struct Subtask {
        ReaderId id;
        /// Its partitions lie this far apart in m_partitions, from the first.
        std::uint32_t firstPartition;
        std::uint32_t stride;
        std::size_t splits;
        /// By split, the next record of each partition that may be read, whether or not it has arrived.
        MinTree heads;
        std::optional<int> rate;
        std::optional<int> batch;
        // The rest is new in each attempt.
        std::size_t unended = 0;
        std::size_t offered = 0;
        std::optional<std::size_t> current;
        int inARow = 0;
        Millis allowedAt = kMinWatermark;
        int allowed = 0;
        bool isAsleep = false;
        bool isTouched = false;
    };

    /// A reader offers the row that it would read next. Its own number is in the low bits, so that the least offer
    /// names both.
    static constexpr int kReaderBits = 20;
    using Wake = std::pair<Millis, std::uint32_t>;

    void addStream(std::size_t index) {
        const Stream& stream = m_settings.streams[index];
        const auto first = static_cast<std::uint32_t>(m_partitions.size());
        const auto readers = static_cast<std::uint32_t>(stream.readerCount());
        const auto partitions = static_cast<std::uint32_t>(stream.partitions);
        m_reads.waiting.emplace_back(partitions);
        for (std::uint32_t number = 0; number < partitions; ++number) {
            Partition& partition = m_partitions.emplace_back();
            partition.route = {static_cast<std::uint16_t>(number), static_cast<std::uint8_t>(index), RecordKind::Event};
            partition.subtask = static_cast<std::uint32_t>(m_subtasks.size()) + number % readers;
            partition.split = number / readers;
            partition.first = partition.arrived = partition.offset = partition.furthest =
                m_rows.firstOffset(first + number);
            partition.end = m_rows.firstOffset(first + number + 1);
            partition.hasBegun = !m_rows.hasBegin(first + number);
        }
        for (std::uint32_t reader = 0; reader < std::min(readers, partitions); ++reader) {
            const std::size_t splits = (partitions - reader + readers - 1) / readers;
            m_subtasks.push_back(
                {{index, reader}, first + reader, readers, splits, MinTree(splits), stream.rate, stream.batch});
        }
    }

    bool hasEnded(const Partition& partition) const {
        return m_input.hasBeginsOrEnds() && partition.offset > partition.first &&
               m_input.route()[m_rows[partition.offset - 1]].kind == RecordKind::End;
    }

    void startAttempt() {
        Settings settings = m_settings;
        settings.start = m_now;
        settings.restarts.clear();
        m_sources = std::make_unique<Sources>(std::move(settings), std::move(m_history), m_reads.inputRows.size());
        m_offers = MinTree(m_subtasks.size());
        m_wakes = {};
        for (Subtask& subtask : m_subtasks) {
            subtask = {subtask.id,   subtask.firstPartition, subtask.stride, subtask.splits, std::move(subtask.heads),
                       subtask.rate, subtask.batch,          subtask.splits};
        }
        m_touchedSubtasks.clear();
        for (Partition& partition : m_partitions) {
            partition.paused = false;
            if (hasEnded(partition) || !partition.hasBegun)
                m_sources->leaveOut(partition.route.stream, partition.route.partition,
                                    hasEnded(partition) ? SourcePhase::Ended : SourcePhase::NotDiscovered);
            m_subtasks[partition.subtask].unended -= hasEnded(partition) ? 1 : 0;
            updateHead(partition);
            touch(partition);
        }
        for (const Subtask& subtask : m_subtasks) {
            if (subtask.unended == 0)
                m_sources->finishReader(subtask.id);
        }
        playMoment();
    }

    void fail() {
        m_history = m_sources->fail();
        m_sources = nullptr;
        m_wakes = {};
        for (Partition& partition : m_partitions) {
            partition.offset = partition.checkpointed;
            touch(partition);
        }
        noteWaiting();
    }

    /// While the job is down, records only arrive.
    void readUntil(Millis time) {
        while (m_now < time) {
            throwIfStopped(m_stop);
            const Millis next = std::min({time, m_arrived < m_input.size() ? m_input.at()[m_arrived] : kMaxWatermark,
                                          m_wakes.empty() ? kMaxWatermark : m_wakes.top().first});
            m_now = m_sources ? m_sources->advanceToPauses(next, m_stop) : next;
            playMoment();
        }
    }

    void playMoment() {
        arrive();
        for (; !m_wakes.empty() && m_wakes.top().first <= m_now; m_wakes.pop()) {
            m_subtasks[m_wakes.top().second].isAsleep = false;
            touch(m_wakes.top().second);
        }
        while (m_sources) {
            renewOffers();
            if (m_offers.min() == kMaxWatermark)
                break;
            do
                readOffered(static_cast<std::uint32_t>(m_offers.min() & ((Millis{1} << kReaderBits) - 1)));
            while (m_offers.min() != kMaxWatermark && m_sources->pauses().empty());
        }
        if (m_reads.inputRows.size() > limits::kRecords)
            throw RunError(RunError::Kind::TooManyReads);

        noteWaiting();
    }

    void arrive() {
        const std::size_t last = m_input.at().partitionPointNear([this](Millis at) { return at <= m_now; }, m_arrived);
        m_rows.forEachArrival(std::exchange(m_arrived, last), last,
                              [this](std::uint32_t row, RecordKind kind, std::uint32_t number) {
                                  Partition& partition = m_partitions[number];
                                  touch(partition);
                                  if (kind != RecordKind::Begin)
                                      ++partition.arrived;
                                  else if (!partition.hasBegun)
                                      begin(partition, row);
                              });
    }

    void begin(Partition& partition, std::uint32_t row) {
        partition.hasBegun = true;
        noteRead(row);
        if (m_sources)
            m_sources->read(m_input, row, {partition.route.partition, partition.route.stream, RecordKind::Begin}, 1,
                            m_stop);
        updateHead(partition);
    }

    void touch(Partition& partition) {
        if (std::exchange(partition.isTouched, true))
            return;
        m_touchedPartitions.push_back(&partition);
        touch(partition.subtask);
    }

    void touch(std::uint32_t subtask) {
        if (!std::exchange(m_subtasks[subtask].isTouched, true))
            m_touchedSubtasks.push_back(subtask);
    }

    void updateHead(const Partition& partition) {
        const bool mayRead =
            partition.offset < partition.end && partition.hasBegun && !partition.paused && !hasEnded(partition);
        m_subtasks[partition.subtask].heads.set(partition.split, mayRead ? m_rows[partition.offset] : kMaxWatermark);
    }

    void renewOffers() {
        for (const Sources::Pause& pause : m_sources->pauses()) {
            Partition& partition = m_partitions[m_rows.numberOf(pause.stream, pause.partition)];
            partition.paused = pause.paused;
            updateHead(partition);
            touch(partition.subtask);
        }
        m_sources->pauses().clear();
        for (const std::uint32_t index : m_touchedSubtasks) {
            m_subtasks[index].isTouched = false;
            renewOffer(index);
        }
        m_touchedSubtasks.clear();
    }

    void renewOffer(std::uint32_t index) {
        Subtask& subtask = m_subtasks[index];
        const auto bound = static_cast<Millis>(m_arrived);
        if (subtask.heads.min() >= bound || !hasTime(index))
            return m_offers.set(index, kMaxWatermark);
        if (!subtask.batch)
            subtask.offered = *subtask.heads.indexOfMin();
        else if (subtask.current && subtask.inARow < *subtask.batch && subtask.heads[*subtask.current] < bound)
            subtask.offered = *subtask.current;
        else if (const auto higher = subtask.heads.firstBelow(bound, subtask.current ? *subtask.current + 1 : 0))
            subtask.offered = *higher;
        else
            subtask.offered = *subtask.heads.firstBelow(bound, 0);
        m_offers.set(index, subtask.heads[subtask.offered] << kReaderBits | index);
    }

    /// Whether the reader's rate lets it read now. If not, this sets a time to wake it.
    bool hasTime(std::uint32_t index) {
        Subtask& subtask = m_subtasks[index];
        if (!subtask.rate || (subtask.allowedAt == m_now && subtask.allowed > 0))
            return true;
        const Millis phase = floorMod(floorMod(m_now, kSecond) - floorMod(m_settings.start, kSecond), kSecond);
        if (std::exchange(subtask.allowedAt, m_now) != m_now)
            subtask.allowed = allowanceAt(phase, *subtask.rate);
        if (subtask.allowed == 0 && !std::exchange(subtask.isAsleep, true))
            m_wakes.emplace(m_now + waitForAllowance(phase, *subtask.rate), index);
        return subtask.allowed > 0;
    }

    /// How many records of the partition would be chosen one after another, with nothing changing between them.
    std::uint32_t runLength(const Partition& partition) const {
        if (m_input.eventCount() < m_input.size() || !m_sources->onlyObserves(partition.route))
            return 1;
        const Subtask& subtask = m_subtasks[partition.subtask];
        const Millis rival = std::min(m_offers.minBesides(partition.subtask) >> kReaderBits,
                                      subtask.batch ? kMaxWatermark : subtask.heads.minBesides(partition.split));
        const auto most = static_cast<std::uint32_t>(
            std::min({static_cast<int>(partition.arrived - partition.offset), subtask.rate ? subtask.allowed : INT_MAX,
                      subtask.batch ? *subtask.batch - subtask.inARow : INT_MAX}));
        std::uint32_t count = 1;
        while (count < most && m_rows[partition.offset + count] < rival)
            ++count;
        return count;
    }

    void readOffered(std::uint32_t index) {
        Subtask& subtask = m_subtasks[index];
        Partition& partition = m_partitions[subtask.firstPartition + subtask.offered * subtask.stride];
        if (subtask.current != subtask.offered || subtask.inARow >= subtask.batch)
            subtask.inARow = 0;
        subtask.current = subtask.offered;
        const std::uint32_t count = runLength(partition);
        subtask.inARow += static_cast<int>(count);
        subtask.allowed -= static_cast<int>(count);

        const std::uint32_t row = copyRecords(partition, count);
        const RecordKind kind = m_input.route()[row].kind;
        m_sources->read(m_input, row, {partition.route.partition, partition.route.stream, kind}, count, m_stop);
        if (kind == RecordKind::End && --subtask.unended == 0)
            m_sources->finishReader(subtask.id);
        if (!std::exchange(partition.isTouched, true))
            m_touchedPartitions.push_back(&partition);
        updateHead(partition);
        renewOffer(index);
    }

    /// Moves on by `count` records. Returns the row of the one with the greatest timestamp.
    std::uint32_t copyRecords(Partition& partition, std::uint32_t count) {
        std::pair greatest(kMinWatermark, m_rows[partition.offset]);
        const std::uint32_t last = partition.offset + count;
        for (std::uint32_t offset = partition.offset; offset < last; ++offset) {
            if (offset < partition.furthest)
                m_reads.again.push(static_cast<std::uint32_t>(m_reads.inputRows.size()));
            // A partition's records lie scattered in the input, where the processor's own prefetching cannot follow.
            const std::uint32_t ahead = m_rows[std::min(offset + 32, partition.end - 1)];
            m_input.ts().prefetch(ahead);
            m_input.value().prefetch(ahead);
            m_input.key().prefetch(ahead);
            const std::uint32_t row = m_rows[offset];
            const Millis timestamp = noteRead(row);
            greatest.second = timestamp > greatest.first ? row : greatest.second;
            greatest.first = std::max(greatest.first, timestamp);
        }
        partition.offset = last;
        partition.furthest = std::max(partition.furthest, last);
        return greatest.second;
    }

    /// Returns the record's timestamp.
    Millis noteRead(std::uint32_t row) {
        const Millis timestamp = m_input.ts()[row];
        m_records.push({m_now, timestamp, m_input.value()[row], m_input.key()[row], m_input.route()[row]});
        m_reads.inputRows.push(row);
        return timestamp;
    }

    void noteWaiting() {
        for (Partition* partition : m_touchedPartitions) {
            partition->isTouched = false;
            Column<WaitingCount>& steps = m_reads.waiting[partition->route.stream][partition->route.partition];
            if (const std::uint32_t records = partition->arrived - partition->offset;
                records != (steps.empty() ? 0 : steps.back().records))
                steps.push({m_now, records});
        }
        m_touchedPartitions.clear();
    }

    const Settings& m_settings;
    const EventLog& m_input;
    const PartitionRows& m_rows;
    RecordQueue& m_records;
    const std::stop_token& m_stop;
    Millis m_until;
    Millis m_now;
    std::size_t m_arrived = 0;
    std::vector<Partition> m_partitions;
    /// The readers that have a partition.
    std::vector<Subtask> m_subtasks;
    MinTree m_offers{0};
    std::priority_queue<Wake, std::vector<Wake>, std::greater<>> m_wakes;
    std::vector<Partition*> m_touchedPartitions;
    std::vector<std::uint32_t> m_touchedSubtasks;
    /// Null while the job is down. m_history then holds what it had recorded.
    std::unique_ptr<Sources> m_sources;
    SourceHistory m_history;
    Reading::Reads m_reads;
};

} // namespace

ScheduledSources playSchedule(const Scenario& scenario, const Reading& arrivals, const std::stop_token& stop) {
    const PartitionRows rows(scenario.settings, arrivals);
    EventLog log = scenario.input.withoutRecords();
    RecordQueue records;
    std::pair<Reading::Reads, SourceHistory> played;
    parallelFor(2, [&](std::size_t part) {
        if (part == 1)
            return records.drainInto(log, stop);
        try {
            played = Schedule(scenario, rows, records, stop).play();
        } catch (...) {
            records.close();
            throw;
        }
        records.close();
    });
    return {Reading(arrivals, std::move(log), std::move(played.first)), std::move(played.second)};
}

} // namespace wmlab
