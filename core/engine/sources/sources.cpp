#include "core/engine/sources/sources.h"

#include "core/base/parallel.h"

namespace wmlab {

class Sources::SlotOutput final : public WatermarkOutput {
public:
    SlotOutput(Reader& reader, std::uint32_t split) : m_reader(reader), m_split(split) {}

    void emitWatermark(Millis watermark) override {
        if (m_split == kNone)
            m_reader.mainWatermark(watermark);
        else
            m_reader.splitWatermark(m_split, watermark);
    }

    void markIdle() override {
        if (m_split == kNone)
            m_reader.mainIdle();
        else
            m_reader.splitIdle(m_split);
    }
    void markActive() override { m_reader.mainActive(); }

private:
    Reader& m_reader;
    std::uint32_t m_split;
};

Sources::Sources(Settings settings, SourceHistory history, std::size_t taken)
    : m_settings(std::move(settings)),
      m_history(std::move(history)), m_now{m_settings.start, static_cast<std::uint32_t>(taken), StepCause::Restart},
      m_input(m_settings, m_now, m_history),
      m_nextTick(m_settings.interval > 0 ? m_settings.start + m_settings.interval : kMaxWatermark),
      m_nextWork(m_nextTick), m_taken(taken) {
    if (!m_history.steps.empty())
        m_input.passRecovery();
    m_history.streams.resize(m_settings.streams.size());
    std::size_t readers = 0;
    std::size_t partitions = 0;
    for (const Stream& stream : m_settings.streams) {
        readers += static_cast<std::size_t>(stream.readerCount());
        partitions += static_cast<std::size_t>(stream.partitions);
    }
    m_readers.reserve(readers);
    m_slots.reserve(readers + partitions);
    for (std::size_t index = 0; index < m_settings.streams.size(); ++index)
        addStream(index);
    for (std::uint32_t slot = 0; slot < m_slots.size(); ++slot) {
        if (m_slots[slot].assigner == kNone)
            markDue(slot);
        else
            armAssigner(slot);
    }
    recordHolder();
}

void Sources::addStream(std::size_t index) {
    const Stream& stream = m_settings.streams[index];
    const auto readers = static_cast<std::size_t>(stream.readerCount());
    const auto partitions = static_cast<std::size_t>(stream.partitions);
    const bool perPartition = stream.placement == Placement::Source;
    StreamHistory& history = m_history.streams[index];
    history.readers.resize(readers);
    history.partitions.resize(perPartition ? partitions : 0);

    Script* script = nullptr;
    if (stream.strategy.kind == StrategyKind::Script) {
        m_scripts.push_back(
            std::make_unique<Script>(stream.strategy, static_cast<int>(index), m_now.at, m_scriptBudget));
        script = m_scripts.back().get();
    }
    const auto addSlot = [&](std::uint32_t split) {
        m_slots.push_back({Generator(stream.strategy, m_settings.api, m_nextTick, script),
                           static_cast<std::uint32_t>(m_readers.size() - 1), split});
    };
    m_firstReader.push_back(m_readers.size());
    std::vector<std::uint32_t>& slots = m_slotOf.emplace_back(partitions);
    for (std::size_t reader = 0; reader < readers; ++reader) {
        m_readers.emplace_back(m_settings, ReaderId{index, reader}, m_now, m_input, history);
        for (std::size_t partition = reader; partition < partitions; partition += readers) {
            slots[partition] = static_cast<std::uint32_t>(m_slots.size());
            if (perPartition)
                addSlot(static_cast<std::uint32_t>(partition / readers));
        }
        m_mainSlots.push_back(static_cast<std::uint32_t>(m_slots.size()));
        addSlot(kNone);
        if (m_settings.hasSqlAssigner(stream)) {
            m_slots.back().assigner = static_cast<std::uint32_t>(m_assigners.size());
            m_assigners.push_back({{m_settings, stream.strategy}});
        }
    }
}

inline void Sources::takeOne(const EventLog& log, std::size_t index, const MaxTimestamps::Item& item,
                             const std::stop_token& stop) {
    if (item.at >= m_nextWork) [[unlikely]] {
        m_now.records = item.row;
        advanceTo(item.at, stop);
    }
    const std::uint32_t slotIndex = m_slotOf[item.route.stream][item.route.partition];
    Slot& slot = m_slots[slotIndex];
    if (slot.assigner != kNone) [[unlikely]] {
        if (item.route.kind == RecordKind::Event && !m_assigners[slot.assigner].state.observe(item.at, item.timestamp))
            takeByAssigner(item, slotIndex);
        return;
    }
    if (!slot.due)
        markDue(slotIndex);
    if (item.route.kind == RecordKind::Event)
        slot.generator.observe(item.timestamp);
    if (item.route.kind != RecordKind::Event || slot.generator.emitsOnEvent()) [[unlikely]] {
        throwIfStopped(stop);
        takeSlowly(log, index, item, slotIndex);
    }
}

void Sources::read(const EventLog& input, std::size_t index, Route route, std::size_t count,
                   const std::stop_token& stop) {
    const Millis timestamp = m_settings.time == TimeCharacteristic::Ingestion ? m_now.at : input.ts()[index];
    takeOne(input, index, {m_now.at, timestamp, static_cast<std::uint32_t>(m_taken), route}, stop);
    m_now.records = static_cast<std::uint32_t>(m_taken += count);
}

void Sources::take(const Reading& reading, std::span<const CondensedInput<MaxTimestamps>::Piece> pieces,
                   std::size_t end, const std::stop_token& stop) {
    for (const auto& piece : pieces) {
        if (piece.first < m_taken || piece.last > end)
            continue;
        if (!piece.items) {
            takeRows(reading, piece.last, stop);
            continue;
        }
        for (const MaxTimestamps::Item& item : *piece.items)
            takeOne(reading.log(), item.row, item, stop);
        m_taken = piece.last;
    }
    takeRows(reading, end, stop);
    m_now.records = static_cast<std::uint32_t>(m_taken);
}

void Sources::takeRows(const Reading& reading, std::size_t end, const std::stop_token& stop) {
    const EventLog& log = reading.log();
    while (m_taken < end) {
        const std::size_t first = m_taken;
        const auto arrivals = log.at().span(first, end);
        const auto timestamps =
            (m_settings.time == TimeCharacteristic::Ingestion ? log.at() : log.ts()).span(first, end);
        const auto routes = log.route().span(first, end);
        for (std::size_t i = 0; i < routes.size(); ++i) {
            Route route = routes[i];
            route.partition = static_cast<std::uint16_t>(reading.partitionOf(first + i, route));
            takeOne(log, first + i, {arrivals[i], timestamps[i], static_cast<std::uint32_t>(first + i), route}, stop);
        }
        m_taken += routes.size();
    }
}

void Sources::takeSlowly(const EventLog& log, std::size_t index, const MaxTimestamps::Item& item,
                         std::uint32_t slotIndex) {
    Slot& slot = m_slots[slotIndex];
    // An assigner after the source swallows the source's own watermarks, and knows nothing of partitions.
    if (item.route.kind != RecordKind::Event && slot.split == kNone)
        return;
    m_now = {item.at, item.row + 1, StepCause::Record};
    Reader& reader = m_readers[slot.reader];
    SlotOutput output(reader, slot.split);
    switch (item.route.kind) {
    case RecordKind::Event:
        slot.generator.onEvent({log.keyName(index), log.value()[index], item.timestamp}, output);
        break;
    case RecordKind::Watermark: output.emitWatermark(log.ts()[index]); break;
    case RecordKind::Idle: output.markIdle(); break;
    case RecordKind::Begin: beginPartition(slotIndex); break;
    case RecordKind::End: return removePartition(slotIndex, SourcePhase::Ended);
    }
    if (slot.split != kNone)
        reader.recordSplit(slot.split);
    reader.recordSent();
    if (m_settings.alignment)
        alignReader({&slotIndex, 1});
    recordHolder();
}

void Sources::beginPartition(std::uint32_t index) {
    Slot& slot = m_slots[index];
    slot.hasReader = true;
    slot.generator.startAt(m_nextTick);
    m_readers[slot.reader].addSplit(slot.split);
}

void Sources::removePartition(std::uint32_t index, SourcePhase why) {
    Slot& slot = m_slots[index];
    slot.hasReader = false;
    m_readers[slot.reader].removeSplit(slot.split, why);
    recordHolder();
}

void Sources::leaveOut(std::size_t stream, std::size_t partition, SourcePhase why) {
    if (const std::uint32_t index = m_slotOf[stream][partition]; m_slots[index].split != kNone)
        removePartition(index, why);
}

void Sources::takeByAssigner(const MaxTimestamps::Item& item, std::uint32_t index) {
    Reader& reader = m_readers[m_slots[index].reader];
    WatermarkAssigner& assigner = m_assigners[m_slots[index].assigner].state;
    SlotOutput output(reader, kNone);
    m_now = {item.at, item.row, StepCause::Record};
    assigner.beforeEvent(output);
    ++m_now.records;
    assigner.afterEvent(output);
    armAssigner(index);
    reader.recordSent();
    recordHolder();
}

void Sources::armAssigner(std::uint32_t index) {
    Assigner& assigner = m_assigners[m_slots[index].assigner];
    if (const Millis next = assigner.state.nextTick(m_now.at); next < assigner.alarm) {
        assigner.alarm = next;
        m_assignerAlarms.emplace(next, index);
        m_nextWork = std::min(m_nextWork, next);
    }
}

void Sources::markDueAssigners(Millis time) {
    for (; !m_assignerAlarms.empty() && m_assignerAlarms.top().first == time; m_assignerAlarms.pop()) {
        const std::uint32_t index = m_assignerAlarms.top().second;
        if (Millis& alarm = m_assigners[m_slots[index].assigner].alarm; alarm == time) {
            alarm = kMaxWatermark;
            markDue(index);
        }
    }
}

void Sources::markDue(std::uint32_t slot) {
    if (!std::exchange(m_slots[slot].due, true))
        m_due.push_back(slot);
}

void Sources::advanceTo(Millis time, const std::stop_token& stop) {
    const auto firstOf = [](const Alarms& alarms) { return alarms.empty() ? kMaxWatermark : alarms.top().first; };
    while ((m_nextWork = std::min(m_nextTick, firstOf(m_assignerAlarms))) <= time) {
        throwIfStopped(stop);
        if (m_nextWork < m_nextTick) {
            // The generators that are due go on waiting for their own tick.
            std::vector<std::uint32_t> waiting = std::exchange(m_due, {});
            markDueAssigners(m_nextWork);
            tick(m_nextWork);
            m_due = std::move(waiting);
            continue;
        }
        for (; firstOf(m_alarms) <= m_nextTick; m_alarms.pop()) {
            m_slots[m_alarms.top().second].hasAlarm = false;
            markDue(m_alarms.top().second);
        }
        if (m_due.empty()) {
            m_nextTick = std::min(m_settings.nextPeriodicEmitAfter(time), firstOf(m_alarms));
            continue;
        }
        markDueAssigners(m_nextTick);
        sortDue();
        tick(m_nextTick);
        m_nextTick += m_settings.interval;
    }
}

void Sources::tick(Millis time) {
    m_now.at = time;
    m_now.cause = StepCause::PeriodicEmit;
    for (std::size_t first = 0, last = 0; first < m_due.size(); first = last) {
        while (last < m_due.size() && m_slots[m_due[last]].reader == m_slots[m_due[first]].reader)
            ++last;
        tickReader(std::span(m_due).subspan(first, last - first));
    }
    m_due.clear();
    recordHolder();
}

void Sources::sortDue() {
    if (m_due.size() * 16 < m_slots.size()) {
        std::sort(m_due.begin(), m_due.end());
        return;
    }
    // When many are due, picking them out again beats sorting.
    for (std::uint32_t index = 0, found = 0; found < m_due.size(); ++index) {
        m_due[found] = index;
        found += m_slots[index].due ? 1 : 0;
    }
}

void Sources::tickReader(std::span<const std::uint32_t> due) {
    Reader& reader = m_readers[m_slots[due.front()].reader];
    const bool mainIsDue = m_slots[due.back()].split == kNone;
    for (const std::uint32_t index : due.first(due.size() - (mainIsDue ? 1 : 0))) {
        if (!m_slots[index].hasReader) {
            m_slots[index].due = false;
            continue;
        }
        tickGenerator(index);
        reader.recordSplit(m_slots[index].split);
    }
    reader.combine();
    if (mainIsDue)
        tickGenerator(due.back());
    reader.recordSent();
    if (m_settings.alignment)
        alignReader(due);
}

void Sources::tickGenerator(std::uint32_t index) {
    Slot& slot = m_slots[index];
    slot.due = false;
    SlotOutput output(m_readers[slot.reader], slot.split);
    if (slot.assigner != kNone) {
        m_assigners[slot.assigner].state.onTick(m_now.at, output);
        armAssigner(index);
        return;
    }
    slot.generator.onPeriodicEmit(m_now.at, m_settings.interval, output);
    if (slot.hasAlarm)
        return;
    if (const std::optional<Millis> time = slot.generator.sleepsUntil(m_now.at)) {
        slot.hasAlarm = true;
        m_alarms.emplace(m_settings.nextPeriodicEmitAfter(*time), index);
    }
}

void Sources::finish(Millis at) {
    m_now.at = at;
    m_now.cause = StepCause::Finish;
    for (Reader& reader : m_readers) {
        reader.finish();
        reader.recordSent();
    }
    recordHolder();
}

void Sources::finishReader(ReaderId id) {
    m_now.cause = StepCause::Record;
    Reader& reader = m_readers[m_firstReader[id.stream] + id.reader];
    reader.finish();
    reader.recordSent();
    m_reportsAreDue = true;
    recordHolder();
}

void Sources::checkpoint() {
    m_now.cause = StepCause::Checkpoint;
    m_input.passRecovery();
}

SourceHistory Sources::fail() {
    const auto forget = [this](Column<SourceState>& steps) {
        if (!steps.empty())
            steps.push({m_now.at, kMinWatermark, m_now.records, false, false, SourcePhase::Reset});
    };
    for (StreamHistory& stream : m_history.streams) {
        std::ranges::for_each(stream.partitions, forget);
        std::ranges::for_each(stream.readers, forget);
        forget(stream.valve);
    }
    m_history.steps.push({m_now.at, kMinWatermark, m_now.records, 0, 0, StepCause::Failure, true, false});
    m_history.holders.push({m_now.at});
    return std::move(m_history);
}

void Sources::recordHolder() {
    const std::optional<ReaderId> id = m_input.holder();
    const WatermarkHolder hold =
        id ? m_readers[m_firstReader[id->stream] + id->reader].hold() : WatermarkHolder{m_now.at};
    WatermarkHolder last = m_history.holders.empty() ? WatermarkHolder{} : m_history.holders.back();
    last.at = hold.at;
    if (hold != last)
        m_history.holders.push(hold);
}

} // namespace wmlab
