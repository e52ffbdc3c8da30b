#pragma once

#include "core/engine/generator.h"
#include "core/engine/reader.h"
#include "core/engine/tick_maxima.h"
#include "core/engine/watermark_assigner.h"

#include <queue>
#include <stop_token>

namespace wmlab {

/// The job up to its first stage: it routes records to generators and runs the ticks that can change something.
class Sources {
public:
    /// Like the calls below, it throws RunError if a script fails.
    explicit Sources(Settings settings);
    Sources(const Sources&) = delete;
    Sources& operator=(const Sources&) = delete;

    /// Takes the records from the last call's `end` up to this one's. `pieces` stand in for their rows, if there are
    /// any, and `end` is then where one ends.
    void take(const Reading& reading, std::span<const Digest<TickMaxima>::Piece> pieces, std::size_t end,
              const std::stop_token& stop);
    void advanceTo(Millis time, const std::stop_token& stop);
    void finish(Millis at);

    const SourceHistory& history() const { return m_history; }

private:
    /// A generator and its place in the job. They are numbered by reader, with each reader's main one last.
    struct Slot {
        Generator generator;
        std::uint32_t reader;
        /// kNone for a main generator.
        std::uint32_t split;
        /// Into m_assigners, if one of those stands in for the generator.
        std::uint32_t assigner = kNone;
        bool due = false;
        bool hasAlarm = false;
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
    void takeOne(const EventLog& log, const TickMaxima::Item& item, const std::stop_token& stop);
    void takeSlowly(const EventLog& log, const TickMaxima::Item& item, Slot& slot);
    void takeByAssigner(const TickMaxima::Item& item, std::uint32_t index);
    void armAssigner(std::uint32_t index);
    void markDueAssigners(Millis time);
    void markDue(std::uint32_t slot);
    void tick(Millis time);
    void sortDue();
    void tickReader(std::span<const std::uint32_t> due);
    void tickGenerator(std::uint32_t index);
    void recordHolder();

    const Settings m_settings;
    SourceHistory m_history;
    Moment m_now;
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
    /// Of the generators; and the earlier of that and the assigners' next.
    Millis m_nextTick;
    Millis m_nextWork;
    std::size_t m_taken = 0;
};

} // namespace wmlab
