#include "core/import/load.h"
#include "core/text/files/atomic_file.h"
#include "core/text/text_writer.h"
#include "tests/bench/bench.h"

#include <simdjson.h>

namespace wmlab::bench {
namespace {

/// As kcat does, it prints a fetch of one partition at a time.
void writeDump(TextWriter& out, const EventLog& log, std::size_t rows) {
    constexpr std::size_t kRowsAFetch = 8000;
    std::vector<std::int64_t> offsets(static_cast<std::size_t>(log.partitionsNeeded(0)));
    for (std::size_t from = 0; from < rows; from += kRowsAFetch) {
        for (int partition = 0; std::int64_t & offset : offsets) {
            for (std::size_t row = from; row < std::min(rows, from + kRowsAFetch); ++row) {
                const Record record = log[row];
                if (record.route.partition != partition)
                    continue;
                out << R"({"topic":"orders","partition":)" << partition << R"(,"offset":)" << offset++
                    << R"(,"tstype":"create","ts":)" << record.at << R"(,"broker":1,"key":")" << log.keyName(row)
                    << R"(","payload":"{\"order_id\":)" << static_cast<std::int64_t>(row) << R"(,\"user\":\")"
                    << log.keyName(row) << R"(\",\"created_at\":)" << record.ts << R"(,\"amount\":)"
                    << record.value + 0.25 << R"(,\"status\":\"paid\"}"})"
                    << "\n";
            }
            ++partition;
        }
    }
    out.flush();
}

/// The quickest way that simdjson has to check and parse all of it, with the text already in memory.
double simdjsonTime(const simdjson::padded_string& text, bool withPayloads, std::size_t rows) {
    simdjson::dom::parser lines;
    simdjson::dom::parser payloads;
#ifdef SIMDJSON_THREADS_ENABLED
    lines.threaded = false;
#endif
    std::size_t parsed = 0;
    const double seconds = secondsOf([&] {
        for (const simdjson::dom::element line : simdjson::dom::document_stream(lines.parse_many(text))) {
            const std::string_view payload = withPayloads ? std::string_view(line["payload"]) : "";
            parsed += !withPayloads || payloads.parse(payload.data(), payload.size(), false).is_object() ? 1 : 0;
        }
    });
    if (parsed != rows)
        qFatal("simdjson did not parse the whole dump.");
    return seconds;
}

} // namespace

void measureKcat(const Setup& setup, const Scenario& workload) {
    const std::size_t rows = workload.input.size() / 5;
    const QString path = setup.folder.filePath(QString("kcat-%1.jsonl").arg(rows));
    if (!QFile::exists(path)) {
        writeAtomically(path, [&](QIODevice& file) {
            TextWriter out(file);
            writeDump(out, workload.input, rows);
        });
    }
    const simdjson::padded_string text = simdjson::padded_string::load(path.toStdString());
    for (const bool withPayloads : {true, false}) {
        const ReadOptions options{.columns = withPayloads
                                                 ? ColumnChoice{.ts = "payload.created_at", .value = "payload.amount"}
                                                 : ColumnChoice()};
        std::vector<double> ours(5);
        std::vector<double> peers;
        for (double& seconds : ours) {
            seconds = secondsOf([&] {
                if (loadFile(path, options).scenario.input.size() != rows)
                    qFatal("The dump was not read whole.");
            });
            peers.push_back(simdjsonTime(text, withPayloads, rows));
        }
        const double ratio = median(ours) / median(peers);
        reportRow(withPayloads ? "A kcat dump and payloads, against simdjson"
                               : "A kcat dump's records, against simdjson",
                  QString("%1 ms, %2x its time").arg(median(ours) * 1000, 0, 'f', 0).arg(ratio, 0, 'f', 2),
                  "must 1.5x, goal 0.8x", ratio <= 1.5, ratio <= 0.8);
    }
}

} // namespace wmlab::bench
