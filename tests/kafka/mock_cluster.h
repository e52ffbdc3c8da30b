#pragma once

#include "core/base/time.h"

#include <QString>

#include <array>
#include <librdkafka/rdkafka.h>
#include <librdkafka/rdkafka_mock.h>

namespace wmlab::test {

/// librdkafka's own stand-in for a broker, on loopback. It keeps some 5 MB of each partition.
class MockCluster {
public:
    // Kafka's numbers for its requests.
    enum Request : std::int16_t { Fetch = 1, ListOffsets = 2, OffsetCommit = 8, FindCoordinator = 10, JoinGroup = 11 };

    MockCluster() {
        rd_kafka_conf_t* conf = rd_kafka_conf_new();
        std::array<char, 256> problem{};
        for (const auto& [name, value] :
             {std::pair("test.mock.num.brokers", "1"), std::pair("queue.buffering.max.messages", "2000000"),
              std::pair("reconnect.backoff.max.ms", "200")})
            rd_kafka_conf_set(conf, name, value, problem.data(), problem.size());
        rd_kafka_conf_set_log_cb(conf, nullptr);
        m_producer = rd_kafka_new(RD_KAFKA_PRODUCER, conf, problem.data(), problem.size());
    }
    ~MockCluster() { rd_kafka_destroy(m_producer); }
    Q_DISABLE_COPY_MOVE(MockCluster)

    rd_kafka_mock_cluster_t* handle() const { return rd_kafka_handle_mock_cluster(m_producer); }
    QString brokers() const { return rd_kafka_mock_cluster_bootstraps(handle()); }
    QString address(const QString& topics) const { return "kafka://" + brokers() + u'/' + topics; }

    void create(const char* topic, int partitions) const { rd_kafka_mock_topic_create(handle(), topic, partitions, 1); }
    /// A null key or payload is sent as none.
    void send(const char* topic, int partition, Millis timestamp, const QByteArray& key,
              QByteArray payload = {}) const {
        if (rd_kafka_producev(m_producer, RD_KAFKA_VTYPE_TOPIC, topic, RD_KAFKA_VTYPE_PARTITION, partition,
                              RD_KAFKA_VTYPE_TIMESTAMP, timestamp, RD_KAFKA_VTYPE_MSGFLAGS, RD_KAFKA_MSG_F_COPY,
                              RD_KAFKA_VTYPE_KEY, key.isNull() ? nullptr : key.data(),
                              static_cast<std::size_t>(key.size()), RD_KAFKA_VTYPE_VALUE,
                              payload.isNull() ? nullptr : payload.data(), static_cast<std::size_t>(payload.size()),
                              RD_KAFKA_VTYPE_END) != 0)
            qFatal("The mock takes no record.");
    }
    void flush() const {
        if (rd_kafka_flush(m_producer, 60'000) != 0)
            qFatal("The mock takes no records.");
    }
    void setUp(bool isUp) const { (isUp ? rd_kafka_mock_broker_set_up : rd_kafka_mock_broker_set_down)(handle(), 1); }
    /// The next request of that kind gets it.
    void inject(Request request, rd_kafka_resp_err_t error) const {
        rd_kafka_mock_broker_push_request_error_rtts(handle(), 1, request, 1, error, 0);
    }
    std::size_t errorsLeftFor(Request request) const {
        std::size_t count = 0;
        rd_kafka_mock_broker_error_stack_cnt(handle(), 1, request, &count);
        return count;
    }

private:
    rd_kafka_t* m_producer;
};

} // namespace wmlab::test
