#pragma once

#include <QJsonDocument>
#include <QJsonObject>

#include <functional>
#include <random>

namespace wmlab::test {

/// One record of a made-up topic, for a test to spoil.
struct DumpRecord {
    int index;
    int partition;
    qint64 sent;
    /// The payload's time.
    qint64 time;
    /// The record timestamp.
    qint64 stamp;
    QByteArray platform;
    bool isLeftOut = false;
};

/// An hour of a healthy topic as `kcat -J` prints it, one partition after another. `stampKind` is its `tstype`.
inline QByteArray dumpOf(int partitions, const QByteArray& stampKind,
                         const std::function<void(DumpRecord&)>& spoil = {}, int records = 6000) {
    const auto compact = [](const QJsonObject& json) { return QJsonDocument(json).toJson(QJsonDocument::Compact); };
    std::mt19937 random(7);
    std::vector<QByteArray> lines(static_cast<std::size_t>(partitions));
    std::vector<int> offsets(lines.size());
    for (int index = 0; index < records; ++index) {
        const qint64 sent = 1'717'992'000'000 + qint64{3'600'000} * index / records;
        DumpRecord record{index, static_cast<int>(random() % lines.size()),
                          sent,  sent - static_cast<qint64>(random() % 900),
                          sent,  random() % 2 == 0 ? "web" : "android"};
        if (spoil)
            spoil(record);
        const auto partition = static_cast<std::size_t>(record.partition);
        const QJsonObject payload{
            {"order", index}, {"user", QJsonObject{{"platform", QString(record.platform)}}}, {"ts", record.time}};
        if (!record.isLeftOut)
            lines[partition] += compact({{"topic", "orders"},
                                         {"partition", record.partition},
                                         {"offset", offsets[partition]++},
                                         {"tstype", QString(stampKind)},
                                         {"ts", record.stamp},
                                         {"broker", 1},
                                         {"key", QString("u%1").arg(random() % 20)},
                                         {"payload", QString(compact(payload))}}) +
                                '\n';
    }
    QByteArray all;
    for (const QByteArray& each : lines)
        all += each;
    return all;
}

/// One record in forty is from a phone that uploads it some hours late.
inline void uploadLate(DumpRecord& record) {
    if (record.index % 40 == 39 && record.index > 400) {
        record.time -= 3'600'000 + qint64{record.index} * 1000;
        record.platform = "ios";
    }
}

} // namespace wmlab::test
