#include "core/io/trace.h"

#include "core/engine/happenings.h"
#include "core/engine/key_groups.h"
#include "core/io/text_writer.h"

#include <queue>

namespace wmlab {
namespace {

class TraceWriter {
public:
    TraceWriter(const Run& run, QIODevice& device) : m_run(run), m_out(device) {
        for (std::size_t stream = 0; const StreamHistory& history : run.source.streams) {
            addTracks("partition", stream, history.partitions);
            addTracks("reader", stream++, history.readers);
        }
    }

    void write() {
        HistoryCursor cursor;
        while (const std::optional<Happening> next = cursor.next(m_run)) {
            // As in the reference, sources are written after what they caused in the operator.
            writeTracksBefore({next->at, cursor.records, 0});
            if (next->kind == Happening::Kind::Record)
                writeEvent(next->index, cursor.steps);
            else if (next->kind == Happening::Kind::Step)
                writeStep(m_run.source.steps[next->index]);
            else
                writeResult(m_run.op.results[next->index]);
        }
        writeTracksBefore({kMaxWatermark, 0, 0});
        m_out.flush();
    }

private:
    struct Track {
        const char* type;
        std::size_t stream;
        std::size_t number;
        const Column<SourceStep>* steps;
        std::size_t written = 0;
    };
    /// A step's time, the records before it, and its track.
    using Place = std::tuple<Millis, std::size_t, std::size_t>;

    void addTracks(const char* type, std::size_t stream, const std::vector<Column<SourceStep>>& tracks) {
        for (std::size_t number = 0; number < tracks.size(); ++number) {
            m_tracks.push_back({type, stream, number, &tracks[number]});
            queue(m_tracks.size() - 1);
        }
    }

    void queue(std::size_t index) {
        const Track& track = m_tracks[index];
        if (track.written < track.steps->size())
            m_next.emplace((*track.steps)[track.written].at, (*track.steps)[track.written].records, index);
    }

    TextWriter& begin(Millis at, const char* type) {
        return m_out << "{\"at\":" << at << R"(,"type":")" << type << "\",";
    }

    void writeTracksBefore(const Place& place) {
        while (!m_next.empty() && m_next.top() < place) {
            const std::size_t index = std::get<2>(m_next.top());
            m_next.pop();
            Track& track = m_tracks[index];
            const SourceStep& step = (*track.steps)[track.written++];
            begin(step.at, track.type) << "\"stream\":" << track.stream << ",\"" << track.type << "\":" << track.number
                                       << ",\"watermark\":" << JsonWatermark{step.watermark}
                                       << ",\"idle\":" << step.idle << "}\n";
            queue(index);
        }
    }

    void writeEvent(std::size_t row, std::size_t steps) {
        const Fate fate = m_run.op.fates[row];
        if (fate == Fate::NotEvent)
            return;
        const std::string& key = m_run.input().keyName(row);
        const Millis ts = m_run.timestampOf(row);
        const bool behind = steps > 0 && ts <= m_run.source.steps[steps - 1].watermark;
        begin(m_run.input().at()[row], "event")
            << "\"index\":" << row << ",\"key\":" << JsonText{key} << ",\"ts\":" << ts
            << ",\"subtask\":" << subtaskOf(key, m_run.settings().op.parallelism) << ",\"behind\":" << behind
            << ",\"late\":" << (fate == Fate::Dropped) << ",\"windows\":[";
        for (const char* opening = "["; const TimeWindow& window : m_run.windowsJoinedBy(row))
            m_out << std::exchange(opening, ",[") << window.start << "," << window.end << "]";
        m_out << "]}\n";
    }

    void writeStep(const InputStep& step) {
        if (step.isStatus)
            begin(step.at, "status") << "\"idle\":" << step.idle << "}\n";
        else
            begin(step.at, "watermark") << "\"watermark\":" << step.watermark << "}\n";
    }

    void writeResult(const Result& result) {
        const Window& window = m_run.op.windows[result.window];
        const JsonText key{m_run.input().keys().name(window.key)};
        if (m_run.settings().op.kind == OperatorKind::Timer) {
            begin(result.at, "timer") << "\"key\":" << key << ",\"time\":" << window.start << "}\n";
            return;
        }
        const auto beginWindow = [&](const char* type) -> TextWriter& {
            return begin(result.at, type)
                   << "\"key\":" << key << ",\"start\":" << window.start << ",\"end\":" << window.end;
        };
        if (result.fires)
            beginWindow("fire") << ",\"count\":" << result.count << ",\"sum\":" << result.sum << "}\n";
        if (result.closes)
            beginWindow("close") << "}\n";
    }

    const Run& m_run;
    TextWriter m_out;
    std::vector<Track> m_tracks;
    std::priority_queue<Place, std::vector<Place>, std::greater<>> m_next;
};

} // namespace

void writeTrace(const Run& run, QIODevice& device) {
    TraceWriter(run, device).write();
}

void writeFirings(const Run& run, QIODevice& device) {
    const bool timers = run.settings().op.kind == OperatorKind::Timer;
    TextWriter out(device);
    out << (timers ? "at,key,time\n" : "at,key,start,end,count,sum\n");
    for (std::size_t index = 0; index < run.op.results.size(); ++index) {
        const Result& result = run.op.results[index];
        if (!result.fires)
            continue;
        const Window& window = run.op.windows[result.window];
        out << result.at << "," << CsvText{run.input().keys().name(window.key)} << "," << window.start;
        if (!timers)
            out << "," << window.end << "," << result.count << "," << result.sum;
        out << "\n";
    }
    out.flush();
}

void writeLateEvents(const Run& run, QIODevice& device) {
    TextWriter out(device);
    out << "at,key,ts,value,stream,partition,watermark\n";
    for (std::size_t index = 0; index < run.op.late.size(); ++index) {
        const std::size_t row = run.op.late[index];
        const Record record = run.input()[row];
        out << record.at << "," << CsvText{run.input().keyName(row)} << "," << run.timestampOf(row) << ","
            << record.value << "," << record.route.stream << "," << run.partitionOf(row) << ","
            << run.watermarkMetBy(row) << "\n";
    }
    out.flush();
}

} // namespace wmlab
