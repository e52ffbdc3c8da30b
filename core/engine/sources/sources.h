#pragma once

#include "core/engine/cache/max_timestamps.h"
#include "core/engine/sources/generator.h"
#include "core/engine/sources/reader.h"
#include "core/engine/sources/watermark_assigner.h"

#include <queue>
#include <stop_token>

namespace wmlab {

/// One attempt of the job, up to its first stage. It routes records to generators and runs the ticks that can change
/// something.
class Sources {
public:
    /// Like the calls below, it throws RunError if a script fails.
    /// After a restart it goes on from the history that fail() gave, with `taken` records behind it.
    explicit Sources(Settings settings, SourceHistory history = {}, std::size_t taken = 0);
    Sources(const Sources&) = delete;
    Sources& operator=(const Sources&) = delete;

    /// Takes the records from the last call's `end` up to this one's. `pieces` stand in for their rows, if there are
    /// any, and `end` is then where one ends.
    void take(const Reading& reading, std::span<const CondensedInput<MaxTimestamps>::Piece> pieces, std::size_t end,
              const std::stop_token& stop);
    void advanceTo(Millis time, const std::stop_token& stop);
    void finish(Millis at);

    const SourceHistory& history() const { return m_history; }

    // The rest is for a Schedule, which decides what is read when.

    struct Pause {
        std::size_t stream;
        std::size_t partition;
        bool paused;
    };

    /// Goes on to `time`, or to an earlier announcement that pauses or resumes a partition. Returns which it was.
    Millis advanceToPauses(Millis time, const std::stop_token& stop);
    /// The changes since the caller last cleared this.
    std::vector<Pause>& pauses() { return m_pauses; }
    /// Takes `count` records of one partition, at the time that it has advanced to. `input[index]` stands for all, so
    /// there may be several only if they are events that it onlyObserves(), and it has their greatest timestamp.
    void read(const EventLog& input, std::size_t index, Route route, std::size_t count, const std::stop_token& stop);
    /// Whether the partition's events change nothing until the next tick.
    bool onlyObserves(Route route) const {
        const Slot& slot = m_slots[m_slotOf[route.stream][route.partition]];
        return slot.assigner == kNone && !slot.generator.emitsOnEvent();
    }
    /// For a partition that has no reader when the attempt starts.
    void leaveOut(std::size_t stream, std::size_t partition, SourcePhase why);
    void finishReader(ReaderId id);
    void checkpoint();
    /// Ends the attempt, and gives its history. The object must not be used afterwards.
    SourceHistory fail();

private:
    /// A generator and its place in the job. They are numbered by reader, with each reader's main one last.
    struct Slot {
        Generator generator;
        std::uint32_t reader;
        /// kNone for a main generator.
        std::uint32_t split;
        /// An index into m_assigners, if SQL's assigner stands in for the generator.
        std::uint32_t assigner = kNone;
        bool due = false;
        bool hasAlarm = false;
        bool hasReader = true;
        bool paused = false;
    };

    struct Assigner {
        WatermarkAssigner state;
        Millis alarm = kMaxWatermark;
    };
    class SlotOutput;
    using Alarm = std::pair<Millis, std::uint32_t>;
    using Alarms = std::priority_queue<Alarm, std::vector<Alarm>, std::greater<>>;

    void addStream(std::size_t index);
    void takeRows(const Reading& reading, std::size_t end, const std::stop_token& stop);
    /// `index` is the record's row in `log`.
    void takeOne(const EventLog& log, std::size_t index, const MaxTimestamps::Item& item, const std::stop_token& stop);
    void takeSlowly(const EventLog& log, std::size_t index, const MaxTimestamps::Item& item, std::uint32_t slotIndex);
    void beginPartition(std::uint32_t index);
    void removePartition(std::uint32_t index, SourcePhase why);
    void takeByAssigner(const MaxTimestamps::Item& item, std::uint32_t index);
    void armAssigner(std::uint32_t index);
    void markDueAssigners(Millis time);
    void markDue(std::uint32_t slot);
    void tick(Millis time);
    void sortDue();
    void tickReader(std::span<const std::uint32_t> due);
    void tickGenerator(std::uint32_t index);
    void recordHolder();
    // In sources_alignment.cpp.
    /// Pauses or resumes partitions, after these slots of one reader have had a tick or a record.
    void alignReader(std::span<const std::uint32_t> moved);
    void updatePauses(std::uint32_t reader);
    void updatePause(std::uint32_t index);
    void takeReports();
    void announce();

    const Settings m_settings;
    SourceHistory m_history;
    JobPosition m_now;
    OperatorInput m_input;
    ScriptBudget m_scriptBudget;
    std::vector<std::unique_ptr<Script>> m_scripts;
    std::vector<Reader> m_readers;
    std::vector<std::size_t> m_firstReader;
    std::vector<Slot> m_slots;
    /// By stream and partition, the slot of the generator that sees its events.
    std::vector<std::vector<std::uint32_t>> m_slotOf;
    /// The generators that the next tick must call.
    std::vector<std::uint32_t> m_due;
    /// The ticks that sleeping generators asked for. One that comes too early does no harm.
    Alarms m_alarms;
    std::vector<Assigner> m_assigners;
    Alarms m_assignerAlarms;
    /// The generators' next tick; and the earlier of that and the assigners' next tick.
    Millis m_nextTick;
    Millis m_nextWork;
    std::size_t m_taken;
    /// By reader, its main slot, and its last report to the alignment coordinator.
    std::vector<std::uint32_t> m_mainSlots;
    std::vector<std::optional<Millis>> m_reports;
    /// A reader may have something new to report. If none has, announcements change nothing and are skipped.
    bool m_reportsAreDue = false;
    std::vector<Pause> m_pauses;
};

} // namespace wmlab
